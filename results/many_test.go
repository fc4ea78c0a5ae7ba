package results_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/fakerun"
)

// class plans a run of n equal solvers in batches of four.
func class(puzzles int64, n int) fakerun.Plan {
	var names []string
	for i := range n {
		names = append(names, fmt.Sprintf("s%03d/solution", i))
	}
	plan := fakerun.New(puzzles, names...)
	plan.Batch, plan.Time = 4, scaled(slices.Repeat([]float64{1}, n)...)
	return plan
}

func TestCopiesTieAndAFasterSolverStandsOut(t *testing.T) {
	for _, test := range []struct {
		batches int64
		rounds  int
	}{{1, 5}, {1, 3}, {4, 1}, {9, 2}} {
		for seed := range uint64(2) {
			plan := class(4*test.batches, 200)
			factors := slices.Repeat([]float64{1}, 200)
			factors[50], factors[60] = 0.2, 5
			plan.Rounds, plan.Time = test.rounds, scaled(factors...)
			want := slices.Repeat([]int{2}, 200)
			want[50], want[60] = 1, 200
			wantEqual(t, fmt.Sprint("ranks of ", test, seed), ranks(summarize(t, noisy(plan, seed, 0.05, 0.05))), want)
		}
	}
}

func TestSteadyDifferencesOfCopiesAreNoRanks(t *testing.T) {
	plan := class(64, 200)
	plan.Time = func(solver int, index int64, _ int) float64 {
		return (1 + 0.025*math.Sin(float64(solver))) * fakerun.Difficulty(index)
	}
	wantEqual(t, "worst rank", slices.Max(ranks(summarize(t, plan))), 1)
}

func TestIntervalsAmongManyCoverTheTruth(t *testing.T) {
	covered, all := 0, 0
	for seed := range uint64(30) {
		plan := class(48, 20)
		plan.Rounds = 3
		for _, solver := range summarize(t, noisy(plan, seed, 0.1, 0.02)).Solvers[1:] {
			all++
			if *solver.Ratio.Low <= 1 && 1 <= *solver.Ratio.High {
				covered++
			}
		}
	}
	wantNear(t, "share of the intervals that cover", float64(covered)/float64(all), 0.95, 0.035)
}

func TestManyArePairedOnThePuzzlesThatTheyShare(t *testing.T) {
	plan := class(1000, 12)
	plan.Time = scaled(3, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1.5)
	plan.Verdict = func(solver int, index int64) results.Verdict {
		if solver == 0 && index >= 6 || solver == 11 && fakerun.Difficulty(index) > 5000 {
			return results.Unsupported
		}
		return results.OK
	}
	s := summarize(t, plan)
	wantEqual(t, "baseline", s.Baseline, s.Solvers[1].Name)
	wantEqual(t, "ranks", ranks(s), []int{12, 1, 3, 3, 3, 3, 3, 3, 3, 3, 3, 2})
	wantEqual(t, "ratio of the first", s.Solvers[0].Ratio.Value, 3)
	wantEqual(t, "puzzles of that ratio", s.Solvers[0].Ratio.Puzzles, 6)
	wantNear(t, "ratio of the picky one", s.Solvers[11].Ratio.Value, 1.5, 1e-4)
}

