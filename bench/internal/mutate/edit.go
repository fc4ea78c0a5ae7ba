package mutate

import (
	"math/rand/v2"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// edited returns g after one small edit, or now and then a few.
func (g Grid) edited(random *rand.Rand) Grid {
	e := editor{g.clone(), random}
	for more := true; more; more = random.IntN(4) == 0 {
		pick(random, edits)(e)
	}
	return e.Grid
}

// An editor changes a grid in place, and never loses a piece.
type editor struct {
	Grid
	random *rand.Rand
}

var edits = []func(editor){
	editor.toggle, editor.toggle, editor.toggleByPiece, editor.slide, editor.slide, editor.slide,
	editor.nudgePiece, editor.nudgePiece, editor.jumpPiece, editor.swapPieces,
	editor.line, editor.line, editor.shortcut, editor.shift,
}

func (e editor) anywhere() int { return e.random.IntN(len(e.Cells)) }

func (e editor) piece() int { return pick(e.random, e.Find(IsPiece)) }

// near returns a cell at most reach rows and columns from at.
func (e editor) near(at, reach int) int {
	within := func(line, lines int) int { return min(max(line+e.random.IntN(2*reach+1)-reach, 0), lines-1) }
	return within(at/e.Cols, e.Rows)*e.Cols + within(at%e.Cols, e.Cols)
}

func (e editor) swap(a, b int) { e.Cells[a], e.Cells[b] = e.Cells[b], e.Cells[a] }

// draw sets the cells of a straight line, from so many steps past a cell to so many. It leaves pieces as they are.
func (e editor) draw(cell byte, at int, step [2]int, from, to int) {
	for i := from; i < to; i++ {
		row, col := at/e.Cols+i*step[0], at%e.Cols+i*step[1]
		if e.Inside(row, col) && !IsPiece(e.row(row)[col]) {
			e.row(row)[col] = cell
		}
	}
}

// flip turns a wall into floor, or floor into a wall.
func (e editor) flip(at int) {
	switch e.Cells[at] {
	case puzzle.Wall:
		e.Cells[at] = puzzle.Floor
	case puzzle.Floor:
		e.Cells[at] = puzzle.Wall
	}
}

func (e editor) toggle() { e.flip(e.anywhere()) }

func (e editor) toggleByPiece() { e.flip(e.near(e.piece(), 2)) }

func (e editor) nudgePiece() {
	at := e.piece()
	e.swap(at, e.near(at, 1+e.random.IntN(3)))
}

func (e editor) jumpPiece() { e.swap(e.piece(), e.anywhere()) }

func (e editor) swapPieces() { e.swap(e.piece(), e.piece()) }

// slide moves a wall or a piece to a neighbouring cell, or takes it away.
func (e editor) slide() {
	at := pick(e.random, e.Find(func(cell byte) bool { return cell != puzzle.Floor }))
	if to := e.near(at, 1); to != at {
		e.swap(at, to)
	} else {
		e.flip(at)
	}
}

// line draws or clears a line of walls. A diagonal one is as tight as a straight one, and adds
// twice the length to a way round it.
func (e editor) line() {
	at, cell := e.anywhere(), pick(e.random, []byte{puzzle.Wall, puzzle.Floor})
	if e.random.IntN(3) == 0 {
		at = e.near(e.piece(), 1)
	}
	step := [2]int{e.random.IntN(3) - 1, e.random.IntN(3) - 1}
	e.draw(cell, at, step, 0, 2+e.random.IntN(1+e.random.IntN(max(e.Rows, e.Cols))))
}

// shortcut sets a lock into a new wall, so that a route can trade length for the lock.
func (e editor) shortcut() {
	locks := e.Find(puzzle.IsLock)
	if len(locks) == 0 {
		return
	}
	at, down := e.anywhere(), e.random.IntN(2)
	e.swap(pick(e.random, locks), at)
	reach := 1 + e.random.IntN(max(e.Rows, e.Cols))
	e.draw(puzzle.Wall, at, [2]int{down, 1 - down}, -e.random.IntN(reach), reach)
}

// shift rolls a rectangle by one row or column, which moves a whole structure at once.
func (e editor) shift() {
	a, b := e.anywhere(), e.anywhere()
	if e.random.IntN(4) == 0 {
		a, b = 0, len(e.Cells)-1
	}
	lines, length := b/e.Cols-a/e.Cols, b%e.Cols-a%e.Cols
	across, along := e.Cols, 1
	if e.random.IntN(2) == 0 {
		lines, length, across, along = length, lines, along, across
	}
	if lines < 0 {
		lines, across = -lines, -across
	}
	if length < 0 {
		length, along = -length, -along
	}
	for line := range lines + 1 {
		for i := range length {
			at := a + line*across + i*along
			e.swap(at, at+along)
		}
	}
}
