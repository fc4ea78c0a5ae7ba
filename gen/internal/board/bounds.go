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

// UpperBound returns the moves of one route through a solvable puzzle: the one that always takes
// the nearest key next.
func (b *Board) UpperBound(keys int) int {
	robots := b.Starts(make([]int, 0, puzzle.MaxRobots))
	total := 0
	for held := uint32(0); held != 1<<keys-1; {
		robot, at, steps := b.nearestKey(robots, held)
		robots[robot], total = at, total+steps
		held |= 1 << (b.Cells[at] - 'a')
	}
	return total
}

// nearestKey searches from all robots at once. It marks each cell with the number of the robot
// that got there, which like a wall is a byte below any open cell's.
func (b *Board) nearestKey(robots []int, held uint32) (robot, key, steps int) {
	f := &b.flood
	f.reset(b.Cells)
	f.held = held
	unseen, queue := f.unseen, f.reached
	for robot, at := range robots {
		unseen[at], queue = byte(robot), append(queue, int32(at))
	}
	for head, levelEnd := 0, 0; ; head++ {
		if head == levelEnd {
			steps, levelEnd = steps+1, len(queue)
		}
		at := int(queue[head])
		for _, next := range b.Around(at) {
			switch cell := unseen[next]; {
			case cell <= puzzle.Wall, f.bars(cell):
			case puzzle.IsKey(cell) && held&(1<<(cell-'a')) == 0:
				return int(unseen[at]), next, steps
			default:
				unseen[next], queue = unseen[at], append(queue, int32(next))
			}
		}
	}
}
