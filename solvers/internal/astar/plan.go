package astar

import (
	"math/bits"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/internal/skeleton"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

const (
	none = skeleton.None
	far  = skeleton.Far
)

// A plan is a puzzle reduced to the stops that the search chooses among.
type plan struct {
	skeleton.Skeleton
	facts []nodeFacts // for each node
	core  core

	// separate says that each key has one copy and each robot a region of its own, so that every stop
	// must be made, and by a known robot.
	separate bool
	regions  []region // one for each robot; where they share, the first has all the stops
	room     [puzzle.MaxRobots]region

	keys    uint32  // those that are left to look for
	stops   []stop  // region by region, and each tree in depth-first order
	edges   []edge  // for separate robots, in depth-first order
	inTrees []int32 // [i*len(stops)+j] is the moves between two stops outside the core

	folded  int // the moves of the detours
	detours []detour
}

// nodeFacts is what has been worked out about a node.
type nodeFacts struct {
	point          int32
	region         int32  // the first robot that can get there, or none
	gates          uint32 // the locks from its point to it
	implied        uint32 // the keys that are held once it has been visited
	child, sibling int32
	removed        bool // folded away, or out of reach
}

// A region is what a robot can reach once every lock is open.
type region struct {
	start      int // a stop
	first, end int // its stops
	keys       uint32
	coreLocks  uint32
}

// A stop is a start, or a place where keys are taken.
type stop struct {
	node  int32
	point int32
	depth int32 // the moves from its point
	turn  int32 // the least depth on the way from the stop before it
	keys  uint32
	gates uint32 // the locks from its point to it
	needs uint32 // those, and the keys before it on that way

	// For separate robots:
	implied uint32  // the keys that are held once it has been visited
	above   edgeSet // the edges from its point to it
	below   edgeSet // the edges that lead down from it
}

// A stopSet has a bit for each stop. Separate robots have one a key at most, and their starts.
type stopSet = uint32

const maxStops = 32

// An edge is the way from a node up to its parent.
type edge struct {
	length   int32
	siblings edgeSet // the edges that lead down from the same parent, itself included
}

// An edgeSet has a bit for each edge. Separate robots have fewer than two edges a key.
type edgeSet = uint64

// reduce reports whether the puzzle has a solution, and if so makes the plan from its skeleton.
func (p *plan) reduce(b *budget.Budget, grid *padded.Grid) (solvable bool) {
	budget.Resize(b, &p.facts, len(p.Nodes))
	budget.Empty(b, &p.stops, len(grid.Stops))
	budget.Empty(b, &p.edges, len(p.Nodes))
	budget.Empty(b, &p.detours, len(p.Nodes))
	p.core.prepare(b, &p.Skeleton)
	p.regions, p.folded = p.room[:grid.Robots], 0
	clear(p.regions)
	p.findRegions()
	if !p.solvable(grid.AllKeys()) {
		return false
	}
	b.Work(100 * len(p.Nodes))
	if p.separate {
		p.fold()
	}
	p.listStops()
	p.core.join(b)
	p.measureTrees(b)
	return true
}

// pointFacts returns the facts of the points.
func (p *plan) pointFacts() []nodeFacts { return p.facts[len(p.Nodes)-len(p.Points):] }

func (p *plan) findRegions() {
	points := p.pointFacts()
	for i, point := range p.Points {
		points[i] = nodeFacts{point: int32(i), region: none, gates: point.Gate}
	}
	p.separate = true
	for robot := range p.regions {
		if points[robot].region != none {
			p.separate = false
			continue
		}
		clear(p.core.reached)
		for _, point := range p.core.reach(robot, ^uint32(0)) {
			points[point].region = int32(robot)
			p.regions[robot].coreLocks |= p.Points[point].Gate
		}
	}
	var seen uint32
	for i := len(p.Nodes) - 1; i >= 0; i-- {
		node, facts := &p.Nodes[i], &p.facts[i]
		if node.Parent != none {
			*facts = p.facts[node.Parent]
			facts.gates |= node.Gate
		}
		facts.removed = facts.region == none
		if !facts.removed {
			p.separate = p.separate && seen&node.Keys == 0
			seen |= node.Keys
		}
	}
}

// solvable takes every key that can be had, at any cost, until there is no new one.
func (p *plan) solvable(all uint32) bool {
	var held uint32
	for before := all; held != before && held != all; {
		before = held
		clear(p.core.reached)
		for robot := range p.regions {
			p.core.reach(robot, held)
		}
		for i, node := range p.Nodes {
			if facts := &p.facts[i]; facts.gates&^held == 0 && p.core.reached[facts.point] {
				held |= node.Keys
			}
		}
	}
	return held == all
}

func (p *plan) listStops() {
	for i := range p.facts {
		p.facts[i].child = none
	}
	for i, node := range p.Nodes {
		if facts := &p.facts[i]; !facts.removed && node.Parent != none {
			parent := &p.facts[node.Parent]
			facts.sibling, parent.child = parent.child, int32(i)
		}
	}
	p.keys = 0
	firstPoint := len(p.Nodes) - len(p.Points)
	for robot := range p.regions {
		region := &p.regions[robot]
		region.first = len(p.stops)
		for point, facts := range p.pointFacts() {
			if int(facts.region) != robot {
				continue
			}
			if point < len(p.regions) {
				p.regions[point].start = len(p.stops)
			}
			p.listTree(int32(firstPoint+point), stop{point: int32(point)}, point < len(p.regions))
		}
		region.end = len(p.stops)
		for _, stop := range p.stops[region.first:] {
			region.keys |= stop.keys
		}
		p.keys |= region.keys
	}
}

// listTree lists the stops from a node down, given the way to its parent. A tree that has edges has a
// stop at the end of each branch.
func (p *plan) listTree(id int32, way stop, isStart bool) {
	node, self := &p.Nodes[id], len(p.stops)
	way.depth += node.Length
	way.gates |= node.Gate
	way.needs |= node.Gate
	isStop := node.Keys != 0 || isStart
	if isStop {
		way.node, way.keys, way.implied = id, node.Keys, p.facts[id].implied
		p.stops = append(p.stops, way)
		way.needs |= node.Keys
	}
	var below edgeSet
	for child := p.facts[id].child; child != none; child = p.facts[child].sibling {
		if len(p.stops) > self {
			way.turn = way.depth
		}
		down := way
		if p.separate {
			below |= 1 << len(p.edges)
			down.above |= 1 << len(p.edges)
			p.edges = append(p.edges, edge{length: p.Nodes[child].Length})
		}
		p.listTree(child, down, false)
	}
	for edge := range members(below) {
		p.edges[edge].siblings = below
	}
	if isStop {
		p.stops[self].below = below
	}
}

// measureTrees fills in inTrees. The way between two stops turns at the least depth that a
// depth-first walk from one to the other comes to.
func (p *plan) measureTrees(b *budget.Budget) {
	n := len(p.stops)
	budget.Resize(b, &p.inTrees, n*n)
	for i, from := range p.stops {
		p.inTrees[i*n+i] = 0
		turn := from.depth
		for j := i + 1; j < n; j++ {
			turn = min(turn, p.stops[j].turn)
			moves := from.depth + p.stops[j].depth - 2*turn
			p.inTrees[i*n+j], p.inTrees[j*n+i] = moves, moves
		}
	}
}

// members iterates over the bits of a set.
func members[Set uint32 | uint64](set Set) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for set != 0 && yield(bits.TrailingZeros64(uint64(set))) {
			set &= set - 1
		}
	}
}
