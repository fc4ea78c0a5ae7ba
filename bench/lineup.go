package bench

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/keymaze/keymaze/bench/internal/seat"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
)

// A contender is one solver of a run, with what the workers need to know of its failures.
type contender struct {
	seat.Contender
	joined bool
	// droppable says that its first failure ends its part in the run.
	droppable bool
	// lastNeeded is the last position at which its outcome can still count. Workers lower it as they
	// find failures, in any order; it only saves work, and the tally alone decides what counts.
	lastNeeded atomic.Int64
	// kept is how many of its failures are recorded in full.
	kept atomic.Int64
}

func (c *contender) failedAt(position int64) {
	for last := c.lastNeeded.Load(); c.droppable && position < last; last = c.lastNeeded.Load() {
		c.lastNeeded.CompareAndSwap(last, position)
	}
}

// lineUp returns the named solvers, and after them one that joins if they cannot check each other.
func lineUp(named []solvers.Entry, keepGoing bool) ([]*contender, error) {
	if len(named) == 0 {
		named = []solvers.Entry{builtIn("bfs"), builtIn("bitbfs"), builtIn("dijkstra"), builtIn("auto")}
	}
	var lineup []*contender
	taken := func(name string) bool {
		return slices.ContainsFunc(lineup, func(c *contender) bool { return c.Name == name })
	}
	add := func(entry solvers.Entry, joined bool) {
		c := &contender{joined: joined, droppable: !keepGoing && !joined}
		c.Entry = entry
		c.lastNeeded.Store(math.MaxInt64)
		lineup = append(lineup, c)
	}
	for _, entry := range named {
		switch {
		case entry.Name == "" || entry.New == nil:
			return nil, errors.New("a solver needs a name and a constructor")
		case entry.Name == results.StatedAnswer:
			return nil, fmt.Errorf("the name %q is kept for a corpus's own answers", entry.Name)
		case taken(entry.Name):
			return nil, fmt.Errorf("two solvers are named %q: give each its own name, as in a=%[1]s", entry.Name)
		}
		add(entry, false)
	}
	if entry, needed := checker(named); needed {
		for taken(entry.Name) {
			entry.Name += "-builtin"
		}
		add(entry, true)
	}
	return lineup, nil
}

// checker returns the solver that joins a run of one solver, or of none that is built in.
func checker(named []solvers.Entry) (entry solvers.Entry, needed bool) {
	if len(named) == 1 && named[0].BuiltIn() == "auto" {
		return builtIn("bfs"), true
	}
	hasBuiltIn := slices.ContainsFunc(named, func(e solvers.Entry) bool { return e.BuiltIn() != "" })
	return builtIn("auto"), len(named) == 1 || !hasBuiltIn
}
