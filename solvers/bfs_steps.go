package solvers

import (
	"math"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// bfsSteps keeps the fewest steps known for each (cell, keys held), and queues a state whenever a
// move lowers its count. Every move costs one and the queue is first in, first out, so the first
// count is final. It takes one robot, and four bytes for each state.
type bfsSteps struct {
	grid  padded.Grid
	steps []uint32 // by [state.index]
	queue []state

	counts *Counts // nil unless the search is counted
}

// A state is a padded cell and the set of keys held there.
type state struct {
	cell int32
	held uint32
}

// index numbers the states from 0.
func (at state) index(grid *padded.Grid) int { return int(at.held)*grid.Size + int(at.cell) }

func (s *bfsSteps) solve(b *budget.Budget, shape padded.Shape) (int, error) {
	if err := admit(b, shape, shape.Keys, 32); err != nil {
		return 0, err
	}
	s.grid.Load(b, shape)
	budget.Table(b, &s.steps, shape.Size<<shape.Keys, math.MaxUint32)
	start := state{cell: int32(s.grid.Start)}
	s.steps[start.index(&s.grid)] = 0
	s.queue = append(s.queue[:0], start)
	return s.search(b), nil
}

func (s *bfsSteps) search(b *budget.Budget) int {
	for head := 0; head < len(s.queue); head++ {
		if head >= max(pollEvery, len(s.queue)/2) { // drop the part of the queue that is done
			s.queue, head = s.queue[:copy(s.queue, s.queue[head:])], 0
		}
		if head%pollEvery == 0 {
			b.Poll()
		}
		at := s.queue[head]
		if at.held == s.grid.AllKeys() {
			return int(s.steps[at.index(&s.grid)])
		}
		budget.Reserve(b, &s.queue, len(padded.Moves))
		if s.counts != nil {
			s.counts.addState(s.grid.Unpad(int(at.cell)), int(s.steps[at.index(&s.grid)]), len(s.queue)-head)
		}
		s.relax(at)
	}
	return puzzle.Unsolvable
}

func (s *bfsSteps) relax(at state) {
	steps := s.steps[at.index(&s.grid)] + 1
	for _, step := range s.grid.Steps() {
		cell := at.cell + int32(step)
		held, allowed := padded.Enter(s.grid.Cells[cell], at.held)
		if to := (state{cell, held}); allowed && steps < s.steps[to.index(&s.grid)] {
			s.steps[to.index(&s.grid)] = steps
			s.queue = append(s.queue, to)
		}
	}
}

func (s *bfsSteps) countInto(c *Counts) { s.counts = c.ofStates() }
