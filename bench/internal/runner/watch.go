package runner

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

const (
	// watchInterval is how often calls are looked at, and so how late a time-out may come.
	watchInterval = 25 * time.Millisecond
	// How long a solver has to return once its context has ended: at a time-out, and at Ctrl-C.
	timeoutGrace   = 2 * time.Second
	interruptGrace = 500 * time.Millisecond
)

// watch calls the solver, and holds each call to the time-out. Unless the context has ended, it returns
// at least one outcome.
func (r *Runner) watch(ctx context.Context, cases []puzzle.Case, timeIsUp func() bool) []Outcome {
	solverCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	c := newCalls(len(cases), r.Options)
	watch := stopwatch{calls: c, looked: time.Now()}
	go c.run(solverCtx, r.instance, r.waits, cases)

	ticker := time.NewTicker(max(min(watchInterval, r.Timeout/8), 100*time.Microsecond))
	defer ticker.Stop()
	for {
		select {
		case <-c.done:
			watch.holdToLimit(c.count - 1)
			return c.outcomes[:c.count]
		case <-ctx.Done():
			c.current.Store(aborted)
			r.await(ctx, c, interruptGrace)
			return nil
		case <-ticker.C:
		}
		c.yield.Store(timeIsUp())
		call := c.current.Load()
		if call != finished && watch.look(int(call)) >= r.Timeout && c.current.CompareAndSwap(call, aborted) {
			cancel()
			return r.timeOut(ctx, c, int(call))
		}
	}
}

// timeOut returns the outcomes of calls that were aborted at case i.
func (r *Runner) timeOut(ctx context.Context, c *calls, i int) []Outcome {
	outcome := timedOut(r.Timeout)
	if !r.await(ctx, c, timeoutGrace) {
		outcome.Err = fmt.Errorf("%w; it ignores its context, so it is not called again", outcome.Err)
	} else if err := c.outcomes[i].Err; err != nil {
		// The solver may know why it was slow. That its context was cancelled is no news.
		why := strings.Trim(strings.Replace(err.Error(), context.Canceled.Error(), "", 1), ": ")
		if why != "" {
			outcome.Err = fmt.Errorf("%w: %s", outcome.Err, why)
		}
	}
	return append(c.outcomes[:i:i], outcome)
}

// await waits for a cancelled call to return, and abandons the solver if it does not.
func (r *Runner) await(ctx context.Context, c *calls, grace time.Duration) bool {
	deadline := time.NewTimer(grace)
	defer deadline.Stop()
	for interrupted := ctx.Done(); ; {
		select {
		case <-c.done:
			return true
		case <-interrupted:
			interrupted = nil
			deadline.Reset(interruptGrace)
		case <-deadline.C:
			r.solver.abandoned.Store(true)
			r.instance, r.waits = nil, nil // Still in use, so it cannot be closed.
			return false
		}
	}
}

// A stopwatch follows the call that is under way, from one look to the next.
type stopwatch struct {
	*calls
	looked time.Time

	call    int
	elapsed time.Duration // since the call was first seen
	excused time.Duration // of that, and of the time just before it
}

// look returns how long the call that is under way has worked, at least.
func (s *stopwatch) look(call int) time.Duration {
	// A longer gap means that the whole process was held up, as by Ctrl-Z.
	const longestGap = 250 * time.Millisecond
	now := time.Now()
	gap := now.Sub(s.looked)
	s.looked = now
	s.elapsed += gap
	if call != s.call {
		s.call, s.elapsed, s.excused = call, 0, 0
	}
	if waits := s.waits.Load(); waits != nil {
		s.excused += max(waits.more(), gap-longestGap)
	} else {
		s.excused += gap // The goroutine is itself still waiting to start.
	}
	return s.elapsed - s.waited(s.elapsed)
}

// waited returns how much of a time is excused. A solver can keep its own threads waiting by starting many, so
// all but a second counts at least one part in maxLoad, and every call ends.
func (s *stopwatch) waited(elapsed time.Duration) time.Duration {
	const maxLoad = 30
	return min(s.excused, elapsed-max(elapsed-time.Second, 0)/maxLoad)
}

// holdToLimit makes a time-out of the last call, if its answer came late but between two looks.
func (s *stopwatch) holdToLimit(last int) {
	o := &s.outcomes[last]
	if o.Verdict != results.OK || o.Time <= s.slow() {
		return
	}
	s.look(last)
	o.Waited = s.waited(max(o.Time, o.Observed)) // An untimed call has only the time that it reports.
	switch {
	case o.Worked() <= s.Timeout:
	case o.SelfTimed:
		o.Verdict = results.Timeout
		o.Err = fmt.Errorf("it reports %v, which is over the limit of %v", o.Time, s.Timeout)
	default:
		*o = timedOut(s.Timeout)
	}
}

// A waitMeter follows how long a thread, or a solver's processes, have waited for a core.
type waitMeter struct {
	read   func() time.Duration
	total  time.Duration
	readAt time.Time
}

// more returns the waiting since the last reading, or 0 if readAt is zero.
func (m *waitMeter) more() time.Duration {
	before, isFirst := m.total, m.readAt.IsZero()
	m.total, m.readAt = max(m.read(), before), time.Now()
	if isFirst {
		return 0
	}
	return m.total - before
}
