package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/block"
	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/results/internal/timing"
)

const none = block.None

// mainTable returns the ranking of a timed run, and the verdicts of any other.
func mainTable(s *results.Summary) block.Table {
	switch {
	case isHunt(s):
		return huntTable(s)
	case isHistory(s):
		return historyTable(s)
	case s.Run.Rounds > 0:
		return rankingTable(s)
	case many(s):
		return gradesTable(s)
	}
	return verdictsTable(s)
}

func verdictsTable(s *results.Summary) (t block.Table) {
	for _, p := range parties(s) {
		t.AddRow(block.Row{Failed: hasFailed(p)})
		t.Add(block.Name, "solver", name(p.Name))
		t.Add(block.Words, "verdicts", verdictsIn(s, p))
		t.Add(block.Number, "answer sum", text.Count(p.AnswerSum))
	}
	return t
}

// gradesTable is the leaderboard of an untimed run.
func gradesTable(s *results.Summary) (t block.Table) {
	measured := slices.ContainsFunc(s.Solvers, func(p solverSummary) bool { return p.SlowestTime > 0 })
	for _, p := range slices.SortedStableFunc(slices.Values(s.Solvers), byMerit) {
		share, known := passed(s, p)
		verdicts := verdictsIn(s, p)
		if stopped(s, p) {
			verdicts += ", stopped"
		}
		t.AddRow(block.Row{Failed: hasFailed(p), Bar: int(100 * share)})
		t.Add(block.Name, "solver", name(p.Name))
		t.Add(block.Number, "passed", orNone(known, fmt.Sprintf("%.4g%%", 100*share)))
		t.Add(block.Words, "verdicts", verdicts)
		if measured {
			t.Add(block.Number, "slowest", duration(float64(p.SlowestTime)))
		}
	}
	return t
}

func rankingTable(s *results.Summary) (t block.Table) {
	sorted, timeouts := ranked(s), slices.ContainsFunc(s.Solvers, timedOut)
	contenders := where(sorted, isContender)
	for _, p := range sorted {
		row := block.Row{Failed: hasFailed(p)}
		if many(s) && isContender(p) {
			row.Bar = int(100 * min(1, contenders[0].Ratio.Value/p.Ratio.Value))
		}
		t.AddRow(row)
		t.Add(block.Number, "rank", orNone(p.Rank > 0, strconv.Itoa(p.Rank)))
		t.Add(block.Name, "solver", nameWithStar(p))
		t.Add(block.Words, "verdicts", verdictsIn(s, p))
		t.Add(block.Number, "median", duration(p.Median))
		t.Add(block.Spare, "mean", duration(p.Mean))
		t.Add(block.Spare, "p99", duration(p.P99))
		if timeouts {
			t.Add(block.Spare, "PAR-2", duration(p.PAR2))
		}
		t.Add(block.Spare, "puzzles/s", orNone(p.Mean > 0, text.Rate(1e9/max(1, p.Mean))))
		switch title := "vs " + text.Clip(s.Baseline, 16) + " (95% CI)"; {
		case p.Name == s.Baseline:
			t.Add(block.Interval, title, "baseline")
		case p.Ratio != nil:
			t.Add(block.Interval, title, p.Ratio.Speed())
		case s.Baseline != "":
			t.Add(block.Interval, title, none)
		}
	}
	return t
}

// nameWithStar marks a solver whose times include an overhead, which a note then names.
func nameWithStar(p solverSummary) string {
	if p.Overhead != "" {
		return name(p.Name) + "*"
	}
	return name(p.Name)
}

func orNone(known bool, cell string) string {
	if known {
		return cell
	}
	return none
}

func duration(ns float64) string { return orNone(ns > 0, text.Duration(ns)) }

func ratioCell(r *timing.Ratio) string {
	if r == nil {
		return none
	}
	return r.String()
}

var allVerdicts = []results.Verdict{
	results.OK, results.Wrong, results.Timeout, results.Memory, results.Crash, results.Malformed, results.Unsupported,
}

// verdictList reads like "1,990 ok, 10 timeout".
func verdictList(p solverSummary) string {
	if p.BuildError != "" {
		return "did not build"
	}
	var counts []string
	for _, verdict := range allVerdicts {
		if n := p.Verdicts[verdict]; n > 0 {
			counts = append(counts, text.Count(n)+" "+verdict.String())
		}
	}
	if len(p.Failures) > 0 && p.Verdicts[p.Failures[0].Verdict] == 0 {
		counts = append(counts, p.Failures[0].Verdict.String()+" on another")
	}
	if p.Fault != "" {
		counts = append(counts, "machine fault")
	}
	return cmp.Or(strings.Join(counts, ", "), none)
}

// verdictsIn is [verdictList] with the puzzles for which a solver had no time.
func verdictsIn(s *results.Summary, p solverSummary) string {
	if !outOfTime(s, p) {
		return verdictList(p)
	}
	return strings.TrimPrefix(verdictList(p)+", ", none+", ") + text.Count(s.Puzzles-p.Tried()) + " not run"
}
