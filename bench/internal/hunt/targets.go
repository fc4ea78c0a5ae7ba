package hunt

import (
	"context"
	"math/bits"
	"slices"

	"github.com/keymaze/keymaze/bench/internal/features"
	"github.com/keymaze/keymaze/bench/internal/mistakes"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Near is the percentage of a feature's highest value from which a puzzle counts as an extreme.
const Near = 97

// Highest returns the highest value of each feature.
func Highest(candidates []*Measured) (highest features.Vector) {
	for _, m := range candidates {
		for f, value := range m.Features {
			highest[f] = max(highest[f], value)
		}
	}
	return highest
}

// Extremes returns targets for high values of each feature, up to the highest among the candidates.
// They stand for the limits that no catalogue lists. Each number of keys and each order of size is one too.
func Extremes(candidates []*Measured) (targets []Target) {
	for f, highest := range Highest(candidates) {
		if highest == 0 {
			continue
		}
		for _, percent := range []int{50, 70, 85, Near} {
			targets = append(targets, Target{Known, 1, above(candidates, f, (highest*percent-1)/100)})
		}
		targets = append(targets, Target{Extreme, 1, above(candidates, f, highest-1)})
	}
	size := func(p puzzle.Puzzle) int { return bits.Len(uint(len(p.Cells()))) / 2 }
	return slices.Concat(targets, classes(candidates, puzzle.Puzzle.Keys), classes(candidates, size))
}

// classes returns a target for each class of the solvable candidates, so that extremes are not all there is.
func classes(candidates []*Measured, classOf func(puzzle.Puzzle) int) []Target {
	var targets []Target
	for i, m := range candidates {
		class := classOf(m.Puzzle)
		for len(targets) <= class {
			targets = append(targets, Target{Rank: Extreme, Weight: 1})
		}
		if m.Features[features.Steps] > 0 {
			targets[class].HitBy = append(targets[class].HitBy, i)
		}
	}
	return targets
}

func above(candidates []*Measured, f, limit int) (found []int) {
	for i, m := range candidates {
		if m.Features[f] > limit {
			found = append(found, i)
		}
	}
	return found
}

// Mistakes returns a target for each of [mistakes.Common], and then for each limit. A common mistake has to be
// run, so it is tried on the candidates in order only until enough of them have broken it.
func Mistakes(ctx context.Context, workers int, candidates []*Measured, enough int) ([]Target, error) {
	const mostStates = 1 << 18
	targets, err := parallel(ctx, workers, mistakes.Common(), func(_ int, mistake mistakes.Variant) Target {
		t := Target{Rank: Known, Weight: 2}
		for c := 0; c < len(candidates) && len(t.HitBy) < enough && ctx.Err() == nil; c++ {
			p := candidates[c].Puzzle
			if len(p.Cells()) <= mostStates>>p.Keys() && mistake.Misses(p, candidates[c].Features[features.Steps]) {
				t.HitBy = append(t.HitBy, c)
			}
		}
		return t
	})
	for f, limits := range mistakes.Limits {
		for _, limit := range limits {
			targets = append(targets, Target{Known, 1, above(candidates, f, limit)})
		}
	}
	return targets, err
}

// ExtremesFirst returns the candidates, each once, with the n that cover the most extremes in front.
func ExtremesFirst(candidates []*Measured, n int) (ordered []*Measured) {
	for _, i := range Cover(Extremes(candidates), len(candidates), n) {
		ordered = append(ordered, candidates[i])
	}
	return Distinct(append(ordered, candidates...))
}

// Distinct drops every puzzle that came before.
func Distinct(puzzles []*Measured) []*Measured {
	seen := map[puzzle.Puzzle]bool{}
	return slices.DeleteFunc(puzzles, func(m *Measured) bool {
		repeated := seen[m.Puzzle]
		seen[m.Puzzle] = true
		return repeated
	})
}
