package astar

import (
	"math"

	"github.com/keymaze/keymaze/solvers/internal/budget"
)

// maxKeys is the most keys, and so one fewer than the most stops of a robot that is apart.
const maxKeys = 26

// A tourBound is the least that a robot, alone in its region, needs for a set of stops. It ignores
// locks, and adds two parts that share no move:
//
//   - In the trees, every edge between the stops is walked twice, but for those between the first
//     stop and the last. Twice those edges is the round trip through the stops in depth-first order.
//   - In the core, the walk joins the points that the stops hang from, so it is no shorter than
//     their spanning tree. Tolls make that tighter, as in Held and Karp's bound: a walk pays each
//     point's toll twice, but once at its ends, whereas a tree pays for every edge at a point.
type tourBound struct {
	plan  *plan
	tolls []int // for each point, in units of 1/scale of a move
	least int   // the lowest toll

	// What load was given: the part of the bound that holds whichever stop is first, and the stops
	// that may be last.
	shared int
	ends   []int
	room   [maxKeys + 1]int
	tree   spanningTree
}

const scale = 16

func (t *tourBound) prepare(b *budget.Budget, p *plan) error {
	if err := budget.Resize(b, &t.tolls, len(p.Points)); err != nil {
		return err
	}
	clear(t.tolls)
	t.plan, t.least = p, 0
	for robot := range p.regions {
		t.setTolls(robot)
	}
	return nil
}

// ofRobot returns the bound for the keys that are missing in a robot's region.
func (t *tourBound) ofRobot(s state, robot int) int {
	t.load(robot, s.held(), s.at(robot))
	return t.from(s.at(robot))
}

// load takes a robot's stops whose keys are missing, and one more unless that is negative.
func (t *tourBound) load(robot int, held uint32, also int) {
	p := t.plan
	region, n := &p.regions[robot], len(p.stops)
	t.ends, t.tree.size = t.room[:0], 0
	first, previous, roundTrip := -1, -1, int32(0)
	for i := region.first; i < region.end; i++ {
		stop := &p.stops[i]
		if stop.keys&^held == 0 && i != also {
			continue
		}
		if stop.last && i != also {
			t.ends = append(t.ends, i)
		}
		if first < 0 {
			first = i
		} else {
			roundTrip += p.inTrees[previous*n+i]
		}
		if previous < 0 || stop.point != p.stops[previous].point {
			t.tree.points[t.tree.size] = stop.point
			t.tree.size++
		}
		previous = i
	}
	t.shared = scale*int(roundTrip+p.inTrees[previous*n+first]) + t.tree.span(&p.core, t.tolls)
}

// from returns the bound for a walk that begins at one of the loaded stops.
func (t *tourBound) from(first int) int {
	p := t.plan
	point, inTrees := p.stops[first].point, p.inTrees[first*len(p.stops):]
	best := math.MaxInt
	for _, last := range t.ends {
		toll := t.tolls[p.stops[last].point]
		if p.stops[last].point == point {
			toll = t.least // the walk is a loop, which is a path once its last edge is left out
		}
		if last != first {
			best = min(best, toll-scale*int(inTrees[last]))
		}
	}
	if best == math.MaxInt {
		return 0
	}
	return max(0, t.shared+t.tolls[point]+best+scale-1) / scale
}

// setTolls raises the tolls of the points that have too many edges in the spanning tree, and lowers
// those with too few, in ever smaller steps. Any tolls give a true bound.
func (t *tourBound) setTolls(robot int) {
	const fewPoints, rounds = 10, 150
	p, tree := t.plan, &t.tree
	start := p.stops[p.regions[robot].start].point
	if len(p.Points) < fewPoints {
		return
	}
	if t.load(robot, 0, p.regions[robot].start); tree.size < fewPoints {
		return
	}
	points := tree.points[:tree.size]
	step := float64(tree.span(&p.core, t.tolls)) / float64(4*len(points))
	for range rounds {
		tree.span(&p.core, t.tolls)
		last := -1
		for i, point := range points {
			if point != start && (last < 0 || t.tolls[point] < t.tolls[points[last]]) {
				last = i
			}
		}
		tree.edges[last]++
		for i, point := range points {
			if point == start {
				tree.edges[i]++
			}
			t.tolls[point] += int(math.Round(step)) * (tree.edges[i] - 2)
		}
		step *= 0.97
	}
	for _, point := range points {
		t.least = min(t.least, t.tolls[point])
	}
}

