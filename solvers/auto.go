package solvers

import (
	"context"
	"errors"

	"github.com/keymaze/keymaze/solvers/internal/astar"
	"github.com/keymaze/keymaze/solvers/internal/board"
	"github.com/keymaze/keymaze/solvers/internal/keygraph"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// auto picks among exact methods by what the puzzle looks like, so a poor pick costs only time:
//
//   - A puzzle that fits a board has few enough key sets to try them all, without a queue.
//   - A BFS over cells is the quickest where there are few states, or few walls between them.
//   - A* takes the rest, but for puzzles with hundreds of copies of pieces.
//   - Those go to a BFS if its table fits, and else to plain Dijkstra, which takes all.
type auto struct {
	graph board.Graph
	bits  bitBFS // its account and its grid serve the others as well
	astar astar.Search
	plain keygraph.Dijkstra
	tiny  bfsHash
	cells bfs
}

func newAuto(memory int64) *auto { return &auto{bits: bitBFS{account: newAccount(memory)}} }

func (s *auto) memory() *account { return &s.bits.account }

func (s *auto) Solve(ctx context.Context, p puzzle.Puzzle) (int, error) {
	switch s.graph.Build(p) {
	case board.Ready:
		return s.graph.ShortestTour(), nil
	case board.Unsolvable:
		return puzzle.Unsolvable, nil
	default:
		return withRoom(s, func() (int, error) { return s.search(ctx, p) })
	}
}

func (s *auto) search(ctx context.Context, p puzzle.Puzzle) (int, error) {
	shape, grid, budget := padded.ShapeOf(p), &s.bits.grid, &s.bits.budget
	if suitsHash(p, shape) {
		s.tiny.account = newAccount(DefaultMemory) // It needs a few kilobytes, which are not worth counting.
		return s.tiny.search(ctx, p)
	}
	if moves, err := withRoom(s, func() (int, error) { return s.searchCells(ctx, p, shape) }); !gaveUp(err) {
		return moves, err
	}
	if err := grid.Load(budget, p, shape); err != nil {
		return 0, err
	}
	moves, err := s.astar.Solve(ctx, budget, grid)
	if errors.Is(err, ErrUnsupported) {
		return s.searchCrowded(ctx, p, shape)
	}
	return moves, err
}

// searchCells runs a BFS if one is likely to beat A*, and else returns ErrUnsupported.
func (s *auto) searchCells(ctx context.Context, p puzzle.Puzzle, shape padded.Shape) (int, error) {
	switch quickestMethod(p, shape) {
	case byBFS:
		defer s.lendAccount()()
		return s.cells.search(ctx, p, shape)
	case byBitBFS:
		return s.bits.search(ctx, p, shape)
	default:
		return 0, ErrUnsupported
	}
}

// searchCrowded takes over the loaded puzzle that A* has declined. Its methods would try every
// state before they gave up, so a flood first shows that there is a route to find.
func (s *auto) searchCrowded(ctx context.Context, p puzzle.Puzzle, shape padded.Shape) (int, error) {
	if solvable, err := s.bits.grid.Solvable(&s.bits.budget); !solvable {
		return puzzle.Unsolvable, err
	}
	moves, err := withRoom(s, func() (int, error) { return s.bits.search(ctx, p, shape) })
	if gaveUp(err) {
		return s.plain.Solve(ctx, &s.bits.budget, p)
	}
	return moves, err
}

func (s *auto) Route(ctx context.Context, p puzzle.Puzzle) (int, string, error) {
	return routeWithRoom(s, func() (int, string, error) {
		shape, grid, budget := padded.ShapeOf(p), &s.bits.grid, &s.bits.budget
		if err := grid.Load(budget, p, shape); err != nil {
			return 0, "", err
		}
		moves, route, err := s.astar.Route(ctx, budget, grid)
		if errors.Is(err, ErrUnsupported) {
			return s.routeCrowded(ctx, p, shape)
		}
		return moves, route, err
	})
}

// routeCrowded is searchCrowded with plain BFS, as bit-parallel BFS keeps no route.
func (s *auto) routeCrowded(ctx context.Context, p puzzle.Puzzle, shape padded.Shape) (int, string, error) {
	if solvable, err := s.bits.grid.Solvable(&s.bits.budget); !solvable {
		return puzzle.Unsolvable, "", err
	}
	moves, route, err := routeWithRoom(s, func() (int, string, error) {
		defer s.lendAccount()()
		return s.cells.route(ctx, p, shape)
	})
	if gaveUp(err) {
		return s.plain.Route(ctx, &s.bits.budget, p)
	}
	return moves, route, err
}

// lendAccount lets plain BFS spend from auto's memory until the result is called.
func (s *auto) lendAccount() (settle func()) {
	s.cells.account = s.bits.account
	return func() { s.bits.account = s.cells.account }
}

// gaveUp reports whether another method may yet succeed.
func gaveUp(err error) bool { return errors.Is(err, ErrUnsupported) || errors.Is(err, ErrMemory) }
