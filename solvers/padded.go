package solvers

import (
	"math/bits"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A shape is what the searches over cells know of a puzzle before they allocate.
type shape struct {
	stride  int    // from a padded cell to the one below; odd, so an index's parity is its checkerboard colour
	size    int    // padded cells
	letters uint32 // bit k is set if the key 'a'+k exists
	keys    int
	robots  int
}

func shapeOf(p puzzle.Puzzle) shape {
	s := shape{stride: (p.Cols() + 1) | 1}
	s.size = (p.Rows() + 2) * s.stride
	cells := p.Cells()
	for i := nextPiece(cells, 0); i < len(cells); i = nextPiece(cells, i+1) {
		if cell := cells[i]; puzzle.IsKey(cell) {
			s.letters |= 1 << (cell - 'a')
		} else if cell == puzzle.Start {
			s.robots++
		}
	}
	s.keys = bits.OnesCount32(s.letters)
	return s
}

// allKeys returns the set of every key.
func (s *shape) allKeys() uint32 { return 1<<s.keys - 1 }

// moves names the elements of [shape.steps].
const moves = "UDLR"

// steps returns what each move adds to the index of a padded cell.
func (s *shape) steps() [4]int { return [4]int{-s.stride, s.stride, -1, 1} }

// rename returns the piece as it is once the keys are the first letters of the alphabet.
func (s *shape) rename(piece byte) byte {
	if piece == puzzle.Start {
		return piece
	}
	letter := piece&31 - 1
	if s.letters>>letter&1 == 0 {
		return puzzle.Wall // a lock without a key
	}
	return piece - letter + byte(bits.OnesCount32(s.letters&(1<<letter-1)))
}

// A padded grid has walls all round, so that no move needs a bounds test, and its keys renamed to
// the first letters of the alphabet, so that key sets are small numbers.
type padded struct {
	shape
	cells []byte
	stops []int32 // the cells of the starts and the keys, in order
	locks []int32 // the cells of the locks that have a key
	start int     // the last start
}

func (g *padded) load(b *budget.Budget, p puzzle.Puzzle, s shape) error {
	if err := budget.Resize(b, &g.cells, s.size); err != nil {
		return err
	}
	g.shape, g.stops, g.locks = s, g.stops[:0], g.locks[:0]
	fill(g.cells, puzzle.Wall)
	for row := range p.Rows() {
		copy(g.cells[(row+1)*s.stride:], p.Row(row))
	}
	cells := p.Cells()
	for i := nextPiece(cells, 0); i < len(cells); i = nextPiece(cells, i+1) {
		at := (i/p.Cols()+1)*s.stride + i%p.Cols()
		g.cells[at] = s.rename(cells[i])
		list := &g.stops
		switch cell := g.cells[at]; {
		case cell == puzzle.Wall:
			continue
		case cell == puzzle.Start:
			g.start = at
		case puzzle.IsLock(cell):
			list = &g.locks
		}
		if err := budget.Reserve(b, list, 1); err != nil {
			return err
		}
		*list = append(*list, int32(at))
	}
	return nil
}

// enter returns the keys held after a step onto a cell, or false if the step is not allowed.
func enter(cell byte, held uint32) (uint32, bool) {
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
	for ; i+8 <= len(cells); i += 8 {
		c := cells[i : i+8]
		word := uint64(c[0]) | uint64(c[1])<<8 | uint64(c[2])<<16 | uint64(c[3])<<24 |
			uint64(c[4])<<32 | uint64(c[5])<<40 | uint64(c[6])<<48 | uint64(c[7])<<56
		if word&pieceBits != 0 {
			return i + bits.TrailingZeros64(word&pieceBits)/8
		}
	}
	for i < len(cells) && cells[i] < puzzle.Start {
		i++
	}
	return i
}

// fill sets every element of s, which must not be empty, at the speed of copy.
func fill[T any](s []T, value T) {
	s[0] = value
	for done := 1; done < len(s); done *= 2 {
		copy(s[done:], s[:done])
	}
}
