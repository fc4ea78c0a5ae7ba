package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/fakerun"
	"github.com/keymaze/keymaze/results/internal/text"
)

// classPlan has 200 solvers with long and wide names. Of each ten, the 7th is wrong, the 8th crashes,
// the 9th does not build and the 10th runs out of time.
func classPlan() fakerun.Plan {
	plan := fakerun.New(20)
	plan.Stops = map[int]int64{}
	for i := range 200 {
		solver := results.Solver{Name: fmt.Sprintf("s%03d/%ssolution", i, strings.Repeat("解答", i%3*i%40))}
		switch i % 10 {
		case 8:
			solver.BuildError = "  File \"x.py\", line 1\nSyntaxError: invalid syntax"
		case 9:
			plan.Stops[i] = int64(3 + i%20/10)
		}
		plan.Solvers = append(plan.Solvers, solver)
	}
	plan.Verdict = func(solver int, index int64) results.Verdict {
		if index == 5 {
			return map[int]results.Verdict{6: results.Wrong, 7: results.Crash}[solver%10]
		}
		return results.OK
	}
	return plan
}

func wantFit(t *testing.T, out string) {
	t.Helper()
	for line := range strings.Lines(out) {
		if text.Width(strings.TrimSuffix(line, "\n")) > 80 {
			t.Errorf("too wide: %s", line)
		}
	}
}

func TestManySolvers(t *testing.T) {
	for _, rounds := range []int{0, 3} {
		plan := classPlan()
		plan.Rounds = rounds
		s, files := reported(t, writeNoPNG, plan)
		s.Dir, s.Solvers[6].Cause = "run", "ignores-locks"
		out := printed(t, s)
		wantFit(t, out)
		wantPhrases(t, out, "1 failed like the known mistake ignores-locks: s006/solution 3x5: expected 8, got 7",
			"19 failed (wrong):", "20 failed (crash):", "s018/solution SyntaxError: invalid syntax", "3 ok, 17 not run")
		if lines := strings.Count(out, "\n"); lines > 200+2*60+40 {
			t.Errorf("%d lines are more than one for each solver and two for each failure", lines)
		}
		for _, shown := range []string{out, files[pageFile], files["summary.md"]} {
			wantPhrases(t, shown, "120 of 200 solvers passed every puzzle. 40 solvers failed. 20 solvers did not build",
				"20 solvers ran out of time, and were checked on only 3 to 4 of the 20 puzzles.")
		}
		wantPhrases(t, files["failures/s018_solution.evidence.txt"], "line 1 SyntaxError")
		wantPhrases(t, files[pageFile], "Leaderboard", "<b>s006/solution</b>", "SyntaxError")
		wantEqual(t, "something left out of the page", strings.Contains(files[pageFile], "keep this page small"), false)

		rows := rowsOf(t, files["summary.csv"])
		cell := func(solver int, title string) string { return rows[1+solver][slices.Index(rows[0], title)] }
		wantEqual(t, "rows", len(rows), 201)
		wantEqual(t, "shares", []string{cell(0, "share_passed"), cell(6, "share_passed"), cell(9, "share_passed")},
			[]string{"1", "0.95", ""})
		wantEqual(t, "first failures", []string{cell(6, "first_failure"), cell(8, "first_failure")},
			[]string{"wrong on p5: expected 8, got 7", "did not build: SyntaxError: invalid syntax"})
	}
}

func TestNoPassIsClaimedPastWhatASolverHadTimeFor(t *testing.T) {
	plan := fakerun.New(100, "a", "b", "slow")
	plan.Rounds, plan.Stops = 0, map[int]int64{2: 19}
	out := printedPlan(t, plan)
	wantPhrases(t, out, "19 ok, 81 not run", "slow ran out of time, and was checked on only 19 of the 100 puzzles.")
	wantEqual(t, "all agree", strings.Contains(out, "agree"), false)
}

func TestAlmostAllIsNotRoundedToAll(t *testing.T) {
	nearly := solverSummary{Tally: results.Tally{
		Verdicts: map[results.Verdict]int64{results.OK: 99_999, results.Wrong: 1},
	}}
	share, _ := passed(&results.Summary{Puzzles: 100_000}, nearly)
	wantEqual(t, "share", share, 0.999)
}

// dozen plans a run of twelve solvers, which counts as many.
func dozen() fakerun.Plan { return fakerun.New(100, strings.Split("abcdefghijkl", "")...) }

func TestStoppedSolverHasNoShareToMistakeForAMark(t *testing.T) {
	plan := dozen()
	plan.Rounds, plan.KeepGoing = 0, false
	plan.Verdict, plan.Stops = fakerun.FailOn(0, results.Wrong, 2), map[int]int64{0: 3}
	s, files := reported(t, Write, plan)
	wantPhrases(t, printed(t, s), "a – 2 ok, 1 wrong, stopped", "For marks, give --keep-going")
	wantPhrases(t, files[pageFile], `<tr class="failed"><td class="name">a</td><td class="number">–</td>`)
	rows := rowsOf(t, files["summary.csv"])
	wantEqual(t, "share", rows[1][slices.Index(rows[0], "share_passed")], "")
}

func TestLastSolverToBeStoppedHasNoShareEither(t *testing.T) {
	plan := dozen()
	plan.Rounds, plan.KeepGoing = 0, false
	plan.Verdict = fakerun.FailOn(0, results.Wrong, 2)
	s, _ := reported(t, Write, plan)
	s.Reason = results.SolversGone
	wantPhrases(t, printed(t, s), "a – ", "1 wrong, stopped")
}

func TestSolverThatOnlyJoinedHidesNoWinner(t *testing.T) {
	plan := dozen()
	plan.Solvers[0].Joined = true
	s := plan.RecordIn(t, results.Store{})
	wantPhrases(t, printed(t, s), "Of those that you named, b has the best rank.")
	rows := rankingTable(s).Rows
	wantEqual(t, "bars", []int{rows[0].Bar, rows[1].Bar, rows[3].Bar}, []int{0, 100, 50})
}

func TestLongErrorLosesItsFoldersAndItsEnd(t *testing.T) {
	for _, folders := range []string{"/home/ann lee/" + strings.Repeat("deep/", 30), `C:\Users\ann\`} {
		plan := dozen()
		plan.Solvers[0].BuildError = folders + "a.cpp:3: error: no x/y.h: " + strings.Repeat("and so on ", 20)
		out := printed(t, plan.RecordIn(t, results.Store{Dir: t.TempDir()}))
		wantPhrases(t, out, "a a.cpp:3: error: no x/y.h: "+strings.Repeat("and so on ", 17)+"and…")
	}
}

func TestALongNameBreaksNoNumber(t *testing.T) {
	plan := fakerun.New(2000, strings.Repeat("long/", 20), strings.Repeat("解", 30), "bfs")
	plan.Verdict = fakerun.FailOn(1, results.Timeout, 5)
	out := printedPlan(t, plan)
	wantFit(t, out)
	wantPhrases(t, out, "3.00× as slow (2.97–3.03)", "1,999 ok")
}

func TestWindowsPathKeepsItsBackslashes(t *testing.T) {
	plan, _ := withShrunk(t, fakerun.New(10, "bfs", "mine"))
	s := plan.RecordIn(t, results.Store{})
	s.Dir = `results\runs\today`
	wantPhrases(t, printed(t, s), `'results\runs\today`)
}
