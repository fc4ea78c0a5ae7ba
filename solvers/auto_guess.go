package solvers

import (
	"math/bits"

	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// The numbers in these guesses are where two methods cross in "keymaze bench --sweep".

// suitsHash guesses whether a search of several robots is over before A* has built its graph.
func suitsHash(p puzzle.Puzzle, shape padded.Shape) bool {
	return shape.Robots > 1 && shape.Keys <= 2 && len(p.Cells())*shape.Keys*shape.Keys*shape.Robots <= 200
}

// suitsBitBFS guesses whether bitbfs is quicker than A*. Its time grows with its words times the
// answer, which walls lengthen, whereas A* gains from walls and has a set-up that grows with the keys.
func suitsBitBFS(p puzzle.Puzzle, shape padded.Shape) bool {
	const wordsIfOpen = 5500
	further := int64(max(0, shape.Keys-wordKeys))
	words := int64(len(p.Cells())) << further
	return words <= 100*further*(further+2) || words <= wordsIfOpen && float64(words) <= wordsIfOpen*openness(p)
}

// openness is 0 for corridors and 1 for open ground, going by a sample of 2x2 squares. Long walls
// make it less, as they make a way longer than the same walls would if scattered.
func openness(p puzzle.Puzzle) float64 {
	const samples, width, ones = 48, 8, 0x0101010101010101
	cells, cols := p.Cells(), p.Cols()
	open := func(at int) uint64 { return (padded.Word(cells, at) + (0x7f-puzzle.Wall)*ones) >> 7 & ones }
	last := len(cells) - cols - width
	squares, tried, longWalls := 0, 0, 0
	for at := 0; at <= last; at += last/samples | 1 + width {
		upper, lower := open(at), open(at+cols)
		both := upper & lower
		squares += bits.OnesCount64(both & (both >> 8))
		tried += width - 1
		if upper == 0 || lower == 0 {
			longWalls++
		}
	}
	return min(1, 4*float64(squares)/float64(max(tried, 1))) / float64(1+longWalls)
}
