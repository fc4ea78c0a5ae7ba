package solvers

import (
	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// levels are the two lists of a BFS: the states at one distance, and those found a move farther.
type levels[State any] struct {
	current, next []State
	level         int // that of current
	done          int // the states of current that have been expanded

	onExpand func(State) // nil unless the search is counted
}

// An expander appends the unseen successors of some states to the next level, which has room for
// them. It returns how many it has expanded, which is all of them unless it has come to a goal.
type expander[State any] func(states []State) (expanded int)

func (l *levels[State]) begin(starts ...State) {
	l.current, l.next, l.level, l.done = append(l.current[:0], starts...), l.next[:0], 0, 0
}

// search returns the number of the first level that holds a goal. A state has at most fanOut
// successors. If the budget refuses some work, a later call goes on from there.
func (l *levels[State]) search(b *budget.Budget, fanOut, workPerState int, expand expander[State]) (int, error) {
	for len(l.current) > 0 {
		batch := l.current[l.done:min(l.done+pollEvery, len(l.current))]
		if err := b.Ask(15 + workPerState*len(batch)); err != nil {
			return 0, err
		}
		budget.Reserve(b, &l.next, fanOut*len(batch))
		expanded := expand(batch)
		if l.onExpand != nil {
			for _, at := range batch[:expanded] {
				l.onExpand(at)
			}
		}
		if expanded < len(batch) {
			return l.level, nil
		}
		l.done += len(batch)
		if l.done == len(l.current) {
			l.current, l.next, l.level, l.done = l.next, l.current[:0], l.level+1, 0
		}
	}
	return puzzle.Unsolvable, nil
}

// count makes the search count its states, given the padded cell of each.
func (l *levels[State]) count(c *Counts, grid *padded.Grid, cellOf func(State) int) {
	c.ofStates()
	l.onExpand = func(at State) { c.addState(grid.Unpad(cellOf(at)), l.level, len(l.current)) }
}
