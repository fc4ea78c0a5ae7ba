package astar

import (
	"math/bits"

	"github.com/keymaze/keymaze/solvers/internal/budget"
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

// dropRoundabout removes the legs that could take another missing key at no cost, which is common in open
// ground. Such a leg is no shorter than the leg to that key and the link onward.
func (t *linkTable) dropRoundabout(kept, legs []leg, held uint32) []leg {
next:
	for _, l := range legs {
		for _, via := range legs {
			if via.length >= l.length {
				continue
			}
			if onward := t.from(via.to)[l.to]; via.length+int(onward.length) <= l.length && onward.locks&^held == 0 {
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
// route whose turns come first in dictionary order has no such leg. Each state on that route is reached at
// its least cost, so where two ways to a state tie, only what both put to sleep may stay asleep.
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
