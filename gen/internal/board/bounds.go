package board

import (
	"slices"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// LowerBound returns a number of moves that no route can beat: the length of the shortest tree
// that joins the keys to the starts, were there no walls or locks.
func (b *Board) LowerBound(keys int) int {
	type stop struct{ row, col, gap int } // gap is the distance from the tree so far
	outside := make([]stop, keys, MaxKeys)
	for n := range outside {
		row, col := b.Place(b.Find(Key(n)))
		outside[n] = stop{row, col, b.Rows + b.Cols}
	}
	join := func(row, col int) {
		for n, s := range outside {
			outside[n].gap = min(s.gap, abs(s.row-row)+abs(s.col-col))
		}
	}
	for _, at := range b.Starts(make([]int, 0, puzzle.MaxRobots)) {
		join(b.Place(at))
	}
	total := 0
	for len(outside) > 0 {
		nearest := slices.MinFunc(outside, func(s, t stop) int { return s.gap - t.gap })
		outside = slices.DeleteFunc(outside, func(s stop) bool { return s == nearest })
		total += nearest.gap
		join(nearest.row, nearest.col)
	}
	return total
}
