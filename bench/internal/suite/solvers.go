package suite

import (
	"cmp"
	"context"
	"slices"

	"github.com/keymaze/keymaze/bench/internal/hunt"
	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// aimAtSolvers narrows the pool to its strongest, hunts from those, and adds the finds. It returns a target for
// each solver.
func (s *Suite) aimAtSolvers(ctx context.Context) (targets []hunt.Target, err error) {
	c := &s.config
	if err := s.cover(ctx, nil, max(c.Count, usualTests)); err != nil {
		return nil, err
	}
	start := c.Start
	start.Strong = slices.Concat(s.cases(), slices.DeleteFunc(c.Strong, func(strong puzzle.Case) bool {
		return slices.ContainsFunc(s.pool, func(m *hunt.Measured) bool { return m.Puzzle == strong.Puzzle })
	}))
	summary, err := c.Hunt(ctx, start)
	if err != nil {
		return nil, err
	}
	for i, found := range summary.Solvers {
		s.trials = append(s.trials, c.newTrial(c.Solvers[i], found))
	}
	finds, err := hunt.Measure(ctx, c.Workers, s.finds())
	if err != nil {
		return nil, err
	}
	s.pool = hunt.Distinct(append(s.pool, finds...))
	err = s.each(ctx, s.trials, func(ctx context.Context, t *trial) error { return t.try(ctx, s.cases(), false) })
	for _, t := range s.trials {
		targets = append(targets, t.target(s.pool))
	}
	return targets, err
}

func (c *Config) newTrial(entry solvers.Entry, hunted results.SolverSummary) *trial {
	t := &trial{Entry: entry, outcomes: map[puzzle.Puzzle]runner.Checked{}}
	t.runner = runner.New(runner.NewSolver(entry), c.Options())
	if len(hunted.Failures) > 0 {
		first := hunted.Failures[0]
		t.find, t.failed = results.Find{Puzzle: first.Puzzle, Name: first.Name}, true
		if first.Verdict == results.Timeout { // Any other failure is quick to see again.
			timedOut := runner.Outcome{Verdict: results.Timeout, Time: c.Timeout}
			t.note(runner.Checked{Outcome: timedOut, Puzzle: first.Puzzle})
		}
	} else if len(hunted.Hunt.Slowest) > 0 {
		t.find = hunted.Hunt.Slowest[0]
	}
	return t
}

// finds returns the puzzle of each solver that failed, and of the few slowest of the rest: a test for each
// of a hundred would crowd out the known mistakes. The others' finds are forgotten.
func (s *Suite) finds() (finds []puzzle.Case) {
	const testsPerSlowest = 8
	slowestFirst := func(a, b *trial) int { return cmp.Compare(b.find.Time, a.find.Time) }
	for i, t := range slices.SortedStableFunc(slices.Values(s.trials), slowestFirst) {
		if t.failed || t.find.Time > 0 && i <= s.config.Count/testsPerSlowest {
			finds = append(finds, puzzle.Case{Puzzle: t.find.Puzzle, ID: t.find.Name})
		} else {
			t.find = results.Find{}
		}
	}
	return finds
}

// target returns the candidates on which the solver fails, or for a survivor the one that slows it most.
func (t *trial) target(candidates []*hunt.Measured) hunt.Target {
	target := hunt.Target{Rank: hunt.Slowest, Weight: 1}
	if t.failed {
		target.Rank = hunt.Broken
	}
	for i, m := range candidates {
		if t.outcomes[m.Puzzle].Verdict.Failed() || !t.failed && m.Puzzle == t.find.Puzzle {
			target.HitBy = append(target.HitBy, i)
		}
	}
	return target
}
