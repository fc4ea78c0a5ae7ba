// Package padded holds a puzzle in the form that searches over its cells want.
package padded

import (
	"iter"
	"math/bits"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Shape is what a search knows of a puzzle before it allocates.
type Shape struct {
	Puzzle puzzle.Puzzle
	Stride int // from a padded cell to the one below; odd, so an index's parity is its checkerboard colour
	Size   int // padded cells
	Keys   int
	Copies int // cells that have a key
	Robots int

	letters uint32 // bit k is set if the key 'a'+k exists

	// WantRoute says that the search will be asked for its route, and not only for the answer.
	WantRoute bool
}

// ShapeOf measures a puzzle.
func ShapeOf(p puzzle.Puzzle) Shape {
	s := Shape{Puzzle: p, Stride: (p.Cols() + 1) | 1}
	if s.Stride > 200 && (s.Stride+8)%256 < 16 {
		s.Stride += 64 // or the cells of a diagonal, which a BFS visits together, would share a cache set
	}
	s.Size = (p.Rows() + 2) * s.Stride
	cells := p.Cells()
	for i := range pieces(cells) {
		if cell := cells[i]; puzzle.IsKey(cell) {
			s.letters |= 1 << (cell - 'a')
			s.Copies++
		} else if cell == puzzle.Start {
			s.Robots++
		}
	}
	s.Keys = bits.OnesCount32(s.letters)
	return s
}

// AllKeys returns the set of every key.
func (s *Shape) AllKeys() uint32 { return 1<<s.Keys - 1 }

// Moves names the elements of [Shape.Steps].
const Moves = "UDLR"

// Steps returns what each move adds to the index of a padded cell.
func (s *Shape) Steps() [4]int { return [4]int{-s.Stride, s.Stride, -1, 1} }

// Unpad returns the index in [puzzle.Puzzle.Cells] of a padded cell.
func (s *Shape) Unpad(cell int) int { return (cell/s.Stride-1)*s.Puzzle.Cols() + cell%s.Stride }

// rename returns the piece as it is once the keys are the first letters of the alphabet.
func (s *Shape) rename(piece byte) byte {
	if piece == puzzle.Start {
		return piece
	}
	letter := piece&31 - 1
	if s.letters>>letter&1 == 0 {
		return puzzle.Wall // a lock without a key
	}
	return piece - letter + byte(bits.OnesCount32(s.letters&(1<<letter-1)))
}

// A Grid has walls all round, so that no move needs a bounds test, and its keys renamed to the
// first letters of the alphabet, so that key sets are small numbers.
type Grid struct {
	Shape
	Cells []byte
	Stops []int32 // the cells of the starts and the keys, in order
	Locks []int32 // the cells of the locks that have a key
	Start int     // the last start

	queue []int32 // the scratch of Solvable
}

// Load fills the grid from the puzzle of a shape.
func (g *Grid) Load(b *budget.Budget, s Shape) {
	p, cells := s.Puzzle, s.Puzzle.Cells()
	g.Shape, g.Stops, g.Locks = s, g.Stops[:0], g.Locks[:0]
	budget.Table(b, &g.Cells, s.Size, puzzle.Wall)
	for row := range p.Rows() {
		copy(g.Cells[(row+1)*s.Stride:], p.Row(row))
	}
	for i := range pieces(cells) {
		at, piece := (i/p.Cols()+1)*s.Stride+i%p.Cols(), s.rename(cells[i])
		g.Cells[at] = piece
		if piece == puzzle.Start {
			g.Start = at
		}
		if puzzle.IsLock(piece) {
			budget.Append(b, &g.Locks, int32(at))
		} else if piece != puzzle.Wall {
			budget.Append(b, &g.Stops, int32(at))
		}
	}
}

// FarthestKey returns the most moves from a key to its nearest start, were there no walls and no locks.
func (g *Grid) FarthestKey() int {
	var room [puzzle.MaxRobots][2]int32
	starts, stride := room[:0], int32(g.Stride)
	for _, cell := range g.Stops {
		if g.Cells[cell] == puzzle.Start {
			starts = append(starts, [2]int32{cell / stride, cell % stride})
		}
	}
	var farthest int32
	for _, cell := range g.Stops {
		nearest := int32(2 * puzzle.MaxSide)
		for _, start := range starts {
			down, across := cell/stride-start[0], cell%stride-start[1]
			nearest = min(nearest, max(down, -down)+max(across, -across))
		}
		farthest = max(farthest, nearest)
	}
	return int(farthest)
}

// Enter returns the keys held after a step onto a cell, or false if the step is not allowed.
func Enter(cell byte, held uint32) (uint32, bool) {
	switch {
	case cell < puzzle.Start:
		return held, cell == puzzle.Floor
	case puzzle.IsKey(cell):
		return held | 1<<(cell-'a'), true
	case puzzle.IsLock(cell):
		return held, held>>(cell-'A')&1 != 0
	}
	return held, true
}

// pieces yields the index of each start, key and lock. It gathers those of 32 cells in a mask first,
// which leaves the branch predictor less to get wrong.
func pieces(cells string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for block := 0; block < len(cells); block += 32 {
			for mask := pieceMask(cells[block:]); mask != 0; mask &= mask - 1 {
				if !yield(block + bits.TrailingZeros32(mask)) {
					return
				}
			}
		}
	}
}

// pieceMask has a bit for each of the first 32 cells that is a piece.
func pieceMask(cells string) (mask uint32) {
	if len(cells) < 32 {
		for i := range len(cells) {
			mask |= uint32(cells[i]>>6) << (i % 32)
		}
		return mask
	}
	const pieceBits = 0x4040404040404040 // clear in floor and wall alone
	const gather = 0x0102040810204080    // moves the low bit of each byte into the top byte
	top := func(at int) uint32 { return uint32(word(cells, at) & pieceBits >> 6 * gather >> 56) }
	return top(0) | top(8)<<8 | top(16)<<16 | top(24)<<24
}

// word returns eight cells, the first in the low byte.
func word(cells string, at int) uint64 {
	c := cells[at : at+8]
	return uint64(c[0]) | uint64(c[1])<<8 | uint64(c[2])<<16 | uint64(c[3])<<24 |
		uint64(c[4])<<32 | uint64(c[5])<<40 | uint64(c[6])<<48 | uint64(c[7])<<56
}
