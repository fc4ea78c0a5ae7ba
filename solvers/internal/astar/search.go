// Package astar is A* over the keys of a puzzle's [skeleton].
//
// Any route splits into legs, on each of which one robot walks to a key that the team lacks, and a
// leg may as well be a shortest one for the keys then held. The search is exact because each of its
// savings keeps at least one shortest route, and each is made only where its condition has been
// established for the puzzle at hand:
//
//   - Branches whose turn is forced are folded away beforehand (fold.go).
//   - A leg that passes a missing key is left to the two legs that it is made of (legs.go).
//   - A robot that waits for no other, in a region of its own, moves first (legs.go).
//   - The bound never overestimates (bound.go). It need not be consistent, for a state is searched
//     again when a cheaper way to it turns up.
package astar

import (
	"cmp"
	"context"
	"math/bits"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/frontier"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Search is ready to solve.
type Search struct {
	budget *budget.Budget
	plan   plan
	tours  tourBound
	forest forestBound
	states frontier.Frontier
	legs   []leg
	walker walker
}

// A state has the keys held in its low 32 bits, and then a byte for the stop of each robot.
type state uint64

func (s state) held() uint32     { return uint32(s) }
func (s state) at(robot int) int { return int(uint8(s >> (32 + 8*robot))) }

// after returns the state once a robot has gone to a stop and taken its keys.
func (s state) after(robot, stop int, keys uint32) state {
	return s ^ state(s.at(robot)^stop)<<(32+8*robot) | state(keys)
}

// Solve returns the fewest moves that take every key, or [puzzle.Unsolvable].
func (s *Search) Solve(ctx context.Context, b *budget.Budget, grid *padded.Grid) (int, error) {
	goal, err := s.search(ctx, b, grid)
	switch {
	case err != nil:
		return 0, err
	case goal == frontier.None:
		return puzzle.Unsolvable, nil
	}
	return s.states.Node(goal).Cost(), nil
}

// search returns the nearest node that holds every key, or frontier.None.
func (s *Search) search(ctx context.Context, b *budget.Budget, grid *padded.Grid) (int32, error) {
	if grid.Robots == 0 {
		return 0, budget.ErrUnsupported
	}
	s.budget = b
	if solvable, err := s.plan.build(ctx, b, grid); !solvable || err != nil {
		return frontier.None, err
	}
	if err := s.begin(ctx); err != nil {
		return 0, err
	}
	for {
		id, estimate := s.states.Pop()
		if id == frontier.None || s.plan.keys&^state(s.states.Node(id).State.Lo).held() == 0 {
			return id, nil
		}
		if err := s.expand(ctx, id, estimate); err != nil {
			return 0, err
		}
	}
}

// begin prepares the bound, and queues the first state.
func (s *Search) begin(ctx context.Context) error {
	p := &s.plan
	prepare := s.forest.prepare
	if p.apart {
		prepare = s.tours.prepare
	}
	s.legs = s.legs[:0]
	s.states.Reset(s.budget)
	if err := cmp.Or(prepare(s.budget, p), budget.Reserve(s.budget, &s.legs, len(p.stops)), s.states.Reserve(ctx, 1)); err != nil {
		return err
	}
	var first state
	for robot, region := range p.regions {
		first = first.after(robot, region.start, p.stops[region.start].keys)
	}
	estimate := p.folded
	for robot := 0; robot < len(p.regions) && p.apart; robot++ {
		estimate += s.tours.ofRobot(first, robot)
	}
	id, _ := s.states.Reach(frontier.State{Lo: uint64(first)}, p.folded, frontier.None)
	s.states.Push(id, estimate, 0)
	return nil
}

func (s *Search) expand(ctx context.Context, id int32, estimate int) error {
	p, node := &s.plan, s.states.Node(id)
	from, cost := state(node.State.Lo), node.Cost()
	if err := s.states.Reserve(ctx, len(p.regions)*len(p.stops)); err != nil {
		return err
	}
	for robots := p.movers(from.held()); robots != 0; robots &= robots - 1 {
		robot := bits.TrailingZeros(robots)
		s.legs = p.appendLegs(s.legs[:0], from, robot)
		others := 0 // the bound of the robots that stand still
		if p.apart && len(s.legs) > 0 {
			if len(p.regions) > 1 {
				others = estimate - cost - s.tours.ofRobot(from, robot)
			}
			s.tours.load(robot, from.held(), -1)
		}
		for _, leg := range s.legs {
			to, total := from.after(robot, leg.to, p.stops[leg.to].keys), cost+leg.length
			child, cheapest := s.states.Reach(frontier.State{Lo: uint64(to)}, total, id)
			if !cheapest {
				continue
			}
			if p.apart {
				total += others + s.tours.from(leg.to)
			} else {
				total += s.forest.of(to)
			}
			s.states.Push(child, total, bits.OnesCount32(p.keys&^to.held()))
		}
	}
	return nil
}
