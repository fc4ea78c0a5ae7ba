package runner

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// corridors returns puzzles whose answers are the given numbers of moves.
func corridors(moves ...int) []puzzle.Case {
	var cases []puzzle.Case
	for _, n := range moves {
		p, _ := puzzle.Parse("@" + strings.Repeat(".", n-1) + "a")
		cases = append(cases, puzzle.Case{Puzzle: p})
	}
	return cases
}

// answering returns a solver that is told the right answer to a corridor.
func answering(answer func(ctx context.Context, moves int) (int, error)) solvers.Entry {
	return solvers.FromFunc("test", func(ctx context.Context, p puzzle.Puzzle) (int, error) {
		return answer(ctx, p.Cols()-1)
	})
}

// taking returns a right solver that takes some time for each move.
func taking(perMove time.Duration) solvers.Entry {
	return answering(func(ctx context.Context, moves int) (int, error) {
		select {
		case <-time.After(time.Duration(moves) * perMove):
			return moves, nil
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	})
}

func failingToStart(err error) solvers.Entry {
	return solvers.Entry{New: func(context.Context, solvers.Limits) (solvers.Solver, error) { return nil, err }}
}

// verdicts returns the verdicts on some corridors, and "machine" for a fault that ends them.
func verdicts(t *testing.T, entry solvers.Entry, options Options, moves ...int) string {
	t.Helper()
	r := New(NewSolver(entry), options)
	defer r.Close()
	var words []string
	var err error
	for len(words) < len(moves) && err == nil {
		var outcomes []Outcome
		outcomes, err = r.SolveSome(t.Context(), corridors(moves[len(words):]...), 0)
		for _, o := range outcomes {
			o.Judge(&Ruling{Answer: moves[len(words)]})
			words = append(words, o.Verdict.String())
		}
	}
	if errors.Is(err, solvers.ErrMachine) {
		words = append(words, "machine")
	} else if err != nil {
		t.Fatal(err)
	}
	return strings.Join(words, " ")
}

func TestVerdicts(t *testing.T) {
	onTwo := func(answer int, err error) solvers.Entry {
		return answering(func(_ context.Context, moves int) (int, error) {
			if moves == 2 {
				return answer, err
			}
			return moves, nil
		})
	}
	fullDisk := fmt.Errorf("%w: the disk is full", solvers.ErrMachine)
	for want, entry := range map[string]solvers.Entry{
		"ok wrong ok":             onTwo(7, nil),
		"ok crash ok":             onTwo(0, errors.New("oops")),
		"ok unsupported ok":       onTwo(0, solvers.ErrUnsupported),
		"ok machine":              onTwo(0, fullDisk),
		"machine":                 failingToStart(fullDisk),
		"crash crash crash":       failingToStart(errors.New("it loads only once")),
		"ok timeout timeout":      taking(1001 * time.Millisecond),
		"timeout timeout timeout": taking(time.Hour),
	} {
		synctest.Test(t, func(t *testing.T) {
			if got := verdicts(t, entry, Options{Timeout: 1500 * time.Millisecond}, 1, 2, 3); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

// A starved solver spends a share of its life waiting for a core.
type starved struct {
	solvers.Solver
	born  time.Time
	share float64
}

func (s starved) Waited() time.Duration { return time.Duration(s.share * float64(time.Since(s.born))) }

func TestWaitingForACoreDoesNotCount(t *testing.T) {
	// The calls take 3 s, 9 s and 3,000 s, under a limit of 2 s.
	for share, want := range map[float64]string{
		0: "timeout timeout timeout", 0.5: "ok timeout timeout", 0.8: "ok ok timeout", 8: "ok ok timeout",
	} {
		synctest.Test(t, func(t *testing.T) {
			entry := solvers.Entry{New: func(ctx context.Context, limits solvers.Limits) (solvers.Solver, error) {
				inner, err := taking(3*time.Second).New(ctx, limits)
				return starved{inner, time.Now(), share}, err
			}}
			if got := verdicts(t, entry, Options{Timeout: 2 * time.Second}, 1, 3, 1000); got != want {
				t.Errorf("waiting %v of the time gives %q, want %q", share, got, want)
			}
		})
	}
}

// A reporting solver gives its own time, waits included.
type reporting struct {
	starved
	took time.Duration
}

func (r reporting) Elapsed() (time.Duration, bool) { return r.took, true }

func TestWaitingIsTakenOffAReportedTime(t *testing.T) {
	for _, untimed := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			entry := solvers.Entry{New: func(ctx context.Context, limits solvers.Limits) (solvers.Solver, error) {
				inner, err := taking(3*time.Second).New(ctx, limits)
				return reporting{starved{inner, time.Now(), 0.5}, 3 * time.Second}, err
			}}
			if got := verdicts(t, entry, Options{Timeout: 2 * time.Second, Untimed: untimed}, 1); got != "ok" {
				t.Errorf("with Untimed %t it gets %q", untimed, got)
			}
		})
	}
}

func TestAnswerBetweenTwoLooksIsLate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		entry := solvers.Entry{New: func(ctx context.Context, limits solvers.Limits) (solvers.Solver, error) {
			inner, err := taking(time.Millisecond).New(ctx, limits)
			return starved{Solver: inner}, err
		}}
		if got := verdicts(t, entry, Options{Timeout: time.Second}, 3, 1001, 999); got != "ok timeout ok" {
			t.Errorf("got %q", got)
		}
	})
}

