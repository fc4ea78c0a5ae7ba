// Package mutate holds the grid that the searches for puzzles walk and edit. It changes a puzzle, and keeps the
// constraints that it met.
package mutate

import (
	"bytes"
	"cmp"
	"iter"
	"slices"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

const alphabet = 26

// A Grid is a puzzle that is being edited, and need not be legal. Its edits return new grids.
type Grid struct {
	Rows, Cols int
	Cells      []byte
}

// GridOf returns the cells of p.
func GridOf(p puzzle.Puzzle) Grid { return Grid{p.Rows(), p.Cols(), []byte(p.Cells())} }

// Puzzle undoes [GridOf], after edits that cannot spoil a puzzle. For others, see [Constraints.ToPuzzle].
func (g Grid) Puzzle() puzzle.Puzzle {
	p, _ := puzzle.New(g.Cols, string(g.Cells))
	return p
}

// Filled returns a grid in which every cell is the same.
func Filled(rows, cols int, cell byte) Grid {
	return Grid{rows, cols, bytes.Repeat([]byte{cell}, rows*cols)}
}

// IsPiece reports whether cell is a start, a key or a lock.
func IsPiece(cell byte) bool { return cell != puzzle.Floor && cell != puzzle.Wall }

// LockOf returns the lock that a key opens.
func LockOf(key byte) byte { return key - 'a' + 'A' }

// keyOf returns the key of a lock, or the key itself.
func keyOf(cell byte) byte { return cell | ('a' - 'A') }

// KeyBit returns the set that holds cell's key, which is empty if it is no key.
func KeyBit(cell byte) int {
	if puzzle.IsKey(cell) {
		return 1 << (cell - 'a')
	}
	return 0
}

// LockBit returns the set of keys that it takes to enter cell.
func LockBit(cell byte) int { return KeyBit(cell - 'A' + 'a') }

func (g Grid) row(row int) []byte { return g.Cells[row*g.Cols:][:g.Cols] }

// Inside reports whether the grid has such a cell.
func (g Grid) Inside(row, col int) bool { return row >= 0 && col >= 0 && row < g.Rows && col < g.Cols }

func (g Grid) clone() Grid { return Grid{g.Rows, g.Cols, slices.Clone(g.Cells)} }

// Find returns the index of each cell that matches.
func (g Grid) Find(match func(cell byte) bool) (found []int) {
	for i, cell := range g.Cells {
		if match(cell) {
			found = append(found, i)
		}
	}
	return found
}

// Where returns the index of each copy of a cell.
func (g Grid) Where(wanted byte) []int { return g.Find(func(cell byte) bool { return cell == wanted }) }

// Keys returns the set of keys to take.
func (g Grid) Keys() (keys int) {
	for _, cell := range g.Cells {
		keys |= KeyBit(cell)
	}
	return keys
}

// Directions are the steps up, down, left and right, as a change of row and of column.
var Directions = [][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// Around yields the cells that some moves lead to, in their order.
func (g Grid) Around(at int, moves [][2]int) iter.Seq[int] {
	return func(yield func(int) bool) {
		row, col := at/g.Cols, at%g.Cols
		for _, d := range moves {
			if g.Inside(row+d[0], col+d[1]) && !yield(at+d[0]*g.Cols+d[1]) {
				return
			}
		}
	}
}

// Flood spreads depth first from some cells, to each that is no wall, is not yet entered, and that enter accepts.
func (g Grid) Flood(entered []bool, stack []int, enter func(at int) bool) {
	for len(stack) > 0 {
		last := len(stack) - 1
		at := stack[last]
		stack = stack[:last]
		if entered[at] || g.Cells[at] == puzzle.Wall || !enter(at) {
			continue
		}
		entered[at] = true
		for next := range g.Around(at, Directions) {
			if !entered[next] {
				stack = append(stack, next)
			}
		}
		slices.Reverse(stack[last:]) // The first direction is tried first.
	}
}

// A Reach is what the robots can get to. They get there in stages, each with the keys of the stages before.
type Reach struct {
	Entered []bool // by cell
	// Taken is a set of keys, and Free is those of the first stage.
	Taken, Free int
	Stages      int // that take a key
}

// Reach floods the grid from its starts.
func (g Grid) Reach() Reach {
	r := Reach{Entered: make([]bool, len(g.Cells))}
	for from := g.Where(puzzle.Start); ; r.Stages++ {
		var locked []int
		held := r.Taken
		g.Flood(r.Entered, from, func(at int) bool {
			r.Taken |= KeyBit(g.Cells[at])
			shut := LockBit(g.Cells[at])&^held != 0
			if shut {
				locked = append(locked, at)
			}
			return !shut
		})
		if r.Taken == held {
			return r
		}
		from, r.Free = locked, cmp.Or(r.Free, r.Taken)
	}
}

func (g Grid) solvable() bool { return g.Reach().Taken == g.Keys() }

// Paint sets the cells at the given indices.
func (g Grid) Paint(cell byte, indices ...int) Grid {
	g = g.clone()
	for _, i := range indices {
		g.Cells[i] = cell
	}
	return g
}

// Turns is the number of ways to rotate and mirror a grid.
const Turns = 8

// Turned returns one of the reflections and rotations of g. Bit 0 of way mirrors it left to
// right, bit 1 turns it upside down, and bit 2 swaps rows and columns.
func (g Grid) Turned(way int) Grid {
	g = g.clone()
	if way&2 != 0 {
		slices.Reverse(g.Cells) // which also mirrors it
		way ^= 1
	}
	if way&1 != 0 {
		for row := range g.Rows {
			slices.Reverse(g.row(row))
		}
	}
	if way&4 != 0 {
		return g.project(g.Cols, g.Rows, func(row, col int) (int, int, bool) { return col, row, true })
	}
	return g
}

// Turned returns p rotated or mirrored, which keeps its answer and its rules.
func Turned(p puzzle.Puzzle, way int) puzzle.Puzzle { return GridOf(p).Turned(way).Puzzle() }

// Letters returns the keys that g has a key or a lock for, in reading order of keys, then of locks.
func (g Grid) Letters() (letters []byte) {
	for _, i := range slices.Concat(g.Find(puzzle.IsKey), g.Find(puzzle.IsLock)) {
		if key := keyOf(g.Cells[i]); !slices.Contains(letters, key) {
			letters = append(letters, key)
		}
	}
	return letters
}

// Renamed gives the listed keys and their locks the first letters of the alphabet, in that order.
func (g Grid) Renamed(keys []byte) Grid {
	var name [256]byte
	for i, key := range keys {
		name[key], name[LockOf(key)] = 'a'+byte(i), 'A'+byte(i)
	}
	g = g.clone()
	for i, cell := range g.Cells {
		g.Cells[i] = cmp.Or(name[cell], cell)
	}
	return g
}

// Compacted closes the gaps between the letters, and keeps their order.
func (g Grid) Compacted() Grid { return g.Renamed(slices.Sorted(slices.Values(g.Letters()))) }

// Without leaves floor in place of the listed keys and their locks.
func (g Grid) Without(keys ...byte) Grid {
	return g.Paint(puzzle.Floor, g.Find(func(cell byte) bool { return slices.Contains(keys, keyOf(cell)) })...)
}
