package mistakes

import (
	"cmp"
	"math"
	"slices"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A tour goes from key to key, and tries every order. The zero tour is right, and each field but the
// style is a mistake.
type tour struct {
	tourStyle

	order    func(legs []leg) []leg // chooses which keys are worth trying next
	identity func(s stop) stop      // stands for a stop in the memo or the visited set

	flood flood

	keysBlock      bool // a leg ends at the first key on its way, even one that is already taken
	takenKeysBlock bool // a leg ends only at such a key
	startBlocks    bool
	oneRoute       bool // knows only the shortest route to each key, and waits for the locks on it
	lastLockOnly   bool // with oneRoute, waits only for the last of those locks
	staleLegs      bool // keeps the first distance that it finds between two cells, whatever keys it holds later
	lastKeyOnly    bool // opens only the lock of the key that it stands on
	inOrder        bool // goes only to the first letter that it lacks
	treeOnly       bool // walks only along the tree of a BFS from the start
	viaCentre      bool // goes from one quadrant to another by way of the start

	// These need the method bestFirst.
	unweighted bool // takes stops in the order in which they were found
	markOnPush bool
	testOnPush bool
}

// A tourStyle holds the choices that make no difference to a right tour, but may to a wrong one.
type tourStyle struct {
	method     method
	directions int             // as an index of directionOrders
	rank       func(l leg) int // orders the legs, which otherwise come nearest first
	onTheWay   onTheWay
	// newestFirst breaks the ties of a priority queue as a list does that is sorted and then popped from its end.
	newestFirst bool
}

// A method is a way to try every order.
type method int

const (
	memoised       method = iota // a recursion that remembers the cost of the rest
	bestFirst                    // Dijkstra's algorithm
	branchAndBound               // a recursion that remembers the least cost so far
)

// A flood is a way to measure the legs from a cell. Only the first finds the shortest.
type flood int

const (
	breadthFirst flood = iota
	recursively        // a DFS that marks a cell as it enters it
	withStack          // a DFS that marks a cell as it pushes it
)

// onTheWay is what a leg does at a key that is not yet held, short of its own.
type onTheWay int

const (
	passes onTheWay = iota
	stops
	collects
)

// styles returns the tour in every style of its method.
func (t tour) styles() Form {
	var form Form
	for _, t.onTheWay = range []onTheWay{passes, stops, collects} {
		t.directions, t.newestFirst = 0, false
		for _, t.rank = range ranks {
			form = append(form, t.solve)
		}
		for seed := range uint64(16) {
			t.rank = arbitrary(seed)
			form = append(form, t.solve)
		}
		t.rank = nil
		for t.directions = range directionOrders {
			form = append(form, t.solve)
		}
		t.newestFirst = true
		for t.directions = 0; t.method == bestFirst && t.directions < len(directionOrders); t.directions += 2 {
			form = append(form, t.solve)
		}
	}
	return form
}

// remembering returns a form for each method, of a tour in whose memo some identity stands for a stop.
func remembering(identity func(s stop) stop) []Form {
	t := tour{identity: identity}
	return []Form{t.by(memoised).styles(), t.by(bestFirst).styles(), t.by(branchAndBound).styles()}
}

func (t tour) by(m method) tour {
	t.method = m
	return t
}

// A stop is the state between two legs.
type stop struct {
	robots     [puzzle.MaxRobots]int // their cells, or -1
	held, last int                   // last is the cell of the key that was just taken
}

func (s stop) after(l leg) stop {
	s.robots[l.robot] = l.cell
	return stop{s.robots, l.held, l.cell}
}

func (t tour) id(s stop) stop {
	if t.identity != nil {
		return t.identity(s)
	}
	return stop{robots: s.robots, held: s.held}
}

const never = math.MaxInt32 / 2

func (t tour) begin(g grid) (*tourRun, stop) {
	first := stop{robots: [...]int{-1, -1, -1, -1}}
	copy(first.robots[:], g.starts)
	r := &tourRun{tour: t, g: g, memo: map[stop]int{}, distances: map[[2]int]int{}, seen: make([]bool, len(g.Cells))}
	if t.treeOnly {
		r.parent = r.tree()
	}
	return r, first
}

func (t tour) solve(g grid) int {
	r, first := t.begin(g)
	switch t.method {
	case bestFirst:
		return finite(r.dijkstra(first))
	case branchAndBound:
		return finite(r.total(first, 0))
	default:
		return finite(r.rest(first))
	}
}

func finite(steps int) int {
	if steps >= never {
		return puzzle.Unsolvable
	}
	return steps
}

// A tourRun is a tour under way.
type tourRun struct {
	tour
	g         grid
	memo      map[stop]int
	parent    []int          // of each cell, for treeOnly
	distances map[[2]int]int // by cell and key, for staleLegs

	// Scratch memory for floods.
	seen     []bool
	frontier []leg
}

func (r *tourRun) rest(at stop) int {
	if at.held == r.g.keys {
		return 0
	}
	best, known := r.memo[r.id(at)]
	if !known {
		best = never
		for _, l := range r.legs(at) {
			best = min(best, l.steps+r.rest(at.after(l)))
		}
		r.memo[r.id(at)] = best
	}
	return best
}

func (r *tourRun) total(at stop, steps int) int {
	if at.held == r.g.keys {
		return steps
	}
	least, known := r.memo[r.id(at)]
	if known && least <= steps {
		return never
	}
	r.memo[r.id(at)] = steps
	best := never
	for _, l := range r.legs(at) {
		best = min(best, r.total(at.after(l), steps+l.steps))
	}
	return best
}

func (r *tourRun) dijkstra(first stop) int {
	type entry struct {
		stop
		steps, rank int
	}
	sooner := func(old, fresh entry) int {
		switch {
		case r.unweighted:
			return -1
		case r.newestFirst:
			return cmp.Or(old.steps-fresh.steps, 1)
		}
		return cmp.Or(old.steps-fresh.steps, old.rank-fresh.rank, -1)
	}
	queue := []entry{{stop: first}}
	for len(queue) > 0 {
		at := queue[0]
		queue = queue[1:]
		if at.held == r.g.keys {
			return at.steps
		}
		if !r.markOnPush && !r.mark(at.stop) {
			continue
		}
		for _, l := range r.legs(at.stop) {
			next := entry{stop: at.after(l), steps: at.steps + l.steps}
			if r.testOnPush && next.held == r.g.keys {
				return next.steps
			}
			if r.markOnPush && !r.mark(next.stop) {
				continue
			}
			if r.rank != nil {
				next.rank = r.rank(l)
			}
			i, _ := slices.BinarySearchFunc(queue, next, sooner)
			queue = slices.Insert(queue, i, next)
		}
	}
	return never
}

// mark reports whether a stop is new.
func (r *tourRun) mark(s stop) bool {
	r.memo[r.id(s)]++
	return r.memo[r.id(s)] == 1
}
