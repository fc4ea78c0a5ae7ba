package shrink

import (
	"slices"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// An axis says whether rows or columns are cut.
type axis int

const (
	byRows axis = iota
	byCols
)

// size returns the number of lines along an axis, and the length of each.
func (g grid) size(a axis) (lines, length int) {
	if a == byRows {
		return g.rows, g.cols
	}
	return g.cols, g.rows
}

// cut deletes the rows or columns in [from, to).
func (g grid) cut(a axis, from, to int) grid {
	_, length := g.size(a)
	return g.carve(a, slices.Repeat([]int{from}, length), to-from)
}

// carve deletes a band of the given width, which need not be straight: it begins at line seam[i] in
// the i-th place along the lines.
func (g grid) carve(a axis, seam []int, width int) grid {
	shift := func(line, from int) (int, bool) {
		if line < from {
			return line, true
		}
		return max(line-width, from), line >= from+width
	}
	if a == byRows {
		return g.project(g.rows-width, g.cols, func(row, col int) (int, int, bool) {
			row, kept := shift(row, seam[col])
			return row, col, kept
		})
	}
	return g.project(g.rows, g.cols-width, func(row, col int) (int, int, bool) {
		col, kept := shift(col, seam[row])
		return row, col, kept
	})
}

// scaled fits g to another shape, with its pieces in about the same places.
func (g grid) scaled(rows, cols int) grid {
	return g.project(rows, cols, func(row, col int) (int, int, bool) {
		return row * rows / g.rows, col * cols / g.cols, !isPiece(g.cells[row*g.cols+col])
	})
}

// project copies each cell that is kept to its place in a new grid. A piece that is not kept moves
// in close by, since to lose it would break the rules.
func (g grid) project(rows, cols int, place func(row, col int) (newRow, newCol int, kept bool)) grid {
	type piece struct {
		row, col int
		cell     byte
	}
	var (
		homeless []piece
		copies   [256]int
	)
	out := filled(rows, cols, puzzle.Floor)
	for row := range g.rows {
		for col, cell := range g.row(row) {
			if r, c, kept := place(row, col); kept {
				out.cells[r*cols+c] = cell
			} else if isPiece(cell) && copies[cell] < puzzle.MaxRobots { // a letter may fill the grid
				copies[cell]++
				homeless = append(homeless, piece{min(r, rows-1), min(c, cols-1), cell})
			}
		}
	}
	for _, p := range homeless {
		out.settle(p.row, p.col, p.cell)
	}
	return out
}

// settle writes a piece over the nearest floor or wall, if there is one within reach.
func (g grid) settle(row, col int, piece byte) {
	const reach = 2 * alphabet
	for distance := range min(reach, g.rows+g.cols) {
		for down := -distance; down <= distance; down++ {
			across := distance - max(down, -down)
			for _, c := range [2]int{col - across, col + across} {
				if r := row + down; g.inside(r, c) && !isPiece(g.cells[r*g.cols+c]) {
					g.cells[r*g.cols+c] = piece
					return
				}
			}
		}
	}
}
