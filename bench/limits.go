package bench

import (
	"runtime"
	"time"

	"github.com/keymaze/keymaze/bench/internal/seat"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
)

// DefaultTimeout is the time that one solver has for one puzzle, unless [Limits] gives another.
const DefaultTimeout = 10 * time.Second

// Limits bound the work. A zero field takes its default.
type Limits struct {
	// Workers defaults to all cores, or fewer where that many memory limits would not fit.
	Workers int
	// Timeout and Memory, in bytes, are for one solver on one puzzle.
	Timeout time.Duration
	Memory  int64
}

func (l Limits) withDefaults() Limits {
	if l.Timeout <= 0 {
		l.Timeout = DefaultTimeout
	}
	if l.Memory <= 0 {
		l.Memory = solvers.DefaultMemory
	}
	if l.Workers <= 0 {
		l.Workers = workersThatFit(runtime.GOMAXPROCS(0), results.ThisMachine().Memory, l.Memory)
	}
	return l
}

func workersThatFit(cores int, machineMemory, limit int64) int {
	if machineMemory == 0 {
		return cores
	}
	return int(max(1, min(int64(cores), machineMemory/limit)))
}

func (l Limits) seatOptions() seat.Options {
	return seat.Options{Timeout: l.Timeout, Limits: solvers.Limits{Memory: l.Memory}}
}

// A solver's turn is how long it may keep starting puzzles of one batch before the rest goes back
// to the pool. Timed batches get longer turns: they need many puzzles, or the processor learns them.
const (
	untimedTurn = 100 * time.Millisecond
	timedTurn   = 250 * time.Millisecond
)
