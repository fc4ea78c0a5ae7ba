package features

import (
	"cmp"
	"slices"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// The pieces are numbered: the keys, the start, and then the locks. A tour stops at the first two kinds.
const (
	start  = maxKeys
	stops  = start + 1
	pieces = stops + maxKeys
)

func pieceOf(cell byte) (piece int, ok bool) {
	switch {
	case puzzle.IsKey(cell):
		return int(cell - 'a'), cell-'a' < maxKeys
	case puzzle.IsLock(cell):
		return stops + int(cell-'A'), cell-'A' < maxKeys
	}
	return start, true
}

// distances holds the steps between pieces.
type distances [pieces][pieces]int32

// allow lets routes pass through one more piece: a round of the Floyd-Warshall algorithm.
func (d *distances) allow(via int) {
	for from := range d {
		if first := d[from][via]; first < never {
			for to, second := range &d[via] {
				d[from][to] = min(d[from][to], first+second)
			}
		}
	}
}

// legs holds, for each set of keys held, the steps from each stop to each key.
type legs [][stops][maxKeys]int32

// A graph is the puzzle as solutions see it that go from key to key.
type graph struct {
	built bool
	// Solutions differ in whether a leg may pass a key that is not yet held. Both kinds are exact.
	passing, stopping legs
	answer            int
	routes            [][]route // once listed
}

func (p *Probe) keyGraph() *graph {
	g := &p.graph
	if g.built {
		return g
	}
	var direct distances
	for piece := range direct {
		p.flood(piece, &direct[piece])
	}
	g.passing, g.stopping = resized(g.passing, p.sets), resized(g.stopping, p.sets)
	direct.allow(start)
	g.stopping.fill(direct, 0, 0, true)
	for key := range maxKeys {
		direct.allow(key)
	}
	g.passing.fill(direct, 0, 0, false)
	g.answer, g.routes, g.built = p.tour(g.passing, pruning{}), g.routes[:0], true
	return g
}

// flood finds the steps from a piece to those that it reaches over floor, and returns its widest level.
func (p *Probe) flood(piece int, steps *[pieces]int32) (widest int) {
	for other := range steps {
		steps[other] = never
	}
	from := p.places[piece]
	if from == 0 {
		return 0
	}
	p.open, p.queue = append(p.open[:0], p.cells...), resized(p.queue, len(p.cells))
	open, queue := p.open, p.queue
	open[from], queue[0], steps[piece] = puzzle.Wall, state(from), 0
	for distance, head, tail := int32(1), 0, 1; head < tail; distance++ {
		level := queue[head:tail]
		widest, head = max(widest, len(level)), tail
		for _, at := range level {
			for _, d := range p.directions() {
				next := int(at) + d
				if cell := open[next]; cell == puzzle.Floor {
					queue[tail] = state(next)
					tail++
				} else if cell != puzzle.Wall {
					other, _ := pieceOf(cell)
					steps[other] = distance
				}
				open[next] = puzzle.Wall
			}
		}
	}
	return widest
}

// fill sets the legs for held, and for each set that adds keys from next on.
func (l legs) fill(d distances, held, next int, keysBlock bool) {
	for from := range stops {
		copy(l[held][from][:], d[from][:])
	}
	for key := next; 1<<key < len(l); key++ {
		opened := d
		opened.allow(stops + key)
		if keysBlock {
			opened.allow(key)
		}
		l.fill(opened, held|1<<key, key+1, keysBlock)
	}
}

// A pruning holds the limits of a solution that goes from key to key. A zero sets none, and ties are always kept.
type pruning struct {
	width   int // partial tours to keep of each length, cheapest first
	lag     int // a partial tour is dropped if it is so many steps behind the cheapest of its length
	nearest int // keys to go on to
	leg     int // steps from one key to the next
}

// tour is the Held-Karp recurrence.
func (p *Probe) tour(l legs, prune pruning) int {
	type partial struct{ held, last int }
	var cost [keySets][stops]int32 // 0 for none, since every leg takes a step
	layer, next, costs := []partial{{0, start}}, make([]partial, 0, keySets), []int32{0}
	for i := 0; i < count(p.keys) && len(layer) > 0; i++ {
		most := nthLeast(costs, prune.width)
		if prune.lag > 0 {
			most = slices.Min(costs) + int32(prune.lag) - 1
		}
		for _, t := range layer {
			sofar, row := cost[t.held][t.last], &l[t.held][t.last]
			if sofar > most {
				continue
			}
			longest := prune.longest(row, t.held)
			for key, steps := range row {
				if steps >= never || steps > longest || t.held>>key&1 != 0 {
					continue
				}
				best := &cost[t.held|1<<key][key]
				if *best == 0 {
					*best, next = never, append(next, partial{t.held | 1<<key, key})
				}
				*best = min(*best, sofar+steps)
			}
		}
		layer, next, costs = next, layer[:0], costs[:0]
		for _, t := range layer {
			costs = append(costs, cost[t.held][t.last])
		}
	}
	return int(slices.Min(append(costs, never)))
}

// longest returns the most steps of a leg that is taken, among those from one stop.
func (prune pruning) longest(row *[maxKeys]int32, held int) int32 {
	if prune.nearest == 0 {
		return int32(cmp.Or(prune.leg, never))
	}
	open := make([]int32, 0, maxKeys)
	for key, steps := range row {
		if held>>key&1 == 0 {
			open = append(open, steps)
		}
	}
	return nthLeast(open, prune.nearest)
}

// nthLeast counts from 1, and returns never if there is no such value.
func nthLeast(values []int32, n int) int32 {
	if n == 0 || n > len(values) {
		return never
	}
	slices.Sort(values)
	return values[n-1]
}

// eitherWay returns the better result of the two kinds of legs, so that it is wrong only if both are.
func (p *Probe) eitherWay(prune pruning) int {
	g := p.keyGraph()
	return min(p.tour(g.passing, prune), p.tour(g.stopping, prune))
}