// A spanningTree joins some points of the core.
type spanningTree struct {
	size   int
	points [maxKeys + 1]int32
	edges  [maxKeys + 1]int // how many meet at each point
}

// span returns the weight of the lightest tree, less two tolls for each point. It is Prim's algorithm.
func (s *spanningTree) span(c *core, tolls []int) (weight int) {
	const indexBits = 5
	var outside [maxKeys + 1]struct {
		point, index int32
		link         int // the weight of its lightest edge into the tree, above the index of the other end
	}
	for i, point := range s.points[:s.size] {
		outside[i].point, outside[i].index, outside[i].link = point, int32(i), math.MaxInt>>indexBits
		weight -= 2 * tolls[point]
		s.edges[i] = 0
	}
	newest := outside[s.size-1]
	for left := s.size - 1; left > 0; left-- {
		ways, toll := c.from(newest.point), tolls[newest.point]
		lightest := math.MaxInt
		for i := range outside[:left] {
			o := &outside[i]
			o.link = min(o.link, (scale*int(ways[o.point].length)+toll+tolls[o.point])<<indexBits|int(newest.index))
			lightest = min(lightest, o.link<<indexBits|i)
		}
		next := lightest & (1<<indexBits - 1)
		newest, outside[next] = outside[next], outside[left-1]
		weight += newest.link >> indexBits
		s.edges[newest.index]++
		s.edges[newest.link&(1<<indexBits-1)]++
	}
	return weight
}

// A forestBound holds for any robots and any copies of keys. The legs that are left join each
// missing key to another or to a robot, so they are no shorter than a spanning tree of the robots,
// taken as one, and the keys, each taken at whichever copy is nearest.
type forestBound struct {
	plan    *plan
	toKey   [][maxKeys]int32 // from each stop
	between [maxKeys][maxKeys]int32
}

func (f *forestBound) prepare(b *budget.Budget, p *plan) error {
	if err := budget.Resize(b, &f.toKey, len(p.stops)); err != nil {
		return err
	}
	f.plan = p
	var unreached [maxKeys]int32
	budget.Fill(unreached[:], far)
	budget.Fill(f.between[:], unreached)
	for from, stop := range p.stops {
		toKey := &f.toKey[from]
		*toKey = unreached
		for to := range p.stops {
			for key := range letters(p.stops[to].keys) {
				toKey[key] = min(toKey[key], p.distance(from, to))
			}
		}
		for own := range letters(stop.keys) {
			for key := range letters(p.keys) {
				f.between[own][key] = min(f.between[own][key], toKey[key])
			}
		}
	}
	return nil
}

func (f *forestBound) of(s state) (weight int) {
	var outside [maxKeys]struct{ key, link int32 }
	left := 0
	for key := range letters(f.plan.keys &^ s.held()) {
		link := int32(far)
		for robot := range f.plan.regions {
			link = min(link, f.toKey[s.at(robot)][key])
		}
		outside[left].key, outside[left].link = int32(key), link
		left++
	}
	for edges := &f.toKey[s.at(0)]; left > 0; left-- {
		lightest := math.MaxInt
		for i := range outside[:left] {
			o := &outside[i]
			o.link = min(o.link, edges[o.key])
			lightest = min(lightest, int(o.link)<<5|i)
		}
		weight += lightest >> 5
		edges, outside[lightest&31] = &f.between[outside[lightest&31].key], outside[left-1]
	}
	return weight
}
