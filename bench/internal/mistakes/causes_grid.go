package mistakes

import (
	"slices"

	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Mistakes at the borders, in the moves, at the end, and in counting steps.

// inPython is a search with its own test of the bounds, where index -1 reads the last cell but is a place of its own.
func inPython(passes func(g grid, row, col int) bool) search {
	place := func(g grid, row, col int) int { return (row+g.Rows)*2*g.Cols + col + g.Cols }
	return search{place: place, border: func(g grid, row, col int) (int, int, bool) {
		return row, col, passes(g, row, col)
	}}
}

// strict is a search with its own test of the bounds, where every index outside the grid is an error.
func strict(passes func(g grid, row, col int) bool) search {
	return search{border: func(g grid, row, col int) (int, int, bool) {
		if !passes(g, row, col) {
			return row, col, false
		}
		return within(g.Rows, row), within(g.Cols, col), true
	}}
}

// leavesOut is a search that takes some cells to be outside the grid.
func leavesOut(lost func(row, col int) bool) search {
	return strict(func(g grid, row, col int) bool { return g.Inside(row, col) && !lost(row, col) })
}

func borderCauses() []Mistake {
	from := func(firstRow, firstCol int) search {
		return leavesOut(func(row, col int) bool { return row < firstRow || col < firstCol })
	}
	limited := func(extraRows, extraCols int) search {
		return strict(func(g grid, row, col int) bool {
			return min(row, col) >= 0 && row < g.Rows+extraRows && col < g.Cols+extraCols
		})
	}
	swapped := strict(func(g grid, row, col int) bool { return g.Inside(col, row) })
	transposed := func(g grid, row, col int) int { return within(g.Cols, row)*g.Rows + within(g.Rows, col) }
	unchecked := func(grid, int, int) bool { return true }
	noLowerBound := func(g grid, row, col int) bool { return row < g.Rows && col < g.Cols }
	wraps := func(g grid, row, col int) (int, int, bool) {
		return (row + g.Rows) % g.Rows, (col + g.Cols) % g.Cols, noLowerBound(g, row, col)
	}
	// catchesError relies on an index error, which Python does not raise for -1.
	catchesError := func(g grid, row, col int) bool {
		return row >= -g.Rows && col >= -g.Cols && noLowerBound(g, row, col)
	}
	return []Mistake{
		cause("rows-and-columns-swapped",
			"It behaves as if the numbers of rows and columns were swapped, or equal. Check the bounds, and the "+
				"shape of each table, on a grid that is not square.",
			append(swapped.checkedAnywhere(), swapped.styles()...),
			search{place: transposed}.styles(),
			strict(func(g grid, row, col int) bool { return min(row, col) >= 0 && max(row, col) < g.Rows }).styles(),
			strict(func(g grid, row, col int) bool { return min(row, col) >= 0 && max(row, col) < g.Cols }).styles()),
		cause("first-row-left-out",
			"It answers as if the first row or column could not be entered. The lower bound is >= 0, not > 0.",
			from(1, 0).checkedAnywhere(), from(0, 1).checkedAnywhere(), from(1, 1).checkedAnywhere()),
		cause("last-row-left-out",
			"It answers as if the last row or column could not be entered. The upper bound is < n, not < n - 1.",
			limited(-1, 0).checkedAnywhere(), limited(0, -1).checkedAnywhere(), limited(-1, -1).checkedAnywhere()),
		cause("steps-past-the-end",
			"It fails wherever the search can step past the last row or column. The upper bound is < n, not <= n.",
			limited(1, 0).styles(), limited(0, 1).styles(), limited(1, 1).styles()),
		cause("no-bounds-check",
			"It fails wherever the search can step off the grid, which need not have a wall round it. Check the "+
				"bounds before a cell is read.",
			strict(unchecked).styles(), strict(noLowerBound).styles(), inPython(unchecked).styles()),
		cause("negative-index-wraps",
			"It answers as if a step off the top or the left came in at the other side. In Python, index -1 is "+
				"the last item and no error, so check for >= 0.",
			exactly(search{border: wraps}), exactly(inPython(catchesError)), inPython(noLowerBound).styles()),
		cause("wraps-to-next-row",
			"It answers as if the end of a row touched the start of the next. With one index for a cell, check "+
				"the column as well.",
			exactly(search{border: flatIndex})),
	}
}

// flatIndex checks only that the index is in the array, so each row's end touches the next row.
func flatIndex(g grid, row, col int) (int, int, bool) {
	i := row*g.Cols + col
	return i / g.Cols, i % g.Cols, i >= 0 && i < len(g.Cells)
}

func moveCauses() []Mistake {
	diagonals := [][2]int{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}
	var three, mistyped []Form
	for i := range mutate.Directions {
		others := slices.Concat(mutate.Directions[:i], mutate.Directions[i+1:])
		three = append(three, exactly(search{moves: others}))
		for _, d := range diagonals {
			mistyped = append(mistyped, exactly(search{moves: slices.Concat(others, [][2]int{d})}))
		}
	}
	breaksAt := func(test func(cell byte) bool) Form { return search{breaksAt: test}.styles() }
	return []Mistake{
		cause("direction-missing",
			"It answers as if it could not move in all four directions. Check the list of moves, and the loop over it.",
			append(three, exactly(search{moves: [][2]int{{0, 1}, {1, 0}}}))...),
		cause("moves-diagonally",
			"It answers as if it could move diagonally. The only moves are up, down, left and right.",
			append(mistyped, exactly(search{moves: slices.Concat(mutate.Directions, diagonals)}))...),
		cause("stops-trying-directions",
			"It answers as if one blocked direction ended the loop over all four. Skip it with continue, not "+
				"with break or return.",
			breaksAt(puzzle.IsLock), breaksAt(func(cell byte) bool { return cell == puzzle.Wall }),
			breaksAt(func(cell byte) bool { return cell == outside }),
			breaksAt(func(cell byte) bool { return !puzzle.IsLock(cell) })),
		cause("moves-add-up",
			"It answers as if each direction were added to the one before it. Work out each neighbour in new "+
				"variables, and leave the current row and column as they are.",
			search{drifts: true}.styles()),
		cause("wrong-start",
			"It answers as if it began in the top left corner, or at the start with its row and column swapped. "+
				"Check how the place of '@' is found and kept.",
			exactly(search{start: func(grid) state { return state{} }}),
			exactly(search{start: func(g grid) state { return state{row: g.first().col, col: g.first().row} }})),
	}
}

// ends is a search with its own test for the end.
func ends(done func(g grid, at state) bool) Form { return exactly(search{done: done}) }

func holdsExactly(g grid, at state) bool { return at.held == g.keys }

// miscounts is a search whose scan of the grid leaves the start's row at the start, or else ends there.
func miscounts(resumes bool) Form {
	seen := func(g grid) (keys int) {
		for i, cell := range g.Cells {
			if i < g.starts[0] || resumes && i/g.Cols > g.first().row {
				keys |= mutate.KeyBit(cell)
			}
		}
		return keys
	}
	counted := func(g grid) int { return 1<<count(seen(g)) - 1 }
	seeks := func(keys func(g grid) int, style searchStyle) Variant {
		return func(g grid) int {
			g.keys = keys(g)
			return search{searchStyle: style, done: holdsExactly}.solve(g)
		}
	}
	holdsAsMany := search{done: func(g grid, at state) bool { return count(at.held) == count(seen(g)) }}
	return Form{
		seeks(counted, searchStyle{}), seeks(seen, searchStyle{}), holdsAsMany.solve,
		seeks(counted, searchStyle{testOnPush: true}),
	}
}

func goalCauses() []Mistake {
	return []Mistake{
		cause("unsolvable-is-zero",
			"It answers 0 where some key is out of reach. Return -1 when the search runs out of states.",
			exactly(search{stuck: zero})),
		cause("unsolvable-not-handled",
			"It is right where there is a route, and fails where there is none. Return -1 when the search runs "+
				"out of states, not the count so far or the value that stands for infinity.",
			Form{lostIfUnsolvable}, search{stuck: func(steps int) int { return steps }}.styles(),
			search{stuck: func(steps int) int { return steps + 1 }}.styles()),
		cause("ends-at-a-lock",
			"It answers as if it had to walk on to a lock after the last key. The route ends on that key.",
			ends(func(g grid, at state) bool { return at.held == g.keys && puzzle.IsLock(g.cell(at.row, at.col)) })),
		cause("returns-to-start",
			"It answers as if it had to walk back to the start. The route ends on the last key.",
			ends(func(g grid, at state) bool { return at.held == g.keys && g.cell(at.row, at.col) == puzzle.Start })),
		cause("ends-too-soon",
			"It answers as if it could stop before it has every key. With k keys, the full set is (1 << k) - 1.",
			ends(func(_ grid, at state) bool { return at.held != 0 }),
			ends(func(g grid, at state) bool { return at.held > g.keys/2 }),       // the last key
			ends(func(g grid, at state) bool { return at.held == g.keys/2 }),      // all but the last
			ends(func(g grid, at state) bool { return at.held == (g.keys+1)/2 })), // 1 << (k - 1)
		cause("keys-miscounted",
			"It answers as if it stopped counting keys where it found the start. Scan the whole grid, with no "+
				"break at '@'.",
			miscounts(true), miscounts(false)),
		cause("assumes-six-keys",
			"It answers as if there were always six keys. Count the keys of each grid.",
			ends(func(_ grid, at state) bool { return at.held == 1<<6-1 })),
	}
}

func lostIfUnsolvable(g grid) int {
	answer := right(g)
	if answer == puzzle.Unsolvable {
		return Lost
	}
	return answer
}

func countCauses() []Mistake {
	return []Mistake{
		cause("one-step-too-many",
			"Where there is a route, it answers one too many. Count moves, not cells: the start is step 0.",
			reports(right, func(_ grid, steps int) int { return steps + 1 })),
		cause("one-step-too-few",
			"Where there is a route, it answers one too few. The move on to the last key counts too.",
			reports(right, func(_ grid, steps int) int { return steps - 1 })),
		cause("counts-states",
			"It answers with the number of states that it took from the queue. Count a step for each level of "+
				"the BFS, or keep the steps in each state.",
			search{countsStates: true}.styles()),
		cause("level-size-changes",
			"It answers as if the loop over one level of the BFS read the queue's size on every pass, while that "+
				"changes. Save the size before the loop.",
			search{liveLevel: true}.styles()),
	}
}

func limitCauses() []Mistake {
	bfs := search{}.solve
	// givesUp takes a number of steps for infinity: so many for each cell, and so many more.
	givesUp := func(solver Variant, perCell, fixed int) Form {
		return reports(solver, func(g grid, steps int) int {
			if steps >= perCell*len(g.Cells)+fixed {
				return puzzle.Unsolvable
			}
			return steps
		})
	}
	// paddedTable counts rows from 1, in a table that has room for 30.
	paddedTable := func(g grid, row, col int) bool { return g.Inside(row, col) && within(30, row+1) > 0 }
	const anyLength = " A route can pass a cell once for each key, so take a far larger value for infinity."
	return []Mistake{
		cause("eight-bit-steps",
			"It answers as if steps were counted in one byte. A route can take thousands, so use an int.",
			reports(bfs, func(_ grid, steps int) int { return int(uint8(steps)) }),
			reports(right, func(_ grid, steps int) int { return int(int8(steps)) })),
		cause("gives-up-at-grid-size",
			"It answers as if no route could have more steps than the grid has cells."+anyLength,
			givesUp(right, 1, 0), givesUp(right, 1, 1)),
		cause("gives-up-at-1000", "It answers as if no route could take 1,000 steps."+anyLength,
			givesUp(bfs, 0, 1000), givesUp(bfs, 0, 1001)),
		cause("gives-up-at-2000", "It answers as if no route could take 2,000 steps."+anyLength,
			givesUp(bfs, 0, 2000), givesUp(bfs, 0, 2001)),
		cause("queue-too-small",
			"It fails where the queue outgrows its array. There are up to 30 * 30 * 64 states, so make room for "+
				"them all.",
			search{queue: 900}.styles(), search{queue: 1000}.styles(), search{queue: 10000}.styles(),
			search{ring: 512}.styles()),
		cause("thirtieth-column-left-out",
			"It answers as if a grid had at most 29 columns. It may have 30.",
			leavesOut(func(_, col int) bool { return col >= 29 }).checkedAnywhere()),
		cause("thirtieth-row-panics",
			"It fails where the search enters the thirtieth row. Make each table large enough for 30 rows and "+
				"any padding.",
			strict(paddedTable).styles()),
		cause("last-cell-of-largest-grid", "",
			exactly(leavesOut(func(row, col int) bool { return row*30+col == 899 }))),
		// These repeat two forms of queue-too-small, so that a suite gives the widest searches twice the weight.
		cause("widest-search", "", exactly(search{queue: 10000}), exactly(search{ring: 512})),
	}
}
