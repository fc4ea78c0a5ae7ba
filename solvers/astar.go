package solvers

import (
	"context"

	"github.com/keymaze/keymaze/solvers/internal/astar"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// aStar is A* over the key graph, once that has been made as small as is safe. Package [astar] says
// why it is exact. It takes any grid and any robots, with up to a few hundred copies of keys and of
// locks on loops.
type aStar struct {
	account
	grid   padded.Grid
	search astar.Search
}

func newAStar(memory int64) *aStar { return &aStar{account: newAccount(memory)} }

func (s *aStar) Solve(ctx context.Context, p puzzle.Puzzle) (int, error) {
	return withRoom(s, func() (int, error) {
		if err := s.grid.Load(&s.budget, p, padded.ShapeOf(p)); err != nil {
			return 0, err
		}
		return s.search.Solve(ctx, &s.budget, &s.grid)
	})
}

func (s *aStar) Route(ctx context.Context, p puzzle.Puzzle) (int, string, error) {
	return routeWithRoom(s, func() (int, string, error) {
		if err := s.grid.Load(&s.budget, p, padded.ShapeOf(p)); err != nil {
			return 0, "", err
		}
		return s.search.Route(ctx, &s.budget, &s.grid)
	})
}
