package suite

import (
	"fmt"
	"slices"
	"testing"

	"github.com/keymaze/keymaze/bench/internal/features"
	"github.com/keymaze/keymaze/bench/internal/hunt"
	"github.com/keymaze/keymaze/bench/internal/mistakes"
	"github.com/keymaze/keymaze/bench/internal/strong"
	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

func TestShortlistKeepsAShortCorpusAndTheExtremesOfALongOne(t *testing.T) {
	plain, err := puzzle.Parse("@.a", "A..")
	if err != nil {
		t.Fatal(err)
	}
	extremes := strong.Set()[:strong.Extremes]
	shortlist := func(count, workers, batch int) (kept, all []puzzle.Case) {
		for i := range count {
			all = append(all, puzzle.Case{Puzzle: plain, ID: fmt.Sprint(i)})
		}
		all = slices.Insert(all, count*9/10, extremes...)
		list := NewShortlist(usualTests, workers, 1)
		for cases := range slices.Chunk(all, batch) {
			list.Add(t.Context(), cases)
		}
		return list.Cases(t.Context()), all
	}
	if kept, all := shortlist(shortCorpus-len(extremes), 2, 100); !slices.Equal(kept, all) {
		t.Errorf("it kept %d of %d", len(kept), len(all))
	}
	kept, _ := shortlist(10_000, 1, 100)
	for _, c := range extremes {
		if !slices.Contains(kept, c) {
			t.Errorf("it lost %s", c.ID)
		}
	}
	if again, _ := shortlist(10_000, 3, 777); len(kept) > shortCorpus || !slices.Equal(again, kept) {
		t.Errorf("it kept %d puzzles, and %d with other workers and batches", len(kept), len(again))
	}
}

func TestShortlistBreaksTheLimitsThatItsCorpusDoes(t *testing.T) {
	side := &gen.Range{Min: 6, Max: 6}
	generator, err := gen.New(gen.Spec{Seed: 1, Rows: side, Cols: side})
	if err != nil {
		t.Fatal(err)
	}
	all := make([]puzzle.Case, 2*shortCorpus)
	for i := range all {
		if all[i], err = generator.At(t.Context(), int64(i)); err != nil {
			t.Fatal(err)
		}
	}
	highest := func(cases []puzzle.Case) features.Vector {
		measured, err := hunt.Measure(t.Context(), 2, cases)
		if err != nil {
			t.Fatal(err)
		}
		return hunt.Highest(measured)
	}
	list := NewShortlist(usualTests, 2, 1)
	list.Add(t.Context(), all)
	got := highest(list.Cases(t.Context()))
	for f, want := range highest(all) {
		if slices.ContainsFunc(mistakes.Limits[f], func(limit int) bool { return got[f] <= limit && limit < want }) {
			t.Errorf("%v is at most %d in the shortlist, and %d in the corpus", features.Feature(f), got[f], want)
		}
	}
}
