// Package astar is A* over the keys of a puzzle's [skeleton].
//
// Any route splits into legs, on each of which one robot walks to a key that is still missing, and a
// leg may as well be a shortest one for the keys then held. The search is exact because each of its
// savings keeps at least one shortest route, and each is made only where its condition has been
// established for the puzzle at hand:
//
//   - Branches whose turn is forced are folded away beforehand (fold.go).
//   - Legs that others dominate are dropped (legs.go, links.go).
//   - Of the orders in which robots can take turns, few are tried (legs.go, links.go).
//   - The bounds are admissible: they never overestimate (tour.go, forest.go, patterns.go). They need
//     not be consistent, for a state is reopened when a cheaper way to it turns up.
//
// There are two state spaces: separate.go where each key has one copy and one robot that can get it, and
// shared.go for the rest.
package astar

import (
	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/frontier"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Search is ready to solve.
type Search struct {
	plan     plan
	states   frontier.Frontier
	separate separateSearch
	shared   sharedSearch
	goal     int32 // the node at which the last search ended
	walker   walker
}

// A state is where the search stands.
type state struct {
	packed uint64  // the keys held in the low 32 bits, and then a byte for the stop of each robot
	end    stopSet // the one stop that the route is bound to end at, or none
}

func (s state) held() uint32     { return uint32(s.packed) }
func (s state) at(robot int) int { return int(uint8(s.packed >> (32 + 8*robot))) }

// after returns the state once a robot has gone to a stop and taken its keys.
func (s state) after(robot, stop int, keys uint32) state {
	return state{s.packed ^ uint64(s.at(robot)^stop)<<(32+8*robot) | uint64(keys), s.end}
}

func (s state) pack() frontier.State { return frontier.State{Lo: s.packed, Hi: uint64(s.end)} }
func unpack(s frontier.State) state  { return state{s.Lo, stopSet(s.Hi)} }

func (p *plan) first() (first state) {
	for robot, region := range p.regions {
		first = first.after(robot, region.start, p.stops[region.start].keys)
	}
	return first
}

// Solve returns the fewest moves that take every key, or [puzzle.Unsolvable].
func (s *Search) Solve(b *budget.Budget, grid *padded.Grid) (int, error) {
	s.states.Reset(b)
	if grid.Robots == 0 {
		return 0, budget.ErrUnsupported
	}
	if err := s.plan.Build(b, grid); err != nil {
		return 0, err
	}
	if !s.plan.reduce(b, grid) {
		return puzzle.Unsolvable, nil
	}
	var space stateSpace = &s.shared
	if s.plan.separate {
		space = &s.separate
	}
	// Where locks force the order of the keys, the search is over in less time than it takes to tune its
	// bound. So it first gets that much time without.
	tuningWork := space.prepare(b, &s.plan, &s.states)
	moves, done := s.search(b, space, tuningWork)
	if !done {
		b.Work(tuningWork)
		space.tune()
		moves, _ = s.search(b, space, 0)
	}
	return moves, nil
}

// search is A* from the first state. Unless the most work is 0, it gives up after that.
func (s *Search) search(b *budget.Budget, space stateSpace, mostWork int) (moves int, done bool) {
	s.states.Reset(b)
	s.states.Reserve(maxStops)
	space.begin()
	for total := 0; mostWork == 0 || total < mostWork; {
		id, estimate := s.states.Pop()
		if id == frontier.None {
			return puzzle.Unsolvable, true
		}
		if node := s.states.Node(id); s.plan.keys&^unpack(node.State).held() == 0 {
			s.goal = id
			return node.Cost(), true
		}
		s.states.Expanding()
		work := space.expand(id, estimate)
		b.Work(work)
		total += work
	}
	return 0, false
}

// Watch reports all later searches of a grid to w.
func (s *Search) Watch(w *frontier.Watcher, grid *padded.Grid) {
	s.states.Watch(w, func(packed frontier.State) (cells frontier.Cells) {
		for robot := range s.plan.regions {
			cells[robot] = grid.Unpad(int(s.plan.cellOf(unpack(packed).at(robot))))
		}
		return cells
	})
}

// HasPlan reports whether Solve has reduced the grid, and begun to search the orders of the keys.
func (s *Search) HasPlan() bool { return s.states.Len() > 0 }

// A stateSpace queues the states of a search.
type stateSpace interface {
	// prepare returns the work that tune would take, or 0 if it is of no use.
	prepare(b *budget.Budget, p *plan, states *frontier.Frontier) (tuningWork int)
	// tune finds the Lagrangian penalties that make the bound tight.
	tune()
	// begin queues the first states.
	begin()
	expand(id int32, estimate int) (work int)
}
