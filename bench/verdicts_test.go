package bench

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/keymaze/keymaze/bench/internal/strong"
	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A script says what a solver does on each corridor.
type script struct {
	name     string
	times    []time.Duration
	verdicts []results.Verdict
	failed   atomic.Bool // it has met a puzzle on which it fails
}

const scriptLength, scriptTimeout = 120, time.Second

func newScript(rng *rand.Rand, name string) *script {
	s := &script{name: name}
	faults := []results.Verdict{results.Wrong, results.Crash, results.Timeout, results.Memory, results.Unsupported}
	slowFrom, odds := rng.IntN(2*scriptLength), 20+rng.IntN(200)
	for i := range scriptLength {
		took, verdict := time.Duration(rng.IntN(100))*time.Microsecond, results.OK
		if i >= slowFrom && i < slowFrom+20 {
			took *= 3000
		}
		if rng.IntN(odds) == 0 {
			verdict = faults[rng.IntN(len(faults))]
		}
		s.times, s.verdicts = append(s.times, took), append(s.verdicts, verdict)
	}
	return s
}

func (s *script) entry() solvers.Entry {
	return solvers.FromFunc(s.name, func(ctx context.Context, p puzzle.Puzzle) (int, error) {
		i := p.Cols() - 2
		if i >= scriptLength || p.Cells() != mustCorridor(i).Cells() {
			return 0, solvers.ErrUnsupported
		}
		if time.Sleep(s.times[i]); s.verdicts[i].Failed() {
			s.failed.Store(true)
		}
		switch s.verdicts[i] {
		case results.Wrong:
			return 0, nil
		case results.Crash:
			panic("oops")
		case results.Timeout:
			<-ctx.Done()
			return 0, ctx.Err()
		case results.Memory:
			return 0, solvers.ErrMemory
		case results.Unsupported:
			return 0, solvers.ErrUnsupported
		}
		return i + 1, nil
	})
}

func corridors() results.Corpus { return results.Corpus{Identity: "corridors"} }

func mustCorridor(i int) puzzle.Puzzle {
	c, _ := corridor(context.Background(), int64(i))
	return c.Puzzle
}

// want returns the counts of a run that takes every puzzle.
func (s *script) want(keepGoing bool) map[results.Verdict]int64 {
	counts := map[results.Verdict]int64{}
	for _, verdict := range s.verdicts {
		if counts[verdict]++; verdict.Failed() && !keepGoing {
			break
		}
	}
	return counts
}

func TestVerdictsDependOnlyOnTheSolution(t *testing.T) {
	for seed := range uint64(48) {
		synctest.Test(t, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(seed, 0))
			config := Config{
				Source: Indexed(scriptLength, corridor), KeepGoing: rng.IntN(2) == 0, Shrink: NoShrink,
				Limits: Limits{Workers: 1 + rng.IntN(5), Timeout: scriptTimeout},
			}
			var scripts []*script
			for i := range []int{1, 1, 3, 8}[rng.IntN(4)] {
				scripts = append(scripts, newScript(rng, fmt.Sprint("s", i)))
				config.Solvers = append(config.Solvers, scripts[i].entry())
			}
			if rng.IntN(2) == 0 {
				config.For = time.Duration(1+rng.IntN(3000)) * time.Millisecond
			}
			if seed%8 == 0 {
				config.Rounds, config.KeepGoing = 1, true
			}
			summary := mustRun(t, config)
			for i, s := range scripts {
				got := summary.Solvers[i]
				if want := s.want(config.KeepGoing); config.For == 0 && !reflect.DeepEqual(got.Verdicts, want) {
					t.Errorf("seed %d: %s has %v, want %v", seed, s.name, got.Verdicts, want)
				}
				for _, f := range got.Failures {
					if f.Verdict != s.verdicts[f.Index] {
						t.Errorf("seed %d: %s is %v on puzzle %d", seed, s.name, f.Verdict, f.Index)
					}
				}
				if s.failed.Load() != (got.Failed() > 0) {
					t.Errorf("seed %d: %s has %v; it met a failure: %v", seed, s.name, got.Verdicts, s.failed.Load())
				}
			}
		})
	}
}

