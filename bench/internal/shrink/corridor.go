package shrink

import (
	"sort"

	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// serpentine serves failures that need a long answer, which nearly every deletion would spoil. It lays
// the pieces out afresh along a winding corridor, and finds the shortest such corridor that fails.
func (s *shrinker) serpentine() {
	const largestSide = 256
	side := min(s.InnerSide(), largestSide)
	shortest, longest := 2*s.Letters+1, (side+1)/2*(side+1)-1
	grid := func(i int) mutate.Grid { return corridor(shortest+i, side, s.Letters) }
	smaller := sort.Search(longest-shortest+1, func(i int) bool { return len(grid(i).Cells) >= len(s.best.Cells) })
	fails := func(i int) bool { return s.try(grid(i)) }
	if smaller > 0 && fails(smaller-1) {
		sort.Search(smaller-1, fails)
	}
}

// straighten serves failures that need a long side, where deleting a line would bring the keys too near or put a
// lock in the way. It tries a single row or column of that length.
func (s *shrinker) straighten() {
	side, keys := max(s.best.Rows, s.best.Cols), len(s.best.Letters())
	if side <= 2*keys {
		return
	}
	line := corridor(side, side, keys)
	for way := range mutate.Turns {
		s.improve(line.Turned(way))
	}
}

// corridor returns a grid of at most mostCols columns, in which a corridor of at least some length winds from row
// to row. Each key is at the other end from the one before, and behind its lock, as in "dCbA@....aBcD".
func corridor(length, mostCols, keys int) mutate.Grid {
	lanes := length/(mostCols+1) + 1
	cols := length / lanes
	var path []int
	for lane := range lanes {
		for step := range cols {
			col := [2]int{step, cols - 1 - step}[lane%2]
			if step == 0 && lane > 0 {
				path = append(path, (2*lane-1)*cols+col) // the gap in the wall above
			}
			path = append(path, 2*lane*cols+col)
		}
	}

	ends := [2][]byte{1: {puzzle.Start}} // from the middle outwards
	for i := range keys {
		key := 'a' + byte(i)
		ends[i%2] = append(ends[i%2], key)
		ends[1-i%2] = append(ends[1-i%2], mutate.LockOf(key))
	}
	g := mutate.Filled(2*lanes-1, cols, puzzle.Wall).Paint(puzzle.Floor, path...)
	for i, piece := range ends[0] {
		g.Cells[path[len(ends[0])-1-i]] = piece
	}
	for i, piece := range ends[1] {
		g.Cells[path[len(path)-len(ends[1])+i]] = piece
	}
	return g
}
