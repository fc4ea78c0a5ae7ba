package mutate

import (
	"slices"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// An Axis says whether rows or columns are cut.
type Axis int

// The axes.
const (
	ByRows Axis = iota
	ByCols
)

// Lines returns the number of rows or of columns.
func (g Grid) Lines(a Axis) int { return [...]int{ByRows: g.Rows, ByCols: g.Cols}[a] }

// Cut deletes the rows or columns in [from, to).
func (g Grid) Cut(a Axis, from, to int) Grid {
	return g.carve(a, slices.Repeat([]int{from}, g.Lines(1-a)), to-from)
}

// widened inserts an empty row or column before the given one.
func (g Grid) widened(a Axis, before int) Grid {
	return g.carve(a, slices.Repeat([]int{before}, g.Lines(1-a)), -1)
}

// carve deletes a band of the given width, which need not be straight: it begins at line seam[i] in
// the i-th place along the lines. A negative width inserts floor.
func (g Grid) carve(a Axis, seam []int, width int) Grid {
	size := [2]int{g.Rows, g.Cols}
	size[a] -= width
	return g.project(size[0], size[1], func(row, col int) (int, int, bool) {
		place := [2]int{row, col}
		line, from := place[a], seam[place[1-a]]
		if line >= from {
			place[a] = max(line-width, from)
		}
		return place[0], place[1], line < from || line >= from+width
	})
}

// scaled fits g to another shape, with its pieces in about the same places.
func (g Grid) scaled(rows, cols int) Grid {
	return g.project(rows, cols, func(row, col int) (int, int, bool) {
		return row * rows / g.Rows, col * cols / g.Cols, !IsPiece(g.Cells[row*g.Cols+col])
	})
}

// project copies each cell that is kept to its place in a new grid. A piece that is not kept moves
// in close by, since to lose it would break the rules.
func (g Grid) project(rows, cols int, place func(row, col int) (newRow, newCol int, kept bool)) Grid {
	var displaced []int
	var copies [256]int
	out := Filled(rows, cols, puzzle.Floor)
	for i, cell := range g.Cells {
		row, col, kept := place(i/g.Cols, i%g.Cols)
		if kept {
			out.Cells[row*cols+col] = cell
		} else if IsPiece(cell) && copies[cell] < puzzle.MaxRobots { // a letter may fill the grid
			copies[cell]++
			displaced = append(displaced, i)
		}
	}
	for _, i := range displaced {
		row, col, _ := place(i/g.Cols, i%g.Cols)
		out.settle(min(row, rows-1), min(col, cols-1), g.Cells[i])
	}
	return out
}

// settle writes a piece over the nearest floor or wall, if there is one within reach.
func (g Grid) settle(row, col int, piece byte) {
	const reach = 2 * alphabet
	for distance := range min(reach, g.Rows+g.Cols) {
		for down := -distance; down <= distance; down++ {
			across := distance - max(down, -down)
			for _, c := range [2]int{col - across, col + across} {
				if r := row + down; g.Inside(r, c) && !IsPiece(g.Cells[r*g.Cols+c]) {
					g.Cells[r*g.Cols+c] = piece
					return
				}
			}
		}
	}
}
