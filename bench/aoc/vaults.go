// Package aoc checks whole Advent of Code programs, the aoc: solvers of package external. It has the
// vaults and limits that suit them, and tells a program that is wrong from one that was only written
// for its author's input.
//
// The programs are built and run, and their output is read, in solvers/external/internal/aoc.
package aoc

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Limits that suit a program which takes many seconds, and keeps millions of states, on a real vault.
const (
	Timeout = 2 * time.Minute
	Memory  = 4 << 30
)

// A size is a side and a number of keys.
type size struct{ side, keys int }

func (s size) spec() gen.Spec {
	side := &gen.Range{Min: s.side, Max: s.side}
	return gen.Spec{Rows: side, Cols: side, Keys: &gen.Range{Min: s.keys, Max: s.keys}}
}

// fullSize is that of every real input.
var fullSize = size{81, 26}

// stages are the sizes through which vaults grow, and how many have each. Most are small, since those
// cost a slow program little, and crowded with keys, since that is where shortcuts fail.
var stages = []struct {
	size
	count int64
}{
	{size{9, 2}, 2}, {size{9, 4}, 4}, {size{13, 6}, 8}, {size{13, 8}, 10}, {size{17, 10}, 14}, {size{21, 12}, 12},
	{size{29, 14}, 3}, {size{41, 18}, 2}, {size{61, 22}, 1}, {fullSize, 4},
}

// The usual numbers of vaults. The first is the sum of the stages.
const usualCount, usualFullSizeCount = 60, 16

// Vaults are a corpus of puzzles like the real ones. They are legal under [puzzle.AoC], are not much harder,
// and have a key in each quadrant. By default they grow from 9x9 to 81x81.
type Vaults struct {
	Seed uint64
	// Count defaults to 60, or to 16 with FullSize, and may be [bench.Endless]. Fewer than 60 grow
	// faster, and more start again from the smallest.
	Count int64
	// Split makes each a puzzle of part 2.
	Split bool
	// FullSize makes them all 81x81, with 26 keys.
	FullSize bool
	// Rows, Cols and Keys fix their shape, if any is set. Those that are not are as in a real vault.
	Rows, Cols, Keys *gen.Range
	// Unspread allows a quadrant with no key, as the runs of earlier versions did.
	Unspread bool
}

// Len returns the number of vaults.
func (v Vaults) Len() int64 {
	switch {
	case v.Count > 0:
		return v.Count
	case v.FullSize:
		return usualFullSizeCount
	}
	return usualCount
}

// Source returns the vaults, and their description, which the source also holds.
func (v Vaults) Source() (bench.Source, results.Corpus) {
	what, identity := "vaults from 9x9 to 81x81", "growing vaults"
	switch {
	case v.shaped():
		what = fmt.Sprintf("vaults of %sx%s", spelled(v.Rows, "81"), spelled(v.Cols, "81"))
		what += fmt.Sprintf(" with %s keys", spelled(v.Keys, "up to 26"))
		identity = what
	case v.FullSize:
		what, identity = "vaults of 81x81 with 26 keys", "full-size vaults"
	}
	if !v.Unspread {
		identity += ", keys spread"
	}
	corpus := results.Corpus{
		Description: fmt.Sprintf("%s, seed %d", what, v.Seed), Identity: identity,
		Generator: gen.Version, Seed: v.Seed, Count: v.Len(), Split: v.Split,
	}
	if v.Count == bench.Endless {
		corpus.Count = 0
	}
	source := bench.Indexed(v.Len(), v.At)
	source.Describe = func() results.Corpus { return corpus }
	return source, corpus
}

func spelled(r *gen.Range, unset string) string {
	switch {
	case r == nil:
		return unset
	case r.Min == r.Max:
		return fmt.Sprint(r.Min)
	}
	return fmt.Sprintf("%d..%d", r.Min, r.Max)
}

func (v Vaults) shaped() bool { return cmp.Or(v.Rows, v.Cols, v.Keys) != nil }

// At returns vault i, counted from 0.
func (v Vaults) At(ctx context.Context, i int64) (puzzle.Case, error) {
	spec := gen.Spec{Rows: v.Rows, Cols: v.Cols, Keys: v.Keys}
	if !v.shaped() {
		s := v.sizeAt(i)
		if !v.Unspread {
			s.keys = max(s.keys, quadrants)
		}
		spec = s.spec()
	}
	c, err := v.draw(ctx, spec, i)
	if err == nil && v.Split {
		c.Puzzle, err = c.Puzzle.Split()
	}
	return c, err
}

func (v Vaults) sizeAt(i int64) size {
	place := i % usualCount
	if count := v.Len(); count < usualCount {
		place = (i+1)*usualCount/count - 1
	}
	for _, stage := range stages {
		if place < stage.count && !v.FullSize {
			return stage.size
		}
		place -= stage.count
	}
	return fullSize
}

const quadrants = 4

// draw returns an unsplit vault of some shape. It draws again until the vault is like a real one, but a
// shape may be too crowded for that.
func (v Vaults) draw(ctx context.Context, shape gen.Spec, i int64) (c puzzle.Case, err error) {
	const mostDraws, drawStep = 1000, 1 << 40 // The step is past the end of any run.
	shape.Seed, shape.Preset, shape.Solvable = v.Seed, "aoc", gen.Yes
	generator, err := gen.New(shape)
	if err != nil {
		return c, err
	}
	for draw := range int64(mostDraws) {
		if c, err = generator.At(ctx, i+draw*drawStep); err != nil {
			break
		}
		if (v.Unspread || isSpread(c.Puzzle)) && countKeySets(c.Puzzle, mostKeySets) <= mostKeySets {
			break
		}
	}
	return c, err
}

// isSpread reports whether a vault has a key in each quadrant, if it is legal and has enough keys.
func isSpread(p puzzle.Puzzle) bool {
	constraints := mutate.ConstraintsOf(p)
	return constraints.Spread || !constraints.Vault || p.Keys() < quadrants
}
