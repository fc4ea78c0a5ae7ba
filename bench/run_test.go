package bench

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func generated(tb testing.TB, count int64, spec gen.Spec) Source {
	tb.Helper()
	generator, err := gen.New(spec)
	if err != nil {
		tb.Fatal(err)
	}
	return Generated(generator, count, false)
}

// corridor i takes i+1 moves.
func corridor(_ context.Context, i int64) (puzzle.Case, error) {
	p, err := puzzle.Parse("@" + strings.Repeat(".", int(i)) + "a")
	return puzzle.Case{Puzzle: p}, err
}

// except returns a solver that is right on corridors, but for those on which fails is true.
func except(name string, fails func(moves int) bool, instead func(context.Context) (int, error)) solvers.Entry {
	return solvers.FromFunc(name, func(ctx context.Context, p puzzle.Puzzle) (int, error) {
		moves := p.Cols() - 1
		if p.Rows() > 1 || p.Cells()[0] != '@' || p.Cells()[moves] != 'a' ||
			strings.Trim(p.Cells()[1:moves], ".") != "" {
			return 0, solvers.ErrUnsupported
		} else if !fails(moves) {
			return moves, nil
		}
		return instead(ctx)
	})
}

func wrong(context.Context) (int, error) { return 0, nil }

func mustRun(t testing.TB, config Config) *results.Summary {
	t.Helper()
	summary, err := Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

func names(summary *results.Summary) string {
	var list []string
	for _, solver := range summary.Solvers {
		list = append(list, solver.Name)
	}
	return strings.Join(list, " ")
}

func TestWhoJoins(t *testing.T) {
	right := func(name string) solvers.Entry { return except(name, func(int) bool { return false }, nil) }
	for want, named := range map[string][]solvers.Entry{
		"bfs bitbfs dijkstra auto": nil,
		"bitbfs bfs":               {builtIn("bitbfs")},
		"dijkstra bfs astar":       {builtIn("dijkstra")},
		"bfs dijkstra":             {builtIn("bfs")},
		"auto bfs":                 {builtIn("auto")},
		"a b auto":                 {right("a"), right("b")},
		"a bfs":                    {right("a"), builtIn("bfs")},
		"auto auto-builtin":        {right("auto")},
	} {
		summary := mustRun(t, Config{Source: Indexed(5, corridor), Solvers: named})
		if names(summary) != want || summary.Err() != nil || summary.Solvers[0].AnswerSum != 15 {
			t.Errorf("got %s with %v, want %s", names(summary), summary.Err(), want)
		}
	}
	_, err := Run(t.Context(), Config{Source: Indexed(5, corridor), Solvers: []solvers.Entry{right("a"), right("a")}})
	if err == nil {
		t.Error("two solvers ran under one name")
	}
}

func TestGraphSolverAloneIsCheckedOnAnyPuzzles(t *testing.T) {
	for want, test := range map[string]struct {
		solver string
		spec   gen.Spec
	}{
		"dijkstra bfs":       {"dijkstra", gen.Spec{}},
		"dijkstra bfs astar": {"dijkstra", gen.Spec{Robots: 3}},
		"astar bfs dijkstra": {"astar", gen.Spec{Preset: "aoc", Robots: 4}},
	} {
		s := mustRun(t, Config{Source: generated(t, 2, test.spec), Solvers: []solvers.Entry{builtIn(test.solver)}})
		if last := s.Solvers[len(s.Solvers)-1]; names(s) != want || s.Unchecked > 0 || last.Verdicts[results.OK] != 2 {
			t.Errorf("got %s with %d unchecked, want %s", names(s), s.Unchecked, want)
		}
	}
}

func TestFailuresAreVerdicts(t *testing.T) {
	fail := func(err error) func(context.Context) (int, error) {
		return func(context.Context) (int, error) { return 0, err }
	}
	for name, test := range map[string]struct {
		instead func(context.Context) (int, error)
		want    results.Verdict
	}{
		"wrong":       {wrong, results.Wrong},
		"panic":       {func(context.Context) (int, error) { panic("oops") }, results.Crash},
		"goexit":      {func(context.Context) (int, error) { runtime.Goexit(); return 0, nil }, results.Crash},
		"error":       {fail(io.ErrClosedPipe), results.Crash},
		"memory":      {fail(solvers.ErrMemory), results.Memory},
		"malformed":   {fail(solvers.ErrMalformed), results.Malformed},
		"unsupported": {fail(solvers.ErrUnsupported), results.Unsupported},
		"hang":        {func(ctx context.Context) (int, error) { <-ctx.Done(); return 0, ctx.Err() }, results.Timeout},
	} {
		synctest.Test(t, func(t *testing.T) {
			summary := mustRun(t, Config{
				Source: Indexed(20, corridor), KeepGoing: true, Limits: Limits{Timeout: 200 * time.Millisecond},
				Solvers: []solvers.Entry{except(name, func(moves int) bool { return moves == 7 }, test.instead)},
				Shrink:  NoShrink,
			})
			want := map[results.Verdict]int64{results.OK: 19, test.want: 1}
			got := summary.Solvers[0].Verdicts
			if !reflect.DeepEqual(got, want) || (summary.Err() != nil) != test.want.Failed() {
				t.Errorf("%s: got %v and %v, want %v", name, got, summary.Err(), want)
			}
		})
	}
}

func TestSolverThatIgnoresItsContextIsAbandoned(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var calls atomic.Int32
		release := make(chan struct{})
		defer close(release)
		deaf := except("deaf", func(int) bool { return true }, func(context.Context) (int, error) {
			calls.Add(1)
			<-release
			return 0, nil
		})
		summary := mustRun(t, Config{
			Source: Indexed(50, corridor), Solvers: []solvers.Entry{deaf}, KeepGoing: true,
			Limits: Limits{Workers: 1, Timeout: time.Second},
		})
		if got := summary.Solvers[0].Verdicts[results.Timeout]; got != 1 || calls.Load() != 1 || summary.Puzzles != 50 {
			t.Errorf("%d time-outs in %d calls, over %d puzzles", got, calls.Load(), summary.Puzzles)
		}
	})
}

