package hunt

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// The solvers here sleep on synctest's clock, so their times are counted work.

// sleeper returns a solver that takes as long as cost says, and adds to each right answer what mistake says.
func sleeper(name string, cost func(puzzle.Puzzle) time.Duration, mistake func(puzzle.Puzzle) int) *runner.Solver {
	return runner.NewSolver(solvers.FromFunc(name, func(ctx context.Context, p puzzle.Puzzle) (int, error) {
		select {
		case <-time.After(cost(p)):
		case <-ctx.Done():
			return 0, ctx.Err()
		}
		right, err := runner.NewReferee(solvers.Entry{}, runner.Options{}).Rule(ctx, p)
		if err != nil {
			return 0, err
		}
		return right.Answer + mistake(p), nil
	}))
}

func walls(p puzzle.Puzzle) int { return strings.Count(p.Cells(), "#") }

func never(puzzle.Puzzle) int { return 0 }

func always(cost time.Duration) func(puzzle.Puzzle) time.Duration {
	return func(puzzle.Puzzle) time.Duration { return cost }
}

// hunted hunts from one sample, within its shape, and returns what was found and how long that took.
func hunted(t *testing.T, sample string, all ...*runner.Solver) (found []results.SolverSummary, took time.Duration) {
	t.Helper()
	return huntedUnder(t, 3*time.Second, sample, all...)
}

func huntedUnder(
	t *testing.T, timeout time.Duration, sample string, all ...*runner.Solver,
) (found []results.SolverSummary, took time.Duration) {
	t.Helper()
	p, err := puzzle.Parse(strings.Fields(sample)...)
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		var run results.Run
		for _, solver := range all {
			run.Solvers = append(run.Solvers, results.Solver{Name: solver.Name})
		}
		recorder, err := results.Begin(t.Context(), run, results.Store{})
		if err != nil {
			t.Fatal(err)
		}
		first := []puzzle.Case{{Puzzle: p}}
		at := func(context.Context, int64) (puzzle.Case, error) { return first[0], nil }
		start := Start{Sample: at, Samples: 1, First: first, Space: SpaceOf(t.Context(), first)}
		start.Strong = []puzzle.Case{{Puzzle: p, ID: "strong"}}
		began := time.Now()
		err = Run(t.Context(), Config{
			Start: start, For: time.Second, Solvers: all, Options: runner.Options{Timeout: timeout}, Workers: 1,
			Recorder: recorder,
		})
		if err != nil {
			t.Fatal(err)
		}
		found, took = recorder.Summary().Solvers, time.Since(began)
	})
	return found, took
}

const open = "@.... ..... ..... ...aA"

func TestRunClimbsTowardsWhatIsSlow(t *testing.T) {
	cost := func(p puzzle.Puzzle) time.Duration { return time.Duration(1+walls(p)) * 200 * time.Microsecond }
	found, took := hunted(t, open, sleeper("walls", cost, never))
	slowest := found[0].Hunt.Slowest[0]
	if walls(slowest.Puzzle) < 10 || slowest.Time != cost(slowest.Puzzle) || slowest.Calls < 2 {
		t.Errorf("the slowest is %+v", slowest)
	}
	if took < 900*time.Millisecond || took > 1100*time.Millisecond {
		t.Errorf("a hunt for 1s took %v", took)
	}
}

func TestRunStopsASolverAtItsFirstFailure(t *testing.T) {
	wrong := sleeper("wrong", always(time.Millisecond), func(p puzzle.Puzzle) int { return walls(p) / 3 })
	found, took := hunted(t, open, wrong)
	failures := found[0].Failures
	if len(failures) != 1 || walls(failures[0].Puzzle) < 3 || took > time.Second/2 {
		t.Fatalf("after %v it has %+v", took, failures)
	}
	if f := failures[0]; f.Index != found[0].Tried()-1 || len(f.Earlier) == 0 || *f.Got == *f.Expected {
		t.Errorf("got %+v in %d calls", f, found[0].Tried())
	}
}

func TestRunSharesItsTimeAndAHangTakesNone(t *testing.T) {
	const quick, slow = 2 * time.Millisecond, 10 * time.Millisecond
	found, took := hunted(t, open,
		sleeper("hangs", always(time.Hour), never),
		sleeper("quick", always(quick), never), sleeper("slow", always(slow), never))
	if ratio := float64(found[1].Tried()) / float64(found[2].Tried()); ratio < 3 || ratio > 15 || found[2].Tried() < 8 {
		t.Errorf("the quick solver had %d puzzles, and the slow one %d", found[1].Tried(), found[2].Tried())
	}
	if !found[0].Hunt.Slowest[0].TimedOut || took < 3900*time.Millisecond {
		t.Errorf("after %v the hang has %+v", took, found[0].Hunt)
	}
}

func TestRunWaitsForAHangHoweverLongTheLimit(t *testing.T) {
	found, _ := huntedUnder(t, time.Minute, open, sleeper("hangs", always(time.Hour), never))
	if found[0].Verdicts[results.Timeout] != 1 {
		t.Errorf("got %v", found[0].Verdicts)
	}
}

func TestRunEndsInTheTurnOfASolverThatHasTurnedSlow(t *testing.T) {
	const slow = 10 * time.Second
	calls := 0
	cost := func(puzzle.Puzzle) time.Duration {
		if calls++; calls > 1000 {
			return slow
		}
		return 100 * time.Microsecond
	}
	found, took := huntedUnder(t, time.Minute, open, sleeper("tires", cost, never))
	if found[0].Failed() > 0 || took < slow || took > time.Second+grace+slow {
		t.Errorf("after %v it has %v", took, found[0].Verdicts)
	}
}

func TestRunGivesTheStrongPuzzlesFirstToASolverThatBeginsLate(t *testing.T) {
	found, _ := hunted(t, open,
		sleeper("slow", always(150*time.Millisecond), never),
		sleeper("wrong", always(time.Millisecond), func(puzzle.Puzzle) int { return 1 }))
	if failures := found[1].Failures; len(failures) != 1 || failures[0].Name != "strong" {
		t.Errorf("got %+v", failures)
	}
}

func TestRunTakesPuzzlesWithNoKeys(t *testing.T) {
	found, _ := hunted(t, "@.... ..#.. .....", sleeper("right", always(5*time.Millisecond), never))
	if found[0].Failed() > 0 || found[0].Tried() < 20 {
		t.Errorf("got %v", found[0].Verdicts)
	}
}
