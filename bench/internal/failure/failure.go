// Package failure explains a solver's failure. It makes the puzzle small, names the known mistake that the
// answers match, and finds the first basic skill that the solver lacks.
//
// Packages shrink, diagnose and skills choose the puzzles. This package gives them to a runner, within a budget.
package failure

import (
	"context"
	"time"

	"github.com/keymaze/keymaze/bench/internal/diagnose"
	"github.com/keymaze/keymaze/bench/internal/mistakes"
	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/bench/internal/skills"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Config describes a call of [Explain].
type Config struct {
	// Options hold the limits under which the solver failed.
	Options runner.Options
	// Time, if positive, is how long shrinking may take. If it is negative, the solver is only examined.
	// With 0, each stage gets a counted amount of work, and shrinking at least [LeastTime].
	Time time.Duration
	// Counted drops that least time, so that the result does not depend on the speed of the machine.
	Counted bool
	// Progress, if set, is told before each call what it is for, as in "shrinking from 4x5".
	Progress func(doing string)
}

// Explain returns the smallest form of a failure, with its diagnosis. Every verdict in it was reached under
// the limits of the config. It fails only as a runner does.
func Explain(
	ctx context.Context, solver *runner.Solver, failure results.Failure, config Config,
) (*results.Shrunk, error) {
	options := config.Options
	options.Sanitizers = failure.Verdict == results.Crash
	s := &subject{Config: config, entry: solver.Entry, runner: runner.New(solver, options)}
	s.original, s.kind = failure.Evidence, kindOf(failure.Evidence)
	s.ctx, s.stop = context.WithCancelCause(ctx)
	defer s.stop(nil)
	defer s.runner.Close()

	shrunk := &results.Shrunk{Solver: failure.Solver, Index: failure.Index, Evidence: failure.Evidence}
	shrunk.Diagnosis = &results.Diagnosis{}
	if config.Time >= 0 {
		s.explain(shrunk, failure.Earlier)
	}
	shrunk.Diagnosis.Facts = append(diagnose.Facts(shrunk.Evidence), shrunk.Diagnosis.Facts...)
	s.runner.Timeout = s.Options.Timeout
	if shrunk.Earlier == nil { // Alone, such a puzzle shows nothing.
		s.runner.Examine(s.ctx, shrunk)
	}
	return shrunk, context.Cause(s.ctx)
}

func (s *subject) explain(shrunk *results.Shrunk, earlier []puzzle.Puzzle) {
	// Each time-out costs the user's whole limit. So for a hang the ladder comes first, and if it finds one on a
	// small puzzle then nothing is left to shrink.
	const small = 13 * 13
	var skill *results.Skill
	if s.hangs() {
		skill = s.lackingSkill()
	}
	s.beginShrinking(1)
	mostCells := min(small, len(shrunk.Puzzle.Cells()))
	if skill != nil && s.sameKind(skill.Evidence) && len(skill.Puzzle.Cells()) <= mostCells {
		shrunk.Evidence = skill.Evidence
	} else {
		s.shrink(shrunk, earlier)
	}
	shrunk.Evidence = s.withRuling(shrunk.Evidence)

	switch {
	case shrunk.Earlier != nil:
		shrunk.Diagnosis.Cause, shrunk.Diagnosis.Explanation = mistakes.KeptState.Name, mistakes.KeptState.Explanation
	case shrunk.Flaky || s.hangs(): // Its answers say nothing of a mistake.
	case s.mayBeMisread(shrunk.Evidence):
		skill = s.lackingSkill()
	default:
		s.begin("looking for the cause", s.causeBudget())
		calls := diagnose.Subject{Try: s.try, Referee: s.runner.Referee(), Spent: s.budget.spent}
		shrunk.Diagnosis = diagnose.Diagnose(s.ctx, calls, shrunk.Evidence, s.original)
		skill = s.lackingSkill()
	}
	shrunk.Diagnosis.Skill = skill
}

// mayBeMisread reports whether an Advent of Code program's answer was not found in what it printed. Its search
// may well be right.
func (s *subject) mayBeMisread(e results.Evidence) bool {
	return s.entry.Rules == puzzle.AoC && e.Verdict == results.Malformed
}

// lackingSkill climbs the ladder of skills. A puzzle first gets a short time. Only a failure of a new instance under
// the user's own limit counts, since an earlier puzzle or the short time may be to blame.
func (s *subject) lackingSkill() *results.Skill {
	const large = 30 * 30
	s.begin("trying basic skills", s.skillBudget())
	s.runner.Close()
	short := max(s.Options.Timeout/10, 1)
	slow, stopped := false, false
	return skills.FirstLacking(s.entry.Rules, s.original.Puzzle, func(p puzzle.Puzzle) results.Evidence {
		if stopped || s.exhausted() {
			return notTried
		}
		s.runner.Timeout = short
		e := s.try(p)
		s.runner.Timeout = s.Options.Timeout
		if e.Verdict.Failed() {
			e = s.tryAlone(p)
		}
		// If it is slow on other small puzzles too, then the skill of this one is not to blame.
		onlySlow := slow && e.Verdict == results.Timeout && len(p.Cells()) < large
		stopped = onlySlow || s.mayBeMisread(e)
		if stopped {
			return notTried
		}
		slow = slow || s.lastTook > short
		return e
	})
}
