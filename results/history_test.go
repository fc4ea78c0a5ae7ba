package results_test

import (
	"fmt"
	"testing"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/fakerun"
)

// slowTail makes one puzzle take a solver as long as all the others take ten times over.
func slowTail(plan fakerun.Plan, slow int) fakerun.Plan {
	usual := plan.Time
	plan.Time = func(solver int, index int64, round int) float64 {
		if solver == slow && index == 100 {
			return 1e9
		}
		return usual(solver, index, round)
	}
	return plan
}

func TestGateJudgesTheTypicalPuzzleAndTheTotal(t *testing.T) {
	interrupted := timed(1, 1)
	interrupted.Time = func(solver int, index int64, round int) float64 {
		if solver == 1 && index%5 == int64(round) {
			return 1e8
		}
		return fakerun.Difficulty(index)
	}
	busy := timed(1, 1)
	busy.Time = func(solver int, index int64, round int) float64 {
		if solver == 1 && index%160 == 0 && int64(round) != index/160 { // in four rounds of five
			return fakerun.Difficulty(index) + 2e7
		}
		return fakerun.Difficulty(index)
	}
	oneRound, oneNoisyRound := slowTail(timed(1, 1), 1), slowTail(timed(1, 1), 1)
	oneRound.Rounds, oneNoisyRound.Rounds = 1, 1
	oneRound.Time = func(solver int, index int64, _ int) float64 {
		if solver == 1 && index%31 == 0 {
			return 1e7
		}
		return 1e3 + fakerun.Difficulty(index)/100
	}
	declining, short := timed(1, 1), timed(1, 1)
	declining.Stops = map[int]int64{1: 0}
	short.Corpus.Count, short.Rounds = 10, 1
	for name, test := range map[string]struct {
		plan    fakerun.Plan
		finding string
	}{
		"unchanged":              {timed(1, 1), ""},
		"allowed":                {timed(1, 1.05), ""},
		"interrupted":            {interrupted, ""},
		"busy":                   {busy, ""},
		"slower":                 {timed(1, 1.2), "bfs is over 10% slower than mine"},
		"slow tail":              {slowTail(timed(1, 1), 1), "bfs is over 10% slower than mine"},
		"slow tail in one round": {oneRound, "bfs is over 10% slower than mine"},
		"one round, interrupted": {oneNoisyRound, ""},
		"no times":               {declining, "nothing was"},
		"no interval":            {short, "nothing was compared"},
	} {
		t.Run(name, func(t *testing.T) {
			test.plan.MaxSlowdown = new(0.1)
			err := load(t, noisy(test.plan, 1, 0.02, 0).Record(t)).Err()
			if test.finding == "" {
				must(t, err)
			} else {
				wantError(t, err, test.finding)
			}
		})
	}
}

func TestCompareSeesASlowTail(t *testing.T) {
	for _, options := range []results.CompareOptions{tenPercent, controlled} {
		c := compare(t, noisy(timed(1, 1), 1, 0.02, 0), noisy(slowTail(timed(1, 1), 0), 2, 0.02, 0), options)
		wantEqual(t, "regressed", c.Regressed(), true)
		wantNear(t, "typical ratio", c.Changes[0].Typical.Value, 1, 0.05)
		wantNear(t, "total ratio", c.Changes[0].InTotal.Value, 12, 0.1)
	}
}

func TestRevisionsAreComparedWithTheOneBefore(t *testing.T) {
	const commits, unbuilt, wrong, slow, branch = 14, 3, 6, 7, 9
	var names []string
	for i := range commits {
		names = append(names, fmt.Sprint("mine@", i))
	}
	plan := fakerun.New(640, names...)
	for i := range plan.Solvers {
		plan.Solvers[i].Commit = fmt.Sprint(i)
	}
	plan.Solvers[unbuilt].BuildError = "a missing semicolon"
	plan.Solvers[branch].Skip = branch - slow
	plan.Verdict = fakerun.FailOn(wrong, results.Wrong, 5)
	plan.Time = func(solver int, index int64, _ int) float64 {
		if solver >= slow {
			return 2 * fakerun.Difficulty(index)
		}
		return fakerun.Difficulty(index)
	}
	for i, solver := range load(t, plan.Record(t)).Solvers {
		wantEqual(t, "commit", solver.Commit, fmt.Sprint(i))
		wantEqual(t, "broke", solver.Broke, i == wrong)
		wantEqual(t, "mended", solver.Mended, i == slow || i == branch)
		previous, ratio := i-1, 1.0
		switch i {
		case 0, unbuilt:
			wantEqual(t, solver.Name, solver.Typical, nil)
			continue
		case unbuilt + 1:
			previous = i - 2
		case slow:
			ratio = 2
		case branch:
			previous, ratio = slow-1, 2
		}
		wantEqual(t, "previous", solver.Previous, names[previous])
		wantNear(t, solver.Name, solver.Typical.Value, ratio, 1e-6)
		wantNear(t, solver.Name, solver.InTotal.Value, ratio, 1e-6)
	}
}
