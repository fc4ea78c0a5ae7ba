package mistakes

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A leg is one robot's walk to a key that is not yet held.
type leg struct {
	robot, cell, steps int
	key, locks         int
	held               int // at its end
	others             int // a hash of where the robots stood
}

// ranks are the orders in which programs come to try keys, and to break ties in a priority queue.
var ranks = []func(leg) int{
	func(l leg) int { return l.key },
	func(l leg) int { return -l.key },
	func(l leg) int { return l.robot<<26 | l.key },
	func(l leg) int { return l.cell },
	func(l leg) int { return -l.cell },
	func(l leg) int { return l.held },
	func(l leg) int { return -int(bits.Reverse32(uint32(l.held)) >> 1) }, // as sorted strings of letters
}

// arbitrary stands for the order of a hash table, or for the ties of a binary heap.
func arbitrary(seed uint64) func(leg) int {
	return func(l leg) int { return int(rand.NewPCG(seed, uint64(l.others<<38^l.cell<<26^l.held)).Uint64() >> 34) }
}

// legs returns the keys that can be taken next.
func (r *tourRun) legs(at stop) []leg {
	var legs []leg
	others := ((at.robots[0]*31+at.robots[1])*31+at.robots[2])*31 + at.robots[3]
	for robot, cell := range at.robots {
		if cell >= 0 {
			legs = r.appendLegs(legs, leg{robot: robot, cell: cell, held: at.held, others: others})
		}
	}
	if r.staleLegs {
		legs = r.remembered(at, legs)
	}
	if r.inOrder {
		legs = slices.DeleteFunc(legs, func(l leg) bool { return (l.key-1)&r.g.keys&^at.held != 0 })
	}
	if r.rank != nil {
		slices.SortFunc(legs, func(a, b leg) int { return r.rank(a) - r.rank(b) })
	}
	if r.order != nil && len(legs) > 0 {
		return r.order(legs)
	}
	return legs
}

// remembered gives each key the distance that it had when the first robot first stood here, even if that was none.
func (r *tourRun) remembered(at stop, fresh []leg) (legs []leg) {
	for cell, content := range r.g.Cells {
		key := mutate.KeyBit(content)
		if key&^at.held == 0 {
			continue
		}
		pair := [2]int{at.robots[0], key}
		if _, known := r.distances[pair]; !known {
			r.distances[pair] = never
			if i := slices.IndexFunc(fresh, func(l leg) bool { return l.key == key }); i >= 0 {
				r.distances[pair] = fresh[i].steps
			}
		}
		if steps := r.distances[pair]; steps < never {
			legs = append(legs, leg{cell: cell, steps: steps, key: key, held: at.held | key})
		}
	}
	return legs
}

// appendLegs floods the grid from one robot.
func (r *tourRun) appendLegs(legs []leg, origin leg) []leg {
	clear(r.seen)
	r.seen[origin.cell] = true
	r.frontier = append(r.frontier[:0], origin)
	for head := 0; head < len(r.frontier); {
		at := r.frontier[head]
		if last := len(r.frontier) - 1; r.flood != breadthFirst {
			at, r.frontier = r.frontier[last], r.frontier[:last]
		} else {
			head++
		}
		if r.flood == recursively && at.steps > 0 && r.seen[at.cell] {
			continue
		}
		r.seen[at.cell] = true
		if at.key&^origin.held != 0 && at.locks&^origin.held == 0 {
			legs = append(legs, r.withDetour(origin, at))
		}
		if at.steps > 0 && r.endsAt(at, origin) {
			continue
		}
		for next := range r.g.Around(at.cell, directionOrders[r.directions]) {
			onTree := r.parent == nil || r.parent[next] == at.cell || r.parent[at.cell] == next
			if onTree && !r.seen[next] && r.g.Cells[next] != puzzle.Wall {
				r.seen[next] = r.flood != recursively
				r.frontier = append(r.frontier, r.extend(at, next, origin.held))
			}
		}
	}
	return legs
}

func (r *tourRun) endsAt(at, origin leg) bool {
	held := origin.held
	return at.locks&^held != 0 && !r.oneRoute ||
		r.lastKeyOnly && at.locks&^mutate.KeyBit(r.g.Cells[origin.cell]) != 0 ||
		at.key != 0 && r.keysBlock ||
		at.key&held != 0 && r.takenKeysBlock ||
		at.key&^held != 0 && r.onTheWay == stops && !r.oneRoute ||
		r.g.Cells[at.cell] == puzzle.Start && r.startBlocks
}

func (r *tourRun) extend(l leg, cell, held int) leg {
	lock := mutate.LockBit(r.g.Cells[cell])
	if r.onTheWay == stops {
		l.locks |= l.key // A stored route goes on, but needs the key as if it were a lock.
	}
	if r.onTheWay != collects {
		l.held = held
	}
	if r.lastLockOnly && lock != 0 {
		l.locks = 0
	}
	key := mutate.KeyBit(r.g.Cells[cell])
	return leg{l.robot, cell, l.steps + 1, key, l.locks | lock, l.held | key, l.others}
}

// withDetour adds what it costs to pass the start, between two quadrants that lie side by side.
func (r *tourRun) withDetour(origin, l leg) leg {
	if !r.viaCentre || origin.cell == r.g.starts[0] {
		return l
	}
	cols := r.g.Cols
	crossesRow := cmp.Less(origin.cell/cols, r.g.Rows/2) != cmp.Less(l.cell/cols, r.g.Rows/2)
	crossesCol := cmp.Less(origin.cell%cols, cols/2) != cmp.Less(l.cell%cols, cols/2)
	if crossesRow != crossesCol {
		l.steps += 2
	}
	return l
}

// tree returns each cell's parent in a BFS from the starts that passes every lock, or -1.
func (r *tourRun) tree() []int {
	parent := slices.Repeat([]int{-1}, len(r.g.Cells))
	for queue := slices.Clone(r.g.starts); len(queue) > 0; queue = queue[1:] {
		for next := range r.g.Around(queue[0], directionOrders[r.directions]) {
			if cell := r.g.Cells[next]; parent[next] < 0 && cell != puzzle.Start && cell != puzzle.Wall {
				parent[next] = queue[0]
				queue = append(queue, next)
			}
		}
	}
	return parent
}

// nearest keeps so many of the shortest legs.
func nearest(n int) func([]leg) []leg {
	return func(legs []leg) []leg {
		slices.SortStableFunc(legs, func(a, b leg) int { return a.steps - b.steps })
		return legs[:min(n, len(legs))]
	}
}

func allNearest(legs []leg) []leg {
	least := nearest(1)(legs)[0].steps
	return slices.DeleteFunc(legs, func(l leg) bool { return l.steps > least })
}

func lowestOnly(legs []leg) []leg {
	return []leg{slices.MinFunc(legs, func(a, b leg) int { return a.key - b.key })}
}
