// Package runner is one solver's life: its instance, its limits, its sanitizers and its referee. It is the
// only code that turns a call to a solver into a verdict.
//
// Whatever a solver does is a verdict: an error, a panic, a time-out or a failure to start. A method of a
// [Runner] fails only when its context ends, or with [solvers.ErrMachine].
package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Solver is an entry that any number of runners share.
type Solver struct {
	solvers.Entry
	// Joined says that it is in a run only to check the others.
	Joined bool

	// abandoned is set once a call has ignored its context. Go cannot stop that goroutine, so the
	// only way to bound the harm is never to start another.
	abandoned atomic.Bool

	falseClock, memory finding // of its audits
}

// NewSolver wraps an entry.
func NewSolver(entry solvers.Entry) *Solver { return &Solver{Entry: entry} }

// Join wraps an entry that is not under test.
func Join(entry solvers.Entry) *Solver { return &Solver{Entry: entry, Joined: true} }

// BuiltIn returns the entry of a solver that is known to be in the catalogue.
func BuiltIn(name string) solvers.Entry {
	entry, _ := solvers.Lookup(name)
	return entry
}

// DefaultTimeout is the time that one solver has for one puzzle, unless [Limits] gives another.
const DefaultTimeout = 10 * time.Second

// Limits bound the work. A zero field takes its default.
type Limits struct {
	// Workers defaults to all cores, or fewer where the memory limits of all that is alive at once would not fit.
	Workers int
	// Timeout and Memory, in bytes, are for one solver on one puzzle.
	Timeout time.Duration
	Memory  int64
}

// WithDefaults fills in the zero fields, for workers that each keep so many solvers alive at once.
func (l Limits) WithDefaults(alive int) Limits {
	if l.Timeout <= 0 {
		l.Timeout = DefaultTimeout
	}
	if l.Memory <= 0 {
		l.Memory = solvers.DefaultMemory
	}
	if l.Workers <= 0 {
		l.Workers = runtime.GOMAXPROCS(0)
		if memory := results.ThisMachine().Memory; memory > 0 { // It may not be known.
			l.Workers = int(max(min(memory/l.Memory/int64(alive), int64(l.Workers)), 1))
		}
	}
	return l
}

// Options returns those of a runner that keeps to the limits.
func (l Limits) Options() Options { return Options{Timeout: l.Timeout, Memory: l.Memory} }

// Options say how a runner calls its solver.
type Options struct {
	// Timeout is for one puzzle, and must be positive. Time spent waiting for a core does not count.
	Timeout time.Duration
	// Memory is in bytes. It takes effect with the next instance.
	Memory int64
	// Clock times each call. It defaults to [SystemClock], unless Untimed saves the cost of reading it.
	Clock   Clock
	Untimed bool
	// Routes asks a solver that can give routes for them.
	Routes bool
	// Sanitizers also gives each answered puzzle to the solver's build with sanitizers, if it has one. A report
	// from that build is a crash. Its answers, time and memory count for nothing.
	Sanitizers bool
}

// A Runner holds one instance of a solver. It makes the instance when first needed, and again after a
// failure, which may have left it in any state. One goroutine at a time may use it, and may change its
// options between calls.
type Runner struct {
	Options
	solver   *Solver
	instance solvers.Solver
	waits    *waitMeter // of the instance's processes, if it has any
	given    []puzzle.Puzzle
	peak     int64

	referee   *Referee
	sanitized *Runner
}

// New starts nothing yet.
func New(solver *Solver, options Options) *Runner {
	if options.Clock == nil && !options.Untimed {
		options.Clock = SystemClock()
	}
	return &Runner{Options: options, solver: solver}
}

// Solve solves one puzzle. Any answer is ok: see [Runner.Check].
func (r *Runner) Solve(ctx context.Context, p puzzle.Puzzle) (Outcome, error) {
	outcomes, err := r.SolveSome(ctx, []puzzle.Case{{Puzzle: p}}, 0)
	if err != nil {
		return Outcome{}, err
	}
	return outcomes[0], nil
}

