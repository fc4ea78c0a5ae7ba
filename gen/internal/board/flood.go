package board

import (
	"slices"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A flood finds all that the robots can reach. Keys are never lost and every move can be undone,
// so one pass decides whether a puzzle is solvable. It can go on after the board has been changed
// in places that it has not reached.
type flood struct {
	unseen  []byte  // the board, with a wall wherever the flood has looked
	reached []int32 // in the order of arrival
	done    int     // how many of reached have had their neighbours looked at
	held    uint32
	shut    uint32 // locks that have been met without their key
	lockAt  [MaxKeys]int32
}

func (f *flood) reset(cells []byte) {
	*f = flood{unseen: append(f.unseen[:0], cells...), reached: slices.Grow(f.reached[:0], len(cells))}
}

// floodFromStarts begins a flood and takes it as far as it goes.
func (b *Board) floodFromStarts() *flood {
	f := &b.flood
	f.reset(b.Cells)
	for _, at := range b.Starts(make([]int, 0, puzzle.MaxRobots)) {
		f.enter(at)
	}
	f.spread(b.Stride)
	return f
}

// spread is most of the generator's work, so it has no branch between floor and wall.
func (f *flood) spread(stride int) {
	const floorBit = 4 // set in a floor and clear in a wall
	unseen, reached, n := f.unseen, f.reached[:cap(f.reached)], len(f.reached)
	for done := f.done; done < n; done++ {
		look := func(at int) {
			if cell := unseen[at]; cell < puzzle.Start {
				unseen[at], reached[n] = puzzle.Wall, int32(at)
				n += int(cell & floorBit / floorBit)
			} else {
				f.reached = reached[:n]
				f.enter(at)
				n = len(f.reached)
			}
		}
		at := int(reached[done])
		look(at - stride)
		look(at - 1)
		look(at + 1)
		look(at + stride)
	}
	f.reached, f.done = reached[:n], n
}

func (f *flood) enter(at int) {
	cell := f.unseen[at]
	f.unseen[at] = puzzle.Wall
	if f.bars(cell) {
		f.shut |= 1 << (cell - 'A')
		f.lockAt[cell-'A'] = int32(at)
		return
	}
	f.reached = append(f.reached, int32(at))
	if puzzle.IsKey(cell) {
		f.take(int(cell - 'a'))
	}
}

func (f *flood) take(key int) {
	f.held |= 1 << key
	if f.shut&(1<<key) != 0 {
		f.shut &^= 1 << key
		f.reached = append(f.reached, f.lockAt[key])
	}
}

// bars reports whether cell is a lock whose key is not held.
func (f *flood) bars(cell byte) bool { return puzzle.IsLock(cell) && f.held&(1<<(cell-'A')) == 0 }

// Solvable reports whether the robots can take all of the first so many keys.
func (b *Board) Solvable(keys int) bool { return b.floodFromStarts().held == 1<<keys-1 }
