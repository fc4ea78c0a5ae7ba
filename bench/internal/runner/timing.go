package runner

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Timing times a solver again and again on cases that it has solved.
type Timing struct {
	runner   *Runner
	cases    []puzzle.Case
	outcomes []Outcome // the latest

	// own and observed hold each round's Time and Observed, in nanoseconds.
	own, observed [][]int64
	// selfTimed says that every one of the times is the solver's own, and is believed.
	selfTimed bool
	// first holds the outcomes from when the cases were new to the solver, unless it is built in.
	first []Outcome
}

// NewTiming starts from the outcomes of a first pass, and overwrites them as it goes.
func (r *Runner) NewTiming(cases []puzzle.Case, outcomes []Outcome) *Timing {
	t := &Timing{runner: r, cases: cases, outcomes: outcomes, selfTimed: true}
	if r.solver.BuiltIn() == "" {
		t.first = slices.Clone(outcomes)
	}
	return t
}

// right returns the indexes of the cases that the solver has always got right.
func (t *Timing) right() []int {
	right := make([]int, 0, len(t.outcomes))
	for i := range t.outcomes {
		if t.outcomes[i].Verdict == results.OK {
			right = append(right, i)
		}
	}
	return right
}

// Repeat solves again the cases that the solver has always got right, or those that fit in a time unless
// that is 0. It must give the same answers.
func (t *Timing) Repeat(ctx context.Context, most time.Duration) error {
	order := t.withLeadIn(t.right())
	cases := make([]puzzle.Case, len(order))
	for n, i := range order {
		cases[n].Puzzle = t.cases[i].Puzzle
	}
	for len(order) > 0 {
		again, err := t.runner.SolveSome(ctx, cases, most)
		for n := range again {
			earlier := &t.outcomes[order[n]]
			if earlier.Verdict != results.OK {
				continue // It failed in the lead-in.
			}
			if o := &again[n]; o.Verdict == results.OK && o.Answer != earlier.Answer {
				o.Verdict, o.Err = results.Wrong, fmt.Errorf("it answered %d in an earlier round", earlier.Answer)
			}
			*earlier = again[n]
		}
		Recycle(again)
		if err != nil || most > 0 {
			return err
		}
		order, cases = order[len(again):], cases[len(again):]
	}
	return nil
}

// withLeadIn puts the last few cases in front too, if they are quick. Their later outcomes replace these, so
// no time includes bringing the solver's code and memory back into the caches.
func (t *Timing) withLeadIn(order []int) []int {
	const calls, quick = 16, time.Millisecond
	var leadIn []int
	for _, i := range order[len(order)-min(calls, len(order)/8):] {
		if t.outcomes[i].Observed < quick {
			leadIn = append(leadIn, i)
		}
	}
	return append(leadIn, order...)
}

// AddRound counts the latest outcomes as a round.
func (t *Timing) AddRound() {
	own, observed := make([]int64, len(t.outcomes)), make([]int64, len(t.outcomes))
	for i := range t.outcomes {
		if o := &t.outcomes[i]; o.Verdict == results.OK {
			own[i], observed[i] = o.Time.Nanoseconds(), o.Observed.Nanoseconds()
			t.selfTimed = t.selfTimed && o.SelfTimed
		}
	}
	t.own, t.observed = append(t.own, own), append(t.observed, observed)
}

// Result returns the rounds. The cost of the clock is taken off the times that were measured with it.
func (t *Timing) Result(clockCost time.Duration) results.Timings {
	result := results.Timings{
		Verdicts: make([]results.Verdict, len(t.outcomes)), Answers: make([]int, len(t.outcomes)),
		Rounds: t.observed, SelfTimed: t.selfTimed,
	}
	for i := range t.outcomes {
		result.Verdicts[i], result.Answers[i] = t.outcomes[i].Verdict, t.outcomes[i].Answer
		for round, times := range result.Rounds {
			switch {
			case result.Verdicts[i] != results.OK:
				times[i] = 0
			case t.selfTimed:
				times[i] = max(min(t.own[round][i], times[i]), 1)
			default:
				times[i] = max(times[i]-clockCost.Nanoseconds(), 1)
			}
		}
	}
	return result
}

// [Runner.Retime] makes RetimePasses over the cases that took less than SteadyTime.
const (
	RetimePasses = 3
	SteadyTime   = time.Second
)

// Retime solves puzzles again, and lowers the time of each outcome to the least that it sees, since noise only
// adds time. It leaves out those that failed, and those that took so long that their noise has evened out.
// A failure replaces its outcome.
func (r *Runner) Retime(ctx context.Context, checked []Checked) error {
	t := &Timing{runner: r}
	for i, c := range checked {
		if c.Verdict.Failed() || c.Worked() >= SteadyTime {
			c.Verdict = results.Unsupported
		} else {
			checked[i].Calls += RetimePasses
		}
		t.cases, t.outcomes = append(t.cases, puzzle.Case{Puzzle: c.Puzzle}), append(t.outcomes, c.Outcome)
	}
	for range RetimePasses {
		if err := t.Repeat(ctx, 0); err != nil {
			return err
		}
		for i, o := range t.outcomes {
			if o.Verdict.Failed() || o.Verdict == results.OK && o.Worked() < checked[i].Worked() {
				checked[i].Outcome, checked[i].Earlier = o, nil
			}
		}
	}
	return nil
}

// A Clock returns the time since some fixed moment.
type Clock func() time.Duration

// Calibrate measures what a timed call takes when the solver does nothing, and how exact a time is once
// that cost is taken off: the spread of those calls, or the tick of a clock that is too coarse to see them.
func Calibrate(clock Clock) (cost, step time.Duration) {
	const count, bursts = 512, 9
	var costs, spreads, ticks []time.Duration
	cases := make([]puzzle.Case, count)
	for range bursts {
		c := newCalls(count, Options{Clock: clock, Timeout: time.Hour})
		c.solve(context.Background(), idle{}, cases)
		var times []time.Duration
		var sum time.Duration
		for _, outcome := range c.outcomes[:c.count] {
			times, sum = append(times, outcome.Time), sum+outcome.Time
		}
		slices.Sort(times)
		n := len(times)
		costs, spreads = append(costs, sum/time.Duration(n)), append(spreads, times[n*9/10]-times[n/10])
		if zeros, _ := slices.BinarySearch(times, 1); zeros > 0 && zeros < n {
			ticks = append(ticks, times[zeros])
		}
	}
	if len(ticks) > 0 {
		spreads = ticks
	}
	// Noise only ever adds time, and subtracting too much would flatter the fastest solver.
	return slices.Min(costs), slices.Min(spreads)
}

type idle struct{}

func (idle) Solve(context.Context, puzzle.Puzzle) (int, error) { return 0, nil }