func TestRefereeOutvotesAMajority(t *testing.T) {
	from := func(moves int) bool { return moves >= 3 }
	summary := mustRun(t, Config{
		Source: Indexed(9, corridor), Shrink: NoShrink, Solvers: []solvers.Entry{
			except("a", from, wrong), except("b", from, wrong), builtIn("bitbfs"),
		},
	})
	failure := summary.Solvers[1].Failures[0]
	if summary.Solvers[2].Failed() != 0 || failure.Referee != "bfs" || failure.Route != "RRR" ||
		*failure.Expected != 3 || *failure.Got != 0 {
		t.Errorf("got %+v", failure)
	}
}

func TestFirstFailureDoesNotDependOnWorkers(t *testing.T) {
	for _, workers := range []int{1, 2, 7} {
		summary := mustRun(t, Config{Source: Indexed(2000, corridor), Limits: Limits{Workers: workers},
			Shrink: NoShrink, Solvers: []solvers.Entry{
				except("early", func(moves int) bool { return moves%100 == 0 }, wrong),
				except("late", func(moves int) bool { return moves > 700 }, wrong),
			}})
		early, late := summary.Solvers[0], summary.Solvers[1]
		if len(early.Failures) != 1 || early.Failures[0].Index != 99 || early.Verdicts[results.OK] != 99 ||
			late.Failures[0].Index != 700 ||
			summary.Puzzles != 701 || summary.Reason != results.SolversGone {
			t.Errorf("%d workers: %d puzzles, %v and %v", workers, summary.Puzzles, early.Verdicts, late.Verdicts)
		}
	}
}

func TestKeepGoingKeepsTheFirstFailures(t *testing.T) {
	always := except("always", func(int) bool { return true }, wrong)
	solver := mustRun(t, Config{
		Source: Indexed(300, corridor), Solvers: []solvers.Entry{always}, KeepGoing: true, Shrink: NoShrink,
	}).Solvers[0]
	if solver.Failed() != 300 || len(solver.Failures) != results.MaxFailures ||
		solver.Failures[results.MaxFailures-1].Index != results.MaxFailures-1 {
		t.Errorf("%d failures, %d kept", solver.Failed(), len(solver.Failures))
	}
}

