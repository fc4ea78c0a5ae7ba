package bench

import (
	"context"
	"slices"

	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/bench/internal/strong"
	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// afterStrongSet returns as many puzzles as an indexed source has: first the strong set, and then its own.
func (s Source) afterStrongSet() Source {
	set := strong.Set()
	source := Indexed(s.feed.Count, func(ctx context.Context, i int64) (puzzle.Case, error) {
		if i < int64(len(set)) {
			return set[i], nil
		}
		return s.feed.At(ctx, i-int64(len(set)))
	})
	source.Describe = func() results.Corpus {
		corpus := s.describe()
		corpus.Description = "strong set, then " + corpus.Description
		corpus.Identity += " " + strong.Identity()
		corpus.Strong = len(set)
		return corpus
	}
	return source
}

// strongCheck returns the puzzles of the strong set that the run's generator allows by their size, keys, robots and
// being solvable. The first shard checks them for all.
func (r *run) strongCheck() []puzzle.Case {
	if r.Source.spec == nil || hasVaultsOrRobots(*r.Source.spec) || r.Shard.Index > 1 {
		return nil
	}
	spec := *r.Source.spec
	if values := spec.Sweep.Values; len(values) > 0 {
		swept := &gen.Range{Min: int(slices.Min(values)), Max: int(slices.Max(values))}
		switch spec.Sweep.Parameter {
		case "keys":
			spec.Keys = swept
		case "size":
			spec.Rows, spec.Cols = swept, swept
		}
	}
	outside := func(r *gen.Range, n int) bool { return r != nil && (n < r.Min || n > r.Max) }
	return slices.DeleteFunc(strong.Set(), func(c puzzle.Case) bool {
		p := c.Puzzle
		if spec.Solvable != gen.Any && mutate.ConstraintsOf(p).Solvable != (spec.Solvable == gen.Yes) {
			return true
		}
		return outside(spec.Rows, p.Rows()) || outside(spec.Cols, p.Cols()) || outside(spec.Keys, p.Keys())
	})
}
