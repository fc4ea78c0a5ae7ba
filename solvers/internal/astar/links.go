package astar

import (
	"math/bits"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/skeleton"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A link is a shortest walk between two stops when every lock is open.
type link struct {
	length int32  // far if there is none
	locks  uint32 // those that it passes
}

// A linkTable has the link between any two stops of a plan.
type linkTable struct {
	*plan
	links []link
}

func (t *linkTable) prepare(b *budget.Budget, p *plan) {
	n := len(p.stops)
	budget.Resize(b, &t.links, n*n)
	t.plan = p
	for from := range p.stops {
		b.Work(5 * n)
		ways := p.core.from(p.stops[from].point)
		for to := range p.stops {
			stop := &p.stops[to]
			way := &ways[stop.point]
			t.links[from*n+to] = link{min(far, way.length+p.inTrees[from*n+to]), way.locks | stop.gates}
		}
	}
}

// from returns the links from one stop to each.
func (t *linkTable) from(stop int) []link { return t.links[stop*len(t.stops):][:len(t.stops)] }

// keyAt returns the number of a stop's key, or noKey. A stop has no more than one, as nothing is folded.
func (t *linkTable) keyAt(stop int) int { return bits.TrailingZeros32(t.stops[stop].keys | 1<<noKey) }

// laterCosts has, for each missing key, the least that it adds to any route from a state.
type laterCosts [vertices]int32

// findLaterCosts returns its work. A robot comes to a key from where it stands now, or from another missing key.
// It then ends there, or walks back out of the part of the branch that leads to no such stop.
func (t *linkTable) findLaterCosts(costs *laterCosts, at state) (work int) {
	var room [skeleton.MaxPoints]uint8
	others := room[:0]
	for i := range t.stops {
		if t.stops[i].keys&^at.held() != 0 {
			others = append(others, uint8(i))
		}
	}
	missing := others
	for robot := range t.regions {
		others = append(others, uint8(at.at(robot)))
	}
	budget.Fill(costs[:], far)
	for _, stop := range missing {
		links, inTrees, depth := t.from(int(stop)), t.inTrees[int(stop)*len(t.stops):], t.stops[stop].depth
		cost := min(costs[t.keyAt(int(stop))], 2*depth)
		for i := 0; i < len(others) && cost > 0; i++ {
			if other := others[i]; other != stop {
				inAndOut := inTrees[other] + depth - t.stops[other].depth
				cost = min(cost, links[other].length, inAndOut)
			}
			work++
		}
		costs[t.keyAt(int(stop))] = cost
	}
	return work
}

// dropRoundabout is dominance pruning by an exchange argument. It removes a leg if a nearer key could be taken on
// the way for no more than that key costs later. In open ground that is a key that costs nothing, and in a maze one
// at the end of a short branch:
//
//	@......b    Taking a on the way to b adds 2 moves. Later it costs no less: 2 to go in and out,
//	##a#####    or 3 for a robot that comes from the start and ends there.
func (t *linkTable) dropRoundabout(kept, legs []leg, held uint32, later *laterCosts) []leg {
next:
	for _, l := range legs {
		for _, via := range legs {
			if via.length >= l.length {
				continue
			}
			onward := t.from(via.to)[l.to]
			added := via.length + int(onward.length) - l.length
			if added <= int(later[t.keyAt(via.to)]) && onward.locks&^held == 0 {
				continue next
			}
		}
		kept = append(kept, l)
	}
	return kept
}

// A sleepSet is a partial-order reduction (Godefroid): of the many ways to interleave the same legs of
// several robots, it leaves few. When a robot moves, each robot before it puts its open links to sleep,
// and takes none of them as its next leg. A link with a lock that opens later is not asleep.
//
// That keeps a shortest route. A leg that is asleep could have gone before the move that put it to sleep:
// it was already as short as it can be, and a key taken sooner lengthens no other leg. So the shortest
// route whose legs come first in dictionary order, by robot and then by length, has no such leg, nor any that
// dropRoundabout removes. Each state on that route is reached at its least cost, so where two ways to a state
// tie, only what both put to sleep may stay asleep.
//
// For each robot it holds 0, or else the keys held when it was last passed over, with the bit passedOver.
type sleepSet [puzzle.MaxRobots]uint32

const passedOver = 1 << 31

func (s *sleepSet) has(robot int, l link) bool { return (l.locks|passedOver)&^s[robot] == 0 }

// after returns the set once a robot has moved from a state that held some keys.
func (s sleepSet) after(robot int, held uint32) sleepSet {
	for before := range robot {
		s[before] = held | passedOver
	}
	s[robot] = 0
	return s
}

// intersect returns what is asleep in both sets.
func (s sleepSet) intersect(other sleepSet) sleepSet {
	for robot := range s {
		s[robot] &= other[robot]
	}
	return s
}

// firstAwake returns the first robot that may yet move, or else the last.
func (t *linkTable) firstAwake(at state, asleep *sleepSet) int {
	last := len(t.regions) - 1
	for robot := range last {
		for to, l := range t.from(at.at(robot)) {
			if t.stops[to].keys&^at.held() != 0 && l.length != far && !asleep.has(robot, l) {
				return robot
			}
		}
	}
	return last
}
