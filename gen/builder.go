package gen

import (
	"slices"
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
	text    []byte  // the scratch of result
	solver  solvers.Solver
}

var builders = sync.Pool{New: func() any { return new(builder) }}

// build draws the recipe's puzzle on the board. Only a recipe that aims at length can fail.
func (b *builder) build(r recipe) (ok bool) {
	b.recipe, b.steps, b.doors = r, 0, b.doors[:0]
	b.Reset(r.rows, r.cols, r.seed)
	r.family.terrain(b)
	if r.aim == stretched {
		const spread = 2 // enough to vary the puzzles, at little cost in length
		b.steps, ok = b.Stretch(r.keys, r.robots, spread)
		return ok
	}
	r.family.furnish(b)
	if r.aim == No && (r.family.spoiled > 0 || b.Solvable(r.keys)) {
		b.Spoil(r.keys, r.robots)
	}
	return true
}

// result copies the puzzle off the board.
func (b *builder) result() (puzzle.Case, error) {
	const chunk = board.Spare // a move of this size is four instructions, where copy is a call
	size, cols := b.cells(), b.Cols
	b.text = slices.Grow(b.text[:0], size+chunk)[:size+chunk]
	text, cells := b.text, b.Cells
	for to, from := 0, b.At(0, 0); to < size; to, from = to+cols, from+cols+1 {
		for col := 0; col < cols; col += chunk {
			*(*[chunk]byte)(text[to+col : to+col+chunk]) = [chunk]byte(cells[from+col : from+col+chunk])
		}
	}
	grid, id := string(text[:size]), b.id() // by the time that the id is written, the grid is in the cache
	p, err := puzzle.New(cols, grid)
	return puzzle.Case{Puzzle: p, ID: id, Family: b.family.Name}, err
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
