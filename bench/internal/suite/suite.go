// Package suite chooses the few tests that break the most, tries solvers on them, and files contest
// programs in a problem package as its checker will judge them.
package suite

import (
	"context"
	"slices"
	"time"

	"github.com/keymaze/keymaze/bench/internal/hunt"
	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/gen/corpus"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// usualTests is enough for every extreme and known mistake. Up to it, the count changes no candidate, so
// a suite begins with every smaller one.
const usualTests = 40

// A Config describes a call of [Choose].
type Config struct {
	hunt.Start
	// Only, unless empty, holds the only candidates, beside those that break or slow one of Solvers.
	Only []puzzle.Case
	// Private redraws the strong set for the seed.
	Private bool
	Seed    uint64
	Count   int

	Solvers []solvers.Entry
	runner.Limits
	// Format matters if it is a problem package.
	Format corpus.Format
	// TimeLimit, if 0, is worked out from the solvers' times.
	TimeLimit time.Duration

	// Hunt hunts the solvers.
	Hunt func(context.Context, hunt.Start) (*results.Summary, error)
}

// A Suite is the tests that were chosen, and how the solvers did on them.
type Suite struct {
	// Tests are strongest first. [Suite.Try] needs them with answers on which two solvers agree.
	Tests     []puzzle.Case
	TimeLimit time.Duration
	// Submissions holds the source files for a problem package, by their paths below its submissions folder.
	Submissions map[string][]byte
	// Report says what the tests break. Unsettled says that this is not known of some solver, or that the
	// tests let a wrong one pass.
	Report    string
	Unsettled bool

	config Config
	pool   []*hunt.Measured // the candidates
	trials []*trial
	// mistakes is how many known mistakes some candidate breaks. The tests break at least caught of them.
	mistakes, caught int
}

// Choose chooses the tests that break the most: first the solvers, for which it hunts, and then the
// known mistakes. With no solver, the result depends only on the candidates, the seed and the count.
func Choose(ctx context.Context, c Config) (s *Suite, err error) {
	s = &Suite{config: c}
	if s.pool, err = s.config.candidates(ctx); err != nil {
		return nil, err
	}
	var targets []hunt.Target
	if len(c.Solvers) > 0 {
		if targets, err = s.aimAtSolvers(ctx); err != nil {
			return nil, err
		}
	}
	err = s.cover(ctx, targets, c.Count)
	for _, m := range s.pool {
		s.Tests = append(s.Tests, m.Case)
	}
	return s, err
}

// candidates returns different puzzles, with the likeliest first.
func (c *Config) candidates(ctx context.Context) ([]*hunt.Measured, error) {
	tests := max(c.Count, usualTests)
	if c.Only != nil {
		pool, err := hunt.Measure(ctx, c.Workers, c.Only)
		return hunt.ExtremesFirst(pool, tests), err
	}
	samples := min(c.Samples, int64(max(len(c.First), 2*tests)))
	if c.Private && len(c.Strong) > 0 && !c.Space.Vaults {
		private, err := Private(ctx, c.Seed, c.Workers)
		if err != nil {
			return nil, err
		}
		c.Strong = slices.DeleteFunc(private, func(test puzzle.Case) bool { return !c.Space.Holds(ctx, test.Puzzle) })
		if len(c.Strong) >= tests { // Every seed's samples begin with much the same tiny puzzles.
			return hunt.Measure(ctx, c.Workers, c.Strong)
		}
	}
	strong := c.Strong[:min(len(c.Strong), tests)]
	cases := slices.Clone(strong)
	for i := range samples {
		sample, err := c.Sample(ctx, i)
		if err != nil {
			return nil, err
		}
		cases = append(cases, sample)
	}
	pool, err := hunt.Measure(ctx, c.Workers, cases)
	if err != nil {
		return nil, err
	}
	found, err := c.climb(ctx, pool)
	pool = append(pool, found...)
	return hunt.Distinct(slices.Concat(pool[:len(strong)], hunt.ExtremesFirst(pool, tests))), err
}

// climb raises each feature from the puzzles that have the most of it.
func (c *Config) climb(ctx context.Context, from []*hunt.Measured) ([]*hunt.Measured, error) {
	rounds, steps := 1, 100 // The strong set leaves little to find.
	if c.Space.Bounded {    // It is little help in a narrow space.
		rounds, steps = 3, 500
	}
	archive := hunt.Archive{Space: c.Space, Seed: c.Seed, Workers: c.Workers}
	archive.Offer(from...)
	var all []*hunt.Measured
	for range rounds {
		found, err := archive.Climb(ctx, archive.Aims(), hunt.Effort(c.First, steps))
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

// cover narrows the pool to n that cover the targets, the known mistakes and the extremes.
func (s *Suite) cover(ctx context.Context, targets []hunt.Target, n int) error {
	const testsPerMistake = 3
	mistakes, err := hunt.Mistakes(ctx, s.config.Workers, s.pool, testsPerMistake)
	if err != nil {
		return err
	}
	var chosen []*hunt.Measured
	taken := make([]bool, len(s.pool))
	for _, i := range hunt.Cover(slices.Concat(targets, mistakes, hunt.Extremes(s.pool)), len(s.pool), n) {
		chosen, taken[i] = append(chosen, s.pool[i]), true
	}
	s.pool, s.mistakes, s.caught = chosen, 0, 0
	for _, mistake := range mistakes {
		s.mistakes += min(len(mistake.HitBy), 1)
		if slices.ContainsFunc(mistake.HitBy, func(i int) bool { return taken[i] }) {
			s.caught++
		}
	}
	return nil
}

// cases returns the pool without stated answers, since a file's may be false.
func (s *Suite) cases() (cases []puzzle.Case) {
	for _, m := range s.pool {
		c := m.Case
		c.Stated = false
		cases = append(cases, c)
	}
	return cases
}
