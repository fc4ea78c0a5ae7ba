package solvers

import (
	"github.com/keymaze/keymaze/solvers/internal/astar"
	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// aStar is A* over the key graph, once that has been made as small as is safe. Package [astar] says
// why it is exact. It takes any grid and any robots, with up to a few hundred copies of keys and of
// locks on loops. Past that, it answers only if a flood shows that there is no route.
type aStar struct {
	grid padded.Grid
	astar.Search
}

func (s *aStar) solve(b *budget.Budget, shape padded.Shape) (int, error) {
	s.grid.Load(b, shape)
	moves, err := s.Solve(b, &s.grid)
	if err != nil && !s.grid.Solvable(b) {
		return puzzle.Unsolvable, nil
	}
	return moves, err
}

func (s *aStar) route(b *budget.Budget, _ int) string { return s.Route(b, &s.grid) }

func (s *aStar) countInto(c *Counts) { s.Watch(c.watcher(), &s.grid) }
