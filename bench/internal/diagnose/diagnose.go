// Package diagnose says why a solver fails: which known mistake its answers match, if any, and what
// is certain about the failure.
//
// It sees only answers. Each variant of each known mistake is a hypothesis. One that explains the
// failure is tested on puzzles where it predicts a wrong answer, and on their near relatives, and it
// stands only if it also predicts everything else that the solver has answered.
package diagnose

import (
	"context"
	"math/rand/v2"

	"github.com/keymaze/keymaze/bench/internal/mistakes"
	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// noAnswer stands for a crash or malformed output.
const noAnswer = mistakes.Fails

// An observation is what the solver made of a puzzle, beside the right answer.
type observation struct {
	Puzzle     puzzle.Puzzle
	Got, Right int
}

func (t observation) failed() bool { return t.Got != t.Right }

// observationOf returns the observation that some evidence shows, or false if it shows nothing about answers, as
// after a time-out.
func observationOf(e results.Evidence) (observation, bool) {
	switch {
	case e.Expected == nil:
		return observation{}, false
	case e.Got != nil:
		return observation{e.Puzzle, *e.Got, *e.Expected}, true
	}
	return observation{e.Puzzle, noAnswer, *e.Expected}, e.Verdict == results.Crash || e.Verdict == results.Malformed
}

// A Subject is a failing solver.
type Subject struct {
	// Try calls the solver, and gives the right answer too.
	Try func(puzzle.Puzzle) results.Evidence
	// Referee gives right answers without a call of the solver.
	Referee *runner.Referee
	// Spent returns the work that the calls have cost, in units of about 0.1 ms, and what share of the budget is used.
	Spent func() (work int, share float64)
}

// Diagnose explains a failure that was shrunk from an original, with the evidence that it can gather
// within the budget. The solver gets only puzzles within the constraints that the original met. The facts
// that need no call are left to [Facts].
func Diagnose(ctx context.Context, subject Subject, shrunk, original results.Evidence) *results.Diagnosis {
	failure, ok := observationOf(shrunk)
	if !ok {
		return &results.Diagnosis{}
	}
	generator, _ := gen.New(gen.Spec{}) // The defaults are valid.
	d := &diagnoser{
		Subject: subject, ctx: ctx, constraints: mutate.ConstraintsOf(original.Puzzle),
		random: rand.New(rand.NewPCG(0, 0)), generator: generator, failure: failure,
		observations: []observation{failure}, asked: map[puzzle.Puzzle]bool{failure.Puzzle: true},
		failing: []puzzle.Puzzle{failure.Puzzle},
	}
	diagnosis := &results.Diagnosis{Facts: d.symmetryFacts()}
	d.constraints.Spread = d.constraints.Spread && d.needsSpread()
	for i := range d.quota(30, surveyed) { // small puzzles that no hypothesis chose
		d.ask(d.candidate(i%2 == 0))
	}
	// The original may be large, so it comes after what refutes most hypotheses.
	if t, ok := observationOf(original); ok && !d.asked[t.Puzzle] {
		d.observations, d.asked[t.Puzzle] = append(d.observations, t), true
	}
	if best, found := d.match(); found {
		diagnosis.Cause, diagnosis.Explanation = best.cause.Name, best.cause.Explanation
		diagnosis.Agreed, diagnosis.Wrong = best.agreed, best.witnesses
		diagnosis.Tried = best.agreed + best.excused + best.missed
	}
	return diagnosis
}
