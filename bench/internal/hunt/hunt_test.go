package hunt

import (
	"reflect"
	"slices"
	"testing"

	"github.com/keymaze/keymaze/bench/internal/features"
	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

func TestCover(t *testing.T) {
	known := func(hitBy ...int) Target { return Target{Known, 1, hitBy} }
	for name, test := range map[string]struct {
		targets []Target
		want    []int
	}{
		"most first":        {[]Target{known(0, 2), known(2), known(1)}, []int{2, 1, 0}},
		"what is left":      {[]Target{known(0, 1), known(0, 1), known(2)}, []int{0, 2, 1}},
		"a solver outranks": {[]Target{known(0), known(0), {Broken, 1, []int{2}}}, []int{2, 0, 1}},
		"again before none": {[]Target{known(0, 2)}, []int{0, 2, 1}},
	} {
		if got := Cover(test.targets, 3, 4); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func TestClimbsPassTheSamplesAndKeepTheirSpace(t *testing.T) {
	generator, err := gen.New(gen.Spec{
		Seed: 5, Rows: &gen.Range{Min: 7, Max: 8}, Cols: &gen.Range{Min: 9, Max: 9},
		Keys: &gen.Range{Min: 4, Max: 4}, Solvable: gen.Yes,
	})
	if err != nil {
		t.Fatal(err)
	}
	samples := make([]puzzle.Case, 100)
	for i := range samples {
		samples[i], err = generator.At(t.Context(), int64(i))
		if err != nil {
			t.Fatal(err)
		}
	}
	measured, err := Measure(t.Context(), 2, samples)
	if err != nil {
		t.Fatal(err)
	}
	aims := []Aim{{features.Ring}, {features.Labels}, {features.Steps}, {features.Lag}}
	var first []*Measured
	for _, workers := range []int{1, 3} {
		archive := Archive{Space: SpaceOf(t.Context(), samples), Seed: 1, Workers: workers}
		archive.Offer(measured...)
		sampled := archive
		found, err := archive.Climb(t.Context(), aims, 1500)
		if err != nil {
			t.Fatal(err)
		}
		for i, m := range found {
			f, p := aims[i][0], m.Puzzle
			if before := sampled.Ranked(f)[0].Features[f]; m.Features[f] <= before {
				t.Errorf("%v climbed to %d, and a sample has %d", f, m.Features[f], before)
			}
			solvable := m.Features[features.Steps] > 0
			legal := puzzle.LeetCode.Check(p) == nil
			if !legal || p.Rows() < 7 || p.Rows() > 8 || p.Cols() != 9 || p.Keys() != 4 || !solvable {
				t.Errorf("%v left the space:\n%s", f, p)
			}
		}
		if first != nil && !reflect.DeepEqual(found, first) {
			t.Error("the finds depend on the number of workers")
		}
		first = found
	}
}
