package report

import (
	"cmp"
	"slices"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/results/internal/timing"
)

// This file answers the questions that the sections ask about a run's solvers.

type solverSummary = results.SolverSummary

func hasFailed(p solverSummary) bool   { return p.Failed() > 0 || p.BuildError != "" }
func hasFailures(p solverSummary) bool { return p.Failed() > 0 }
func hasJoined(p solverSummary) bool   { return p.Joined }
func isRevision(p solverSummary) bool  { return p.Commit != "" }
func timedOut(p solverSummary) bool    { return p.Verdicts[results.Timeout] > 0 }

// isContender reports whether a solver has a rank and a ratio, and did not only join the run.
func isContender(p solverSummary) bool { return p.Rank > 0 && p.Ratio != nil && !p.Joined }

// parties returns the solvers, and the corpus's own answers if it has any.
func parties(s *results.Summary) []solverSummary {
	if s.Stated.Name == "" {
		return s.Solvers
	}
	return append(slices.Clone(s.Solvers), s.Stated)
}

// namedSolvers returns those that did not only join the run.
func namedSolvers(s *results.Summary) []solverSummary {
	return where(s.Solvers, func(p solverSummary) bool { return !p.Joined })
}

// many reports whether a run has too many solvers to give each its own sentences and columns.
func many(s *results.Summary) bool { return text.Many(len(s.Solvers)) }

// missedSome reports whether a solver may not have seen every puzzle. A run that has no solver left ends
// with the last one's failure, and does not count the puzzles after it.
func missedSome(s *results.Summary, p solverSummary) bool {
	return p.Tried() < s.Puzzles || s.Reason == results.SolversGone
}

// stopped reports whether a solver missed some of a run's puzzles since it was dropped at a failure.
func stopped(s *results.Summary, p solverSummary) bool {
	return missedSome(s, p) && p.Failed() > 0 && (!s.Run.KeepGoing || s.Run.Rounds > 0)
}

// outOfTime reports whether a solver missed some of a run's puzzles since its own time was used up.
func outOfTime(s *results.Summary, p solverSummary) bool {
	return p.Tried() < s.Puzzles && !stopped(s, p) && p.BuildError+p.Fault == "" && p.Name != results.StatedAnswer
}

// passed is the share of the run's puzzles that a solver got right. It is rounded down, so that only
// a solver that passed all has 1. It is not known for one that was stopped, ran out of time or failed
// the short pass with sanitizers: any figure would be taken for a mark.
func passed(s *results.Summary, p solverSummary) (share float64, known bool) {
	if s.Puzzles == 0 || missedSome(s, p) && p.BuildError == "" || failedShortPass(p) {
		return 0, false
	}
	if p.Failed() > 0 && p.Verdicts[results.OK] == s.Puzzles { // It failed on a puzzle outside the run.
		return 0, false
	}
	return float64(1000*p.Verdicts[results.OK]/s.Puzzles) / 1000, true
}

func failedShortPass(p solverSummary) bool {
	return slices.ContainsFunc(p.Failures, func(f results.Failure) bool { return f.ShortPass })
}

// byMerit puts solvers with no failure first, and those that did not build last. Then more puzzles passed is better.
func byMerit(a, b solverSummary) int {
	fault := func(p solverSummary) int64 { return min(1, p.Failed()) + 2*int64(min(1, len(p.BuildError))) }
	return cmp.Or(cmp.Compare(fault(a), fault(b)), cmp.Compare(b.Verdicts[results.OK], a.Verdicts[results.OK]))
}

// ranked returns the solvers from the fastest down, and last those without a rank.
func ranked(s *results.Summary) []solverSummary {
	place := func(p solverSummary) int { return cmp.Or(p.Rank, len(s.Solvers)+1) }
	ratio := func(p solverSummary) float64 { return cmp.Or(p.Ratio, &timing.Ratio{}).Value }
	return slices.SortedStableFunc(slices.Values(s.Solvers), func(a, b solverSummary) int {
		if a.Rank == 0 && b.Rank == 0 {
			return byMerit(a, b) // Any order by speed would be a rank in all but name.
		}
		return cmp.Or(cmp.Compare(place(a), place(b)), cmp.Compare(ratio(a), ratio(b)))
	})
}
