package solvers

import (
	"context"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// bfs searches the states (cell, keys held) level by level, so the first state that holds every
// key is a nearest one. It takes one robot, and a byte for each state.
type bfs struct {
	account
	levels[state]
	grid padded.Grid
	came []arrival // by [state.index]; the visited table
	goal state
}

// A state is a padded cell and the set of keys held there.
type state struct {
	cell int32
	held uint32
}

// index numbers the states from 0.
func (at state) index(grid *padded.Grid) int { return int(at.held)*grid.Size + int(at.cell) }

// An arrival says how a state was first reached, or is 0. Its low bits are the move.
type arrival uint8

const (
	moveBits arrival = 3
	visited  arrival = 4
	tookKey  arrival = 8
)

func newBFS(memory int64) *bfs { return &bfs{account: newAccount(memory)} }

func (s *bfs) Solve(ctx context.Context, p puzzle.Puzzle) (int, error) {
	return withRoom(s, func() (int, error) { return s.search(ctx, p) })
}

func (s *bfs) search(ctx context.Context, p puzzle.Puzzle) (int, error) {
	shape := padded.ShapeOf(p)
	if err := s.admit(shape, shape.Keys, 8); err != nil {
		return 0, err
	}
	if err := s.grid.Load(&s.budget, p, shape); err != nil {
		return 0, err
	}
	if err := budget.Resize(&s.budget, &s.came, shape.Size<<shape.Keys); err != nil {
		return 0, err
	}
	if err := fillTable(ctx, s.came, 0); err != nil {
		return 0, err
	}
	start := state{cell: int32(s.grid.Start)}
	s.came[start.index(&s.grid)] = visited
	return s.levels.search(ctx, &s.budget, len(padded.Moves), s.expand, start)
}

func (s *bfs) expand(states []state) (bool, error) {
	cells, came, next := s.grid.Cells, s.came, s.next
	size, steps, all := s.grid.Size, s.grid.Steps(), s.grid.AllKeys()
	for _, at := range states {
		if at.held == all {
			s.goal = at
			return true, nil
		}
		for move, step := range &steps {
			cell := int(at.cell) + step
			held, allowed := padded.Enter(cells[cell], at.held)
			if !allowed || came[int(held)*size+cell] != 0 {
				continue
			}
			how := visited | arrival(move)
			if held != at.held {
				how |= tookKey
			}
			came[int(held)*size+cell] = how
			next = append(next, state{int32(cell), held})
		}
	}
	s.next = next
	return false, nil
}

// Route undoes the arrivals, from the goal back to the start.
func (s *bfs) Route(ctx context.Context, p puzzle.Puzzle) (int, string, error) {
	answer, err := s.Solve(ctx, p)
	if err != nil || answer == puzzle.Unsolvable {
		return answer, "", err
	}
	route := make([]byte, answer)
	for at, i := s.goal, answer-1; i >= 0; i-- {
		how := s.came[at.index(&s.grid)]
		route[i] = padded.Moves[how&moveBits]
		if how&tookKey != 0 {
			at.held &^= 1 << (s.grid.Cells[at.cell] - 'a')
		}
		at.cell -= int32(s.grid.Steps()[how&moveBits])
	}
	return answer, string(route), nil
}
