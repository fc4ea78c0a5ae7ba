package grade

import (
	"context"
	"fmt"
	"time"

	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// These bound what a solution that hangs can cost. They count time-outs, and not time, so that the mark is
// the same on a busy machine.
const (
	// After fullTimeouts, the limit is cut to shortShare of itself, but to no less than shortestLimit.
	fullTimeouts  = 2
	shortShare    = 0.2
	shortestLimit = time.Second
	// After either of these many, the remaining tests are not run.
	mostTimeoutsInARow = 6
	mostTimeouts       = 40
)

// A time within a factor of margin of the limit is near it. It is measured again, and up to repeats
// times for as long as it is past the limit.
const (
	margin  = 1.25
	repeats = 2
)

func scaled(d time.Duration, factor float64) time.Duration { return time.Duration(float64(d) * factor) }

// test gives a solver the tests in order, on one instance for as long as that lives. It returns the mark, and
// the failure that is best to explain, if there is one.
func (g *grading) test(ctx context.Context, solver *runner.Solver) (results.Mark, *results.Failure, error) {
	mark := results.Mark{Status: results.Graded, Verdicts: map[results.Verdict]int64{}}
	notef := func(format string, args ...any) { mark.Notes = append(mark.Notes, fmt.Sprintf(format, args...)) }
	r := runner.New(solver, g.Limits.Options())
	defer r.Close()
	var failed *results.Failure
	limit, inARow, nearLimit := g.Limits.Timeout, 0, 0
	short := max(scaled(limit, shortShare), shortestLimit)
	for i, test := range g.tests {
		timeouts := mark.Verdicts[results.Timeout]
		if inARow == mostTimeoutsInARow || timeouts == mostTimeouts {
			notef("It ran out of time so often that the last %d of the tests were not run.", len(g.tests)-i)
			break
		}
		if timeouts == fullTimeouts && short < limit {
			limit = short
			notef("After %d time-outs, the limit for the other tests was %v.", fullTimeouts, limit)
		}
		checked, near, err := checkWithin(ctx, r, solver, test, limit)
		if err != nil {
			return mark, nil, err
		}
		mark.Verdicts[checked.Verdict]++
		if near {
			nearLimit++
		}
		if inARow++; checked.Verdict != results.Timeout {
			inARow = 0
		}
		if checked.Verdict == results.OK {
			continue
		}
		mark.Failed = append(mark.Failed, i)
		// Any other failure tells more than a time-out, and is quicker to shrink.
		if failed == nil || failed.Verdict == results.Timeout && checked.Verdict != results.Timeout {
			failed = new(checked.Failure(solver.Name, int64(i)))
		}
	}
	if nearLimit > 0 {
		notef("Its time was near the limit on %d of the tests, and was measured again. "+
			"Another machine may give another mark.", nearLimit)
	}
	return mark, failed, nil
}

// checkWithin checks one test, and reports whether its time was near the limit. The least of its times counts,
// since noise only adds time.
func checkWithin(
	ctx context.Context, r *runner.Runner, solver *runner.Solver, test puzzle.Case, limit time.Duration,
) (_ runner.Checked, near bool, _ error) {
	r.Timeout = scaled(limit, margin)
	checked, err := r.CheckCase(ctx, test)
	if err != nil || checked.Verdict != results.OK || checked.Worked() < scaled(limit, 1/margin) {
		return checked, false, err
	}
	least := checked.Worked()
	for i := 0; i == 0 || i < repeats && least > limit; i++ {
		fresh := runner.New(solver, r.Options) // The first instance may remember the answer.
		again, err := fresh.Solve(ctx, test.Puzzle)
		fresh.Close()
		if err != nil {
			return checked, true, err
		}
		if again.Verdict == results.OK && again.Answer == checked.Answer {
			least = min(least, again.Worked())
		}
	}
	if least > limit {
		checked.Verdict = results.Timeout
	}
	return checked, true, nil
}
