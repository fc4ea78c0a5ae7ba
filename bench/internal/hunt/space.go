// Package hunt searches for puzzles that are extreme, that break a solver or that slow it, and chooses
// the few that break the most.
//
// It keeps the best puzzle of each niche, as MAP-Elites does (Mouret and Clune, 2015), since a single
// climb sticks. An [Archive] raises the features that are cheap to measure, each by itself, as PerfFuzz
// raises many counts (Lemieux and others, 2018). [Run] spends a solver's calls on those elites, and on
// changes to the puzzles that were slowest for it.
package hunt

import (
	"context"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"

	"github.com/keymaze/keymaze/bench/internal/features"
	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Measured is a puzzle with its features.
type Measured struct {
	puzzle.Case
	Features features.Vector
}

// Measure measures the cases in parallel.
func Measure(ctx context.Context, workers int, cases []puzzle.Case) ([]*Measured, error) {
	return parallel(ctx, workers, cases, func(_ int, c puzzle.Case) *Measured {
		return &Measured{c, features.Of(ctx, c.Puzzle)}
	})
}

// parallel returns what f makes of each item, or the context's error.
func parallel[T, R any](ctx context.Context, workers int, items []T, f func(i int, item T) R) ([]R, error) {
	all := make([]R, len(items))
	err := pool.Each(ctx, workers, items, func(_ context.Context, i int, item T) error {
		all[i] = f(i, item)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

// A Space is the puzzles that a search may make. Each keeps the rules that its parent met, and the
// zero Space asks no more.
type Space struct {
	// Vaults says that a vault stays one even if it is a legal LeetCode test too.
	Vaults bool
	// Bounded says that it comes from [SpaceOf].
	Bounded bool

	least, most extent
}

// An extent is the rows, columns, keys and robots of a puzzle, and then its answer, or 0 for none.
type extent [5]int

const answer = 4

func extentOf(ctx context.Context, p puzzle.Puzzle, solve bool) extent {
	e := extent{p.Rows(), p.Cols(), p.Keys(), p.Robots()}
	if solve {
		e[answer] = features.Of(ctx, p, features.Steps)[features.Steps]
	}
	return e
}

// SpaceOf returns the space in which sizes, keys and robots are within the range of the samples. No
// answer is below theirs, and if none of them has an answer then no puzzle has.
func SpaceOf(ctx context.Context, samples []puzzle.Case) Space {
	s := Space{Bounded: true}
	for i, c := range samples {
		for axis, value := range extentOf(ctx, c.Puzzle, true) {
			if i == 0 || value < s.least[axis] {
				s.least[axis] = value
			}
			s.most[axis] = max(s.most[axis], value)
		}
	}
	if s.most[answer] > 0 {
		s.most[answer] = math.MaxInt
	}
	return s
}

// Holds reports whether p is within the bounds of the space.
func (s Space) Holds(ctx context.Context, p puzzle.Puzzle) bool {
	if !s.Bounded {
		return true
	}
	for axis, value := range extentOf(ctx, p, s.least[answer] > 0 || s.most[answer] == 0) {
		if value < s.least[axis] || value > s.most[axis] {
			return false
		}
	}
	return true
}

// changer returns a function that changes a relative of parent within the space, or returns it as it is.
func (s Space) changer(ctx context.Context, random *rand.Rand, parent puzzle.Puzzle) func(puzzle.Puzzle) puzzle.Puzzle {
	constraints := mutate.ConstraintsOf(parent)
	if !s.Vaults { // A LeetCode test may have met the others by chance.
		constraints = mutate.ConstraintsUnder(puzzle.LeetCode, parent)
	}
	return func(p puzzle.Puzzle) puzzle.Puzzle {
		changed := constraints.Explore(random, p)
		if !s.Holds(ctx, changed) {
			return p
		}
		return changed
	}
}

// named makes a case of a puzzle that a search found while it raised something.
func named(raised string, p puzzle.Puzzle) puzzle.Case {
	sum := crc32.Update(uint32(p.Cols()), crc32.IEEETable, []byte(p.Cells()))
	return puzzle.Case{Puzzle: p, ID: fmt.Sprintf("%s-%08x", raised, sum), Family: "hunted"}
}
