package shrink

import (
	"strings"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// The limits of a LeetCode test.
const (
	judgeSide = 30
	judgeKeys = 6
)

// rules are the constraints that the original puzzle met. A solver may rely on any of them, so a
// failure outside them would prove nothing.
type rules struct {
	census      // the most that is allowed
	side   int  // of the grid inside the outer wall
	walled bool // the stages work inside the outer wall, and never see it
}

func rulesOf(p puzzle.Puzzle) rules {
	r := rules{census: censusOf([]byte(p.Cells())), side: max(judgeSide, p.Rows(), p.Cols())}
	if p.IsLeetCode() {
		r.letters = judgeKeys
	} else if isWalled(p) {
		r.walled = true
		r.side -= 2
	}
	return r
}

func isWalled(p puzzle.Puzzle) bool {
	for row := range p.Rows() {
		if cells := p.Row(row); cells[0] != puzzle.Wall || cells[len(cells)-1] != puzzle.Wall {
			return false
		}
	}
	return strings.Count(p.Row(0)+p.Row(p.Rows()-1), string(puzzle.Wall)) == 2*p.Cols()
}

// open returns the part of p that may change.
func (r rules) open(p puzzle.Puzzle) grid {
	if !r.walled {
		return grid{p.Rows(), p.Cols(), []byte(p.Cells())}
	}
	g := grid{rows: p.Rows() - 2, cols: p.Cols() - 2}
	for row := range g.rows {
		g.cells = append(g.cells, p.Row(row + 1)[1:1+g.cols]...)
	}
	return g
}

// close undoes open, and reports whether the puzzle is within the rules.
func (r rules) close(g grid) (puzzle.Puzzle, bool) {
	c := censusOf(g.cells)
	if max(g.rows, g.cols) > r.side || c.robots > r.robots || c.letters > r.letters || c.oddities&^r.oddities != 0 {
		return puzzle.Puzzle{}, false
	}
	if r.walled {
		inner := g
		g = filled(g.rows+2, g.cols+2, puzzle.Wall)
		for row := range inner.rows {
			copy(g.row(row + 1)[1:], inner.row(row))
		}
	}
	p, err := puzzle.New(g.cols, string(g.cells))
	return p, err == nil
}

// A census describes the pieces of a grid.
type census struct {
	robots   int
	letters  int // that have a key or a lock
	oddities oddity
}

// An oddity is a way in which the pieces differ from a key and a lock for each of the first letters.
type oddity uint8

const (
	noKeys oddity = 1 << iota
	skippedLetter
	repeatedKey
	repeatedLock
	keyWithoutLock
	lockWithoutKey
)

func censusOf(cells []byte) census {
	var count [256]int
	for _, cell := range cells {
		if isPiece(cell) {
			count[cell]++
		}
	}
	c := census{robots: count[puzzle.Start], oddities: noKeys}
	note := func(o oddity, present bool) {
		if present {
			c.oddities |= o
		}
	}
	for letter := range alphabet {
		keys, locks := count['a'+letter], count['A'+letter]
		if keys+locks == 0 {
			continue
		}
		if keys > 0 {
			c.oddities &^= noKeys
		}
		note(skippedLetter, letter > c.letters)
		note(repeatedKey, keys > 1)
		note(repeatedLock, locks > 1)
		note(keyWithoutLock, locks == 0)
		note(lockWithoutKey, keys == 0)
		c.letters++
	}
	return c
}