func TestStatedAnswersAreChecked(t *testing.T) {
	summary := mustRun(t, Config{Source: Indexed(9, func(ctx context.Context, i int64) (puzzle.Case, error) {
		c, err := corridor(ctx, i)
		c.Answer, c.Stated = int(i+1+i/8), true
		return c, err
	})})
	failures := summary.Stated.Failures
	if len(failures) != 1 || failures[0].Index != 8 || summary.Disagreements != 1 || summary.Solvers[0].Failed() != 0 {
		t.Errorf("got %+v", summary.Stated)
	}
}

func TestRunThatChecksNothingIsAFinding(t *testing.T) {
	declines := solvers.FromFunc("declines", func(context.Context, puzzle.Puzzle) (int, error) {
		return 0, solvers.ErrUnsupported
	})
	summary := mustRun(t, Config{Source: Indexed(9, corridor), Solvers: []solvers.Entry{declines}})
	if summary.Unchecked != 9 || summary.Err() == nil {
		t.Errorf("%d unchecked, finding %v", summary.Unchecked, summary.Err())
	}
}

// outcome is what two runs that did the same work have in common.
func outcome(s *results.Summary) []any {
	facts := []any{s.Complete, s.Puzzles, s.Digest, s.Disagreements}
	for _, solver := range s.Solvers {
		facts = append(facts, solver.Verdicts, solver.AnswerSum, solver.Timed)
	}
	return facts
}

func TestPartsAddUpToTheWhole(t *testing.T) {
	for _, rounds := range []int{0, 2} {
		config := Config{Source: generated(t, 200, gen.Spec{Keys: &gen.Range{Min: 1, Max: 3}}), Rounds: rounds}
		whole, dir := outcome(mustRun(t, config)), t.TempDir()

		var shards []string
		for index := 1; index <= 3; index++ {
			part := config
			part.Shard = results.Shard{Index: index, Count: 3}
			part.Store.Dir = filepath.Join(dir, string(rune('0'+index)))
			shards = append(shards, mustRun(t, part).Dir)
		}
		if err := results.Merge(t.Context(), filepath.Join(dir, "merged"), shards...); err != nil {
			t.Fatal(err)
		}
		merged, err := results.Load(t.Context(), filepath.Join(dir, "merged"), nil)
		if err != nil || !reflect.DeepEqual(outcome(merged), whole) {
			t.Errorf("merged: got %v, %v; want %v", outcome(merged), err, whole)
		}

		config.Store, config.Limits.Workers = results.Store{Dir: filepath.Join(dir, "resumed"), Resume: true}, 1
		ctx, cancel := context.WithCancel(t.Context())
		config.Progress = func(int64) { cancel() }
		if part, err := Run(ctx, config); !errors.Is(err, context.Canceled) || part.Complete || part.Puzzles == 0 {
			t.Fatalf("interrupted: %v, %v", outcome(part), err)
		}
		mustRun(t, config)
		resumed, err := results.Load(t.Context(), config.Store.Dir, nil)
		if err != nil || !reflect.DeepEqual(outcome(resumed), whole) {
			t.Errorf("resumed: got %v, %v; want %v", outcome(resumed), err, whole)
		}
	}
}

// sleeper is right on corridors, and takes a fixed time over each.
func sleeper(name string, each time.Duration) solvers.Entry {
	return solvers.FromFunc(name, func(_ context.Context, p puzzle.Puzzle) (int, error) {
		time.Sleep(each)
		return p.Cols() - 1, nil
	})
}

func TestEndlessRunEndsWhenTimeIsUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		summary := mustRun(t, Config{
			Source: Indexed(Endless, corridor), Solvers: []solvers.Entry{sleeper("slow", time.Second)},
			For: 9500 * time.Millisecond, Limits: Limits{Workers: 2},
		})
		if !summary.Complete || summary.Reason != results.TimeUp || summary.Solvers[0].Verdicts[results.OK] != 20 {
			t.Errorf("complete %v for the reason %q, with %d puzzles", summary.Complete, summary.Reason,
				summary.Puzzles)
		}
	})
}

func TestRunTakesAPuzzleHoweverShortItsTime(t *testing.T) {
	if summary := mustRun(t, Config{Source: Indexed(Endless, corridor), For: 1}); summary.Err() != nil {
		t.Errorf("%d puzzles, and the finding %v", summary.Puzzles, summary.Err())
	}
}

