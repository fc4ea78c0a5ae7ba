package bench

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/keymaze/keymaze/bench/internal/features"
	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// The solvers here sleep in synctest's bubble, so their times are counted work.

func measure(ctx context.Context, p puzzle.Puzzle, f features.Feature) int {
	probe := features.NewProbe(p)
	defer probe.Close()
	return probe.Measure(ctx, f, 0)
}

// costing returns a right solver that takes as long as cost says.
func costing(name string, cost func(context.Context, puzzle.Puzzle) time.Duration) solvers.Entry {
	return solvers.FromFunc(name, func(ctx context.Context, p puzzle.Puzzle) (int, error) {
		select {
		case <-time.After(cost(ctx, p)):
		case <-ctx.Done():
			return 0, ctx.Err()
		}
		if steps := measure(ctx, p, features.Steps); steps > 0 {
			return steps, nil
		}
		return puzzle.Unsolvable, nil
	})
}

func steady(name string, each time.Duration) solvers.Entry {
	return costing(name, func(context.Context, puzzle.Puzzle) time.Duration { return each })
}

// limited returns a solver that fails where a feature is above a limit. An array overflows, or the route is lost.
func limited(f features.Feature, limit int) solvers.Entry {
	return solvers.FromFunc(fmt.Sprint(f, "-", limit), func(ctx context.Context, p puzzle.Puzzle) (int, error) {
		time.Sleep(time.Millisecond)
		steps, over := measure(ctx, p, features.Steps), measure(ctx, p, f) > limit
		switch {
		case over && f > features.Steps && f < features.Dominance:
			return 0, errors.New("index out of range")
		case over || steps == 0:
			return puzzle.Unsolvable, nil
		}
		return steps, nil
	})
}

// smallSearch has 200 samples of 8x8 with 4 keys, so the strong set is no help.
func smallSearch(t *testing.T, entries ...solvers.Entry) Search {
	side := &gen.Range{Min: 8, Max: 8}
	spec := gen.Spec{Seed: 1, Rows: side, Cols: side, Keys: &gen.Range{Min: 4, Max: 4}}
	return Search{Bounded: true, Seed: 1, Config: Config{
		Source: generated(t, 200, spec), Solvers: entries, Limits: Limits{Workers: 2}, For: 2 * time.Second,
	}}
}

func highestSample(t *testing.T, f features.Feature) (highest int) {
	samples, err := collect(t.Context(), ListConfig{Source: smallSearch(t).Source})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range samples {
		highest = max(highest, measure(t.Context(), c.Puzzle, f))
	}
	return highest
}

func mustHunt(t *testing.T, search Search) *results.Summary {
	t.Helper()
	search.Shrink = NoShrink
	summary, err := Hunt(t.Context(), search)
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

func TestHuntBreaksWhatNoSampleDoes(t *testing.T) {
	for _, f := range []features.Feature{features.Queue, features.Ring, features.ShortRoutes} {
		synctest.Test(t, func(t *testing.T) {
			search := smallSearch(t, limited(f, highestSample(t, f)))
			search.For = 10 * time.Second
			summary := mustHunt(t, search)
			if summary.Err() == nil || summary.Reason != results.SolversGone {
				t.Errorf("%v: no failure in %d puzzles", f, summary.Puzzles)
			}
		})
	}
}

func TestHuntRaisesTheTimeAndIgnoresNoise(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		work := func(ctx context.Context, p puzzle.Puzzle) time.Duration {
			return time.Duration(measure(ctx, p, features.Labels)) * time.Microsecond
		}
		var calls atomic.Int64
		noisy := costing("noisy", func(ctx context.Context, p puzzle.Puzzle) time.Duration {
			if calls.Add(1)%211 == 0 {
				return 20 * time.Millisecond
			}
			return work(ctx, p)
		})
		found := mustHunt(t, smallSearch(t, noisy)).Solvers[0].Hunt
		for _, f := range found.Slowest {
			if want := work(t.Context(), f.Puzzle); f.Time != want || f.Calls < 2 {
				t.Errorf("%s took %v in %d calls, and its work is %v", f.Name, f.Time, f.Calls, want)
			}
		}
		sampled := time.Duration(highestSample(t, features.Labels)) * time.Microsecond
		if found.Samples != 200 || found.WorstSample.Time != sampled || found.Slowest[0].Time < sampled*3/2 {
			t.Errorf("found %v, and %v in %d samples, whose worst takes %v",
				found.Slowest[0].Time, found.WorstSample.Time, found.Samples, sampled)
		}
	})
}

func TestHuntKeepsTheRules(t *testing.T) {
	side, keys := &gen.Range{Min: 13, Max: 13}, &gen.Range{Min: 4, Max: 4}
	vaults := gen.Spec{Preset: "aoc", Rows: side, Cols: side, Keys: keys, Solvable: gen.Yes}
	split := vaults
	split.Robots = 4
	for _, test := range []struct {
		rules puzzle.Rules
		spec  gen.Spec
	}{{puzzle.LeetCode, gen.Spec{}}, {puzzle.AoC, vaults}, {puzzle.AoC, split}} {
		synctest.Test(t, func(t *testing.T) {
			var different sync.Map
			var count atomic.Int64
			strict := costing("strict", func(_ context.Context, p puzzle.Puzzle) time.Duration {
				if err := test.rules.Check(p); err != nil || p.Robots() != max(test.spec.Robots, 1) {
					t.Errorf("%v:\n%s", err, p)
				}
				if _, seen := different.LoadOrStore(p, true); !seen {
					count.Add(1)
				}
				return time.Millisecond
			})
			source := generated(t, 20, test.spec)
			mustHunt(t, Search{Config: Config{Source: source, Solvers: []solvers.Entry{strict}, For: time.Second / 2}})
			if count.Load() < 200 {
				t.Errorf("only %d different puzzles were tried", count.Load())
			}
		})
	}
}

func TestStoppedHuntKeepsItsFinds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second/2)
		defer cancel()
		dir := t.TempDir()
		search := smallSearch(t, steady("right", time.Millisecond), limited(features.Steps, 1))
		search.Store.Dir = dir
		_, err := Hunt(ctx, search)
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Fatal(err)
		}
		stored, err := results.Load(t.Context(), dir, nil)
		if err != nil {
			t.Fatal(err)
		}
		if stored.Complete || len(stored.Solvers[0].Hunt.Slowest) == 0 || len(stored.Solvers[1].Failures) != 1 {
			t.Errorf("stored %+v", stored.Solvers)
		}
	})
}

func TestHuntOfAFolderIsFairAndKeepsFewAlive(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		entries := []solvers.Entry{steady("hangs", time.Hour)}
		for _, name := range "abcdefgh" {
			entries = append(entries, steady(string(name), time.Millisecond))
		}
		var ps processes
		summary := mustHunt(t, smallSearch(t, ps.folder(0, entries...)...))
		if hung := summary.Solvers[0]; hung.Verdicts[results.Timeout] != 1 || !hung.Hunt.Slowest[0].TimedOut {
			t.Errorf("the hang has %v", hung.Verdicts)
		}
		for _, solver := range summary.Solvers[1:] {
			if solver.Verdicts[results.OK] < 200 { // of 500, if all its time went on new puzzles
				t.Errorf("%s has %v", solver.Name, solver.Verdicts)
			}
		}
		if ps.most > 2 || ps.alive != 0 {
			t.Errorf("%d instances at once on 2 workers, and %d at the end", ps.most, ps.alive)
		}
	})
}
