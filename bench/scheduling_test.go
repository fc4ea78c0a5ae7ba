package bench

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// processes stands for the programs of a folder, and counts their instances.
type processes struct {
	mu                   sync.Mutex
	alive, most, started int
}

type process struct {
	solvers.Solver
	all *processes
}

func (p process) Close() error {
	p.all.mu.Lock()
	defer p.all.mu.Unlock()
	p.all.alive--
	return nil
}

// folder returns right solvers that take a millisecond a puzzle, and the others after them.
func (ps *processes) folder(right int, others ...solvers.Entry) (entries []solvers.Entry) {
	for i := range right {
		entries = append(entries, sleeper(fmt.Sprint("right", i), time.Millisecond))
	}
	entries = append(entries, others...)
	for i, entry := range entries {
		entries[i].New = func(ctx context.Context, limits solvers.Limits) (solvers.Solver, error) {
			ps.mu.Lock()
			defer ps.mu.Unlock()
			solver, err := entry.New(ctx, limits)
			if err == nil {
				ps.alive++
				ps.started++
				ps.most = max(ps.most, ps.alive)
			}
			return process{solver, ps}, err
		}
	}
	return entries
}

// shortCorridor keeps the built-in solver's share of a long run small.
func shortCorridor(ctx context.Context, i int64) (puzzle.Case, error) { return corridor(ctx, i%50) }

func hangsFrom(moves int) solvers.Entry {
	return except("hangs", func(n int) bool { return n >= moves }, func(ctx context.Context) (int, error) {
		<-ctx.Done()
		return 0, ctx.Err()
	})
}

func TestFewSolversAreAliveAtOnce(t *testing.T) {
	for _, rounds := range []int{0, 2} {
		synctest.Test(t, func(t *testing.T) {
			var ps processes
			summary := mustRun(t, Config{
				Source: Indexed(100, shortCorridor), Solvers: ps.folder(40), Rounds: rounds, Limits: Limits{Workers: 3},
			})
			if ps.most > 3 || ps.alive != 0 || rounds == 0 && ps.started != 40 {
				t.Errorf("%d rounds: %d instances, %d at once, %d left", rounds, ps.started, ps.most, ps.alive)
			}
			for _, solver := range summary.Solvers {
				if solver.Verdicts[results.OK] != 100 || rounds > 0 && !solver.Joined &&
					solver.Rank != summary.Solvers[0].Rank {
					t.Errorf("%d rounds: %s has %v and rank %d", rounds, solver.Name, solver.Verdicts, solver.Rank)
				}
			}
		})
	}
}

func TestFailingSolversCostOnlyTheirOwnTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		defer time.Sleep(time.Second) // The end of shrinking may leave a call asleep.
		slowAndWrong := solvers.FromFunc("wrong", func(context.Context, puzzle.Puzzle) (int, error) {
			time.Sleep(time.Second)
			return 1, nil
		})
		unbuilt := sleeper("unbuilt", time.Hour)
		unbuilt.Err = errors.New("a syntax error")
		stillborn := solvers.Entry{Name: "stillborn",
			New: func(context.Context, solvers.Limits) (solvers.Solver, error) {
				return nil, errors.New("no such file")
			}}
		entries := append([]solvers.Entry{hangsFrom(3)}, new(processes).folder(20, slowAndWrong, unbuilt, stillborn)...)
		summary := mustRun(t, Config{Source: Indexed(400, shortCorridor), Solvers: entries, Limits: Limits{Workers: 2}})

		// The rest is 10 s of work for two workers. Each of them may meet the hang, which takes 10 s, but
		// only once, where a hang in every batch would make it 25 s.
		if summary.Elapsed > 20*time.Second {
			t.Errorf("the run took %v", summary.Elapsed)
		}
		for solver, want := range map[int]map[results.Verdict]int64{
			0: {results.OK: 2, results.Timeout: 1}, 1: {results.OK: 400}, 20: {results.OK: 400},
			21: {results.OK: 1, results.Wrong: 1}, 22: {}, 23: {results.Crash: 1},
		} {
			if got := summary.Solvers[solver]; !reflect.DeepEqual(got.Verdicts, want) {
				t.Errorf("%s has %v, want %v", got.Name, got.Verdicts, want)
			}
		}
		if got := summary.Solvers[22].BuildError; got != "a syntax error" {
			t.Errorf("the build error is %q", got)
		}
	})
}

