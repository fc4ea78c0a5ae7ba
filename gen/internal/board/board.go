// Package board is a grid under construction, with the operations that families share: laying out
// keys so that they can be taken, making a puzzle solvable or not, and making it long.
//
// A board holds at most one key and one lock of each letter.
package board

import (
	"bytes"
	"slices"

	"github.com/keymaze/keymaze/gen/internal/rng"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// MaxKeys is the number of letters.
const MaxKeys = 26

// Key returns the cell of the key with that number, counted from 0.
func Key(n int) byte { return 'a' + byte(n) }

// Lock returns the cell of the lock with that number, counted from 0.
func Lock(n int) byte { return 'A' + byte(n) }

// IsPiece reports whether cell is a start, a key or a lock.
func IsPiece(cell byte) bool { return cell >= puzzle.Start }

// A Board is a grid inside a frame of walls, so that a step needs no test for the border.
// A position is an index in Cells. The zero Board is ready for Reset, and reuses its memory.
type Board struct {
	Rows, Cols int
	Stride     int // from a cell to the one below; a row's last wall also frames the next row
	Cells      []byte
	Rand       rng.Source

	flood flood
}

// Spare is the number of cells past the frame, so that the last row can be read and written in chunks.
const Spare = 32

// Reset makes the board solid wall.
func (b *Board) Reset(rows, cols int, seed uint64) {
	b.Rows, b.Cols, b.Stride, b.Rand = rows, cols, cols+1, rng.Source(seed)
	size := (rows+2)*b.Stride + Spare
	b.Cells = slices.Grow(b.Cells[:0], size)[:size]
	b.Clear()
}

var solid = bytes.Repeat([]byte{puzzle.Wall}, 1024)

// Clear turns every cell back to wall.
func (b *Board) Clear() {
	for rest := b.Cells; len(rest) > 0; {
		rest = rest[copy(rest, solid):]
	}
}

// At returns the position of a cell.
func (b *Board) At(row, col int) int { return (row+1)*b.Stride + col }

// Place returns the row and column of a position.
func (b *Board) Place(at int) (row, col int) { return at/b.Stride - 1, at % b.Stride }

// Row returns the cells of one row, without the frame.
func (b *Board) Row(row int) []byte { return b.Cells[b.At(row, 0):][:b.Cols] }

// Around returns the four neighbours of a position.
func (b *Board) Around(at int) [4]int { return [4]int{at - b.Stride, at - 1, at + 1, at + b.Stride} }

// Exits returns the number of neighbours that are not walls.
func (b *Board) Exits(at int) int {
	open := func(next int) int { return (int(b.Cells[next]) + 0xff - puzzle.Wall) >> 8 } // a wall is the lowest cell
	return open(at-b.Stride) + open(at-1) + open(at+1) + open(at+b.Stride)
}

// Find returns the first position that holds cell, or -1.
func (b *Board) Find(cell byte) int { return bytes.IndexByte(b.Cells, cell) }

// Starts appends the position of every start to dst.
func (b *Board) Starts(dst []int) []int {
	for from := 0; ; {
		offset := bytes.IndexByte(b.Cells[from:], puzzle.Start)
		if offset < 0 {
			return dst
		}
		dst = append(dst, from+offset)
		from += offset + 1
	}
}

// Swap exchanges two cells.
func (b *Board) Swap(i, j int) { b.Cells[i], b.Cells[j] = b.Cells[j], b.Cells[i] }

// Fill paints a rectangle.
func (b *Board) Fill(top, left, height, width int, cell byte) {
	first := b.Row(top)[left:][:width]
	for i := range first {
		first[i] = cell
	}
	for row := top + 1; row < top+height; row++ {
		copy(b.Row(row)[left:], first)
	}
}

// Heading returns the step from one position towards another in the same row or column.
func (b *Board) Heading(from, to int) int {
	gap, step := to-from, 1
	if max(gap, -gap) >= b.Stride {
		step = b.Stride
	}
	return step * (gap>>63 | 1)
}

// Line paints from one position to another in the same row or column, both included.
func (b *Board) Line(from, to int, cell byte) {
	for step := b.Heading(from, to); from != to; from += step {
		b.Cells[from] = cell
	}
	b.Cells[to] = cell
}

// Mirror turns the board over at random, left to right and top to bottom.
func (b *Board) Mirror() {
	if b.Rand.Percent(50) {
		for row := range b.Rows {
			slices.Reverse(b.Row(row))
		}
	}
	if b.Rand.Percent(50) {
		slices.Reverse(b.Cells[b.At(0, 0):b.At(b.Rows-1, b.Cols)])
	}
}

// Anywhere returns a random position inside the frame.
func (b *Board) Anywhere() int { return b.At(b.Rand.Below(b.Rows), b.Rand.Below(b.Cols)) }

// Throw puts a piece on a random floor or wall. There must be one.
func (b *Board) Throw(piece byte) {
	at := b.Anywhere()
	for IsPiece(b.Cells[at]) {
		at = b.Anywhere()
	}
	b.Cells[at] = piece
}

// Vacancy returns a random position of bare floor, or -1 if there is none.
func (b *Board) Vacancy() int {
	const tries = 32
	for range tries {
		if at := b.Anywhere(); b.Cells[at] == puzzle.Floor {
			return at
		}
	}
	return b.Find(puzzle.Floor)
}
