package parse

import (
	"unsafe"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

const (
	// narrow is the width up to which a row is copied by a move of this fixed size.
	narrow = 32
	// smallGrid is the most cells, and about the most text, of a grid that is counted and copied in one pass.
	smallGrid = narrow * narrow
)

// gatherLines makes a puzzle of the lines that text begins with, if they have one width and a blank line follows.
func (p *Parser) gatherLines(text []byte, cols int) (puzzle.Puzzle, bool) {
	if cols <= narrow && len(text) > smallGrid+narrow {
		cells := p.arena.carve(smallGrid, p.puzzles)
		rows := copyLines((*window)(cells[:len(window{})]), (*window)(text), uint(cols))
		p.arena.giveBack(smallGrid - rows*cols)
		if text[rows*(cols+1)] == '\n' {
			return p.puzzleOf(cells[:rows*cols], cols)
		}
		p.arena.giveBack(rows * cols)
	}
	rows, end := countRows(text, uint(cols))
	if end == len(text) || text[end] != '\n' {
		return puzzle.Puzzle{}, false
	}
	return p.gather(text, rows, cols, cols+1)
}

// A window has a fixed size, so that copyLines needs no bounds checks.
type window [smallGrid + narrow]byte

// copyLines copies the narrow lines of one width that src begins with, and returns their number.
func copyLines(dst, src *window, cols uint) (rows int) {
	cols = min(cols, narrow)
	for from, to := uint(0), uint(0); from < smallGrid && src[from] != '\n' && src[from+cols] == '\n'; rows++ {
		copyNarrow((*[narrow]byte)(dst[to%smallGrid:]), (*[narrow]byte)(src[from:]))
		from, to = from+cols+1, to+cols
	}
	return rows
}

// countRows returns how many lines of a width text begins with, and where they end. With unsigned
// indices the loop needs no bounds checks.
func countRows(text []byte, cols uint) (rows, end int) {
	start, size := uint(0), uint(len(text))
	for start < size && text[start] != '\n' && start+cols < size && text[start+cols] == '\n' {
		start, rows = start+cols+1, rows+1
	}
	return rows, int(start)
}

// gather makes a puzzle of the rows in text, which begin stride bytes apart.
func (p *Parser) gather(text []byte, rows, cols, stride int) (puzzle.Puzzle, bool) {
	cells := p.arena.carve(rows*cols, p.puzzles)
	if cols <= narrow && (rows-1)*stride+narrow <= len(text) {
		for row := range rows {
			copyNarrow((*[narrow]byte)(cells[row*cols:][:narrow]), (*[narrow]byte)(text[row*stride:]))
		}
	} else {
		for row := range rows {
			copy(cells[row*cols:], text[row*stride:][:cols])
		}
	}
	return p.puzzleOf(cells, cols)
}

// puzzleOf takes cells from the arena. Nothing writes to them again while the puzzle is in use.
func (p *Parser) puzzleOf(cells []byte, cols int) (puzzle.Puzzle, bool) {
	grid, err := newPuzzle(cols, unsafe.String(unsafe.SliceData(cells), len(cells)), p.split)
	return grid, err == nil
}

// copyNarrow copies too much of a row, for the next to overwrite. It moves halves, because the compiler
// makes those two instructions each and anything larger a call.
func copyNarrow(dst, src *[narrow]byte) {
	const half = narrow / 2
	*(*[half]byte)(dst[:]) = [half]byte(src[:])
	*(*[half]byte)(dst[half:]) = [half]byte(src[half:])
}
