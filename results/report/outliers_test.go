package report

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/fakerun"
	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// losingPlan has a user's solver that is as fast as bfs, except on three quick puzzles.
func losingPlan() fakerun.Plan {
	plan := fakerun.New(200, "bfs", "mine")
	plan.Solvers[0].Fingerprint = "built-in bfs"
	for i, value := range []string{"bfs", "my solver.py"} {
		plan.Solvers[i].Reproduce = []string{"keymaze", "verify", "--solver", value, "--timeout", "5s"}
	}
	plan.Time = func(solver int, index int64, _ int) float64 {
		if factor, loses := map[int64]float64{7: 3, 100: 9, 150: 5}[index]; loses {
			return []float64{100, 100 * factor}[solver]
		}
		return 1000 + fakerun.Difficulty(index)
	}
	return plan
}

func TestLossesAreNamedWithTheirCommands(t *testing.T) {
	g, err := gen.New(gen.Spec{Seed: 1})
	must(t, err)
	made, err := g.At(t.Context(), 0)
	must(t, err)
	plan := losingPlan()
	plan.Edit = func(r *results.Range) {
		if r.First == 64 {
			r.Batch.Names[100-64], r.Batch.Puzzles[100-64] = made.ID, made.Puzzle
		}
		if r.First == 128 {
			r.Batch.Names[150-128] = made.ID // but another grid
		}
	}
	s, files := reported(t, writeNoPNG, plan)
	const flags = " --solver 'my solver.py' --solver bfs --timeout 5s"
	saved := func(name string) string { return text.Shell(filepath.Join(s.Dir, "outliers", name)) }
	wantPhrases(t, printed(t, s), "mine loses most to bfs on: "+
		made.ID+": 9.00× as slow, 900 ns against 100 ns keymaze explain "+made.ID+flags+" "+
		made.ID+": 5.00× as slow, 500 ns against 100 ns keymaze explain "+saved("150.txt")+flags+" "+
		"p7: 3.00× as slow, 300 ns against 100 ns keymaze explain "+saved("7.txt")+flags)
	wantEqual(t, "saved grid", files["outliers/7.txt"], fakerun.Grid().String()+"\n")
	wantEqual(t, "a puzzle with an id is saved", files["outliers/100.txt"] != "", false)
	_, section, _ := strings.Cut(files[pageFile], "Where time is lost")
	section, _, _ = strings.Cut(section, "<h2")
	wantEqual(t, "drawings and commands",
		[]int{strings.Count(section, "<svg"), strings.Count(section, "keymaze explain")}, []int{3, 3})
}

func TestSplitPuzzleIsExplainedFromItsWholeVault(t *testing.T) {
	whole, err := puzzle.Parse("a....", ".....", "..@..", ".....", "....b")
	must(t, err)
	split, err := whole.Split()
	must(t, err)
	plan := losingPlan()
	plan.Corpus.Split = true
	plan.Edit = func(r *results.Range) { r.Batch.Puzzles[7] = split }
	s, files := reported(t, writeNoPNG, plan)
	wantPhrases(t, printed(t, s), "--solver bfs --timeout 5s --split")
	wantEqual(t, "saved grid", files["outliers/7.txt"], whole.String()+"\n")
}

func TestNoLossIsShownForATieABuiltInSolverOrAWrongRival(t *testing.T) {
	tie, builtIn, wrong := losingPlan(), losingPlan(), losingPlan()
	wrong.Verdict = fakerun.FailOn(0, results.Wrong, 3)
	tie.Time = func(solver int, _ int64, _ int) float64 { return 1000 + 50*float64(solver) }
	builtIn.Solvers[1].Fingerprint = "built-in auto"
	for _, plan := range []fakerun.Plan{tie, builtIn, wrong} {
		wantEqual(t, "a loss is shown", strings.Contains(printedPlan(t, plan), "loses"), false)
	}
}

func TestWorkIsCountedOnceAndRedrawnFromTheRecords(t *testing.T) {
	plan := fakerun.New(1000, "renamed", "mine")
	plan.Solvers[0].BuiltIn = "bfs"
	s, files := reported(t, writeNoPNG, plan)
	want := solvers.Count(t.Context(), "bfs", solvers.Limits{}, fakerun.Grid())
	late := 0
	for _, count := range s.Work {
		wantEqual(t, "count", []any{count.Solver, count.Work, count.Unit, count.Time},
			[]any{0, want.Work, "states", fakerun.Difficulty(count.Index)})
		late += int(count.Index / 500)
	}
	if len(s.Work) < 100 || len(s.Work) > 200 || late < len(s.Work)/3 {
		t.Errorf("%d puzzles are counted, %d of them in the second half", len(s.Work), late)
	}
	wantPhrases(t, files["plots/work.svg"], "renamed (states)")
	wantEqual(t, "the user's solver is plotted", strings.Contains(files["plots/work.svg"], "mine"), false)
}

func TestHeadlineIsAboutTheSolverThatWasNamed(t *testing.T) {
	for want, change := range map[string]func(*fakerun.Plan){
		"mine passed. It is 2.00× as fast as auto (95% interval 1.98 to 2.02).": func(*fakerun.Plan) {},
		"mine passed. It is 109× as slow as auto (95% interval 108 to 110).": func(p *fakerun.Plan) {
			p.Time = func(solver int, _ int64, _ int) float64 { return []float64{109_000, 1000}[solver] }
		},
		"mine passed. It is 1.00× as fast as auto (95% interval 0.990 to 1.01), which is no clear difference.": func(
			p *fakerun.Plan,
		) {
			p.Time = func(int, int64, int) float64 { return 1000 }
		},
		"mine is 2.00× as fast as auto (95% interval 1.98 to 2.02).": func(p *fakerun.Plan) { p.After = nil },
		"mine passed. All answers agree on 640 puzzles.":             func(p *fakerun.Plan) { p.Rounds = 0 },
		"mine failed.": func(p *fakerun.Plan) { p.Verdict = fakerun.FailOn(0, results.Wrong, 1) },
		"mine answered 639 of 640 puzzles. All answers agree on 639 puzzles.": func(p *fakerun.Plan) {
			p.Rounds, p.Verdict = 0, fakerun.FailOn(0, results.Unsupported, 1)
			p.Edit = func(r *results.Range) { r.Unchecked = r.Tallies[0].Verdicts[results.Unsupported] }
		},
		"Nothing was checked: no puzzle got two answers.": func(p *fakerun.Plan) {
			p.Rounds, p.Edit = 0, func(r *results.Range) { r.Unchecked = r.Count }
		},
	} {
		plan := fakerun.New(640, "mine", "auto")
		plan.Solvers[1].Joined = true
		change(&plan)
		wantEqual(t, "conclusion", conclusion(plan.RecordIn(t, results.Store{})), want)
	}
}

func TestExampleRouteIsTheShortest(t *testing.T) {
	example, err := puzzle.Parse(exampleGrid...)
	must(t, err)
	wantEqual(t, "moves", solvers.Count(t.Context(), "bfs", solvers.Limits{}, example).Answer, len(exampleRoute))
}
