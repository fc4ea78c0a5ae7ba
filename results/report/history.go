package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/block"
	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/results/internal/timing"
)

// isHistory reports whether each solver is to be judged against the one before it: they are revisions, or a gate.
func isHistory(s *results.Summary) bool {
	return len(namedSolvers(s)) > 1 && (s.Run.MaxSlowdown != nil || slices.ContainsFunc(s.Solvers, isRevision))
}

// historyTable has the named solvers in their order.
func historyTable(s *results.Summary) (t block.Table) {
	revisions := slices.ContainsFunc(s.Solvers, isRevision)
	for _, p := range namedSolvers(s) {
		t.AddRow(block.Row{Failed: hasFailed(p) || p.TooSlow})
		t.Add(block.Name, "solver", nameWithStar(p))
		if revisions && strings.Contains(p.Name, "@"+shortHash(p)) {
			t.Add(block.Message, "commit", p.Subject)
		} else if revisions {
			t.Add(block.Message, "commit", orNone(isRevision(p), shortHash(p)+" "+p.Subject))
		}
		t.Add(block.Words, "verdicts", verdictsIn(s, p))
		if s.Run.Rounds > 0 {
			addTimes(&t, p.Median, p.Shift, "previous")
		}
	}
	return t
}

// addTimes adds a solver's time to a row, and its ratios to an earlier one.
func addTimes(t *block.Table, median float64, shift timing.Shift, earlier string) {
	t.Add(block.Spare, "median", duration(median))
	t.Add(block.Interval, "time / "+earlier, ratioCell(shift.Typical))
	t.Add(block.Spare, "total / "+earlier, ratioCell(shift.InTotal))
}

func shortHash(p solverSummary) string { return p.Commit[:min(len(p.Commit), 7)] }

// commitName names a revision by its commit, and any other solver by its name.
func commitName(p solverSummary) string {
	if p.Commit == "" {
		return name(p.Name)
	}
	return fmt.Sprintf("%s (%s)", shortHash(p), text.Truncate(p.Subject, 60))
}

// historyConclusion names what broke or mended the solver, and what clearly changed its time.
func historyConclusion(s *results.Summary) (said sentences) {
	pairs := len(where(s.Solvers, func(p solverSummary) bool { return p.Typical != nil }))
	first := slices.IndexFunc(s.Solvers, func(p solverSummary) bool { return p.Tried()+p.Failed() > 0 })
	for i, p := range s.Solvers {
		switch {
		case p.Commit == "": // The conclusion has said whether it failed.
		case i == first && p.Failed() > 0:
			said.addf("%s, the first that could be run, already fails.", commitName(p))
		case p.Broke:
			said.addf("%s broke it.", commitName(p))
		case p.Mended:
			said.addf("%s mended it.", commitName(p))
		}
		said.addShift(commitName(p), p.Shift, 2*pairs) // Each pair has two measures.
	}
	if said == nil && pairs > 0 {
		said.addf("None is clearly slower or faster than the one before it.")
	}
	return append(said, gateConclusion(s)...)
}

// addShift says how a solver's time has changed, as far as that is clear among so many ratios.
func (said *sentences) addShift(solver string, shift timing.Shift, ratios int) {
	isClear := func(r *timing.Ratio) bool { return r.ClearAmong(ratios) }
	if moved := byMeasure(shift, isClear, func(r *timing.Ratio) string { return inWords(r.Value) }); moved != "" {
		said.addf("%s is %s.", solver, moved)
	}
}

// byMeasure describes the typical puzzle and the total time, as far as their ratios meet a condition.
func byMeasure(shift timing.Shift, condition func(*timing.Ratio) bool, describe func(*timing.Ratio) string) string {
	var said []string
	if condition(shift.Typical) {
		said = append(said, describe(shift.Typical)+" on the typical puzzle")
	}
	if condition(shift.InTotal) {
		said = append(said, describe(shift.InTotal)+" in total time")
	}
	return text.List(said)
}

// inWords gives a new time over an old one, such as "44% slower" or "2.00× as fast".
func inWords(ratio float64) string {
	if ratio > 1 && ratio < 2 {
		return text.Percent(ratio-1) + " slower"
	}
	return text.Speed(ratio)
}

// tooSlow says by how much a solver is too slow, on each measure on which it is.
func tooSlow(solver string, shift timing.Shift, limit float64) string {
	exceeds := func(r *timing.Ratio) bool { return r.Exceeds(limit) }
	past := byMeasure(shift, exceeds, func(r *timing.Ratio) string { return "at least " + inWords(*r.Low) })
	return fmt.Sprintf("Regression: %s is %s, where %s is allowed.", name(solver), past, text.Percent(limit))
}

func gateConclusion(s *results.Summary) (said sentences) {
	limit := s.Run.MaxSlowdown
	if limit == nil || !s.Complete {
		return nil
	}
	for _, p := range s.Solvers[1:] {
		switch {
		case p.Joined || hasFailed(p):
		case p.TooSlow:
			said = append(said, tooSlow(p.Name, p.Shift, *limit))
		case !p.HasInterval():
			said.addf("Nothing was compared for %s: it shares too few times with the solver before it.", name(p.Name))
		case p.InDoubt(*limit):
			said.addf("%s may be slower than allowed, but the interval is too wide to tell: use more puzzles (-n), "+
				"or -j 1.", name(p.Name))
		}
	}
	if s.Err() == nil {
		said.addf("No regression: no failure, and no slowdown whose interval clears %s.", text.Percent(*limit))
	}
	return said
}
