package mistakes

import (
	"slices"

	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A search is a BFS over (cell, keys held), for one robot. The zero search is right, and each field
// but the style is a mistake.
type search struct {
	searchStyle

	place func(g grid, row, col int) int // stands for the cell in the visited set
	tag   func(held int) int             // stands for the keys in the visited set
	code  func(g grid, at state) int     // stands for both, as one number

	forgets bool // clears the visited set at each new key
	merges  bool // keeps for each cell the union of the keys that it was visited with

	start func(g grid) state
	done  func(g grid, at state) bool
	stuck func(steps int) int // answers in place of -1, given the steps of the last state

	opens func(held, lock int) bool
	bars  func(cell byte, held int) bool // says which other cells it takes for walls
	adds  func(held, key int) int        // takes a key

	leak       bool // a key next to a cell counts for the neighbours that are tried after it
	shared     bool // a key counts for every path once any has found it
	unlocksAll bool // a lock is open to every path once any has found its key
	spends     bool // gives up a key at its lock
	erases     bool // a key is gone from the grid once any path has found it

	border   func(g grid, row, col int) (int, int, bool) // says where a step lands, if in the grid
	moves    [][2]int                                    // in place of the four directions
	breaksAt func(cell byte) bool                        // tries no more directions after such a cell has stopped it
	drifts   bool                                        // adds each move to the cell that the move before it led to

	stack     bool // takes the newest state from the queue
	keepsBest bool // with stack, goes on after a route is found, and answers with the shortest
	queue     int  // the length of an array that holds every state ever queued
	ring      int  // the length of a ring that is never checked for being full

	countsStates bool // counts a step for each state, not for each level
	liveLevel    bool // reads the size of a level from the queue while that changes
}

// A searchStyle holds the choices that make no difference to a right search, but may to a wrong one.
type searchStyle struct {
	order         int // of the directions, as an index of directionOrders
	markOnPop     bool
	startUnmarked bool
	testOnPush    bool
	takeOnPop     bool // picks a key up when its cell leaves the queue
}

// styles returns the search in every style.
func (s search) styles() Form {
	var form Form
	for _, s.searchStyle = range []searchStyle{
		{}, {markOnPop: true}, {startUnmarked: true}, {takeOnPop: true},
		{testOnPush: true}, {testOnPush: true, markOnPop: true}, {testOnPush: true, startUnmarked: true},
	} {
		for s.order = range directionOrders {
			form = append(form, s.solve)
		}
	}
	return form
}

// checkedAnywhere is the form of a mistake in the bounds whose answers depend on no other style. A search that checks
// the bounds as a state leaves the queue checks the start too.
func (s search) checkedAnywhere() Form {
	return Form{s.solve, func(g grid) int {
		if _, _, inside := s.border(g, g.first().row, g.first().col); !inside && len(g.starts) == 1 {
			return puzzle.Unsolvable
		}
		return s.solve(g)
	}}
}

type state struct{ row, col, held, steps int }

// A searchRun is a search under way.
type searchRun struct {
	search
	g                grid
	frontier, buffer []state // the queue, and the memory that it lies in
	pushed           int
	seen             visited
	found            int         // the keys that any path has found
	steps            int         // of the last state
	merged           map[int]int // by cell
	level, inLevel   int         // for liveLevel
}

func (s search) solve(g grid) int {
	if len(g.starts) > 1 {
		return Unknown
	}
	if s.moves == nil {
		s.moves = directionOrders[s.order]
	}
	r, first := searchRun{search: s, g: g, merged: map[int]int{}}, g.first()
	if s.start != nil {
		first = s.start(g)
	}
	if !s.markOnPop && !s.startUnmarked {
		r.mark(first)
	}
	r.push(first)
	answer := r.run()
	if answer == puzzle.Unsolvable && s.stuck != nil {
		return s.stuck(r.steps)
	}
	return answer
}

func (r *searchRun) run() int {
	best, endless := puzzle.Unsolvable, 6*len(r.g.Cells)*(r.g.keys+1)
	for popped := 0; len(r.frontier) > 0; popped++ {
		at := r.pop(popped)
		r.steps = at.steps
		if popped > endless {
			return Unknown
		}
		if r.markOnPop && !r.mark(at) {
			continue
		}
		end, finished := at, !r.testOnPush && r.finished(at)
		if !finished {
			end, finished = r.expand(at)
		}
		if finished && !r.keepsBest {
			return end.steps
		}
		if finished && (best < 0 || end.steps < best) {
			best = end.steps
		}
	}
	return best
}

// expand queues the neighbours of a state. With testOnPush, it stops at one that ends the route.
func (r *searchRun) expand(at state) (state, bool) {
	for _, d := range r.moves {
		next, cell, ok := r.step(at, d)
		if r.drifts {
			at.row, at.col = at.row+d[0], at.col+d[1]
		}
		if !ok && r.breaksAt != nil && r.breaksAt(cell) {
			break
		}
		if !ok {
			continue
		}
		if r.testOnPush && r.finished(next) {
			return next, true
		}
		if r.forgets && next.held != at.held {
			r.seen = visited{}
		}
		if r.leak {
			at.held = next.held
		}
		if r.markOnPop || r.mark(next) {
			r.push(next)
		}
	}
	return at, false
}

func (r *searchRun) push(s state) {
	if r.queue > 0 {
		r.pushed = within(r.queue, r.pushed) + 1
	}
	if n := len(r.frontier); n == cap(r.frontier) { // To move it to the front saves most allocations.
		r.buffer = append(slices.Grow(r.buffer[:0], 2*n+16), r.frontier...)
		r.frontier = r.buffer
	}
	r.frontier = append(r.frontier, s)
	if len(r.frontier) == r.ring {
		r.frontier = nil // A full ring looks empty.
	}
}

func (r *searchRun) pop(popped int) (at state) {
	if r.liveLevel && r.inLevel >= len(r.frontier) {
		r.level, r.inLevel = r.level+1, 0
	}
	r.inLevel++
	if last := len(r.frontier) - 1; r.stack {
		at, r.frontier = r.frontier[last], r.frontier[:last]
	} else {
		at, r.frontier = r.frontier[0], r.frontier[1:]
	}
	switch {
	case r.countsStates:
		at.steps = popped
	case r.liveLevel:
		at.steps = r.level
	}
	if r.takeOnPop {
		before := at.held
		at.held = r.take(at.held, r.g.cell(at.row, at.col))
		if r.forgets && at.held != before {
			r.seen = visited{}
		}
	}
	return at
}

func (r *searchRun) finished(at state) bool {
	if r.done != nil {
		return r.done(r.g, at)
	}
	return at.held&r.g.keys == r.g.keys
}

// outside stands for a cell beyond the borders.
const outside = 0

// step also returns the cell that it met.
func (r *searchRun) step(at state, d [2]int) (state, byte, bool) {
	row, col := at.row+d[0], at.col+d[1]
	ok := r.g.Inside(row, col)
	if r.border != nil {
		row, col, ok = r.border(r.g, row, col)
	}
	if !ok {
		return at, outside, false
	}
	if r.shared {
		at.held = r.found
	}
	cell := r.g.cell(row, col)
	if r.blocks(cell, at.held) {
		return at, cell, false
	}
	next := state{row, col, at.held, at.steps + 1}
	if !r.takeOnPop {
		next.held = r.take(at.held, cell)
	}
	return next, cell, true
}

func (r *searchRun) blocks(cell byte, held int) bool {
	switch {
	case puzzle.IsLock(cell) && r.opens != nil:
		return !r.opens(held, mutate.LockBit(cell))
	case puzzle.IsLock(cell) && r.unlocksAll:
		return r.found&mutate.LockBit(cell) == 0
	case puzzle.IsLock(cell):
		return held&mutate.LockBit(cell) == 0
	}
	return cell == puzzle.Wall || r.bars != nil && r.bars(cell, held)
}

func (r *searchRun) take(held int, cell byte) int {
	key, found := mutate.KeyBit(cell), r.found
	r.found |= key
	switch {
	case r.spends:
		return held&^mutate.LockBit(cell) | key
	case key == 0 || r.erases && found&key != 0:
		return held
	case r.adds != nil:
		return r.adds(held, key)
	}
	return held | key
}

// mark adds a state to the visited set, and reports whether it is new.
func (r *searchRun) mark(at state) bool {
	place, tag := at.row*r.g.Cols+at.col, at.held
	if r.place != nil {
		place = r.place(r.g, at.row, at.col)
	}
	if r.tag != nil {
		tag = r.tag(at.held)
	}
	if r.code != nil {
		return r.seen.add(-1, r.code(r.g, at))
	}
	if r.merges {
		before, known := r.merged[place]
		r.merged[place] |= tag
		return !known || tag&^before != 0
	}
	return r.seen.add(place, tag)
}

// visited is a set of pairs. It has a page for each 64 tags, in it a word for each place, and in that a bit
// for each tag.
type visited struct {
	pages  [16][]uint64
	others map[[2]int]bool // what does not fit the pages
}

// add reports whether the pair is new.
func (v *visited) add(place, tag int) bool {
	if place < 0 || tag >= 64*len(v.pages) {
		if v.others == nil {
			v.others = map[[2]int]bool{}
		}
		before := len(v.others)
		v.others[[2]int{place, tag}] = true
		return len(v.others) > before
	}
	words, bit := &v.pages[tag/64], uint64(1)<<(tag%64)
	if place >= len(*words) {
		*words = append(*words, make([]uint64, place+1)...)
	}
	fresh := (*words)[place]&bit == 0
	(*words)[place] |= bit
	return fresh
}
