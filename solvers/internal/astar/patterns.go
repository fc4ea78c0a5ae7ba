package astar

import (
	"math/bits"
	"slices"

	"github.com/keymaze/keymaze/solvers/internal/budget"
)

// A patternBound is a pattern database (Culberson and Schaeffer), for keys with copies. It holds the exact
// cost of an easier puzzle, in which every lock is open and only some keys, the pattern, are wanted. Any
// route solves that puzzle too, so the bound is admissible.
//
// With the locks open the robots may as well move one after another, and Held and Karp's recurrence gives
// the cost for a set of keys when robot r is at a stop and the later robots are at their starts:
//
//	cost(set, r, stop) = min(cost(set, r+1, start of r+1),
//	                         link(stop, copy) + cost(set - key, r, copy) for each copy of each key in set)
//
// The pattern grows by a key at a time, which doubles the table and keeps what it holds.
type patternBound struct {
	links     *linkTable
	hasCopies bool
	pattern   uint32
	bit       [vertices]int // of each key in a set, or 0
	costs     []int32       // by set, robot and stop
	sets      int
	rootBound int
}

func (d *patternBound) prepare(b *budget.Budget, links *linkTable) {
	p := links.plan
	*d = patternBound{links: links, costs: d.costs, sets: 1}
	d.hasCopies = len(p.stops) > len(p.regions)+bits.OnesCount32(p.keys)
	budget.Resize(b, &d.costs, len(p.regions)*len(p.stops))
	clear(d.costs)
}

// row returns the costs from each stop.
func (d *patternBound) row(set, robot int) []int32 {
	p := d.links.plan
	return d.costs[(set*len(p.regions)+robot)*len(p.stops):][:len(p.stops)]
}

// of returns the bound for a state in which the robots before the first will not move again. A later
// robot that has left its start saves at most the way from there.
func (d *patternBound) of(s state, first int) int {
	if d.pattern == 0 {
		return 0
	}
	set := 0
	for key := range members(d.pattern &^ s.held()) {
		set |= d.bit[key%vertices]
	}
	bound := int(d.row(set, first)[s.at(first)])
	for robot := first + 1; robot < len(d.links.regions); robot++ {
		bound -= int(d.links.from(s.at(robot))[d.links.regions[robot].start].length)
	}
	return max(0, bound)
}

// canGrow leaves most of the memory to the search.
func (d *patternBound) canGrow(b *budget.Budget) bool {
	const grownBytes = 2 * 4
	return d.hasCopies && d.pattern != d.links.keys && int64(len(d.costs))*grownBytes <= b.Limit()/4 &&
		(2*len(d.costs) <= cap(d.costs) || int64(len(d.costs))*grownBytes <= b.Left()/2)
}

// growthWork estimates the work of grow, in which a set has half of the pattern's copies.
func (d *patternBound) growthWork() int {
	p := d.links.plan
	return len(d.costs) * (2 + len(p.stops)*bits.Len(uint(d.sets))/bits.OnesCount32(p.keys)/2)
}

// grow adds a key to the pattern.
func (d *patternBound) grow(b *budget.Budget) {
	key, workPerSet := d.farthestKey(), d.growthWork()/d.sets
	budget.Reserve(b, &d.costs, len(d.costs))
	d.costs = d.costs[:2*len(d.costs)]
	d.pattern, d.bit[key] = d.pattern|1<<key, d.sets
	for set := d.sets; set < 2*d.sets; set++ {
		b.Work(workPerSet)
		d.fill(set)
	}
	d.sets *= 2
	d.rootBound = d.of(d.links.first(), 0)
}

// bitAt returns the bit of a stop's key in a set, or 0.
func (d *patternBound) bitAt(stop int) int {
	return d.bit[d.links.keyAt(stop)]
}

func (d *patternBound) fill(set int) {
	handOver := int32(far)
	for robot, region := range slices.Backward(d.links.regions) {
		costs := d.row(set, robot)
		budget.Fill(costs, handOver)
		for next := range costs {
			bit := d.bitAt(next) & set
			if bit == 0 {
				continue
			}
			rest, links := d.row(set^bit, robot)[next], d.links.from(next)[:len(costs)]
			for stop := range costs {
				costs[stop] = min(costs[stop], links[stop].length+rest)
			}
		}
		handOver = costs[region.start]
	}
}

// farthestKey returns the key outside the pattern that lies farthest from the best route for the pattern,
// as farthest insertion does.
func (d *patternBound) farthestKey() (farthest int) {
	p := d.links.plan
	var nearest [vertices]int32
	budget.Fill(nearest[:], far)
	set := d.sets - 1
	for robot, region := range p.regions {
		for stop := region.start; stop != none; {
			cost, links := d.row(set, robot)[stop], d.links.from(stop)
			stop = none
			for to, link := range links {
				for key := range members(p.stops[to].keys) {
					nearest[key] = min(nearest[key], link.length)
				}
				if bit := d.bitAt(to) & set; bit != 0 && link.length+d.row(set^bit, robot)[to] == cost {
					stop = to
				}
			}
			if stop != none {
				set ^= d.bitAt(stop)
			}
		}
	}
	most := int32(-1)
	for key := range members(p.keys &^ d.pattern) {
		if nearest[key] > most {
			farthest, most = key, nearest[key]
		}
	}
	return farthest
}