func TestVerdictsDoNotDependOnInterrupts(t *testing.T) {
	for seed := range uint64(16) {
		synctest.Test(t, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(seed, 1))
			config := Config{
				Source: Indexed(scriptLength, corridor), KeepGoing: seed%2 == 0, Shrink: NoShrink,
				Limits: Limits{Workers: 1 + rng.IntN(5), Timeout: scriptTimeout},
				Store:  results.Store{Dir: t.TempDir(), Resume: true},
			}
			config.Source.Describe = corridors
			var scripts []*script
			for i := range []int{1, 3, 8}[seed%3] {
				scripts = append(scripts, newScript(rng, fmt.Sprint("s", i)))
				config.Solvers = append(config.Solvers, scripts[i].entry())
			}
			for range 2 {
				ctx, cancel := context.WithCancel(t.Context())
				time.AfterFunc(time.Duration(rng.IntN(1500))*time.Millisecond, cancel)
				if _, err := Run(ctx, config); err != nil && !errors.Is(err, context.Canceled) {
					t.Fatal(err)
				}
			}
			summary := mustRun(t, config)
			for i, s := range scripts {
				if got, want := summary.Solvers[i].Verdicts, s.want(config.KeepGoing); !reflect.DeepEqual(got, want) {
					t.Errorf("seed %d: %s has %v, want %v", seed, s.name, got, want)
				}
			}
		})
	}
}

func TestFailureBehindAnUnfinishedBatchIsReported(t *testing.T) {
	for _, keepGoing := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			// It is right and quick, then right and slow, and then wrong.
			entry := solvers.FromFunc("late", func(_ context.Context, p puzzle.Puzzle) (int, error) {
				switch moves := p.Cols() - 1; {
				case moves > 1500:
					return 0, nil
				case moves > 100 && moves < 104:
					time.Sleep(5 * time.Second)
				}
				return p.Cols() - 1, nil
			})
			config := Config{
				Source: Indexed(2000, corridor), Solvers: []solvers.Entry{entry}, KeepGoing: keepGoing,
				For: 3 * time.Second, Limits: Limits{Workers: 2}, Shrink: NoShrink,
				Store: results.Store{Dir: t.TempDir(), Resume: true},
			}
			config.Source.Describe = corridors
			if s := mustRun(t, config); s.Err() == nil || s.Puzzles > 104 {
				t.Fatalf("after %d puzzles the finding is %v", s.Puzzles, s.Err())
			}
			if !keepGoing {
				return
			}
			config.For = time.Hour
			got := mustRun(t, config).Solvers[0]
			if got.Verdicts[results.Wrong] != 500 || got.Failures[0].Index != 1500 || got.Failures[99].Index != 1599 {
				t.Errorf("resuming gives %v, and failures from %d to %d", got.Verdicts, got.Failures[0].Index,
					got.Failures[99].Index)
			}
		})
	}
}

func TestInterruptLosesNoFailureAndResumingCountsIt(t *testing.T) {
	for _, company := range []int{1, 6} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			// It is interrupted in the batch in which the solver before it has failed.
			interrupted := except("interrupted", func(moves int) bool { return moves == 8 && ctx.Err() == nil },
				func(ctx context.Context) (int, error) {
					cancel()
					<-ctx.Done()
					return 0, ctx.Err()
				})
			config := Config{
				Source: Indexed(50, corridor), Limits: Limits{Workers: 1}, Shrink: NoShrink,
				Store: results.Store{Dir: t.TempDir(), Resume: true},
			}
			config.Source.Describe = corridors
			careless := except("careless", func(moves int) bool { return moves == 8 }, wrong)
			config.Solvers = new(processes).folder(company, careless, interrupted)
			s, err := Run(ctx, config)
			got := s.Solvers[company]
			if !errors.Is(err, context.Canceled) || got.Failed() != 1 || *got.Failures[0].Expected != 8 {
				t.Fatalf("beside %d others it has the failures %v, and the error is %v", company, got.Failures, err)
			}
			resumed := outcome(mustRun(t, config))
			config.Store = results.Store{}
			if unbroken := outcome(mustRun(t, config)); !reflect.DeepEqual(resumed, unbroken) {
				t.Errorf("beside %d others, resuming gives %v, want %v", company, resumed, unbroken)
			}
		})
	}
}

// rightBut returns a solver that is right on all puzzles but some, and takes a fixed time.
func rightBut(name string, took time.Duration, wrongOn ...puzzle.Puzzle) solvers.Entry {
	return solvers.Entry{Name: name, New: func(ctx context.Context, limits solvers.Limits) (solvers.Solver, error) {
		auto, _ := builtIn("auto").New(ctx, limits)
		return solvers.FromFunc(name, func(ctx context.Context, p puzzle.Puzzle) (int, error) {
			if time.Sleep(took); slices.Contains(wrongOn, p) {
				return 9999, nil
			}
			return auto.Solve(ctx, p)
		}).New(ctx, limits)
	}}
}

