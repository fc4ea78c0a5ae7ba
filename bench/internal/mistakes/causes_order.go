package mistakes

import (
	"slices"

	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Mistakes in the order of the keys and in the routes between them, and Advent of Code's shortcuts.

func orderCauses() []Mistake {
	dijkstra := func(t tour) Form { return t.by(bestFirst).styles() }
	return []Mistake{
		cause("nearest-key-first",
			"It answers as if it always went to the nearest key. A farther key first can be shorter in all, so "+
				"try every order, for example by a BFS over (cell, keys held).",
			append(tour{order: nearest(1)}.styles(), tour{order: allNearest}.solve)),
		cause("few-nearest-keys",
			"It answers as if it tried only the two or three nearest keys at each turn. The best route may "+
				"need any of them, so try all, and remember the result for each position and set of keys.",
			tour{order: nearest(2)}.styles(), tour{order: nearest(3)}.styles()),
		cause("alphabetical-order",
			"It answers as if the keys had to be taken in the order of the alphabet. Any order is allowed, so "+
				"try them all, and keep the shortest, not the first that takes every key.",
			tour{order: lowestOnly}.styles(), tour{inOrder: true}.styles()),
		cause("some-orders-untried",
			"It answers as if the permutations of the keys began at their order in the grid, and missed the earlier "+
				"ones. Sort the keys before the first next_permutation.",
			Form{fromReadingOrder}),
		cause("memo-without-position",
			"It answers as if the memo or visited set knew the keys held, but not where the robot stands. The "+
				"rest of the route depends on both, so use both. (Marking a state as it enters a priority "+
				"queue, not as it leaves, can have the same effect.)",
			remembering(func(s stop) stop { return stop{held: s.held} })...),
		cause("stack-for-queue",
			"It answers as if it searched depth first, and returned the first route found. A BFS takes states "+
				"from the front of its queue, not from the end at which it adds them, and a priority queue must give "+
				"the fewest steps first.",
			search{stack: true}.styles()),
		cause("dfs-with-visited-set",
			"It answers as if it searched depth first and never entered a state twice. The first way to a state "+
				"need not be the shortest, so use a BFS.",
			search{stack: true, keepsBest: true}.styles(), memoisedWalks()),
		cause("bfs-over-keys",
			"It answers as if it searched from key to key with a plain queue. Those walks differ in length, so "+
				"the first route found need not be the shortest: use a priority queue.",
			dijkstra(tour{unweighted: true}), dijkstra(tour{unweighted: true, markOnPush: true}),
			dijkstra(tour{unweighted: true, testOnPush: true})),
		cause("dijkstra-settles-early",
			"It answers as if a state's cost were final when it enters the priority queue. A cheaper way may "+
				"still come, so mark a state, and test for the end, when it leaves the queue.",
			dijkstra(tour{markOnPush: true}), dijkstra(tour{testOnPush: true}),
			dijkstra(tour{markOnPush: true, testOnPush: true})),
	}
}

func routeCauses() []Mistake {
	return []Mistake{
		cause("one-route-per-pair",
			"It answers as if there were one route between two keys: the shortest, with the locks on it. A longer "+
				"way round a lock can be better, or the only one, so search again for each set of keys held.",
			tour{oneRoute: true}.styles()),
		cause("distances-cached-without-keys",
			"It answers as if it remembered the distance between two keys, whatever else was held. A new key "+
				"opens shorter ways, so put the keys held in the cache's key.",
			tour{staleLegs: true}.styles()),
		cause("last-lock-only",
			"It answers as if only the last lock on the way to a key counted. Add each lock to those already "+
				"passed, in place of overwriting them.",
			tour{oneRoute: true, lastLockOnly: true}.styles()),
		cause("assumes-no-loops",
			"It answers as if the passages formed a tree from the start. They have loops, if only round the start "+
				"in the open centre of a vault, so measure each distance by a BFS from the key itself.",
			exactly(tour{viaCentre: true}), tour{treeOnly: true}.styles()),
		cause("distances-by-dfs",
			"It answers as if distances came from a depth-first search, which may take the long way round a loop "+
				"or an open space. Measure them by a BFS.",
			tour{flood: recursively}.styles(), tour{flood: recursively, oneRoute: true}.styles(),
			tour{flood: withStack}.styles(), tour{flood: withStack, oneRoute: true}.styles()),
	}
}

func vaultCauses() []Mistake {
	return []Mistake{
		cause("quadrants-alone",
			"It answers as if each quadrant could be solved alone, with the other quadrants' locks open. That works "+
				"on most real inputs, but waiting for another robot's key can force a longer order: search over "+
				"all four positions at once.",
			Form{quadrantsAlone}),
		cause("memo-with-one-robot",
			"It answers as if the memo or visited set knew only where the last robot to move stands. Put all "+
				"four positions in it, beside the keys held.",
			remembering(func(s stop) stop { return stop{held: s.held, last: s.last} })...),
		cause("vault-not-split",
			"It gives the answer to part 1. For part 2, wall up the centre and start four robots.",
			Form{unsplit}),
	}
}

// fromReadingOrder tries the orders of the keys that do not sort before their order in the grid.
func fromReadingOrder(g grid) int {
	r, at := tour{}.begin(g)
	best, steps := never, 0
	for _, cell := range g.Cells {
		key := mutate.KeyBit(cell)
		if key&^at.held == 0 {
			continue
		}
		legs := r.legs(at)
		for _, l := range legs {
			if l.key > key {
				best = min(best, steps+l.steps+r.rest(at.after(l)))
			}
		}
		i := slices.IndexFunc(legs, func(l leg) bool { return l.key == key })
		if i < 0 {
			return finite(best)
		}
		at, steps = at.after(legs[i]), steps+legs[i].steps
	}
	return min(best, steps)
}

// memoisedWalks are recursions over (cell, keys held) that remember the cost of the rest, though it was
// worked out while the states on the way there were barred.
func memoisedWalks() (form Form) {
	for _, moves := range directionOrders {
		form = append(form, func(g grid) int {
			if len(g.starts) > 1 {
				return Unknown
			}
			r, memo := searchRun{g: g}, map[state]int{}
			var rest func(at state) int
			rest = func(at state) int {
				at.steps = 0
				if _, known := memo[at]; known || r.finished(at) {
					return memo[at]
				}
				memo[at] = never
				best := never
				for _, d := range moves {
					if next, _, ok := r.step(at, d); ok {
						best = min(best, 1+rest(next))
					}
				}
				memo[at] = best
				return best
			}
			return finite(rest(g.first()))
		})
	}
	return form
}

// quadrantsAlone adds up what each robot needs for the keys on its side of the walls.
func quadrantsAlone(g grid) int {
	total := 0
	for _, start := range g.starts {
		alone := newGrid(g.Paint(puzzle.Floor, g.starts...).Paint(puzzle.Start, start))
		alone.keys = alone.replaced(everyLock, puzzle.Floor).Reach().Taken
		steps := search{opens: func(held, lock int) bool { return lock&alone.keys&^held == 0 }}.solve(alone)
		if steps < 0 {
			return steps
		}
		total += steps
	}
	return total
}

func unsplit(g grid) int {
	whole, split := g.Puzzle().Unsplit()
	if !split {
		return Unknown
	}
	return Variant(right).Predict(whole)
}
