package astar

import (
	"math"
	"math/bits"
	"slices"

	"github.com/keymaze/keymaze/solvers/internal/budget"
)

// maxKeys is the most keys, and so one fewer than the most stops of a separate robot.
const maxKeys = 26

// A tourBound is the least that a robot, alone in its region, needs for a set of stops. It adds two
// parts that share no move:
//
//   - In the trees, each edge is crossed at least as often as [crossings] says.
//   - In the core, the walk joins the points that the stops hang from, so it is no shorter than
//     their minimum spanning tree. Lagrangian penalties make that tighter, as in Held and Karp's
//     bound for the travelling salesman: a walk pays each point's penalty twice, but once at its
//     ends, whereas a tree pays for every edge at a point.
type tourBound struct {
	plan      *plan
	trees     crossings
	tree      spanningTree
	penalties []int // for each point
	least     int   // the lowest penalty

	// What load was given: the stops, those of them that may be last, and their spanning tree.
	stops, ends stopSet
	span        int
}

// With fewer points than this, the search would be over before penalties were found.
const worthPenalties = 10

func (t *tourBound) prepare(b *budget.Budget, p *plan) {
	budget.Resize(b, &t.penalties, len(p.Points))
	clear(t.penalties)
	t.plan, t.least = p, 0
	t.trees.prepare(p)
}

// largeRegions loads each robot's stops in turn, and yields its start if they are worth penalties.
func (t *tourBound) largeRegions(yield func(start *stop) bool) {
	p := t.plan
	for robot := 0; robot < len(p.regions) && len(p.Points) >= worthPenalties; robot++ {
		start := p.regions[robot].start
		t.load(p.left(robot, 0), 1<<start, 0)
		if t.tree.size >= worthPenalties && !yield(&p.stops[start]) {
			return
		}
	}
}

func (t *tourBound) tuningWork() (work int) {
	for range t.largeRegions {
		n := t.tree.size
		work += n * n * n * n / 4
	}
	return work
}

func (t *tourBound) tune() {
	for start := range t.largeRegions {
		t.tree.setPenalties(&t.plan.core, t.penalties, start.point)
	}
	t.least = slices.Min(t.penalties)
}

// ofRobot returns the bound for what a robot has left to do.
func (t *tourBound) ofRobot(s state, robot int) int {
	t.load(t.plan.left(robot, s.held()), 1<<s.at(robot), t.endsOf(s))
	return t.from(s.at(robot))
}

// endsOf returns the stops at which a robot may end.
func (t *tourBound) endsOf(s state) stopSet {
	if s.end != 0 {
		return s.end
	}
	return t.trees.last
}

// load takes the stops to visit, any other that a walk may begin at, and where it may end.
func (t *tourBound) load(stops, others, ends stopSet) {
	p := t.plan
	t.stops, t.ends, t.tree.size = stops, stops&ends, 0
	previous := int32(none)
	for i := range members(t.stops | others) {
		point := p.stops[i].point
		t.tree.points[t.tree.size] = point
		if point != previous {
			t.tree.size++
		}
		previous = point
	}
	t.span = t.tree.span(&p.core, t.penalties)
}

// from returns the bound for a walk through the loaded stops from one of them.
func (t *tourBound) from(first int) int {
	ends := t.ends &^ (1 << first)
	if ends == 0 {
		return 0
	}
	moves, endSide := t.trees.from(first, t.stops)
	point, best := t.plan.stops[first].point, math.MaxInt
	for ; ends != 0; ends &= ends - 1 {
		last := bits.TrailingZeros32(ends)
		penalty := t.penalties[t.plan.stops[last].point]
		if t.plan.stops[last].point == point {
			penalty = t.least // the walk is a loop, which is a path once its last edge is left out
		}
		best = min(best, penalty+scale*t.trees.toEnd(endSide, last))
	}
	return max(0, scale*moves+t.span+t.penalties[point]+best+scale-1) / scale
}