func TestSolverThatIgnoresItsContextIsNotCalledAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		defer close(release)
		deaf := answering(func(context.Context, int) (int, error) { <-release; return 0, nil })
		if got := verdicts(t, deaf, Options{Timeout: time.Second}, 1, 2); got != "timeout unsupported" {
			t.Errorf("got %q", got)
		}
	})
}

func TestCancellingEndsACallAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := New(NewSolver(taking(time.Hour)), Options{Timeout: time.Minute}).SolveSome(ctx, corridors(1), 0)
		if took := time.Since(began); !errors.Is(err, context.DeadlineExceeded) || took != time.Second {
			t.Errorf("got %v after %v", err, took)
		}
	})
}

func TestOnlyASanitizersReportsCount(t *testing.T) {
	reporting := func(after time.Duration) solvers.Entry {
		return answering(func(_ context.Context, moves int) (int, error) {
			time.Sleep(after)
			if moves == 3 {
				return 0, errors.New("a report")
			}
			return -5, nil
		})
	}
	for name, test := range map[string]struct {
		build solvers.Entry
		want  string
	}{
		"a quick build":           {reporting(0), "ok ok crash ok"},
		"a slow build":            {reporting(7 * time.Second), "ok ok crash ok"},
		"a build that hangs":      {taking(time.Hour), "ok ok ok ok"},
		"a build that cannot run": {failingToStart(errors.New("no shadow memory")), "ok ok ok ok"},
		"a fault of the machine":  {failingToStart(solvers.ErrMachine), "machine"},
	} {
		synctest.Test(t, func(t *testing.T) {
			entry := taking(0)
			entry.Sanitized = test.build.New
			got := verdicts(t, entry, Options{Timeout: time.Second, Sanitizers: true}, 1, 2, 3, 4)
			if got != test.want {
				t.Errorf("%s gives %q, want %q", name, got, test.want)
			}
		})
	}
}

func TestRetimeKeepsTheLeastTimeAndAnyFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		calls := map[int]int{}
		r := New(NewSolver(answering(func(_ context.Context, moves int) (int, error) {
			calls[moves]++
			time.Sleep([]time.Duration{9, 7, 4, 8}[calls[moves]-1])
			if moves == 2 && calls[moves] == 3 {
				return 0, nil
			}
			return moves, nil
		})), Options{Timeout: time.Second})
		var outcomes []Checked
		for _, c := range corridors(1, 2) {
			checked, _ := r.CheckCase(t.Context(), c)
			outcomes = append(outcomes, checked)
		}
		err := r.Retime(t.Context(), outcomes)
		if err != nil || outcomes[0].Time != 4 || outcomes[1].Verdict != results.Wrong {
			t.Errorf("got %+v, %v", outcomes, err)
		}
	})
}

func TestNoSolverIsItsOwnReferee(t *testing.T) {
	for _, entry := range solvers.Catalogue() {
		right, err := NewReferee(entry, Options{}).Rule(t.Context(), corridors(2)[0].Puzzle)
		if err != nil || right.Route != "RR" || right.Referee == entry.Name || right.Referee == "auto" ||
			right.Referee != Checkers(entry, false)[0] {
			t.Errorf("%s got the ruling %+v, %v", entry.Name, right, err)
		}
	}
}

func TestCheckTrustsOnlyAStatedAnswer(t *testing.T) {
	r := New(NewSolver(taking(0)), Options{Timeout: time.Minute})
	c := corridors(2)[0]
	c.Answer = 7
	for stated, want := range map[bool]results.Verdict{false: results.OK, true: results.Wrong} {
		c.Stated = stated
		if got, err := r.CheckCase(t.Context(), c); err != nil || got.Verdict != want {
			t.Errorf("stated %v: got %v, %v", stated, got.Verdict, err)
		}
	}
}