func TestWorkersShareASlowSolverInAnyCompany(t *testing.T) {
	for _, right := range []int{1, 5} {
		synctest.Test(t, func(t *testing.T) {
			summary := mustRun(t, Config{
				Source:  Indexed(100, shortCorridor),
				Solvers: new(processes).folder(right, sleeper("slow", 9*time.Second)), Limits: Limits{Workers: 10},
			})
			// One worker would take 900 s.
			if ok := summary.Solvers[right].Verdicts[results.OK]; ok != 100 || summary.Elapsed > 300*time.Second {
				t.Errorf("beside %d others it took %v for %d puzzles", right, summary.Elapsed, ok)
			}
		})
	}
}

func TestSlowSolverTakesOnlyItsShareOfTheTime(t *testing.T) {
	for _, right := range []int{1, 9} {
		synctest.Test(t, func(t *testing.T) {
			summary := mustRun(t, Config{
				Source:  Indexed(1000, shortCorridor),
				Solvers: new(processes).folder(right, sleeper("slow", time.Second)),
				For:     30 * time.Second, Limits: Limits{Workers: 2},
			})
			fast, slow := summary.Solvers[0].Verdicts[results.OK], summary.Solvers[right].Verdicts[results.OK]
			if fast != 1000 || slow < 6 || slow > 32 || summary.Err() != nil {
				t.Errorf("beside %d others the slow solver took %d puzzles, and a fast one %d: %v", right, slow, fast,
					summary.Err())
			}
		})
	}
}

func TestSharedTimeEndsAnEndlessRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		summary := mustRun(t, Config{
			Source: Indexed(Endless, shortCorridor), Solvers: new(processes).folder(8), For: 4 * time.Second,
			Limits: Limits{Workers: 2},
		})
		for _, solver := range summary.Solvers[:8] {
			if ok := solver.Verdicts[results.OK]; ok < 800 || ok > 1300 || summary.Reason != results.TimeUp {
				t.Errorf("%s took %d puzzles in its second, and the reason is %q", solver.Name, ok, summary.Reason)
			}
		}
	})
}

func TestSlowSolverCutsNoTimedBatchShort(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		summary := mustRun(t, Config{
			Source: Indexed(128, shortCorridor), Solvers: new(processes).folder(5, sleeper("slow", time.Second)),
			Rounds: 3, For: 30 * time.Second, Limits: Limits{Workers: 2},
		})
		fast, slow := summary.Solvers[0], summary.Solvers[5]
		if fast.Timed != 128 || slow.Timed != 2 || slow.Median != 1e9 {
			t.Errorf("a fast solver has %d times, and the slow one %d of %v ns", fast.Timed, slow.Timed, slow.Median)
		}
	})
}

// A selfTimed solver takes 50 ms, and reports what it likes.
type selfTimed struct {
	solvers.Solver
	reports time.Duration
}

func (s selfTimed) Elapsed() (time.Duration, bool) { return s.reports, true }

func TestReportedTimeIsHeldToTheLimitAndToWhatWasObserved(t *testing.T) {
	const takes = 50 * time.Millisecond
	for reports, want := range map[time.Duration]time.Duration{
		40 * time.Millisecond: 40 * time.Millisecond, 0: takes, time.Microsecond: takes, time.Second: takes,
		9 * time.Second: 0,
	} {
		synctest.Test(t, func(t *testing.T) {
			inner, _ := sleeper("", takes).New(t.Context(), solvers.Limits{})
			entry := solvers.Entry{Name: "own", Overhead: "a pipe",
				New: func(context.Context, solvers.Limits) (solvers.Solver, error) {
					return selfTimed{inner, reports}, nil
				}}
			got := mustRun(t, Config{
				Source: Indexed(4, corridor), Solvers: []solvers.Entry{entry}, Rounds: 2,
				Limits: Limits{Timeout: 2 * time.Second},
			}).Solvers[0]
			if time.Duration(got.Median) != want || want == takes && got.Overhead == "" {
				t.Errorf("reporting %v gave the median %v ns and the overhead %q", reports, got.Median, got.Overhead)
			}
			if want == 0 && (got.Verdicts[results.Timeout] != 4 || got.Rank != 0) {
				t.Errorf("reporting %v gave %v and the rank %d", reports, got.Verdicts, got.Rank)
			}
		})
	}
}
