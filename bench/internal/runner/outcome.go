package runner

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
)

// An Outcome is what one call of a solver came to.
type Outcome struct {
	Answer int
	// Route, if Routed, takes every key in Answer moves.
	Route string
	Err   error // says what happened, unless the verdict is ok or wrong
	// Observed is how long the call took. Time is the same, or the solver's own figure if SelfTimed.
	Time, Observed time.Duration
	// Waited is how much of that was spent waiting for a core. It is measured only for a slow call.
	Waited            time.Duration
	Verdict           results.Verdict
	SelfTimed, Routed bool
	// Skipped says that the solver was not asked. The verdict is then unsupported.
	Skipped bool
	// Sanitized says that the crash is a report from the solver's build with sanitizers.
	Sanitized bool

	misreading misreading
}

// A misreading fails its check if an answer may have been meant to be the right one.
type misreading = interface{ Check(right int) error }

// An outputReader is a solver that picks its answer out of free text, and so may pick the wrong number.
type outputReader interface {
	// Misreading returns nil if there is no doubt of the last answer.
	Misreading() misreading
}

// Worked returns the time that counts against a limit. A solver's own figure may have no waiting in it.
func (o *Outcome) Worked() time.Duration { return min(o.Time, max(o.Time, o.Observed)-o.Waited) }

// Judge makes the verdict wrong if the answer differs from a ruling, which may be nil. If the answer
// may have been misread, the verdict is malformed instead.
func (o *Outcome) Judge(right *Ruling) {
	if right == nil || o.Verdict != results.OK || o.Answer == right.Answer {
		return
	}
	o.Verdict = results.Wrong
	if o.misreading == nil {
		return
	}
	if err := o.misreading.Check(right.Answer); err != nil {
		o.Verdict, o.Err = results.Malformed, err
	}
}

func verdictOf(err error) results.Verdict {
	switch {
	case errors.Is(err, solvers.ErrMachine):
		return results.Crash // It ends the calls, and SolveSome turns it into an error.
	case errors.Is(err, solvers.ErrUnsupported):
		return results.Unsupported
	case errors.Is(err, solvers.ErrMemory):
		return results.Memory
	case errors.Is(err, solvers.ErrMalformed):
		return results.Malformed
	case errors.Is(err, context.DeadlineExceeded):
		return results.Timeout
	}
	return results.Crash
}

func timedOut(limit time.Duration) Outcome {
	return Outcome{
		Verdict: results.Timeout, Err: fmt.Errorf("no answer within %v", limit), Time: limit, Observed: limit,
	}
}

var spareOutcomes pool.Spares[Outcome]

// Recycle lets later calls overwrite some outcomes.
func Recycle(outcomes []Outcome) { spareOutcomes.Put(outcomes) }

// Append appends more to outcomes. It copies nothing in the usual case, where there are none yet.
func Append(outcomes, more []Outcome) []Outcome {
	if len(outcomes) == 0 {
		return more
	}
	return append(outcomes, more...)
}

// A Counter is a [results.Tally] without the map, which is too slow to touch for every puzzle.
type Counter struct {
	verdicts  [results.Unsupported + 1]int64
	answerSum int64
	slowest   time.Duration
}

// Add counts an outcome.
func (c *Counter) Add(outcome *Outcome) {
	c.verdicts[outcome.Verdict]++
	if outcome.Verdict.Answered() {
		c.answerSum += int64(outcome.Answer)
	}
	if outcome.Verdict == results.OK {
		c.slowest = max(c.slowest, outcome.Worked())
	}
}

// AddTo sets the counts of a tally.
func (c *Counter) AddTo(tally *results.Tally) {
	tally.AnswerSum, tally.SlowestTime = c.answerSum, c.slowest
	for verdict, n := range c.verdicts {
		if n == 0 {
			continue
		}
		if tally.Verdicts == nil {
			tally.Verdicts = map[results.Verdict]int64{}
		}
		tally.Verdicts[results.Verdict(verdict)] = n
	}
}
