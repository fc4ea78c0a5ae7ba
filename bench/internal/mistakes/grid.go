package mistakes

import (
	"math/bits"
	"strings"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A grid is a puzzle as a solver has read it.
type grid struct {
	mutate.Grid
	starts []int
	keys   int // the set of keys to take
}

func newGrid(g mutate.Grid) grid { return grid{g, g.Where(puzzle.Start), g.Keys()} }

func count(held int) int { return bits.OnesCount(uint(held)) }

// replaced changes some cells, but not the starts and keys that were read.
func (g grid) replaced(cells string, by byte) grid {
	g.Grid = g.Paint(by, g.Find(func(cell byte) bool { return strings.IndexByte(cells, cell) >= 0 })...)
	return g
}

// first is the state in which a search begins.
func (g grid) first() state { return state{row: g.starts[0] / g.Cols, col: g.starts[0] % g.Cols} }

// cell reads the grid as Python does: a negative index counts from the end, and any other outside panics.
func (g grid) cell(row, col int) byte {
	if row < 0 {
		row += g.Rows
	}
	if col < 0 {
		col += g.Cols
	}
	return g.Cells[within(g.Rows, row)*g.Cols+within(g.Cols, col)]
}

// within panics as an array of that length would.
func within(length, index int) int {
	if index < 0 || index >= length {
		panic("index out of range")
	}
	return index
}

// directionOrders holds the 24 orders of the directions.
var directionOrders = func() (orders [24][][2]int) {
	for i, order := range combin.Permutations(4, 4) {
		for _, d := range order {
			orders[i] = append(orders[i], mutate.Directions[d])
		}
	}
	return orders
}()