func TestNoPassBeforeTheStrongestPuzzles(t *testing.T) {
	for _, company := range []int{0, 1, 6} {
		synctest.Test(t, func(t *testing.T) {
			generator, _ := gen.New(gen.Spec{})
			entries := []solvers.Entry{rightBut("slow", 4*time.Second, strong.Set()[strong.Required-1].Puzzle)}
			for i := range company {
				entries = append(entries, rightBut(fmt.Sprint("other", i), time.Second))
			}
			got := mustRun(t, Config{
				Source: Generated(generator, 10_000, false), StrongSet: true, Solvers: entries, For: 5 * time.Second,
				Limits: Limits{Workers: 1}, Shrink: NoShrink,
			}).Solvers[0]
			if got.Verdicts[results.OK] != strong.Required-1 || got.Verdicts[results.Wrong] != 1 {
				t.Errorf("beside %d others it has %v", company, got.Verdicts)
			}
		})
	}
}

func TestStrongSetIsACheckBeforeTheRun(t *testing.T) {
	last := strong.Set()[len(strong.Set())-1]
	subtle := rightBut("subtle", 0, last.Puzzle)
	otherKeys := &gen.Range{Min: 1 + last.Puzzle.Keys()%6, Max: 1 + last.Puzzle.Keys()%6}
	for name, test := range map[string]struct {
		config Config
		spec   gen.Spec
		fails  bool
		ok     int64
	}{
		"verify":       {fails: true},
		"keep going":   {config: Config{KeepGoing: true}, fails: true, ok: 30},
		"bench":        {config: Config{Rounds: 1}, fails: true, ok: 30},
		"bench folder": {config: Config{Rounds: 1, SkipFailed: []string{"subtle"}}, fails: true},
		"other keys":   {spec: gen.Spec{Keys: otherKeys}, ok: 30},
		"two robots":   {spec: gen.Spec{Robots: 2}, ok: 30},
		"solvable":     {spec: gen.Spec{Solvable: gen.Yes}, fails: true},
		"unsolvable":   {spec: gen.Spec{Solvable: gen.No}, ok: 30},
	} {
		config := test.config
		config.Source, config.Shrink = generated(t, 30, test.spec), NoShrink
		config.Solvers, config.Store.Dir = []solvers.Entry{subtle, rightBut("right", 0)}, t.TempDir()
		mustRun(t, config)
		s, err := results.Load(t.Context(), config.Store.Dir, nil)
		if err != nil {
			t.Fatal(err)
		}
		got, right := s.Solvers[0], s.Solvers[1]
		if (s.Err() != nil) != test.fails || got.Verdicts[results.OK] != test.ok ||
			right.Tried() != 30 || s.Puzzles != 30 {
			t.Errorf("%s: %v beside %v, and the finding %v", name, got.Verdicts, right.Verdicts, s.Err())
		}
		if test.fails && (got.Rank != 0 || got.Failures[0].Name != last.ID || got.Failures[0].Expected == nil) {
			t.Errorf("%s: the rank %d, and the failure %+v", name, got.Rank, got.Failures[0])
		}
	}
}

func TestStrongCheckTakesNoneOfTheTimeOfAResumedRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := Config{
			Source: generated(t, Endless, gen.Spec{}), Solvers: []solvers.Entry{rightBut("slow", time.Second)},
			For: 2500 * time.Millisecond, Limits: Limits{Workers: 1},
			Store: results.Store{Dir: t.TempDir(), Resume: true},
		}
		first := mustRun(t, config)
		config.For += 5 * time.Second
		if longer := mustRun(t, config); longer.Puzzles != first.Puzzles+5 {
			t.Errorf("five more seconds took the run from %d puzzles to %d", first.Puzzles, longer.Puzzles)
		}
	})
}

func TestFailureInTheStrongCheckIsARegression(t *testing.T) {
	stored := func(entry solvers.Entry) string {
		return mustRun(t, Config{
			Source: generated(t, 30, gen.Spec{}), Solvers: []solvers.Entry{entry}, Shrink: NoShrink,
			Store: results.Store{Dir: t.TempDir()},
		}).Dir
	}
	right, broken := stored(rightBut("mine", 0)), stored(rightBut("mine", 0, strong.Set()[3].Puzzle))
	for _, test := range []struct {
		name, before, after string
		regressed           bool
	}{{"broken", right, broken, true}, {"mended", broken, right, false}} {
		c, err := results.Compare(t.Context(), test.before, test.after, results.CompareOptions{})
		if err != nil || c.Regressed() != test.regressed || strings.Contains(fmt.Sprint(c.Warnings), "same -n") {
			t.Errorf("%s: got %+v, %v", test.name, c, err)
		}
	}
}

