package aoc_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/bench/aoc"
	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

func TestVaultsAreLegalAndGrowToFullSize(t *testing.T) {
	t.Parallel()
	for _, vaults := range []aoc.Vaults{{Seed: 1}, {Seed: 2, Split: true}, {Count: 7}, {Count: 1}, {FullSize: true}} {
		var last puzzle.Puzzle
		for i := range vaults.Len() {
			c, err := vaults.At(t.Context(), i)
			if err != nil {
				t.Fatal(err)
			}
			p := c.Puzzle
			if err := puzzle.AoC.Check(p); err != nil || p.Rows() < last.Rows() || vaults.Split != (p.Robots() == 4) {
				t.Errorf("%+v: vault %d is illegal (%v), out of order or wrongly split:\n%v", vaults, i, err, p)
			}
			if !mutate.ConstraintsOf(p).Spread {
				t.Errorf("%+v: vault %d has a quadrant with no key:\n%v", vaults, i, p)
			}
			last = p
		}
		if last.Rows() != 81 || last.Keys() != 26 {
			t.Errorf("%+v ends at a side of %d, with %d keys", vaults, last.Rows(), last.Keys())
		}
	}
}

func TestShapedVaultsKeepTheirCountAndDifferInIdentity(t *testing.T) {
	t.Parallel()
	side := &gen.Range{Min: 13, Max: 13}
	shaped := aoc.Vaults{Rows: side, Cols: side, Keys: &gen.Range{Min: 6, Max: 6}}
	c, err := shaped.At(t.Context(), shaped.Len()-1)
	if err != nil || shaped.Len() != 60 || c.Puzzle.Rows() != 13 || c.Puzzle.Keys() != 6 {
		t.Errorf("the last of %d is this, with error %v:\n%v", shaped.Len(), err, c.Puzzle)
	}
	identities := map[string]bool{}
	for _, vaults := range []aoc.Vaults{shaped, {Keys: shaped.Keys}, {Rows: side, Cols: side}, {}, {Unspread: true}} {
		_, corpus := vaults.Source()
		identities[corpus.Identity] = true
	}
	if len(identities) != 5 || !identities["growing vaults"] {
		t.Errorf("the identities are %v", identities)
	}
}

// A behaviour gives a program's answer from the right one.
type behaviour func(p puzzle.Puzzle, right int) (int, error)

// A fake is an instance of an aoc: solver that needs no process.
type fake struct {
	solvers.Solver
	behave, ifSplit behaviour
	takesSplit      *bool
}

func (f fake) Solve(ctx context.Context, p puzzle.Puzzle) (int, error) {
	right, err := f.Solver.Solve(ctx, p)
	switch {
	case err != nil:
		return 0, err
	case *f.takesSplit:
		return f.ifSplit(p, right)
	}
	return f.behave(p, right)
}

func (f fake) TakeSplit(split bool)                    { *f.takesSplit = split }
func (fake) PeakMemory() int64                         { return 0 }
func (fake) Waited() time.Duration                     { return 0 }
func (fake) Misreading() interface{ Check(int) error } { return nil }
func (fake) AnsweredBoth() bool                        { return false }
func (fake) OwnVaults() []puzzle.Case                  { return nil }
func (fake) ReadFrom(string)                           {}
func (fake) Close() error                              { return nil }

// fakeEntry returns a program that behaves in one way, and in another once it is given split vaults.
func fakeEntry(behave, ifSplit behaviour) solvers.Entry {
	auto, _ := solvers.Lookup("auto")
	takesSplit := new(bool)
	return solvers.Entry{New: func(ctx context.Context, limits solvers.Limits) (solvers.Solver, error) {
		solver, err := auto.New(ctx, limits)
		return fake{solver, behave, ifSplit, takesSplit}, err
	}}
}

func TestProbeTellsProgramsApart(t *testing.T) {
	t.Parallel()
	right := func(_ puzzle.Puzzle, right int) (int, error) { return right, nil }
	wrong := func(_ puzzle.Puzzle, right int) (int, error) { return right + 1, nil }
	zero := func(puzzle.Puzzle, int) (int, error) { return 0, nil }
	crash := func(puzzle.Puzzle, int) (int, error) { return 0, errors.New("crash") }
	bySize := func(small, full behaviour) behaviour {
		return func(p puzzle.Puzzle, right int) (int, error) {
			if p.Rows() < 81 {
				return small(p, right)
			}
			return full(p, right)
		}
	}
	other := func(p puzzle.Puzzle, _ int) (int, error) {
		other, wasSplit := p.Unsplit()
		if !wasSplit {
			other, _ = p.Split()
		}
		solver, _ := fakeEntry(right, nil).New(t.Context(), solvers.Limits{})
		return solver.Solve(t.Context(), other)
	}
	for _, c := range []struct {
		name   string
		behave behaviour
		want   aoc.Kind
	}{
		{"right", right, aoc.Ordinary},
		{"wrong", wrong, aoc.Ordinary},
		{"always crashes", crash, aoc.Ordinary},
		{"one answer", zero, aoc.IgnoresInput},
		{"one answer, too slowly for a small vault", bySize(crash, zero), aoc.IgnoresInput},
		{"crashes when small", bySize(crash, right), aoc.FullSizeOnly},
		{"nonsense when small", bySize(wrong, right), aoc.FullSizeOnly},
		{"zero when small, and else wrong", bySize(zero, wrong), aoc.FullSizeOnly},
		{"crashes when small, and else wrong", bySize(crash, wrong), aoc.FullSizeOnly},
		{"the other part", other, aoc.OtherPart},
		{"the other part at full size", bySize(crash, other), aoc.OtherPart},
	} {
		for _, split := range []bool{false, true} {
			got, err := aoc.Probe(t.Context(), fakeEntry(c.behave, crash), split, bench.Limits{})
			if got.Kind != c.want || got.TakesSplit || err != nil {
				t.Errorf("%s, split %t: got %+v and error %v, want kind %d", c.name, split, got, err, c.want)
			}
		}
	}
	for _, whole := range []behaviour{other, crash, zero} {
		got, err := aoc.Probe(t.Context(), fakeEntry(whole, right), true, bench.Limits{})
		if got.Kind != aoc.Ordinary || !got.TakesSplit || err != nil {
			t.Errorf("a program for split vaults: got %+v and error %v", got, err)
		}
	}
}
