// Package seat runs one instance of a solver so that nothing it does can end the run: an error, a
// panic or a time-out becomes a verdict.
package seat

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// An Outcome is what one call of a solver came to.
type Outcome struct {
	Answer    int
	Route     string
	Err       error // set unless the verdict is ok or wrong
	Time      time.Duration
	Verdict   results.Verdict
	SelfTimed bool
	Routed    bool
}

// A Contender is a solver as all workers share it.
type Contender struct {
	solvers.Entry
	// abandoned is set once a call has ignored its context. Go cannot stop that goroutine, so the
	// only way to bound the harm is never to start another.
	abandoned atomic.Bool
}

// Options say how a seat calls its solver.
type Options struct {
	Timeout time.Duration
	Limits  solvers.Limits
	// Routes asks a solver that can give routes for them.
	Routes bool
	// Clock, if set, times each call.
	Clock Clock
}

// A Seat holds one worker's instance of a contender. It makes the instance when first needed, and
// again after a failure, which may have left it in any state.
type Seat struct {
	Options
	contender *Contender
	solver    solvers.Solver
	peak      int64
}

// New returns an empty seat for a contender.
func New(contender *Contender, options Options) *Seat {
	return &Seat{Options: options, contender: contender}
}

var errAbandoned = fmt.Errorf("%w: not called again, since an earlier call ignored its time-out", solvers.ErrUnsupported)

// Solve returns the outcome of one puzzle. Errors are as for [Seat.Pass].
func (s *Seat) Solve(ctx context.Context, p puzzle.Puzzle) (Outcome, error) {
	outcomes, err := s.Pass(ctx, []puzzle.Case{{Puzzle: p}}, 0)
	if err != nil {
		return Outcome{}, err
	}
	return outcomes[0], nil
}

// Pass solves cases in order, and returns an outcome for each. If turn is positive, it starts no
// more of them after about that long. It fails only if the context ends or the solver cannot be
// made. The caller must never change cases, which an abandoned call may still read.
func (s *Seat) Pass(ctx context.Context, cases []puzzle.Case, turn time.Duration) ([]Outcome, error) {
	var outcomes []Outcome
	var began time.Time
	for len(outcomes) < len(cases) {
		if s.contender.abandoned.Load() {
			outcomes = append(outcomes, failed(errAbandoned))
			continue
		}
		if err := s.fill(ctx); err != nil {
			return nil, err
		}
		if began.IsZero() {
			began = time.Now()
		}
		turnIsOver := func() bool { return turn > 0 && time.Since(began) >= turn }
		more := s.supervise(ctx, cases[len(outcomes):], turnIsOver)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if more[len(more)-1].Verdict.Failed() {
			s.Close()
		}
		if outcomes == nil {
			outcomes = more
		} else {
			outcomes = append(outcomes, more...)
		}
		if turnIsOver() {
			break
		}
	}
	return outcomes, nil
}

// PeakMemory returns the most that any instance in this seat has reported.
func (s *Seat) PeakMemory() int64 {
	if reporter, ok := s.solver.(solvers.MemoryReporter); ok {
		s.peak = max(s.peak, reporter.PeakMemory())
	}
	return s.peak
}

// Close empties the seat. It may be used again.
func (s *Seat) Close() {
	s.PeakMemory()
	if closer, ok := s.solver.(io.Closer); ok {
		_ = closer.Close() // Its verdicts are in; how it leaves changes none of them.
	}
	s.solver = nil
}

func (s *Seat) fill(ctx context.Context) (err error) {
	if s.solver != nil {
		return nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
		if err != nil {
			s.solver, err = nil, fmt.Errorf("solver %q did not start: %w", s.contender.Name, err)
		}
	}()
	s.solver, err = s.contender.New(ctx, s.Limits)
	return err
}

func failed(err error) Outcome {
	verdict := results.Crash
	switch {
	case errors.Is(err, solvers.ErrUnsupported):
		verdict = results.Unsupported
	case errors.Is(err, solvers.ErrMemory):
		verdict = results.Memory
	case errors.Is(err, solvers.ErrMalformed):
		verdict = results.Malformed
	case errors.Is(err, context.DeadlineExceeded):
		verdict = results.Timeout
	}
	return Outcome{Verdict: verdict, Err: err}
}