func TestFaultOfTheMachineIsNoVerdict(t *testing.T) {
	fullDisk := fmt.Errorf("%w: the disk is full", solvers.ErrMachine)
	full := true
	unlucky := except("unlucky", func(moves int) bool { return moves == 30 && full },
		func(context.Context) (int, error) { return 0, fullDisk })
	unbuilt := solvers.Entry{Name: "unbuilt", Fingerprint: "no toolchain", New: unlucky.New, Err: fullDisk}
	for _, rounds := range []int{0, 2} {
		full = true
		config := Config{Source: Indexed(100, corridor), Rounds: rounds}
		config.Source.Describe, config.Store = corridors, results.Store{Dir: t.TempDir(), Resume: true}
		config.Solvers = []solvers.Entry{unlucky, unbuilt, rightBut("right", 0)}
		// Each resume follows the mending of one more fault.
		for faults := 2; faults >= 0; faults-- {
			_, err := Run(t.Context(), config)
			s, loadErr := results.Load(t.Context(), config.Store.Dir, nil)
			if errors.Is(err, solvers.ErrMachine) != (faults > 0) || loadErr != nil || s.Err() != nil {
				t.Fatalf("%d faults give the errors %v and %v, and the finding %v", faults, err, loadErr, s.Err())
			}
			if faults == 1 && err.Error() != "unbuilt was not checked: "+fullDisk.Error() {
				t.Errorf("the error is %q", err)
			}
			for i, got := range s.Solvers {
				faulted := i == 0 && faults == 2 || i == 1 && faults > 0
				if faulted && (got.Fault != fullDisk.Error() || got.BuildError != "" || got.Rank != 0) ||
					!faulted && (got.Fault != "" || got.Verdicts[results.OK] != 100) {
					t.Errorf("with %d faults, %s has %v and %q", faults, got.Name, got.Verdicts, got.Fault)
				}
			}
			if full = false; faults == 1 {
				config.Solvers[1] = rightBut("unbuilt", 0)
			}
		}

		full, config.Solvers, config.Store.Dir = true, config.Solvers[:1], t.TempDir()
		if s, err := Run(t.Context(), config); !errors.Is(err, solvers.ErrMachine) || s.Complete {
			t.Errorf("alone, it gives %v", err)
		}
		full = false
		if got := mustRun(t, config).Solvers[0]; got.Verdicts[results.OK] != 100 {
			t.Errorf("resuming gives %v", got.Verdicts)
		}
	}
}

func TestSanitizersTakeTheFirstPuzzlesHoweverSlow(t *testing.T) {
	for first, want := range map[int]int64{7: 1, 256: 1, 257: 0} {
		synctest.Test(t, func(t *testing.T) {
			entry := sleeper("mine", time.Millisecond)
			entry.Sanitized = solvers.FromFunc("", func(_ context.Context, p puzzle.Puzzle) (int, error) {
				if time.Sleep(time.Second); p.Cols()-1 >= first {
					return 0, errors.New("a report")
				}
				return 0, nil
			}).New
			got := mustRun(t, Config{
				Source: Indexed(300, corridor), Solvers: []solvers.Entry{entry}, KeepGoing: true,
				Limits: Limits{Workers: 3}, Shrink: NoShrink,
			}).Solvers[0]
			if got.Verdicts[results.Crash] != want || want > 0 && got.Failures[0].Index != int64(first-1) {
				t.Errorf("reports from puzzle %d on give %v", first, got.Verdicts)
			}
		})
	}
}

func TestFailureComesWithThePuzzlesBeforeIt(t *testing.T) {
	entry := except("stateful", func(moves int) bool { return moves == 300 }, wrong)
	got := mustRun(t, Config{
		Source: Indexed(400, corridor), Solvers: []solvers.Entry{entry}, Limits: Limits{Workers: 1}, Shrink: NoShrink,
	}).Solvers[0].Failures[0].Earlier
	if len(got) != 256 || got[0] != mustCorridor(43) || got[255] != mustCorridor(298) {
		t.Errorf("got %d puzzles", len(got))
	}
}
