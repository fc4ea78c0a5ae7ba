package suite

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/gen/corpus"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A trial is one solver's outcomes on the puzzles that it has been given.
type trial struct {
	solvers.Entry
	runner   *runner.Runner
	outcomes map[puzzle.Puzzle]runner.Checked
	timeouts int
	// failed says that the solver failed on some puzzle, which may not be among the tests.
	failed bool
	// find is the puzzle on which the hunt saw it fail, or else the slowest, with its time.
	find results.Find

	// onTests and onSamples are its results on the chosen tests, and on the samples of a package.
	onTests, onSamples []result
	// filed is its folder in a package, and leftOut says why it has none.
	filed, leftOut string
}

// A result is how a solver did on one test. If it was not run, the verdict is unsupported.
type result struct {
	verdict results.Verdict
	time    time.Duration
}

// each calls f for several trials at once, and ends the solver's instance afterwards.
func (s *Suite) each(ctx context.Context, trials []*trial, f func(context.Context, *trial) error) error {
	return pool.Each(ctx, s.config.Workers, trials, func(ctx context.Context, _ int, t *trial) error {
		defer t.runner.Close()
		return f(ctx, t)
	})
}

func (t *trial) note(outcome runner.Checked) {
	t.outcomes[outcome.Puzzle] = outcome
	t.failed = t.failed || outcome.Verdict.Failed()
	if outcome.Verdict == results.Timeout {
		t.timeouts++
	}
}

// try runs the cases that have no outcome yet. Unless it is to persist, it gives up on a solver that keeps
// timing out, which would take minutes.
func (t *trial) try(ctx context.Context, cases []puzzle.Case, persist bool) error {
	const mostTimeouts = 2
	for _, c := range cases {
		if t.Err != nil || t.timeouts >= mostTimeouts && !persist {
			break
		}
		if _, tried := t.outcomes[c.Puzzle]; tried {
			continue
		}
		checked, err := t.runner.CheckCase(ctx, c)
		if err != nil {
			return err
		}
		t.note(checked)
	}
	return nil
}

// Try tries the solvers on the tests, sets the time limit, files the programs of a package, and reports on all that.
func (s *Suite) Try(ctx context.Context) error {
	format := s.config.Format
	isPackage := format == corpus.Kattis || format == corpus.KattisLegacy
	var samples []puzzle.Case
	if isPackage {
		samples = corpus.Samples()
	}
	all := slices.Concat(samples, s.Tests)
	finish := func(t *trial) {
		got := t.results(all, isPackage && t.Program != nil)
		t.onSamples, t.onTests = got[:len(samples)], got[len(samples):]
	}
	err := s.each(ctx, s.trials, func(ctx context.Context, t *trial) error {
		defer finish(t)
		if err := t.try(ctx, all, false); err != nil {
			return err
		}
		return t.retimeSlowest(ctx, all)
	})
	s.TimeLimit = cmp.Or(s.config.TimeLimit, timeLimit(s.trials, format))
	if err == nil && isPackage {
		// A program's folder may depend on any test. One that keeps timing out gets little more than the limit.
		programs := slices.DeleteFunc(slices.Clone(s.trials), func(t *trial) bool { return t.Program == nil })
		err = s.each(ctx, programs, func(ctx context.Context, t *trial) error {
			defer finish(t)
			t.runner.Timeout = min(t.runner.Timeout, tooSlowFactor*s.TimeLimit)
			return t.try(ctx, all, !t.stoppedWithin(s.TimeLimit))
		})
		s.file(programs, format)
	}
	s.describe()
	return err
}

// retimeSlowest times the slowest few tests again, since the limit rests on them.
func (t *trial) retimeSlowest(ctx context.Context, tests []puzzle.Case) error {
	const few = 4
	if t.failed || t.Err != nil {
		return nil
	}
	var slowest []runner.Checked
	for _, c := range tests {
		slowest = append(slowest, t.outcomes[c.Puzzle])
	}
	slices.SortStableFunc(slowest, func(a, b runner.Checked) int { return cmp.Compare(b.Time, a.Time) })
	slowest = slowest[:min(len(slowest), few)]
	err := t.runner.Retime(ctx, slowest)
	for _, outcome := range slowest {
		t.note(outcome)
	}
	return err
}

// results returns how the solver did on some tests. CPU time has no waiting in it to take off.
func (t *trial) results(tests []puzzle.Case, cpuTime bool) []result {
	got := make([]result, len(tests))
	for i, test := range tests {
		switch outcome, tried := t.outcomes[test.Puzzle]; {
		case !tried:
			got[i].verdict = results.Unsupported
		case cpuTime && outcome.SelfTimed || outcome.Verdict == results.Timeout:
			got[i] = result{outcome.Verdict, outcome.Time}
		default:
			got[i] = result{outcome.Verdict, outcome.Worked()}
		}
	}
	return got
}

// got reports whether the solver has a verdict on some test.
func (t *trial) got(verdict results.Verdict) bool {
	return slices.ContainsFunc(t.onTests, func(r result) bool { return r.verdict == verdict })
}

func (t *trial) slowest() (slowest time.Duration) {
	for _, r := range slices.Concat(t.onSamples, t.onTests) {
		slowest = max(slowest, r.time)
	}
	return slowest
}

// right reports whether nothing but time is against the solver.
func (t *trial) right() bool {
	wrong := func(r result) bool { return r.verdict.Failed() && r.verdict != results.Timeout }
	passed := !t.failed && t.got(results.OK)
	return passed || t.got(results.Timeout) && !slices.ContainsFunc(t.onTests, wrong)
}

// stoppedWithin reports whether the solver timed out so soon that it might yet pass a limit.
func (t *trial) stoppedWithin(limit time.Duration) bool {
	return t.got(results.Timeout) && t.slowest() <= limit
}
