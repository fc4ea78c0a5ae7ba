package seat

import (
	"context"
	"fmt"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"time"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

const (
	// watchInterval is how often a sprint is looked at, and so how late a time-out may come.
	watchInterval = 25 * time.Millisecond
	// A longer gap between two looks means that the whole process was held up, as by Ctrl-Z. That is
	// not the solver's time.
	maxWatchGap = 250 * time.Millisecond
	// How long a solver has to return once its context has ended: at a time-out, and at Ctrl-C.
	timeoutGrace   = 2 * time.Second
	interruptGrace = 500 * time.Millisecond
)

// A sprint is one goroutine calling a solver on case after case, while its seat watches. A puzzle
// thus costs one atomic operation, where a timer and a context would cost more than many solves.
type sprint struct {
	outcomes []Outcome
	// current is the case being solved. Whoever moves it on decides that case's outcome: the
	// sprint by adding one, or the seat by storing seized.
	current atomic.Int64
	yield   atomic.Bool
	done    chan struct{}
}

const seized = -1

// supervise runs a sprint until its first failure or the end of its turn. Unless the context has
// ended, it returns at least one outcome.
func (s *Seat) supervise(ctx context.Context, cases []puzzle.Case, turnIsOver func() bool) []Outcome {
	solverCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	run := &sprint{outcomes: make([]Outcome, len(cases)), done: make(chan struct{})}
	go run.solve(solverCtx, s.solver, s.Options, cases)

	ticker := time.NewTicker(max(min(watchInterval, s.Timeout/8), 100*time.Microsecond))
	defer ticker.Stop()
	watched, spent, looked := int64(0), time.Duration(0), time.Now()
	for {
		select {
		case <-run.done:
			return run.outcomes[:run.current.Load()]
		case <-ctx.Done():
			run.current.Store(seized)
			s.await(ctx, run, interruptGrace)
			return nil
		case <-ticker.C:
		}
		run.yield.Store(turnIsOver())
		now := time.Now()
		spent, looked = spent+min(now.Sub(looked), maxWatchGap), now
		if current := run.current.Load(); current != watched {
			watched, spent = current, 0
		} else if spent >= s.Timeout && run.current.CompareAndSwap(watched, seized) {
			cancel()
			return s.timeOut(ctx, run, int(watched))
		}
	}
}

// timeOut returns the outcomes of a sprint that was seized at case i.
func (s *Seat) timeOut(ctx context.Context, run *sprint, i int) []Outcome {
	outcome := timedOut(s.Timeout)
	returned := s.await(ctx, run, timeoutGrace)
	switch {
	case i == len(run.outcomes) || i > 0 && run.outcomes[i-1].Verdict.Failed():
		return run.outcomes[:i] // The sprint had ended, and was only slow to say so.
	case !returned:
		outcome.Err = fmt.Errorf("%w; it ignores its context, so it is not called again", outcome.Err)
	case run.outcomes[i].Err != nil:
		// The solver may know why it was slow. That its context was cancelled is no news.
		why := strings.Trim(strings.Replace(run.outcomes[i].Err.Error(), context.Canceled.Error(), "", 1), ": ")
		if why != "" {
			outcome.Err = fmt.Errorf("%w: %s", outcome.Err, why)
		}
	}
	return append(run.outcomes[:i:i], outcome)
}

func timedOut(limit time.Duration) Outcome {
	return Outcome{Verdict: results.Timeout, Err: fmt.Errorf("no answer within %v", limit)}
}

// await waits for a cancelled sprint to return, and abandons it if it does not.
func (s *Seat) await(ctx context.Context, run *sprint, grace time.Duration) bool {
	deadline := time.NewTimer(grace)
	defer deadline.Stop()
	for interrupted := ctx.Done(); ; {
		select {
		case <-run.done:
			return true
		case <-interrupted:
			interrupted = nil
			deadline.Reset(interruptGrace)
		case <-deadline.C:
			s.contender.abandoned.Store(true)
			s.solver = nil // Still in use, so it cannot be closed.
			return false
		}
	}
}

func (run *sprint) solve(ctx context.Context, solver solvers.Solver, options Options, cases []puzzle.Case) {
	defer close(run.done)
	i, returned := 0, false
	defer func() {
		if !returned { // A panic, or runtime.Goexit.
			run.outcomes[i] = failed(fmt.Errorf("panic: %v\n%s", recover(), solverStack()))
			run.current.CompareAndSwap(int64(i), int64(i+1))
		}
	}()
	router, _ := solver.(solvers.Router)
	timer, _ := solver.(solvers.SelfTimer)
	var lap time.Duration
	if options.Clock != nil {
		lap = options.Clock()
	}
	for ; i < len(cases); i++ {
		outcome := &run.outcomes[i]
		var err error
		if options.Routes && router != nil {
			outcome.Answer, outcome.Route, err = router.Route(ctx, cases[i].Puzzle)
			outcome.Routed = true
		} else {
			outcome.Answer, err = solver.Solve(ctx, cases[i].Puzzle)
		}
		if options.Clock != nil {
			now := options.Clock()
			outcome.Time, lap = now-lap, now
			if timer != nil {
				if own, ok := timer.Elapsed(); ok {
					outcome.Time, outcome.SelfTimed = own, true
				}
			}
		}
		if err != nil {
			*outcome = failed(err)
		} else if late := outcome.Time - options.Timeout; options.Timeout > 0 && late > 0 && late < maxWatchGap {
			*outcome = timedOut(options.Timeout) // It ended between two looks.
		}
		stop := outcome.Verdict.Failed() || run.yield.Load()
		if !run.current.CompareAndSwap(int64(i), int64(i+1)) || stop {
			break
		}
	}
	returned = true
}

// solverStack returns the frames between a panic and the sprint, which are the solver's own.
func solverStack() string {
	stack := string(debug.Stack())
	if _, below, ok := strings.Cut(stack, "\npanic("); ok {
		stack = strings.SplitN(below, "\n", 3)[2]
	}
	if end := strings.LastIndex(stack, ".(*sprint).solve("); end >= 0 {
		stack = stack[:max(strings.LastIndexByte(stack[:end], '\n'), 0)]
	}
	return stack
}
