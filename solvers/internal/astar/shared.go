package astar

import (
	"math/bits"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/frontier"
)

// A sharedSearch takes the puzzles in which it is open who takes a key, or where: robots that share a
// region, and keys with copies. Its reductions are in links.go.
//
// Its bounds are dear, so it evaluates them lazily: a state is queued with a cheap estimate, and goes
// back into the queue if, when its turn comes, the full bound is higher.
type sharedSearch struct {
	budget     *budget.Budget
	states     *frontier.Frontier
	links      linkTable
	forest     forestBound
	patterns   patternBound
	legs, kept []leg
	later      laterCosts // for the node that is being expanded

	penalties []penalties // those that the ascents have ended with
	notes     []note      // for each node
	rootBound int         // the forest's, for the first state; -1 until it is tuned
	credit    int         // the work of the search that the pattern database has not yet matched
}

// A note is what the search knows of a node beside its state.
type note struct {
	asleep    sleepSet
	penalties int32 // those to start from
	own       bool  // they were found for this node, and not for its parent
}

func (s *sharedSearch) prepare(b *budget.Budget, p *plan, states *frontier.Frontier) (tuningWork int) {
	s.budget, s.states, s.credit, s.rootBound = b, states, 0, -1
	s.links.prepare(b, p)
	s.forest.prepare(&s.links)
	s.patterns.prepare(b, &s.links)
	budget.Empty(b, &s.legs, len(p.stops))
	budget.Empty(b, &s.kept, len(p.stops))
	budget.Empty(b, &s.notes, 1)
	budget.Resize(b, &s.penalties, 1)
	keys := bits.OnesCount32(p.keys)
	return firstAscent(keys).rounds * spanWork(keys)
}

// firstAscent starts from no penalties, and laterAscent from those of the parent, which are nearly right.
func firstAscent(keys int) ascent { return ascent{rounds: keys * keys / 2, first: 0.25, last: 0.005} }
func laterAscent(keys int) ascent { return ascent{rounds: keys / 4, first: 0.1, last: 0.02} }

func (s *sharedSearch) tune() {
	first := s.links.first()
	s.forest.load(first, &sleepSet{}, &penalties{})
	s.rootBound = s.forest.ascend(firstAscent(s.missing(first)))
	s.penalties[0] = s.forest.penalties
}

func (s *sharedSearch) begin() {
	s.queue(s.links.first(), 0, 0, frontier.None, note{own: true})
}

func (s *sharedSearch) queue(to state, cost, estimate int, parent int32, n note) {
	id, cheapest := s.states.Reach(to.pack(), cost, parent)
	s.notes = s.notes[:s.states.Len()]
	if !cheapest {
		n.asleep = n.asleep.intersect(s.notes[id].asleep)
		if cost > s.states.Node(id).Cost() || n.asleep == s.notes[id].asleep {
			return
		}
	}
	s.notes[id] = n
	s.states.Push(id, estimate, s.missing(to))
}

func (s *sharedSearch) missing(at state) int { return bits.OnesCount32(s.links.keys &^ at.held()) }

func (s *sharedSearch) expand(id int32, estimate int) int {
	node, fanOut := s.states.Node(id), len(s.links.regions)*len(s.links.stops)
	from, cost := unpack(node.State), node.Cost()
	s.states.Reserve(fanOut)
	budget.Reserve(s.budget, &s.notes, fanOut)
	first := s.links.firstAwake(from, &s.notes[id].asleep)
	bound, work := s.patterns.of(from, first), 100
	if s.useForest() && cost+bound <= estimate {
		bound = max(bound, s.tighten(id, from))
		work += s.forest.work
	}
	switch {
	case bound >= far:
	case cost+bound > estimate:
		s.states.Push(id, cost+bound, s.missing(from))
	default:
		work += s.links.findLaterCosts(&s.later, from)
		for robot := first; robot < len(s.links.regions); robot++ {
			work += s.queueLegs(id, estimate, robot, first)
		}
	}
	s.growPatterns(work)
	return work
}

// useForest reports whether the forest bound is tuned, and the pattern database has yet to overtake it.
func (s *sharedSearch) useForest() bool { return s.patterns.rootBound <= s.rootBound }

// queueLegs queues the states that one robot can go to from a node, and returns the work.
func (s *sharedSearch) queueLegs(id int32, estimate, robot, firstAwake int) (work int) {
	node, parent := s.states.Node(id), s.notes[id]
	from, cost := unpack(node.State), node.Cost()
	links := s.links.from(from.at(robot))
	child := note{asleep: parent.asleep.after(robot, from.held()), penalties: parent.penalties}
	legs := s.links.appendLegs(s.legs, from, robot)
	for _, l := range s.links.dropRoundabout(s.kept, legs, from.held(), &s.later) {
		if parent.asleep.has(robot, links[l.to]) {
			continue
		}
		key := s.links.stops[l.to].keys
		to := from.after(robot, l.to, key)
		bound := l.length + s.patterns.of(to, firstAwake)
		if s.useForest() {
			bound = max(bound, s.forest.after(robot, key, l.length))
		}
		s.queue(to, cost+l.length, max(estimate, cost+bound), id, child)
		work += 80
	}
	return work + 4*len(links) + len(legs)*len(legs) + s.links.core.takeWork()
}

// tighten returns the forest bound of a node, after an ascent from its parent's penalties.
func (s *sharedSearch) tighten(id int32, at state) int {
	n := &s.notes[id]
	s.forest.load(at, &n.asleep, &s.penalties[n.penalties])
	if n.own {
		return s.forest.ascend(ascent{})
	}
	bound := s.forest.ascend(laterAscent(s.missing(at)))
	n.penalties, n.own = int32(len(s.penalties)), true
	budget.Append(s.budget, &s.penalties, s.forest.penalties)
	return bound
}

// growPatterns lets the pattern database do as much work as the search has done, so that neither costs
// much more than it would with the best size chosen beforehand.
func (s *sharedSearch) growPatterns(work int) {
	s.credit += work
	for s.patterns.canGrow(s.budget) && s.credit >= s.patterns.growthWork() {
		s.credit -= s.patterns.growthWork()
		s.patterns.grow(s.budget)
	}
}
