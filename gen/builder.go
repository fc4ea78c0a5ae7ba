package gen

import (
	"strings"
	"sync"

	"github.com/keymaze/keymaze/gen/internal/board"
	"github.com/keymaze/keymaze/gen/internal/lattice"
	"github.com/keymaze/keymaze/gen/internal/rng"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A builder follows recipes. Nothing but memory passes from one to the next.
type builder struct {
	board.Board
	recipe

	steps int // the answer, where the construction gives it, or else 0

	lattice lattice.Lattice
	gaps    []lattice.Gap
	doors   []int32 // where the terrain has a place for a lock
	solver  solvers.Solver
}

var builders = sync.Pool{New: func() any { return new(builder) }}

// build draws the recipe's puzzle on the board. Only a recipe that aims at length can fail.
func (b *builder) build(r recipe) (ok bool) {
	b.recipe, b.steps, b.doors = r, 0, b.doors[:0]
	b.Reset(r.rows, r.cols, r.seed)
	r.family.terrain(b)
	if r.aim == aimLong {
		const spread = 2 // enough to vary the puzzles, at little cost in length
		b.steps, ok = b.Stretch(r.keys, r.robots, spread)
		return ok
	}
	r.family.furnish(b)
	if r.aim == aimUnsolvable {
		b.Spoil(r.keys, r.robots)
	}
	return true
}

// result copies the puzzle off the board.
func (b *builder) result() (puzzle.Case, error) {
	var cells strings.Builder
	cells.Grow(b.cells())
	for row := range b.Rows {
		cells.Write(b.Row(row))
	}
	p, err := puzzle.New(b.Cols, cells.String())
	return puzzle.Case{Puzzle: p, ID: b.id(), Family: b.family.Name}, err
}

// lockDoors puts every lock in a door of its own.
func (b *builder) lockDoors() {
	for n := range b.keys {
		b.Cells[rng.Take(&b.Rand, &b.doors)] = board.Lock(n)
	}
}

// addRobots puts starts on bare floor.
func (b *builder) addRobots(count int) {
	for range count {
		b.Cells[b.Vacancy()] = puzzle.Start
	}
}

// appendPieces appends the starts, and then each key and its lock.
func (s shape) appendPieces(dst []byte) []byte {
	for range s.robots {
		dst = append(dst, puzzle.Start)
	}
	for n := range s.keys {
		dst = append(dst, board.Key(n), board.Lock(n))
	}
	return dst
}

const maxPieces = puzzle.MaxRobots + 2*board.MaxKeys