// SolveSome solves cases in order, on one instance. It returns after a failure, or soon after some time unless that
// is 0. Starting the instance does not count towards that time. With an error come the outcomes before it.
//
// The caller must never change the cases, which an abandoned call may still read.
func (r *Runner) SolveSome(ctx context.Context, cases []puzzle.Case, most time.Duration) ([]Outcome, error) {
	if len(cases) == 0 {
		return nil, nil
	}
	outcomes := r.call(ctx, cases, most)
	if ctx.Err() != nil {
		r.Close() // The call may have been cut off in any state.
		return nil, context.Cause(ctx)
	}
	last := &outcomes[len(outcomes)-1]
	if last.Verdict.Failed() {
		r.closeInstance()
	} else if r.solver.BuiltIn() == "" {
		for i := range outcomes {
			r.given = append(r.given, cases[i].Puzzle)
		}
		r.given = r.given[max(len(r.given)-MaxGiven, 0):]
	}
	if errors.Is(last.Err, solvers.ErrMachine) {
		return outcomes[:len(outcomes)-1], last.Err
	}
	return r.sanitize(ctx, cases, outcomes)
}

// call returns at least one outcome, unless the context has ended.
func (r *Runner) call(ctx context.Context, cases []puzzle.Case, most time.Duration) (outcomes []Outcome) {
	if r.solver.abandoned.Load() {
		return []Outcome{{Verdict: results.Unsupported, Err: errAbandoned}}
	}
	if err := r.start(ctx); err != nil {
		return []Outcome{{Verdict: results.Crash, Err: err}}
	}
	began := time.Now()
	timeIsUp := func() bool { return most > 0 && time.Since(began) >= most }
	for {
		outcomes = Append(outcomes, r.watch(ctx, cases[len(outcomes):], timeIsUp))
		if ctx.Err() != nil || len(outcomes) == len(cases) || outcomes[len(outcomes)-1].Verdict.Failed() || timeIsUp() {
			return outcomes
		}
	}
}

// Instance returns the solver's instance, for its other methods. It is nil before the first call and after a failure.
func (r *Runner) Instance() solvers.Solver { return r.instance }

// MaxGiven is how many puzzles [Runner.Given] goes back.
const MaxGiven = 256

// Given returns the last puzzles that the instance was given, oldest first, since a failure may come from state
// that they left. Built-in solvers keep no state, so it is empty for them.
func (r *Runner) Given() []puzzle.Puzzle { return slices.Clip(r.given) }

// PeakMemory returns the most that any of the runner's instances has reported, in bytes.
func (r *Runner) PeakMemory() int64 {
	if reporter, ok := r.instance.(solvers.MemoryReporter); ok {
		r.peak = max(r.peak, reporter.PeakMemory())
	}
	return r.peak
}

// Close ends the instance. The runner may be used again, and then makes a fresh one.
func (r *Runner) Close() {
	r.closeInstance()
	r.endSanitizing()
}

func (r *Runner) closeInstance() {
	r.PeakMemory()
	if closer, ok := r.instance.(io.Closer); ok {
		_ = closer.Close() // Its verdicts are in; how it leaves changes none of them.
	}
	r.instance, r.waits, r.given = nil, nil, nil
}

var errAbandoned = fmt.Errorf("%w: not called again, since an earlier call ignored its time-out",
	solvers.ErrUnsupported)

var errNotStarted = errors.New("it did not start")

func (r *Runner) start(ctx context.Context) (err error) {
	if r.instance != nil {
		return nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
		if err != nil && !errors.Is(err, solvers.ErrMachine) {
			err = fmt.Errorf("%w: %w", errNotStarted, err)
		}
	}()
	instance, err := r.solver.New(ctx, solvers.Limits{Memory: r.Memory})
	if err != nil {
		return err
	}
	r.instance = instance
	if waiter, ok := instance.(interface{ Waited() time.Duration }); ok {
		r.waits = &waitMeter{read: waiter.Waited}
	}
	return nil
}
