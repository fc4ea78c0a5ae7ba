package solvers

import (
	"strings"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// bfs searches the states (cell, keys held) in the order of their distance from the start, so the first state that
// holds every key is a nearest one. It takes one robot, and a byte for each state.
//
// A state is the number held*grid.Size + cell, so each key set has a layer of the table that looks like the grid,
// and a move adds a constant. Walls and shut locks are marked in a layer as if they had been visited.
type bfs struct {
	grid  padded.Grid
	marks []mark // by state
	drawn []bool // by key set: its layer is ready

	queue    []int
	head     int // the next state to expand
	level    int // the distance of the states before levelEnd
	levelEnd int
	work     int // done since the budget was last told

	letters []byte  // the route, which is found from its end
	counts  *Counts // nil unless the search is counted
}

// A mark says whether a state may be visited. If a route is wanted, it then says how the state was first reached.
type mark uint8

const (
	blocked   mark = 0
	unvisited mark = 1
	newKey    mark = 2 // a step onto this cell leads to another layer
	tookKey   mark = 4
	moveShift      = 3 // the bits from here up are the move, as an index of [padded.Moves]
)

func (s *bfs) solve(b *budget.Budget, shape padded.Shape) (int, error) {
	if err := admit(b, shape, shape.Keys, 8); err != nil {
		return 0, err
	}
	if err := b.Ask(100 + shape.Size/2 + tableWork(shape.Size<<shape.Keys)); err != nil {
		return 0, err
	}
	s.grid.Load(b, shape)
	budget.Resize(b, &s.marks, shape.Size<<shape.Keys)
	budget.Table(b, &s.drawn, 1<<shape.Keys, false)
	// No state of the last layer is expanded, so it needs no locks, and serves as the blank for the others.
	blank := s.marks[len(s.marks)-shape.Size:]
	for cell, c := range s.grid.Cells[:len(blank)] {
		blank[cell] = unvisitedIf(c != puzzle.Wall)
	}
	s.drawn[shape.AllKeys()] = true
	s.drawLayer(0)
	s.marks[s.grid.Start] = blocked
	s.queue, s.head, s.level, s.levelEnd, s.work = append(s.queue[:0], s.grid.Start), 0, 0, 1, 0
	return s.search(b)
}

func unvisitedIf(open bool) mark {
	if open {
		return unvisited
	}
	return blocked
}

// drawLayer prepares the layer of a key set. Most sets are never held, so this waits until one is.
func (s *bfs) drawLayer(held int) {
	cells, layer := s.grid.Cells, s.marks[held*s.grid.Size:]
	copy(layer, s.marks[len(s.marks)-s.grid.Size:])
	for _, cell := range s.grid.Locks {
		layer[cell] = unvisitedIf(held>>(cells[cell]-'A')&1 != 0)
	}
	for _, cell := range s.grid.Stops {
		layer[cell] = newKey - unvisitedIf(held>>(cells[cell]-'a')&1 != 0) // a key that is held is like floor
	}
	layer[s.grid.Start] = unvisited
	s.drawn[held] = true
}

func (s *bfs) search(b *budget.Budget) (int, error) {
	const workPerState = 5
	batch := min(pollEvery/4, s.grid.Size)
	if s.counts != nil {
		batch = 1
	}
	for s.head < len(s.queue) {
		if s.head > max(batch, len(s.queue)/2) { // drop the part of the queue that is done
			s.queue = s.queue[:copy(s.queue, s.queue[s.head:])]
			s.head, s.levelEnd = 0, s.levelEnd-s.head
		}
		if err := b.Ask(s.work); err != nil {
			return 0, err
		}
		budget.Reserve(b, &s.queue, len(padded.Moves)*batch)
		first := s.head
		if s.expand(first + batch) {
			return s.level, nil
		}
		s.work = 20 + workPerState*(s.head-first)
		if s.counts != nil {
			s.counts.addState(s.grid.Unpad(s.queue[first]%s.grid.Size), s.level, s.levelEnd-first)
		}
	}
	return puzzle.Unsolvable, nil
}

// expand takes states from the queue, up to an index at most, and adds their unvisited neighbours to it. It reports
// whether it has stopped at a state that holds every key.
func (s *bfs) expand(end int) (found bool) {
	marks, queue, head, tail := s.marks, s.queue[:cap(s.queue)], s.head, len(s.queue)
	stride, firstGoal := s.grid.Stride, len(marks)-s.grid.Size
	for ; head < min(tail, end); head++ {
		if head == s.levelEnd {
			s.level, s.levelEnd = s.level+1, tail
		}
		at := queue[head]
		if at >= firstGoal {
			s.head = head
			return true
		}
		up, down, left, right := int(marks[at-stride]), int(marks[at+stride]), int(marks[at-1]), int(marks[at+1])
		if mark(up|down|left|right)&newKey != 0 {
			s.queue, s.head = s.queue[:tail], head+1
			s.expandBesideKey(at)
			return false
		}
		if s.grid.WantRoute { // Keeping the moves makes the search a third slower.
			marks[at-stride], marks[at+stride] = mark(up).reachedBy(0), mark(down).reachedBy(1)
			marks[at-1], marks[at+1] = mark(left).reachedBy(2), mark(right).reachedBy(3)
		} else {
			marks[at-stride], marks[at+stride], marks[at-1], marks[at+1] = blocked, blocked, blocked, blocked
		}
		// Whether a state is new is hard to predict, so arithmetic decides it and not a branch.
		push := func(to, old int) {
			queue[tail] = to
			tail += old & int(unvisited)
		}
		push(at-stride, up)
		push(at+stride, down)
		push(at-1, left)
		push(at+1, right)
	}
	s.queue, s.head = s.queue[:tail], head
	return false
}

// reachedBy returns the mark of a state after a move has led to it. Only the first such move is kept.
func (m mark) reachedBy(move mark) mark { return m ^ (m&unvisited)*(unvisited|move<<moveShift) }

// expandBesideKey expands a state from which a move takes a key.
func (s *bfs) expandBesideKey(at int) {
	for move, step := range s.grid.Steps() {
		to, how := at+step, mark(move)<<moveShift
		if s.marks[to] == newKey {
			to, how = s.takeKey(to), how|tookKey
		}
		if s.marks[to] == unvisited {
			s.marks[to], s.queue = how, append(s.queue, to)
		}
	}
}

// takeKey returns the state on the same cell that holds the key there too.
func (s *bfs) takeKey(state int) int {
	held, cell := state/s.grid.Size, state%s.grid.Size
	held |= 1 << (s.grid.Cells[cell] - 'a')
	if !s.drawn[held] {
		s.drawLayer(held)
	}
	return held*s.grid.Size + cell
}

// route undoes the moves, from the goal back to the start.
func (s *bfs) route(b *budget.Budget, moves int) string {
	var route strings.Builder
	budget.Resize(b, &s.letters, moves)
	b.GrowRoute(&route, moves)
	for at, i := s.queue[s.head], moves-1; i >= 0; i-- {
		how := s.marks[at]
		s.letters[i] = padded.Moves[how>>moveShift]
		if how&tookKey != 0 {
			at -= s.grid.Size << (s.grid.Cells[at%s.grid.Size] - 'a')
		}
		at -= s.grid.Steps()[how>>moveShift]
	}
	route.Write(s.letters)
	return route.String()
}

func (s *bfs) countInto(c *Counts) { s.counts = c.ofStates() }
