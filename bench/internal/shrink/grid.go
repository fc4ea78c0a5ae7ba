package shrink

import (
	"bytes"
	"slices"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

const alphabet = 26

// A grid is a candidate, legal or not. Its edits return new grids.
type grid struct {
	rows, cols int
	cells      []byte
}

func filled(rows, cols int, cell byte) grid {
	return grid{rows, cols, bytes.Repeat([]byte{cell}, rows*cols)}
}

func isPiece(cell byte) bool { return cell != puzzle.Floor && cell != puzzle.Wall }

func (g grid) row(row int) []byte { return g.cells[row*g.cols:][:g.cols] }

func (g grid) inside(row, col int) bool { return row >= 0 && col >= 0 && row < g.rows && col < g.cols }

func (g grid) clone() grid { return grid{g.rows, g.cols, slices.Clone(g.cells)} }

// find returns the index of each cell that matches.
func (g grid) find(match func(cell byte) bool) []int {
	var found []int
	for i, cell := range g.cells {
		if match(cell) {
			found = append(found, i)
		}
	}
	return found
}

// paint sets the cells at the given indices.
func (g grid) paint(indices []int, cell byte) grid {
	g = g.clone()
	for _, i := range indices {
		g.cells[i] = cell
	}
	return g
}

func (g grid) transposed() grid {
	t := filled(g.cols, g.rows, puzzle.Floor)
	for row := range g.rows {
		for col, cell := range g.row(row) {
			t.cells[col*t.cols+row] = cell
		}
	}
	return t
}

func (g grid) mirrored() grid {
	g = g.clone()
	for row := range g.rows {
		slices.Reverse(g.row(row))
	}
	return g
}

// turned returns one of the eight reflections and rotations of g.
func (g grid) turned(way int) grid {
	for step := range way {
		if step%2 == 0 {
			g = g.mirrored()
		} else {
			g = g.transposed()
		}
	}
	return g
}

// letters returns the keys that g has a key or a lock for, in reading order of keys, then of locks.
func (g grid) letters() []byte {
	var letters []byte
	for _, is := range []func(byte) bool{puzzle.IsKey, puzzle.IsLock} {
		for _, cell := range g.cells {
			if key := cell | ('a' - 'A'); is(cell) && !slices.Contains(letters, key) {
				letters = append(letters, key)
			}
		}
	}
	return letters
}

func lockOf(key byte) byte { return key - 'a' + 'A' }

// renamed gives the listed keys and their locks the first letters of the alphabet, in that order.
func (g grid) renamed(keys []byte) grid {
	var name [256]byte
	for i, key := range keys {
		name[key], name[lockOf(key)] = 'a'+byte(i), 'A'+byte(i)
	}
	g = g.clone()
	for i, cell := range g.cells {
		if name[cell] != 0 {
			g.cells[i] = name[cell]
		}
	}
	return g
}

// compacted closes the gaps between the letters, and keeps their order.
func (g grid) compacted() grid {
	letters := g.letters()
	slices.Sort(letters)
	return g.renamed(letters)
}

// without leaves floor in place of the listed keys and their locks.
func (g grid) without(keys []byte) grid {
	return g.paint(g.find(func(cell byte) bool {
		return isPiece(cell) && slices.Contains(keys, cell|('a'-'A'))
	}), puzzle.Floor)
}
