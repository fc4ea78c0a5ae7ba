package failure

import (
	"context"
	"time"

	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A subject is a failing solver that is given one puzzle at a time. An error of the runner ends its context,
// and every stage then stops.
type subject struct {
	Config
	ctx    context.Context
	stop   context.CancelCauseFunc
	entry  solvers.Entry
	runner *runner.Runner

	original results.Evidence
	kind     kind
	// isolated gives each puzzle to a new instance. It is set once one puzzle has seemed to affect another.
	isolated bool

	doing    string
	budget   *budget
	lastTook time.Duration
}

// notTried counts neither for nor against a solver.
var notTried = results.Evidence{Verdict: results.Unsupported}

// try calls the solver, and charges the budget.
func (s *subject) try(p puzzle.Puzzle) results.Evidence {
	if s.isolated {
		s.runner.Close()
	}
	if s.Progress != nil {
		s.Progress(s.doing)
	}
	s.budget.done += workOf(p)
	if s.runner.Instance() == nil || s.entry.Overhead == "start-up" {
		s.budget.done += startWork
	}
	checked, err := s.runner.Check(s.ctx, p)
	if err != nil {
		s.stop(err)
		return notTried
	}
	if checked.Verdict == results.Timeout {
		s.budget.done += startWork
	}
	s.lastTook = max(checked.Time, checked.Observed) - checked.Waited
	s.budget.called += s.lastTook
	return checked.Evidence()
}

// tryAlone calls a new instance, which has no state left from other puzzles.
func (s *subject) tryAlone(p puzzle.Puzzle) results.Evidence {
	s.runner.Close()
	return s.try(p)
}

// withRuling takes the route that is shown from the plainest referee, where the puzzle is small enough for it.
func (s *subject) withRuling(e results.Evidence) results.Evidence {
	if workOf(e.Puzzle) >= startWork {
		return e
	}
	if ruling, _ := s.runner.Referee().Rule(s.ctx, e.Puzzle); ruling != nil {
		e.Expected, e.Route, e.Referee = &ruling.Answer, ruling.Route, ruling.Referee
	}
	return e
}

// A kind is a way to fail. Shrinking keeps it, so as not to slip to another bug.
type kind struct {
	verdict                        results.Verdict
	tooHigh, noRoute, isUnsolvable bool
}

func kindOf(e results.Evidence) kind {
	if e.Verdict != results.Wrong || e.Got == nil || e.Expected == nil {
		return kind{verdict: e.Verdict}
	}
	if *e.Expected == puzzle.Unsolvable {
		return kind{verdict: e.Verdict, isUnsolvable: true}
	}
	return kind{verdict: e.Verdict, tooHigh: *e.Got > *e.Expected, noRoute: *e.Got == puzzle.Unsolvable}
}

func (s *subject) sameKind(e results.Evidence) bool { return kindOf(e) == s.kind }
