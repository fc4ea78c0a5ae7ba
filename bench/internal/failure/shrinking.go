package failure

import (
	"fmt"
	"time"

	"github.com/keymaze/keymaze/bench/internal/shrink"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Shrinking is test-case reduction, as in delta debugging (Zeller and Hildebrandt, 2002). Package shrink
// proposes candidates, and one is accepted if the solver fails on it in the same way.

func (s *subject) hangs() bool { return s.original.Verdict == results.Timeout }

func (s *subject) shrink(shrunk *results.Shrunk, earlier []puzzle.Puzzle) {
	switch first := s.repeat(); {
	case first.Verdict == results.Unsupported: // It ignored a time-out, and is not called again.
	case s.sameKind(first):
		s.shrinkAlone(shrunk, first)
	default:
		s.shrinkSequence(shrunk, earlier)
	}
}

// repeat gives the original puzzle to a new instance, and sets the time limit for candidates. That limit is
// short, so that no hang uses up the budget. It is a few times what the original takes, or for a time-out what
// a trivial puzzle takes: with less, a program that is slow to start would seem to hang on everything.
func (s *subject) repeat() results.Evidence {
	const least, factor = 200 * time.Millisecond, 4
	measured := s.original.Puzzle
	if s.hangs() {
		measured = shrink.Trivial(measured)
	}
	e := s.tryAlone(measured)
	s.runner.Timeout = min(s.Options.Timeout, max(least, factor*s.lastTook))
	if s.hangs() && !s.sameKind(e) {
		return s.tryAlone(s.original.Puzzle)
	}
	return e
}

// shrinkAlone shrinks a failure that needs no earlier puzzle.
func (s *subject) shrinkAlone(shrunk *results.Shrunk, first results.Evidence) {
	if s.hangs() && first.Puzzle != s.original.Puzzle {
		shrunk.Evidence = first // It hangs on a trivial puzzle, under the user's limit.
		return
	}
	smallest, finished := s.minimize(first.Puzzle, s.try)
	if s.hangs() && smallest == first.Puzzle {
		shrunk.OutOfTime = !finished // The run has already shown that time-out.
		return
	}
	e, confirmed := s.confirm(smallest)
	if !confirmed && !s.hangs() {
		// Candidates may have failed by state that others left.
		s.isolated = true
		if e, confirmed = s.confirm(smallest); !confirmed {
			smallest, finished = s.minimize(first.Puzzle, s.try)
			e, confirmed = s.confirm(smallest)
		}
	}
	switch {
	case confirmed:
		shrunk.Evidence, shrunk.OutOfTime = e, !finished
	case !s.hangs():
		shrunk.Flaky = true
	case e.Verdict == results.OK:
		shrunk.Diagnosis.Facts = []string{fmt.Sprintf(
			"It may be right but slow: its answer to a puzzle of %s with %d keys was right, and took %v.",
			size(smallest), smallest.Keys(), s.lastTook.Round(10*time.Millisecond))}
	}
}

// minimize returns the smallest puzzle found on which try fails as on p, and whether the search finished.
func (s *subject) minimize(p puzzle.Puzzle, try func(puzzle.Puzzle) results.Evidence) (puzzle.Puzzle, bool) {
	smallest := p
	accept := func(candidate puzzle.Puzzle) bool {
		s.doing = "shrinking from " + size(smallest)
		fails := s.sameKind(try(candidate))
		if fails && len(candidate.Cells()) < len(smallest.Cells()) {
			smallest = candidate
		}
		return fails
	}
	return shrink.Minimize(p, accept, s.exhausted)
}

// confirm reports whether a new instance fails on p every time, under the user's own time limit.
func (s *subject) confirm(p puzzle.Puzzle) (e results.Evidence, confirmed bool) {
	s.runner.Close()
	confirmed = s.everyTime(8, func() bool {
		e = s.try(p)
		return s.sameKind(e)
	})
	return e, confirmed
}

// everyTime reports whether a test holds some number of times, under the user's own time limit. It stops early
// where calls are slow, as they are for a time-out.
func (s *subject) everyTime(times int, holds func() bool) bool {
	defer func(short time.Duration) { s.runner.Timeout = short }(s.runner.Timeout)
	s.runner.Timeout, s.doing = s.Options.Timeout, "confirming"
	before := s.budget.called
	for range times {
		if !holds() {
			return false
		}
		if s.hangs() || s.budget.called-before > min(LeastTime, s.budget.longest) {
			break
		}
	}
	return true
}

func size(p puzzle.Puzzle) string { return fmt.Sprintf("%dx%d", p.Rows(), p.Cols()) }
