package mutate

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// JudgeSide and judgeKeys are the limits of a LeetCode test.
var JudgeSide, judgeKeys = puzzle.LeetCode.Limits()

// Constraints are what a puzzle met. A solver may rely on any of them, so a failure outside them
// would prove nothing. A legal LeetCode test stays one by its pieces and its side.
type Constraints struct {
	Pieces        // the number of robots, and the most letters and oddities
	Side     int  // the longest that is allowed, with the outer wall
	Walled   bool // edits work inside the outer wall, and never see it
	Solvable bool
	Vault    bool // the aoc rules hold, which needs Walled too
	// Spread says that each quadrant of a vault has a key, as in every real input.
	Spread bool
}

// ConstraintsOf returns the constraints that p meets.
func ConstraintsOf(p puzzle.Puzzle) Constraints {
	g := GridOf(p)
	c := Constraints{
		Pieces: countPieces(g.Cells), Side: max(JudgeSide, g.Rows, g.Cols),
		Walled: isWalled(p), Solvable: g.solvable(), Vault: puzzle.AoC.Check(p) == nil,
	}
	if puzzle.LeetCode.Check(p) == nil {
		c.Letters = judgeKeys
	}
	c.Spread = c.Vault && g.keyInEachQuadrant()
	return c
}

// ConstraintsUnder returns the constraints for a solver that is written for a site's rules, and was given
// p. It must take whatever the site may give it, whether or not that is like p.
func ConstraintsUnder(rules puzzle.Rules, p puzzle.Puzzle) Constraints {
	c := ConstraintsOf(p)
	switch {
	case rules.Check(p) != nil:
	case rules == puzzle.LeetCode:
		c = Constraints{Pieces: c.Pieces, Side: JudgeSide}
	case rules == puzzle.AoC:
		c.Letters = alphabet
	}
	return c
}

// InnerSide returns the longest side that a grid may have without its border.
func (c Constraints) InnerSide() int {
	if c.Walled {
		return c.Side - 2
	}
	return c.Side
}

func isWalled(p puzzle.Puzzle) bool {
	border := []byte(p.Row(0) + p.Row(p.Rows()-1))
	for _, row := range p.Grid() {
		border = append(border, row[0], row[len(row)-1])
	}
	return strings.Trim(string(border), string(puzzle.Wall)) == ""
}

// StripBorder returns the part of p that may change. A vault is given in its split form.
func (c Constraints) StripBorder(p puzzle.Puzzle) Grid {
	g := GridOf(p)
	if c.Vault {
		g = g.withCentre(splitCentre)
	}
	if !c.Walled {
		return g
	}
	return g.project(g.Rows-2, g.Cols-2, func(row, col int) (int, int, bool) {
		return row - 1, col - 1, g.Inside(row-1, col-1) && g.Inside(row+1, col+1)
	})
}

// ToPuzzle undoes StripBorder, and reports whether the puzzle is within the constraints.
func (c Constraints) ToPuzzle(g Grid) (puzzle.Puzzle, bool) {
	if c.Vault && c.Robots == 1 {
		g = g.withCentre(wholeCentre)
	}
	if c.Walled {
		inner := g
		g = Filled(g.Rows+2, g.Cols+2, puzzle.Wall)
		for row := range inner.Rows {
			copy(g.row(row + 1)[1:], inner.row(row))
		}
	}
	p, err := puzzle.New(g.Cols, string(g.Cells))
	if err != nil || max(g.Rows, g.Cols) > c.Side || !c.allows(countPieces(g.Cells)) {
		return p, false
	}
	if c.Vault {
		return p, puzzle.AoC.Check(p) == nil && (!c.Spread || g.keyInEachQuadrant())
	}
	return p, !c.Solvable || g.solvable()
}

// Pieces describes the pieces of a grid.
type Pieces struct {
	Robots  int
	Letters int // that have a key or a lock
	// oddities are the ways in which they differ from a key and a lock for each of the first letters.
	oddities [6]bool
}

func (most Pieces) allows(p Pieces) bool {
	for i, odd := range p.oddities {
		if odd && !most.oddities[i] {
			return false
		}
	}
	return p.Robots == most.Robots && p.Letters <= most.Letters
}

func countPieces(cells []byte) Pieces {
	var count [256]int
	for _, cell := range cells {
		count[cell]++
	}
	var keys, locks uint
	for letter := range alphabet {
		keys |= uint(min(count['a'+letter], 1)) << letter
		locks |= uint(min(count['A'+letter], 1)) << letter
	}
	letters := bits.OnesCount(keys | locks)
	return Pieces{count[puzzle.Start], letters, [...]bool{
		keys == 0,                              // no keys
		bits.Len(keys|locks) > letters,         // a skipped letter
		slices.Max(count['a':][:alphabet]) > 1, // a repeated key
		slices.Max(count['A':][:alphabet]) > 1, // a repeated lock
		keys&^locks != 0,                       // a key without a lock
		locks&^keys != 0,                       // a lock without a key
	}}
}
