package board

import (
	"github.com/keymaze/keymaze/gen/internal/rng"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Stretch puts the pieces at the two ends of a long path over a board that has none yet, each key
// behind the lock of the one before:
//
//	@DdCbA@............aBc
//
// The robot has to walk the path once a key. Other robots wait behind the last lock, where they
// cannot help. spread, from 0 to 100, is the percentage of the spare path that may be spent on
// gaps between pieces.
//
// Stretch returns the puzzle's answer, which needs no search: the order of keys is forced, and the
// path is a shortest one. It reports false, and changes nothing, if the path is too short.
func (b *Board) Stretch(keys, robots, spread int) (steps int, ok bool) {
	path, pieces := b.longPath(), 2*keys+robots
	if len(path) < pieces {
		return 0, false
	}
	maxGap := (len(path) - pieces) * spread / 100 / pieces
	order := b.ShuffledLetters(keys)

	// Pieces go in from the outside, so from the last to the first.
	ends, inwards := [2]int{0, len(path) - 1}, [2]int{1, -1}
	put := func(end int, piece byte) (index int) {
		index = ends[end] + inwards[end]*b.Rand.Between(0, maxGap)
		b.Cells[path[index]] = piece
		ends[end] = index + inwards[end]
		return index
	}
	lastEnd := keys % 2
	for range robots - 1 {
		put(lastEnd, puzzle.Start)
	}
	if keys == 0 {
		put(0, puzzle.Start)
		return 0, true
	}
	put(lastEnd, Lock(order[keys-1]))
	var stops [MaxKeys + 1]int // the start, and then each key
	for n := keys; n > 0; n-- {
		stops[n] = put(n%2, Key(order[n-1]))
		if n > 1 {
			put(n%2, Lock(order[n-2]))
		}
	}
	stops[0] = put(0, puzzle.Start)

	b.wallSides(path, 0, stops[0])
	b.wallSides(path, stops[1]+1, len(path))
	for n := range keys {
		steps += abs(stops[n+1] - stops[n])
	}
	return steps, true
}

// ShuffledLetters begins with the numbers of all keys, in a random order.
func (b *Board) ShuffledLetters(keys int) (order [MaxKeys]int) {
	for n := range keys {
		order[n] = n
	}
	rng.Shuffle(&b.Rand, order[:keys])
	return order
}

// wallSides turns path[from:to] into a corridor, so that there is no way round its locks.
func (b *Board) wallSides(path []int32, from, to int) {
	for i := from; i < to; i++ {
		before, after := path[max(i-1, 0)], path[min(i+1, len(path)-1)]
		keptBefore, keptAfter := b.Cells[before], b.Cells[after]
		for _, next := range b.Around(int(path[i])) {
			b.Cells[next] = puzzle.Wall
		}
		b.Cells[before], b.Cells[after] = keptBefore, keptAfter
	}
}

// longPath returns a shortest path between two cells that are far apart: where the floor has no
// loops, the farthest two in their region. It is valid until the next flood.
func (b *Board) longPath() []int32 {
	origin := b.Vacancy()
	if origin < 0 {
		return nil
	}
	origin = b.farthestFrom(origin)
	at := b.farthestFrom(origin)
	path, steps := b.flood.reached[:0], b.Around(0)
	for ; at != origin; at -= steps[b.flood.unseen[at]] {
		path = append(path, int32(at))
	}
	return append(path, int32(origin))
}

// farthestFrom searches breadth first, and leaves in each cell of the flood the step that entered
// it, as an index in Around.
func (b *Board) farthestFrom(origin int) int {
	b.flood.reset(b.Cells)
	unseen, queue, stride := b.flood.unseen, b.flood.reached[:len(b.Cells)], b.Stride
	unseen[origin], queue[0] = puzzle.Wall, int32(origin)
	at := origin
	for head, tail := 0, 1; head < tail; head++ {
		visit := func(next int, step byte) {
			if unseen[next] == puzzle.Floor {
				unseen[next], queue[tail] = step, int32(next)
				tail++
			}
		}
		at = int(queue[head])
		visit(at-stride, 0)
		visit(at-1, 1)
		visit(at+1, 2)
		visit(at+stride, 3)
	}
	return at
}
