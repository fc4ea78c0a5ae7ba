package suite

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/keymaze/keymaze/bench/internal/features"
	"github.com/keymaze/keymaze/bench/internal/hunt"
	"github.com/keymaze/keymaze/bench/internal/mistakes"
	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/bench/internal/strong"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Private returns 40 legal LeetCode tests that depend only on the seed. They are the first of the strong
// set, redrawn: they break the same known mistakes, but have other grids and other answers.
func Private(ctx context.Context, seed uint64, workers int) ([]puzzle.Case, error) {
	public := strong.Set()[:usualTests]
	needs, err := needsOf(ctx, workers, public)
	if err != nil {
		return nil, err
	}
	tests := make([]puzzle.Case, len(public))
	return tests, pool.Each(ctx, workers, public, func(ctx context.Context, i int, c puzzle.Case) error {
		redrawn := needs[i].redraw(ctx, rand.New(rand.NewPCG(seed, uint64(i))), c.Puzzle)
		tests[i] = puzzle.Case{Puzzle: redrawn, ID: fmt.Sprint("private-", i+1), Family: "private"}
		return nil
	})
}

// A need is what makes a test strong, and so what it must keep when it is redrawn.
type need struct {
	least  features.Vector
	breaks []mistakes.Variant
}

// needsOf has each test keep its extremes. Each common mistake goes to the cheapest test that breaks it.
func needsOf(ctx context.Context, workers int, tests []puzzle.Case) ([]need, error) {
	measured, err := hunt.Measure(ctx, workers, tests)
	if err != nil {
		return nil, err
	}
	needs := make([]need, len(tests))
	for f, extreme := range extremesOf(measured) {
		for i, m := range measured {
			if m.Features[f] >= extreme {
				needs[i].least[f] = extreme
			}
		}
	}
	cheapestFirst := slices.SortedStableFunc(slices.Values(measured), func(a, b *hunt.Measured) int {
		return len(a.Puzzle.Cells())<<a.Puzzle.Keys() - len(b.Puzzle.Cells())<<b.Puzzle.Keys()
	})
	// The smallest tests could not keep their mistakes and get another answer.
	cheapestFirst = slices.DeleteFunc(cheapestFirst, func(m *hunt.Measured) bool { return len(m.Puzzle.Cells()) == 3 })
	known, err := hunt.Mistakes(ctx, workers, cheapestFirst, 1)
	if err != nil {
		return nil, err
	}
	for i, mistake := range mistakes.Common() {
		for _, cheapest := range known[i].HitBy {
			n := &needs[slices.Index(measured, cheapestFirst[cheapest])]
			n.breaks = append(n.breaks, mistake)
		}
	}
	return needs, nil
}

// extremesOf returns the value from which each feature is near its highest, and past every subtle
// mistake's limit that the highest is past.
func extremesOf(tests []*hunt.Measured) (extremes features.Vector) {
	for f, highest := range hunt.Highest(tests) {
		extremes[f] = (highest*hunt.Near + 99) / 100
		for _, limit := range mistakes.Limits[f] {
			if limit < highest {
				extremes[f] = max(extremes[f], limit+1)
			}
		}
	}
	extremes[features.Tiny] /= 2 // The very smallest puzzles are so few that all are public.
	return extremes
}

// redraw turns and relabels a puzzle, and then edits it until it has another answer. A table of the
// public answers then fails however it recognises the grids.
func (n need) redraw(ctx context.Context, random *rand.Rand, p puzzle.Puzzle) puzzle.Puzzle {
	const turns, leastEdits, mostTries = 8, 12, 5000
	const triesForAnswer = 400 // A few extremes hold only with the answer that they have.
	public, _ := n.screen(ctx, p, false)
	for range turns {
		turned := mutate.GridOf(p).Turned(random.IntN(mutate.Turns)).Relabelled(random).Puzzle()
		if n.metBy(ctx, turned) {
			p = turned
			break
		}
	}
	constraints := mutate.ConstraintsUnder(puzzle.LeetCode, p)
	edited, edits := p, 0
	for try := range mostTries {
		next := constraints.Explore(random, edited)
		steps, ok := n.screen(ctx, next, false)
		if !ok || (steps == 0) != (public == 0) || next.Keys() != p.Keys() {
			continue
		}
		edited, edits = next, edits+1
		if edits < leastEdits || steps == public && public > 0 && try < triesForAnswer {
			continue
		}
		// The full check is slow, so only a finished puzzle gets it.
		if n.metBy(ctx, edited) {
			return edited
		}
		edited, edits = p, leastEdits/2
	}
	return p
}

// screen returns the answer of p as a feature, and reports whether p has the extremes that are needed. Unless it
// is exact, it stops measuring at each, which is quick but may overrate a feature of pruning.
func (n need) screen(ctx context.Context, p puzzle.Puzzle, exact bool) (steps int, ok bool) {
	probe := features.NewProbe(p)
	defer probe.Close()
	for f, least := range n.least {
		enough := least
		if exact {
			enough = 0
		}
		if least > 0 && probe.Measure(ctx, features.Feature(f), enough) < least {
			return 0, false
		}
	}
	return probe.Measure(ctx, features.Steps, 0), true
}

// metBy reports whether p has the extremes and breaks the mistakes.
func (n need) metBy(ctx context.Context, p puzzle.Puzzle) bool {
	steps, ok := n.screen(ctx, p, true)
	misses := func(mistake mistakes.Variant) bool { return !mistake.Misses(p, steps) }
	return ok && !slices.ContainsFunc(n.breaks, misses)
}
