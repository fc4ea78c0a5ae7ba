package astar

import (
	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/skeleton"
)

// A core holds the ways between the points of a skeleton.
type core struct {
	points []skeleton.Node
	direct []int32

	ways     []way
	reached  []bool
	found    []int32
	distance []int32
	work     int // that of distances, until it is taken
}

// A way is a shortest walk between two points when every lock is open.
type way struct {
	length      int32
	locks, keys uint32 // those that it passes
	unavoidable uint32 // the locks and keys that every walk passes, however long
}

func (c *core) prepare(b *budget.Budget, s *skeleton.Skeleton) {
	c.points, c.direct = s.Points, s.Direct
	budget.Resize(b, &c.ways, len(c.direct))
	budget.Resize(b, &c.reached, len(c.points))
	budget.Resize(b, &c.found, len(c.points))
	budget.Resize(b, &c.distance, len(c.points))
}

// from returns the ways from one point to each.
func (c *core) from(point int32) []way { return c.ways[int(point)*len(c.points):][:len(c.points)] }

// join finds the ways, by Floyd and Warshall's algorithm. The points that are locks mostly come
// last, so that of two ways of one length the one without them is kept.
func (c *core) join(b *budget.Budget) {
	for i, length := range c.direct {
		c.ways[i] = way{length: length}
		if length == far {
			c.ways[i].unavoidable = ^uint32(0)
		}
	}
	for via, point := range c.points {
		// Ways are symmetric, so only those to lower points are kept up, but for the row in use.
		onward, work := c.from(int32(via)), 3*len(c.points)
		c.mirror(via)
		for from, first := range onward {
			if first.length == far || from == via {
				continue
			}
			work += 2 * from
			first.locks |= point.Gate
			first.keys |= point.Keys
			first.unavoidable |= point.Gate | point.Keys
			ways := c.from(int32(from))[:from]
			for to, second := range onward[:len(ways)] {
				best := &ways[to]
				best.unavoidable &= first.unavoidable | second.unavoidable
				if length := first.length + second.length; length < best.length {
					best.length, best.locks, best.keys = length, first.locks|second.locks, first.keys|second.keys
				}
			}
		}
		b.Work(work)
	}
	for point := range c.points {
		c.mirror(point)
	}
}

// mirror copies the ways to a point from the higher ones into its own row.
func (c *core) mirror(point int) {
	ways := c.from(int32(point))
	for higher := point + 1; higher < len(ways); higher++ {
		ways[higher] = c.ways[higher*len(ways)+point]
	}
}

// reach marks the points that a robot with some keys can get to, and returns those that are new.
func (c *core) reach(from int, held uint32) []int32 {
	points, found := c.points, c.found[:0]
	if !c.reached[from] {
		c.reached[from], found = true, append(found, int32(from))
	}
	for i := 0; i < len(found) && len(found) < len(points); i++ {
		for to, length := range c.direct[int(found[i])*len(points):][:len(points)] {
			if length != far && !c.reached[to] && points[to].Gate&^held == 0 {
				c.reached[to], found = true, append(found, int32(to))
			}
		}
	}
	return found
}

func (c *core) takeWork() int {
	work := c.work
	c.work = 0
	return work
}

// distances returns the moves from one point to each, for a robot that holds some keys and passes
// no other. It is Dijkstra's algorithm, for when a lock bars the shortest way.
func (c *core) distances(from int32, held uint32) []int32 {
	points, distance, open := c.points, c.distance, c.found[:0]
	for i, point := range points {
		distance[i] = far
		if point.Gate&^held == 0 && int32(i) != from {
			open = append(open, int32(i))
		}
	}
	distance[from] = 0
	c.work += 2*len(points) + len(open)*len(open)
	for len(open) > 0 {
		edges, base := c.direct[int(from)*len(points):][:len(points)], distance[from]
		if points[from].Keys&^held != 0 {
			base = far
		}
		nearest, least := 0, int32(far)
		for i, to := range open {
			moves := min(distance[to], base+edges[to])
			distance[to] = moves
			if moves < least {
				nearest, least = i, moves
			}
		}
		if least == far {
			break
		}
		from, open[nearest] = open[nearest], open[len(open)-1]
		open = open[:len(open)-1]
	}
	return distance
}