func TestMoreTimeExtendsARunWhoseTimeWasUp(t *testing.T) {
	config := Config{
		Source: generated(t, Endless, gen.Spec{}), For: 50 * time.Millisecond,
		Store: results.Store{Dir: t.TempDir(), Resume: true},
	}
	first := mustRun(t, config)
	if again := mustRun(t, config); again.Puzzles != first.Puzzles {
		t.Errorf("the same time took the run from %d puzzles to %d", first.Puzzles, again.Puzzles)
	}
	config.For = first.Elapsed + 500*time.Millisecond
	mustRun(t, config)
	longer, err := results.Load(t.Context(), config.Store.Dir, nil)
	if err != nil || !longer.Complete || longer.Puzzles <= first.Puzzles || longer.Allowed != config.For {
		t.Errorf("after %d puzzles, more time gave %+v, %v", first.Puzzles, longer, err)
	}
}

type corridorsThenError struct{ read, count int64 }

func (r *corridorsThenError) Next() (puzzle.Case, error) {
	if r.read == r.count {
		return puzzle.Case{}, io.ErrUnexpectedEOF
	}
	r.read++
	return corridor(context.Background(), r.read-1)
}

func TestSolveKeepsOrderAndWhatCameBeforeAnError(t *testing.T) {
	var got, want []int
	for moves := 1; moves <= 1500; moves++ {
		want = append(want, moves)
	}
	source := Stream(&corridorsThenError{count: 1500})
	err := Solve(t.Context(), source, builtIn("bitbfs"), Limits{Workers: 5}, true, func(answers []Answer) error {
		for _, answer := range answers {
			if got = append(got, answer.Moves); answer.Route != strings.Repeat("R", answer.Moves) {
				t.Errorf("%d moves by the route %q", answer.Moves, answer.Route)
			}
		}
		return nil
	})
	if !errors.Is(err, io.ErrUnexpectedEOF) || !slices.Equal(got, want) {
		t.Errorf("got %d answers and %v", len(got), err)
	}
}

func TestListStatesAnswers(t *testing.T) {
	next := 1
	err := List(t.Context(), ListConfig{Source: Indexed(100, corridor), Answers: true},
		func(cases []puzzle.Case) error {
			for _, c := range cases {
				if !c.Stated || c.Answer != next {
					t.Errorf("puzzle %d states %d", next, c.Answer)
				}
				next++
			}
			return nil
		})
	if err != nil || next != 101 {
		t.Errorf("%d puzzles and %v", next-1, err)
	}
}

func TestWorkersThatFit(t *testing.T) {
	if got := (Limits{Memory: 1}).WithDefaults(1).Workers; got != runtime.GOMAXPROCS(0) {
		t.Errorf("a tiny limit gives %d workers", got)
	}
	if memory := results.ThisMachine().Memory; memory > 0 && (Limits{Memory: 2 * memory}).WithDefaults(1).Workers != 1 {
		t.Error("a limit past the machine's memory gives several workers")
	}
}

// BenchmarkOverhead is the time outside the solvers and the generator, for a puzzle and a solver.
func BenchmarkOverhead(b *testing.B) {
	c, _ := corridor(b.Context(), 98)
	instant := func(name string) solvers.Entry {
		entry := builtIn("auto") // so that none joins
		entry.Name = name
		entry.New = solvers.FromFunc(name, func(context.Context, puzzle.Puzzle) (int, error) { return 99, nil }).New
		return entry
	}
	lineup := []solvers.Entry{instant("a"), instant("b"), instant("c"), instant("d")}
	for name, rounds := range map[string]int{"verify": 0, "bench": 5} {
		b.Run(name, func(b *testing.B) {
			source := Indexed(int64(b.N/len(lineup)+1),
				func(context.Context, int64) (puzzle.Case, error) { return c, nil })
			config := Config{
				Source: source, Solvers: lineup, Rounds: rounds, Limits: Limits{Workers: 1},
				Store: results.Store{Dir: b.TempDir()},
			}
			if _, err := Run(b.Context(), config); err != nil {
				b.Fatal(err)
			}
		})
	}
}
