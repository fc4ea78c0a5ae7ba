package astar

import (
	"math/bits"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/frontier"
)

// A separateSearch takes the puzzles in which every stop must be made, and by a known robot. Its moves
// are in legs.go.
type separateSearch struct {
	plan   *plan
	states *frontier.Frontier
	tours  tourBound
	legs   []leg
}

func (s *separateSearch) prepare(b *budget.Budget, p *plan, states *frontier.Frontier) (tuningWork int) {
	s.plan, s.states = p, states
	s.tours.prepare(b, p)
	budget.Empty(b, &s.legs, len(p.stops))
	return s.tours.tuningWork()
}

func (s *separateSearch) tune() { s.tours.tune() }

func (s *separateSearch) begin() {
	p, first := s.plan, s.plan.first()
	if len(p.regions) > 1 || len(p.Points) >= worthPenalties || p.keys&^first.held() == 0 {
		s.queueFirst(first)
		return
	}
	// Knowing where the route ends rules out many legs, and in trees the bound rules out most ends.
	for end := range members(p.left(0, first.held()) & s.tours.trees.last) {
		s.queueFirst(state{first.packed, 1 << end})
	}
}

func (s *separateSearch) queueFirst(first state) {
	p := s.plan
	estimate := p.folded
	for robot := range p.regions {
		estimate += s.tours.ofRobot(first, robot)
	}
	id, _ := s.states.Reach(first.pack(), p.folded, frontier.None)
	s.states.Push(id, estimate, 0)
}

func (s *separateSearch) expand(id int32, estimate int) (work int) {
	p, node := s.plan, s.states.Node(id)
	from, cost := unpack(node.State), node.Cost()
	s.states.Reserve(len(p.regions) * len(p.stops))
	for robot := range members(p.movers(from.held())) {
		legs := p.appendLegs(s.legs[:0], from, robot)
		if len(legs) == 0 {
			continue
		}
		others := 0 // the bound of the robots that stand still
		if len(p.regions) > 1 {
			others = estimate - cost - s.tours.ofRobot(from, robot)
		}
		left, ends := p.left(robot, from.held()), s.tours.endsOf(from)
		legs = p.dropDominated(legs, from.at(robot), from.held(), left, ends)
		s.tours.load(left, 0, ends)
		work += 100 + p.core.takeWork() + len(legs)*(50+8*bits.OnesCount32(left))
		for _, leg := range legs {
			to, total := from.after(robot, leg.to, p.stops[leg.to].keys), cost+leg.length
			missing := p.keys &^ to.held()
			if from.end>>leg.to == 1 && missing != 0 {
				continue
			}
			if child, cheapest := s.states.Reach(to.pack(), total, id); cheapest {
				s.states.Push(child, total+others+s.tours.from(leg.to), bits.OnesCount32(missing))
			}
		}
	}
	return work
}
