package runner

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// SanitizerPass is how many of a run's first puzzles also go to a solver's build with sanitizers. Sanitizers take
// about seven times as long, so that adds a fifth to 10,000 puzzles.
const SanitizerPass = 256

// sanitize returns the outcomes up to the first on whose puzzle the sanitizers report.
func (r *Runner) sanitize(ctx context.Context, cases []puzzle.Case, outcomes []Outcome) ([]Outcome, error) {
	if !r.Sanitizers || r.solver.Sanitized == nil {
		r.endSanitizing()
		return outcomes, nil
	}
	if r.sanitized == nil {
		build := NewSolver(solvers.Entry{Name: r.solver.Name, New: r.solver.Sanitized})
		r.sanitized = New(build, Options{Memory: r.Memory, Untimed: true})
	}
	const slowdown, leastTimeout = 10, 2 * time.Second
	r.sanitized.Timeout = max(slowdown*r.Timeout, leastTimeout)
	for i := range outcomes {
		o := &outcomes[i]
		if o.Verdict != results.OK {
			continue
		}
		switch checked, err := r.sanitized.Solve(ctx, cases[i].Puzzle); {
		case err != nil:
			return outcomes[:i], err
		case errors.Is(checked.Err, errNotStarted), checked.Verdict == results.Timeout:
			// A build that cannot start here, as under ulimit -v, or that hangs, is as good as none.
			r.sanitized.solver.abandoned.Store(true)
		case checked.Verdict == results.Crash:
			o.Verdict, o.Err, o.Sanitized = results.Crash, checked.Err, true
			return outcomes[:i+1], nil
		}
	}
	return outcomes, nil
}

// endSanitizing closes the instance of the build with sanitizers, which holds much memory.
func (r *Runner) endSanitizing() {
	if r.sanitized != nil {
		r.sanitized.Close()
	}
}

// Examine adds to a failure what the solver prints on its puzzle, what its compiler warned of, and the whole
// report of its sanitizers.
func (r *Runner) Examine(ctx context.Context, shrunk *results.Shrunk) {
	const toStart = time.Second // A solver that hangs gets no more.
	shrunk.Warnings = r.solver.Warnings
	if r.solver.Examine == nil || shrunk.Flaky { // A run that passes would show nothing of the failure.
		return
	}
	timeout := toStart
	if shrunk.Verdict != results.Timeout {
		timeout += r.Timeout
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	printed, report := r.solver.Examine(ctx, solvers.Limits{Memory: r.Memory}, shrunk.Puzzle)
	shrunk.Printed = printed
	if report != "" {
		// An earlier form of the report, without line numbers, may end the detail.
		heading, _, _ := strings.Cut(report, "\n")
		before, _, _ := strings.Cut(shrunk.Detail, heading)
		shrunk.Detail = strings.TrimSpace(before + "\n" + report)
	}
}
