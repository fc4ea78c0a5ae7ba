package features

import (
	"math/bits"
	"slices"

	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A state is a cell, shifted left by maxKeys, with a set of keys.
type state = int32

func count[T int | state](set T) int { return bits.OnesCount32(uint32(set)) }

func keysHeld(s state) int { return count(s % keySets) }

// enterable holds, for the lock of each key and then for no lock, a 1 for each set that may enter.
var enterable = func() (table [maxKeys + 1][keySets]uint8) {
	for held := range keySets {
		for key := range table {
			table[key][held] = uint8((held | keySets) >> key & 1)
		}
	}
	return table
}()

// reset forgets the last search, and returns the first state of the next.
func (p *Probe) reset() state {
	p.unseen, p.gain = resized(p.unseen, len(p.cells)*keySets), resized(p.gain, len(p.cells))
	p.queue = resized(p.queue, len(p.unseen))
	clear(p.unseen)
	for at, cell := range p.cells {
		p.gain[at] = state(mutate.KeyBit(cell))
		if cell != puzzle.Wall {
			copy(p.unseen[at*keySets:], enterable[bits.TrailingZeros(uint(mutate.LockBit(cell)|keySets))][:])
		}
	}
	return state(p.places[start] * keySets)
}

// search returns the fewest steps that it finds from first, when it expands only the states that
// prune keeps of each level. Its queue has room for so many, and loses the oldest when it is full.
func (p *Probe) search(first state, room int, prune func(level []state) []state) int {
	unseen, gain, queue := p.unseen, p.gain, p.queue
	down, goal := state(p.stride*keySets), state(p.keys)
	head, tail := 0, 0
	push := func(next state) { // without a branch, which would be mispredicted
		next |= gain[next>>maxKeys]
		queue[tail] = next
		tail += int(unseen[next])
		unseen[next] = 0
	}
	push(first)
	for steps := 0; head < tail; steps++ {
		level := prune(queue[head:tail])
		head = tail
		for i, s := range level {
			if len(level)-i+tail-head > room {
				continue
			}
			if s&(keySets-1) == goal {
				return steps
			}
			push(s - down)
			push(s + down)
			push(s - keySets)
			push(s + keySets)
		}
	}
	return never
}

func keepAll(level []state) []state { return level }

// usage is what a breadth-first search asks of its queue. It covers the levels before the goal's,
// which are the same in whatever order the directions are tried.
type usage struct{ queued, level int }

// A marking says when a search marks a state. The usual one does so early, as it queues it. A late one does so only
// as it expands it, and so queues it once for each neighbour that leads there first.
type marking int

const (
	early marking = iota
	late
)

func (p *Probe) usage(marks marking) usage {
	used := &p.usages[marks]
	if used.queued > 0 {
		return *used
	}
	var before usage
	arrivals := 1
	steps := p.search(p.reset(), never, func(level []state) []state {
		size := len(level)
		if marks == late {
			size, arrivals = arrivals, p.arrivals(level)
		}
		before, *used = *used, usage{used.queued + size, max(used.level, size)}
		return level
	})
	if steps < never {
		*used = before
	}
	return *used
}

// arrivals counts the moves from a level to the next.
func (p *Probe) arrivals(level []state) (moves int) {
	unseen, gain, down := p.unseen, p.gain, state(p.stride*keySets)
	fresh := func(next state) int { return int(unseen[next|gain[next>>maxKeys]]) }
	for _, s := range level {
		moves += fresh(s-down) + fresh(s+down) + fresh(s-keySets) + fresh(s+keySets)
	}
	return moves
}

// overwriting searches with a ring that is never checked for being full.
func (p *Probe) overwriting(size int) int { return p.search(p.reset(), size, keepAll) }

// dropping searches without the states for which drop is true. It sees them in the queue's order.
func (p *Probe) dropping(drop func(state) bool) int {
	return p.search(p.reset(), never, func(level []state) []state { return slices.DeleteFunc(level, drop) })
}

// dominated drops a state if its cell has been reached with at least lead keys more.
func (p *Probe) dominated(lead int) int {
	most := make([]int8, len(p.cells))
	return p.dropping(func(s state) bool {
		best := &most[s>>maxKeys]
		*best = max(*best, int8(keysHeld(s)))
		return int(*best)-keysHeld(s) >= lead
	})
}

// firstSets returns a solver that keeps, at each cell, the first few sets of keys of each class that reach it.
func firstSets(class func(state) int) func(*Probe, int) int {
	return func(p *Probe, limit int) int {
		visits := make([][maxKeys + 1]int8, len(p.cells))
		return p.dropping(func(s state) bool {
			n := &visits[s>>maxKeys][class(s)]
			*n++
			return int(*n) > limit
		})
	}
}

// richest keeps the states of each level that hold most keys: width of them, and all that tie.
func (p *Probe) richest(width int) int {
	return p.search(p.reset(), never, func(level []state) []state {
		if len(level) <= width {
			return level
		}
		var holding [maxKeys + 1]int
		for _, s := range level {
			holding[keysHeld(s)]++
		}
		least := len(holding)
		for kept := 0; kept < width; kept += holding[least] {
			least--
		}
		return slices.DeleteFunc(level, func(s state) bool { return keysHeld(s) < least })
	})
}

// earliest keeps the first states of each level, as a queue does that drops what it has no room for.
func (p *Probe) earliest(width int) int {
	return p.search(p.reset(), never, func(level []state) []state { return level[:min(len(level), width)] })
}

// boxed searches only within a margin round the smallest rectangle that holds every piece.
func (p *Probe) boxed(margin int) int {
	top, bottom, left, right := len(p.cells), 0, len(p.cells), 0
	for _, at := range p.places {
		if row, col := at/p.stride, at%p.stride; at != 0 {
			top, bottom, left, right = min(top, row), max(bottom, row), min(left, col), max(right, col)
		}
	}
	first := p.reset()
	for at := range p.cells {
		if row, col := at/p.stride, at%p.stride; max(top-row, row-bottom, left-col, col-right) > margin {
			clear(p.unseen[at*keySets:][:keySets])
		}
	}
	return p.search(first, never, keepAll)
}

// supersets holds, for each set, a bit for every set that contains it.
var supersets = func() (table [keySets]uint64) {
	for set := range table {
		for other := range keySets {
			if other&set == set {
				table[set] |= 1 << other
			}
		}
	}
	return table
}()

// labels counts the routes from the start and from each key to every cell. A route is kept unless another
// to that cell is no longer and passes only some of its locks, so the order of the directions has no effect.
func (p *Probe) labels() (total int) {
	p.reset()
	// For each cell, reached has a bit for every set of locks that a route has brought there, and beaten
	// for every set that has more locks than one of those.
	queue, reached, beaten := p.queue, make([]uint64, len(p.cells)), make([]uint64, len(p.cells))
	for _, from := range p.places[:stops] {
		if from == 0 {
			continue
		}
		clear(reached)
		clear(beaten)
		queue = queue[:0]
		arrive := func(at, locks int) {
			if (reached[at]|beaten[at])>>locks&1 == 0 && p.cells[at] != puzzle.Wall {
				reached[at] |= 1 << locks
				beaten[at] |= supersets[locks] &^ (1 << locks)
				queue = append(queue, state(at*keySets|locks))
			}
		}
		arrive(from, 0)
		for head := 0; head < len(queue); head++ {
			at, locks := int(queue[head]>>maxKeys), int(queue[head]%keySets)
			if beaten[at]>>locks&1 != 0 { // by a route as long: the next level is on other cells
				continue
			}
			total++
			for _, d := range p.directions() {
				arrive(at+d, locks|mutate.LockBit(p.cells[at+d]))
			}
		}
	}
	return total
}
