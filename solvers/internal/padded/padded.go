// Package padded holds a puzzle in the form that searches over its cells want.
package padded

import (
	"math/bits"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Shape is what a search knows of a puzzle before it allocates.
type Shape struct {
	Stride int // from a padded cell to the one below; odd, so an index's parity is its checkerboard colour
	Size   int // padded cells
	Keys   int
	Copies int // cells that have a key
	Robots int

	letters uint32 // bit k is set if the key 'a'+k exists
}

// ShapeOf measures a puzzle.
func ShapeOf(p puzzle.Puzzle) Shape {
	s := Shape{Stride: (p.Cols() + 1) | 1}
	if s.Stride > 200 && (s.Stride+8)%256 < 16 {
		s.Stride += 64 // or the cells of a diagonal, which a BFS visits together, would share a cache set
	}
	s.Size = (p.Rows() + 2) * s.Stride
	cells := p.Cells()
	for i := nextPiece(cells, 0); i < len(cells); i = nextPiece(cells, i+1) {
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

// Load fills the grid from a puzzle of that shape.
func (g *Grid) Load(b *budget.Budget, p puzzle.Puzzle, s Shape) error {
	if err := budget.Resize(b, &g.Cells, s.Size); err != nil {
		return err
	}
	g.Shape, g.Stops, g.Locks = s, g.Stops[:0], g.Locks[:0]
	budget.Fill(g.Cells, puzzle.Wall)
	for row := range p.Rows() {
		copy(g.Cells[(row+1)*s.Stride:], p.Row(row))
	}
	cells := p.Cells()
	for i := nextPiece(cells, 0); i < len(cells); i = nextPiece(cells, i+1) {
		at := (i/p.Cols()+1)*s.Stride + i%p.Cols()
		g.Cells[at] = s.rename(cells[i])
		list := &g.Stops
		switch cell := g.Cells[at]; {
		case cell == puzzle.Wall:
			continue
		case cell == puzzle.Start:
			g.Start = at
		case puzzle.IsLock(cell):
			list = &g.Locks
		}
		if err := budget.Reserve(b, list, 1); err != nil {
			return err
		}
		*list = append(*list, int32(at))
	}
	return nil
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

// nextPiece returns the index of the first start, key or lock at or after i, or len(cells).
func nextPiece(cells string, i int) int {
	const pieceBits = 0x4040404040404040 // clear in floor and wall alone
	for ; i+32 <= len(cells); i += 32 {
		if c := cells[i : i+32]; (Word(c, 0)|Word(c, 8)|Word(c, 16)|Word(c, 24))&pieceBits != 0 {
			break
		}
	}
	for ; i+8 <= len(cells); i += 8 {
		if word := Word(cells, i); word&pieceBits != 0 {
			return i + bits.TrailingZeros64(word&pieceBits)/8
		}
	}
	for i < len(cells) && cells[i] < puzzle.Start {
		i++
	}
	return i
}

// Word returns eight cells, the first in the low byte.
func Word(cells string, at int) uint64 {
	c := cells[at : at+8]
	return uint64(c[0]) | uint64(c[1])<<8 | uint64(c[2])<<16 | uint64(c[3])<<24 |
		uint64(c[4])<<32 | uint64(c[5])<<40 | uint64(c[6])<<48 | uint64(c[7])<<56
}
