package solvers

import (
	"context"
	"errors"
	"time"

	"github.com/keymaze/keymaze/solvers/internal/board"
	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// auto is an algorithm portfolio (Huberman, Lukose and Hogg, 1997). Its methods are all exact, and none is the
// quickest on every puzzle, so it holds a [race] between a search over keys and a search over cells.
//
// For example, on a 200x200 grid, 16 keys make 2.6 billion states of cells, but only 17 points for A*. On a
// 30x30 grid, 6 keys in 40 copies each make 241 points, but only 900 words for bitbfs.
type auto struct {
	graph board.Graph
	race  race
	clock func() time.Duration
	account[portfolio]
}

type portfolio struct {
	keys  keySearch
	hash  bfsHash
	bfs   bfs
	bits  bitBFS
	locks bfsLocks // the smallest table, with one or two keys
}

func newAuto(memory int64) *auto {
	epoch := time.Now()
	return &auto{
		clock:   func() time.Duration { return time.Since(epoch) },
		account: account[portfolio]{budget: budget.New(memory)},
	}
}

// Solve tries every key set of a puzzle that fits a board, by Held and Karp's recurrence. That needs
// no queue and no memory beyond the graph.
func (s *auto) Solve(ctx context.Context, p puzzle.Puzzle) (int, error) {
	switch s.graph.Build(p) {
	case board.Ready:
		return s.graph.ShortestTour(), nil
	case board.Unsolvable:
		return puzzle.Unsolvable, nil
	}
	m, shape := &s.methods, padded.ShapeOf(p)
	s.chooseRivals(shape, s.clock)
	moves, _, err := s.runRace(ctx, shape, &m.keys, &m.bits, &m.bfs, &m.locks, &m.keys.dijkstra, &m.hash)
	return moves, err
}

// chooseRivals sets up a race for the answer alone.
func (s *auto) chooseRivals(shape padded.Shape, clock func() time.Duration) {
	m, r := &s.methods, &s.race
	r.clock, r.leastHeadStart = clock, 0
	r.table.method, r.hash.method = &m.bits, &m.hash
	if shape.Keys <= 2 {
		r.table.method = &m.bfs // a word of bitbfs would be all but empty
	}
}

// Route races without the clock, so that a puzzle always gets the same route.
func (s *auto) Route(ctx context.Context, p puzzle.Puzzle) (int, string, error) {
	m, r := &s.methods, &s.race
	r.clock, r.leastHeadStart = nil, 500_000 // Plain BFS has to stand in for bitbfs, and seldom wins so soon.
	r.table.method, r.hash.method = &m.bfs, nil
	return s.runRace(ctx, withRoute(p), &m.keys, &m.bfs, &m.keys.dijkstra)
}

// runRace holds the race. What does not fit in memory beside the others may fit alone, so if it runs out, some
// methods get a try each.
func (s *auto) runRace(ctx context.Context, shape padded.Shape, alone ...method) (moves int, route string, err error) {
	s.race.leader = &s.methods.keys
	moves, route, err = s.run(ctx, &s.race, shape)
	if !errors.Is(err, ErrMemory) {
		return moves, route, err
	}
	for _, m := range alone {
		moves, route, err := s.run(ctx, m, shape)
		if !errors.Is(err, ErrMemory) && !errors.Is(err, ErrUnsupported) {
			return moves, route, err
		}
	}
	return 0, "", err
}

// A keySearch is A*, or Dijkstra if the puzzle has too many copies of pieces for that.
type keySearch struct {
	astar    aStar
	dijkstra plainDijkstra
	chosen   routeMethod
}

func (s *keySearch) solve(b *budget.Budget, shape padded.Shape) (int, error) {
	s.chosen = &s.astar
	moves, err := s.astar.solve(b, shape)
	if errors.Is(err, ErrUnsupported) {
		s.chosen = &s.dijkstra
		return s.dijkstra.solve(b, shape)
	}
	return moves, err
}

func (s *keySearch) route(b *budget.Budget, moves int) string { return s.chosen.route(b, moves) }
