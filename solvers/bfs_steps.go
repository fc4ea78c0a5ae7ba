package solvers

import (
	"context"
	"math"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// bfsSteps keeps the fewest steps known for each (cell, keys held), and queues a state whenever a
// move lowers its count. Every move costs one and the queue is first in, first out, so the first
// count is final. It takes one robot, and four bytes for each state.
type bfsSteps struct {
	account
	grid  padded
	steps []uint32 // by [shape.index]
	queue []state
}

func newBFSSteps(memory int64) *bfsSteps { return &bfsSteps{account: newAccount(memory)} }

func (s *bfsSteps) Solve(ctx context.Context, p puzzle.Puzzle) (int, error) {
	return searchWithRoom(ctx, s, p)
}

func (s *bfsSteps) search(ctx context.Context, p puzzle.Puzzle) (int, error) {
	if err := s.prepare(ctx, p); err != nil {
		return 0, err
	}
	for head := 0; head < len(s.queue); head++ {
		if head >= max(pollEvery, len(s.queue)/2) { // drop the part of the queue that is done
			s.queue, head = s.queue[:copy(s.queue, s.queue[head:])], 0
		}
		if head%pollEvery == 0 && ctx.Err() != nil {
			return 0, ctx.Err()
		}
		at := s.queue[head]
		if at.held == s.grid.allKeys() {
			return int(s.steps[s.grid.index(at)]), nil
		}
		if err := budget.Reserve(&s.budget, &s.queue, len(moves)); err != nil {
			return 0, err
		}
		s.relax(at)
	}
	return puzzle.Unsolvable, nil
}

func (s *bfsSteps) prepare(ctx context.Context, p puzzle.Puzzle) error {
	shape := shapeOf(p)
	if err := s.admit(shape, shape.keys, 32); err != nil {
		return err
	}
	if err := s.grid.load(&s.budget, p, shape); err != nil {
		return err
	}
	if err := budget.Resize(&s.budget, &s.steps, shape.size<<shape.keys); err != nil {
		return err
	}
	if err := fillTable(ctx, s.steps, math.MaxUint32); err != nil {
		return err
	}
	start := state{cell: int32(s.grid.start)}
	s.steps[shape.index(start)] = 0
	s.queue = append(s.queue[:0], start)
	return nil
}

func (s *bfsSteps) relax(at state) {
	steps := s.steps[s.grid.index(at)] + 1
	for _, step := range s.grid.steps() {
		cell := at.cell + int32(step)
		held, allowed := enter(s.grid.cells[cell], at.held)
		if to := (state{cell, held}); allowed && steps < s.steps[s.grid.index(to)] {
			s.steps[s.grid.index(to)] = steps
			s.queue = append(s.queue, to)
		}
	}
}
