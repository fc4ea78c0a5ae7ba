// Package mistakes is the catalogue of known mistakes. Most come with solvers that make them, and diagnosis compares
// a solver's answers with theirs. The subtle ones are [Limits]. The strong set and suites are chosen to break all.
package mistakes

import (
	"cmp"
	"math"
	"slices"

	"github.com/keymaze/keymaze/bench/internal/features"
	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Mistake is an entry of the catalogue.
type Mistake struct {
	Name string
	// Explanation says what the answers are like, and what to look for in the code. It is empty for a mistake
	// that answers cannot tell from others.
	Explanation string
	Forms       []Form
}

// All returns the catalogue. Where two mistakes give the same answers, the likelier comes first.
func All() []Mistake {
	return slices.Concat(
		cellCauses(), lockCauses(), keyCauses(), visitedCauses(), orderCauses(), routeCauses(),
		vaultCauses(), borderCauses(), moveCauses(), goalCauses(), countCauses(), limitCauses(),
		[]Mistake{KeptState},
	)
}

// Causes returns the mistakes that can be named as the cause of a failure.
func Causes() []Mistake {
	return slices.DeleteFunc(All(), func(m Mistake) bool { return m.Explanation == "" })
}

// Common returns a solver for each form of each mistake.
func Common() (all []Variant) {
	for _, m := range All() {
		for _, form := range m.Forms {
			all = append(all, form[0])
		}
	}
	return all
}

// KeptState has no forms, since it shows only over several puzzles.
var KeptState = cause("state-kept-between-puzzles",
	"The judge gives all its tests to one process, so whatever a call leaves behind is there for the next. Look for "+
		"a static field, a global, a class attribute, a default argument or a cache, and reset it as each call begins.")

// Limits holds the subtle mistakes: an array a little too small, or pruning that is nearly safe. A puzzle breaks one
// if its feature is above the limit. They are limits that people would choose, and some close to the worst case.
var Limits = [features.Count][]int{
	features.Steps:      {900, 1800, 2047, 2700, 3000},
	features.Queue:      {32768, 40000, 50000, 54000, 55000},
	features.Ring:       {900, 1024, 2048, 3000, 3600, 4096},
	features.LateQueue:  {57600, 65536, 100000},
	features.LateRing:   {2048, 4096, 5000, 6000},
	features.Unsolvable: {20000, 27000},
	features.Frontier:   {60, 64, 90, 100},
	features.Labels:     {30000, 100000, 262144},

	features.Dominance:   {1, 2, 3, 4},
	features.SetsPerCell: {2, 8, 16, 32, 48},
	features.SetsPerSize: {1, 2, 4, 8, 16},
	features.KeyBeam:     {64, 256, 512, 1024},
	features.QueueBeam:   {512, 1024, 2048, 3008},
	features.Overwrite:   {1024, 2048, 3008},
	features.Box:         {1, 2, 5, 10, 20, 27},

	features.Nearest:  {2, 3, 4, 5},
	features.TourBeam: {3, 10, 20, 32, 50},
	features.Lag:      {10, 30, 100, 200},
	features.Leg:      {127, 255, 450, 512},

	features.ShortRoutes:   {1, 2, 3, 4, 8, 16},
	features.OpenRoutes:    {1, 2, 3, 4, 8, 16},
	features.ExtremeRoutes: {1, 2, 4, 8},
	features.EqualRoutes:   {1, 2, 4},
	features.Detour:        {10, 30, 60, 150},
}

// A Form is one way to make a mistake. If its answers depend on choices that are no mistakes, such as
// the order of the directions, it has a variant for each.
type Form []Variant

// A Variant is a solver with one mistake.
type Variant func(grid) int

// What a variant may predict beside an answer.
const (
	// Fails is a crash, or any wrong answer.
	Fails = math.MinInt + iota
	// Lost is a crash, or a value that stands for infinity.
	Lost
	// Unknown says that the puzzle is not one for this variant.
	Unknown
)

// Predict returns what a solver with the mistake makes of p.
func (v Variant) Predict(p puzzle.Puzzle) (answer int) {
	const mostKeys = 10 // More would take too long.
	g := newGrid(mutate.GridOf(p))
	if count(g.keys) > mostKeys || g.keys == 0 {
		return Unknown
	}
	defer func() {
		if recover() != nil {
			answer = Fails
		}
	}()
	return v(g)
}

// Misses reports whether a solver with the mistake fails on p. An answer of 0 stands for none, as in a feature.
func (v Variant) Misses(p puzzle.Puzzle, answer int) bool {
	predicted := v.Predict(p)
	return predicted != Unknown && predicted != cmp.Or(answer, puzzle.Unsolvable)
}

func cause(name, explanation string, forms ...Form) Mistake {
	return Mistake{Name: name, Explanation: explanation, Forms: forms}
}

// exactly is the form of a mistake whose answers depend on no style.
func exactly(solver interface{ solve(grid) int }) Form { return Form{solver.solve} }

// right is a right solver for any number of robots.
func right(g grid) int {
	if len(g.starts) > 1 {
		return tour{}.solve(g)
	}
	return search{}.solve(g)
}

// misreads takes each of some cells for another, and still looks for every key.
func misreads(cells string, as byte) Form {
	return Form{func(g grid) int { return right(g.replaced(cells, as)) }}
}

// reports is a right solver but for what it makes of the length of a route.
func reports(solver Variant, change func(g grid, steps int) int) Form {
	return Form{func(g grid) int {
		steps := solver(g)
		if steps < 0 {
			return steps
		}
		return change(g, steps)
	}}
}
