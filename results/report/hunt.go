package report

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/block"
	"github.com/keymaze/keymaze/results/internal/text"
)

func isHunt(s *results.Summary) bool { return len(s.Solvers) > 0 && s.Solvers[0].Hunt != nil }

// slowestFind is nil if nothing was timed.
func slowestFind(h *results.Hunt) *results.Find {
	if len(h.Slowest) == 0 {
		return nil
	}
	return &h.Slowest[0]
}

func timeOf(f *results.Find) string {
	switch {
	case f == nil:
		return none
	case f.TimedOut:
		return "over " + text.Duration(float64(f.Time))
	}
	return text.Duration(float64(f.Time))
}

// slowdown is the time of the slowest puzzle over that of the worst sample, or "" if either is missing.
func slowdown(h *results.Hunt) string {
	if len(h.Slowest) == 0 || h.WorstSample == nil || h.Slowest[0].TimedOut {
		return ""
	}
	return fmt.Sprintf("%.1f×", float64(h.Slowest[0].Time)/float64(h.WorstSample.Time))
}

// bySlowest puts the solvers that did not fail first, from the fastest on its slowest puzzle.
func bySlowest(a, b solverSummary) int {
	worst := func(p solverSummary) time.Duration {
		if hasFailed(p) || len(p.Hunt.Slowest) == 0 {
			return math.MaxInt64
		}
		return p.Hunt.Slowest[0].Time
	}
	return cmp.Compare(worst(a), worst(b))
}

func huntTable(s *results.Summary) (t block.Table) {
	timed := slices.ContainsFunc(s.Solvers, func(p solverSummary) bool { return len(p.Hunt.Slowest) > 0 })
	for _, p := range slices.SortedStableFunc(slices.Values(s.Solvers), bySlowest) {
		t.AddRow(block.Row{Failed: hasFailed(p)})
		t.Add(block.Name, "solver", name(p.Name))
		t.Add(block.Words, "verdicts", verdictList(p))
		if timed {
			t.Add(block.Number, "slowest", timeOf(slowestFind(p.Hunt)))
			t.Add(block.Number, "worst sample", timeOf(p.Hunt.WorstSample))
			t.Add(block.Spare, "samples", text.Count(p.Hunt.Samples))
			t.Add(block.Number, "ratio", cmp.Or(slowdown(p.Hunt), none))
		}
	}
	return t
}

func huntConclusion(s *results.Summary) string {
	var said sentences
	said.addFailures(s)
	said.addWho(s, "No failure was found for %s.", survived)
	said.addWho(s, "Nothing was checked for %s.", func(p solverSummary) bool { return !hasFailed(p) && !survived(p) })
	if p := s.Solvers[0]; len(s.Solvers) == 1 && survived(p) && slowdown(p.Hunt) != "" {
		said.addf("Its slowest puzzle takes %s as long as the worst of %s.",
			slowdown(p.Hunt), text.Plural(p.Hunt.Samples, "sample"))
	}
	return said.String()
}

func survived(p solverSummary) bool { return !hasFailed(p) && p.Verdicts[results.OK] > 0 }

func huntNotes(s *results.Summary) (notes sentences) {
	hasRatio := func(p solverSummary) bool { return slowdown(p.Hunt) != "" }
	if len(s.Solvers) > 1 && slices.ContainsFunc(s.Solvers, hasRatio) {
		notes.addf("A ratio is the time of a solver's slowest puzzle over that of its worst sample.")
	}
	if s.Unchecked > 0 && s.Err() == nil {
		notes.addf("No answer was checked on %s of the puzzles.", text.Count(s.Unchecked))
	}
	if i := slices.IndexFunc(s.Solvers, timeMatters); i >= 0 && s.Dir != "" {
		path := filepath.Join(s.Dir, slowestFiles(s)[i])
		if slices.ContainsFunc(s.Solvers[i+1:], timeMatters) {
			path = filepath.Dir(path)
		}
		notes.addf("The slowest puzzles are in %s", path)
	}
	return notes
}

// slowestFiles returns a path for each solver, named as its failure would be.
func slowestFiles(s *results.Summary) []string {
	stems := fileStems(s.Solvers, findingSuffixes...)
	return text.Each(stems, func(stem string) string { return filepath.Join(slowestFolder, stem+smallestSuffix) })
}

func addSlowestFiles(files derived, s *results.Summary) {
	for i, path := range slowestFiles(s) {
		if h, rules := s.Solvers[i].Hunt, s.Run.Solvers[i].Rules; h != nil && len(h.Slowest) > 0 {
			grids := text.Each(h.Slowest, func(f results.Find) string { return gridFile(f.Puzzle, rules) })
			files.addText(path, strings.Join(grids, "\n"))
		}
	}
}

// timeMatters reports whether a solver has a slowest puzzle, and no worse fault than being slow.
func timeMatters(p solverSummary) bool {
	return len(p.Hunt.Slowest) > 0 && (!hasFailed(p) || p.Hunt.Slowest[0].TimedOut)
}

// huntDrawings shows the slowest puzzle beside the worst sample.
func huntDrawings(p solverSummary) []block.Drawing {
	if !timeMatters(p) {
		return nil
	}
	slowest := slowestFind(p.Hunt)
	drawings := []block.Drawing{{Title: "The slowest found", Remark: timeOf(slowest), Puzzle: slowest.Puzzle}}
	if f := p.Hunt.WorstSample; f != nil {
		drawings = append(drawings, block.Drawing{Title: "The worst sample", Remark: timeOf(f), Puzzle: f.Puzzle})
	}
	return drawings
}
