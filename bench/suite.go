package bench

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/keymaze/keymaze/bench/internal/hunt"
	"github.com/keymaze/keymaze/bench/internal/suite"
	"github.com/keymaze/keymaze/gen/corpus"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A SuiteConfig describes a call of [Suite]. It needs a Source and a Count.
type SuiteConfig struct {
	Search
	// Count is the most tests.
	Count int
	// SourceOnly takes no test from outside the source, unless it is to break or slow one of Solvers.
	// The source may then be of any length.
	SourceOnly bool
	// Private redraws the public tests for the seed, so that a table of them is of no use.
	Private bool
	// Format is that in which the tests will be written. For a problem package, contest programs are filed.
	Format corpus.Format
	// TimeLimit, if 0, is worked out from the solvers' times.
	TimeLimit time.Duration
	// Replaced is as in [ListConfig], for the tests that are chosen.
	Replaced func(stated puzzle.Case, right int)
}

// Suite chooses the few tests that break the most: first the solvers, for which it hunts, and then
// the known mistakes. With no solver, the result depends only on the source, the seed and the count.
func Suite(ctx context.Context, config SuiteConfig) (*suite.Suite, error) {
	if config.Count < 1 {
		return nil, errors.New("a suite needs at least one test")
	}
	config.Limits = config.Limits.WithDefaults(1)
	c := suite.Config{
		Private: config.Private, Seed: config.Seed, Count: config.Count,
		Solvers: config.Solvers, Limits: config.Limits, Format: config.Format, TimeLimit: config.TimeLimit,
		// It uses no sanitizers, since whoever runs the tests may have none.
		Hunt: func(ctx context.Context, start hunt.Start) (*results.Summary, error) {
			return config.search(ctx, start, false)
		},
	}
	source := config.Source
	var err error
	if config.SourceOnly {
		if c.Only, err = config.shortlist(ctx); err != nil {
			return nil, err
		}
		if source.feed.At == nil { // A stream cannot be read again.
			source = sourceOf(c.Only)
		}
	}
	if c.Start, err = source.start(ctx, config.Limits, config.Bounded); err != nil {
		return nil, err
	}
	s, err := suite.Choose(ctx, c)
	if err != nil {
		return nil, err
	}
	answers := ListConfig{Source: sourceOf(s.Tests), Limits: c.Limits, Answers: true, Replaced: config.Replaced}
	if s.Tests, err = collect(ctx, answers); err != nil {
		return nil, err
	}
	return s, s.Try(ctx)
}

func (c SuiteConfig) shortlist(ctx context.Context) ([]puzzle.Case, error) {
	list := suite.NewShortlist(c.Count, c.Limits.Workers, c.Seed)
	var read int64
	err := List(ctx, ListConfig{Source: c.Source, Limits: c.Limits}, func(cases []puzzle.Case) error {
		list.Add(ctx, cases)
		if read += int64(len(cases)); c.Found != nil {
			c.Found(read, nil)
		}
		return nil
	})
	return list.Cases(ctx), cmp.Or(err, context.Cause(ctx))
}
