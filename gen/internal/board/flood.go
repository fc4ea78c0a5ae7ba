package board

import (
	"math/bits"
	"slices"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A flood finds all that the robots can reach. Keys are never lost and every move can be undone,
// so one pass decides whether a puzzle is solvable. It can go on after the board has been changed
// in places that it has not reached.
type flood struct {
	starts    []int
	unseen    []byte  // the board, with a wall wherever the flood has looked
	reached   []int32 // in the order of arrival
	done      int     // how many of reached have had their neighbours looked at
	held, all uint32
	shut      uint32 // locks that have been met without their key
	lockAt    [MaxKeys]int32

	neighbours [16]subset
}

func (f *flood) reset(cells []byte) {
	f.unseen, f.reached = append(f.unseen[:0], cells...), slices.Grow(f.reached[:0], len(cells))
	f.done, f.held, f.shut = 0, 0, 0
}

// A subset is the steps to some of a position's neighbours.
type subset struct {
	steps [4]int32
	count int
	_     [8]byte // a power of two is quicker to index
}

// listSubsets fills in neighbours. The four cells around a position, weighted by 1, 2, 4 and 8, add up to the index of
// those that are floor, modulo 16. No two subsets share an index, because floor and wall differ by an odd number.
func (f *flood) listSubsets(around [4]int) {
	index := func(set uint) uint { return (15*puzzle.Wall + (puzzle.Floor-puzzle.Wall)*set) % 16 }
	for set := uint(1); set < 16; set++ {
		with, rest := &f.neighbours[index(set)], &f.neighbours[index(set&(set-1))]
		with.steps[0], with.steps[1] = int32(around[bits.TrailingZeros(set)%4]), rest.steps[0]
		with.steps[2], with.steps[3], with.count = rest.steps[1], rest.steps[2], rest.count+1
	}
}

// floodFromStarts begins a flood and takes it as far as it goes, or until it holds the first so many keys.
func (b *Board) floodFromStarts(keys int) *flood {
	f := &b.flood
	f.reset(b.Cells)
	f.listSubsets(b.Around(0))
	f.all = 1<<keys - 1
	f.starts = b.Starts(f.starts[:0])
	for _, at := range f.starts {
		f.enter(at)
	}
	f.spread(b.Stride)
	return f
}

// spread is most of the generator's work, so it has no branch between floor and wall, and calls nothing until it comes
// to a piece.
func (f *flood) spread(stride int) {
	for f.held != f.all && f.done < len(f.reached) {
		if at := f.spreadOverFloor(stride); at >= 0 {
			for _, next := range [4]int{at - stride, at - 1, at + 1, at + stride} {
				if f.unseen[next] != puzzle.Wall {
					f.enter(next)
				}
			}
		}
	}
}

// spreadOverFloor returns the first position that it finds beside a piece, or -1 if there is none.
func (f *flood) spreadOverFloor(stride int) (besidePiece int) {
	unseen, reached, n := f.unseen, f.reached[:cap(f.reached)], len(f.reached)
	done, besidePiece := f.done, -1
	for done < n {
		at := int(reached[done])
		done++
		up, left, right, down := &unseen[at-stride], &unseen[at-1], &unseen[at+1], &unseen[at+stride]
		floor := &f.neighbours[(uint(*up)+2*uint(*left)+4*(uint(*right)+2*uint(*down)))%16]
		if IsPiece(*up | *left | *right | *down) {
			besidePiece = at
			break
		}
		next := reached[n : n+4]
		n += floor.count
		*up, *left, *right, *down = puzzle.Wall, puzzle.Wall, puzzle.Wall, puzzle.Wall
		next[0], next[1] = int32(at)+floor.steps[0], int32(at)+floor.steps[1]
		next[2], next[3] = int32(at)+floor.steps[2], int32(at)+floor.steps[3]
	}
	f.reached, f.done = f.reached[:n], done
	return besidePiece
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
func (b *Board) Solvable(keys int) bool { return b.floodFromStarts(keys).held == 1<<keys-1 }
