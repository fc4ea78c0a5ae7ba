package bench

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/gen/corpus"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Source is where puzzles come from: [Generated], [Indexed] or [Stream].
type Source struct {
	// Describe says which puzzles they are, so that a run of them can be resumed and merged. It may be slow.
	// Only Generated sets it, and Stream for a [corpus.Reader].
	Describe func() results.Corpus

	feed pool.Feed
	spec *gen.Spec // of the generator, if the puzzles are just as it makes them
}

func (s Source) describe() results.Corpus {
	if s.Describe == nil {
		return results.Corpus{}
	}
	return s.Describe()
}

// mayBeLarge reports whether the puzzles may have more robots, keys or cells than LeetCode's.
func (s Source) mayBeLarge() bool {
	const mostSide, mostKeys = 30, 6
	over := func(r *gen.Range, most int) bool { return r != nil && r.Max > most }
	return s.spec == nil || hasVaultsOrRobots(*s.spec) || s.spec.Sweep.Values != nil ||
		over(s.spec.Keys, mostKeys) || over(s.spec.Rows, mostSide) || over(s.spec.Cols, mostSide)
}

// Generated returns the first count puzzles of a generator. With split, each is split among four robots.
// Before a run of them, the user's solvers must pass those of the strong set that have their size and keys.
func Generated(g *gen.Generator, count int64, split bool) Source {
	source := Indexed(count, func(ctx context.Context, i int64) (puzzle.Case, error) {
		c, err := g.At(ctx, i)
		if err != nil || !split {
			return c, err
		}
		c.Puzzle, err = c.Puzzle.Split()
		if err != nil {
			return c, fmt.Errorf("puzzle %s: %w", c.ID, err)
		}
		return c, nil
	})
	if !split {
		source.spec = new(g.Spec())
	}
	asked := count
	if count == Endless {
		asked = 0
	}
	source.Describe = func() results.Corpus {
		return results.Corpus{
			Description: g.String(), Identity: g.Identity(), Generator: gen.Version,
			Seed: g.Spec().Seed, Count: asked, Split: split, Sweep: g.Spec().Sweep,
		}
	}
	return source
}

// Endless is the count of a source that never runs out.
const Endless = math.MaxInt64

// Indexed returns the puzzles at(0) to at(count-1). Workers call at concurrently, and only for the
// puzzles that they need. A generator's At method fits.
func Indexed(count int64, at func(ctx context.Context, i int64) (puzzle.Case, error)) Source {
	return Source{feed: pool.Feed{At: at, Count: count, Step: 1}}
}

// Stream returns the puzzles that a reader gives until io.EOF. It can be used once. If the reader also has a method
// Buffered() bool, which reports whether more input is at hand, puzzles are solved without waiting for a batch to fill.
func Stream(r interface{ Next() (puzzle.Case, error) }) Source {
	source := Source{feed: pool.Feed{Next: r.Next, Step: 1}}
	if buffered, ok := r.(interface{ Buffered() bool }); ok {
		source.feed.Buffered = buffered.Buffered
	}
	if files, ok := r.(*corpus.Reader); ok {
		source.Describe = func() results.Corpus {
			return results.Corpus{Description: files.Name, Identity: files.Identity(), Split: files.Split}
		}
	}
	return source
}

func hasVaultsOrRobots(spec gen.Spec) bool {
	onlyVaults := spec.Preset == "" && slices.Equal(spec.Families, []string{"vault"})
	return spec.Robots > 1 || spec.Preset == "aoc" || onlyVaults
}