func TestWorkGrowsLinearlyInTheSolvers(t *testing.T) {
	allocations := func(solvers int) float64 {
		dir := class(40, solvers).Record(t)
		return testing.AllocsPerRun(1, func() { load(t, dir) })
	}
	if growth := allocations(200) / allocations(20); growth > 12 {
		t.Errorf("ten times the solvers take %.1f times the allocations", growth)
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, solvers := range []int{20, 200} {
		b.Run(fmt.Sprint(solvers), func(b *testing.B) {
			plan := class(1024, solvers)
			plan.Batch = 64
			dir := plan.Record(b)
			b.ReportAllocs()
			for b.Loop() {
				if _, err := results.Load(b.Context(), dir, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestBuildErrorIsAFindingWithAFolder(t *testing.T) {
	plan, dir := fakerun.New(10, "a", "b", "broken"), filepath.Join(t.TempDir(), "run")
	plan.Solvers[2].BuildError = "line 1\nSyntaxError: no"
	plan.RecordIn(t, results.Store{Dir: dir, OnlyOnFailure: true})
	s := load(t, dir)
	wantError(t, s.Err(), "broken did not build or load: SyntaxError: no")
	wantEqual(t, "ranks and verdicts", []any{ranks(s), s.Solvers[2].Tried()}, []any{[]int{1, 2, 0}, int64(0)})

	mended := fakerun.New(10, "a", "b", "broken")
	wantEqual(t, "regressed by breaking", compare(t, mended, plan, tenPercent).Regressed(), true)
	wantEqual(t, "regressed by staying broken", compare(t, plan, plan, tenPercent).Regressed(), false)
}

func TestOwnTimesSurviveAResume(t *testing.T) {
	plan := fakerun.New(128, "a", "b")
	plan.Rounds = 0
	plan.Edit = func(r *results.Range) {
		r.Tallies[0].Spent, r.Tallies[0].SlowestTime = time.Second, time.Duration(99-r.First)
	}
	got := plan.RecordIn(t, results.Store{Dir: plan.Record(t), Resume: true}).Solvers[0]
	wantEqual(t, "spent and slowest", []time.Duration{got.Spent, got.SlowestTime}, []time.Duration{2 * time.Second, 99})
}

func TestASolverThatWasNeverRunDoesNotPass(t *testing.T) {
	plan := fakerun.New(10, "a", "b", "late")
	plan.Stops = map[int]int64{2: 0}
	wantError(t, summarize(t, plan).Err(), "nothing was checked of late")
}

func TestFilesThatDifferAreNamedBriefly(t *testing.T) {
	before, after := class(4, 300), class(4, 300)
	after.Solvers[7].Name = "new"
	for i := range after.Solvers[100:] {
		after.Solvers[100+i].Fingerprint = "2"
	}
	_, resumeErr := results.Begin(t.Context(), after.Run, results.Store{Dir: before.Record(t), Resume: true})
	mergeErr := results.Merge(t.Context(), t.TempDir(), shardOf(before, 1, 2).Record(t), shardOf(after, 2, 2).Record(t))
	for _, err := range []error{resumeErr, mergeErr} {
		wantError(t, err, "new was added", "s007/solution was removed", "s100/solution, ", "and 195 more have changed")
		wantEqual(t, "solvers named", strings.Count(err.Error(), "/solution"), 6)
	}
	c := compare(t, before, after, tenPercent)
	wantEqual(t, "edited", len(c.Edited), 200)
	wantWarning(t, c.Warnings, "s007/solution is only in the old run")
}

func TestErrorsNameSettingsAndNoFlags(t *testing.T) {
	plan := fakerun.New(10, "a")
	dir := plan.Record(t)
	plan.Rounds, plan.MemoryLimit = 3, 1
	_, err := results.Begin(t.Context(), plan.Run, results.Store{Dir: dir, Resume: true})
	var blame interface{ Settings() []string }
	if !errors.As(err, &blame) || strings.Contains(err.Error(), "--") {
		t.Fatalf("error = %v", err)
	}
	wantEqual(t, "settings", blame.Settings(), []string{"rounds", "memory limit"})
}

func TestAFindingOutlivesAFolderThatCannotBeMade(t *testing.T) {
	plan, parent := fakerun.New(128, "a", "b"), filepath.Join(t.TempDir(), "runs")
	plan.Rounds, plan.Verdict = 0, fakerun.FailOn(0, results.Wrong, 3)
	store := results.Store{Dir: filepath.Join(parent, "run"), OnlyOnFailure: true}
	recorder, err := results.Begin(t.Context(), plan.Run, store)
	must(t, err)
	must(t, os.WriteFile(parent, nil, 0o666)) // which stops even root
	shrunk := &results.Shrunk{Solver: "a", Index: 3}
	for _, record := range []results.Record{
		{Range: plan.Range(0)}, {Range: plan.Range(64)}, {Shrunk: shrunk}, plan.After[0],
	} {
		must(t, recorder.Add(record))
	}
	wantError(t, recorder.Close(), "could not be saved")
	s := recorder.Summary()
	wantEqual(t, "summary", []any{s.Dir, s.Complete, s.Solvers[0].Shrunk}, []any{"", true, shrunk})
}
