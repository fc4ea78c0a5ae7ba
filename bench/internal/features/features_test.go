package features

import (
	"testing"

	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

func samples(t *testing.T) (all []puzzle.Puzzle) {
	side := &gen.Range{Min: 1, Max: 12}
	generator, err := gen.New(gen.Spec{Seed: 3, Rows: side, Cols: side})
	if err != nil {
		t.Fatal(err)
	}
	for i := range int64(300) {
		c, err := generator.At(t.Context(), i)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, c.Puzzle)
	}
	return all
}

// A feature is the least limit with which its solver is right, and a generous limit changes nothing.
func TestFeatureIsTheLimitThatSuffices(t *testing.T) {
	entry, _ := solvers.Lookup("bfs")
	referee, err := entry.New(t.Context(), solvers.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	var broken Vector
	for _, p := range samples(t) {
		want, err := referee.Solve(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		if want == puzzle.Unsolvable {
			want = never
		}
		probe := NewProbe(p)
		if got := probe.steps(t.Context()); got != want {
			t.Fatalf("got %d steps, want %d for\n%s", got, want, p)
		}
		for f := Steps; f < Count; f++ {
			d, value := definitions[f], probe.Measure(t.Context(), f, 0)
			right := func(limit int) bool { return d.pruned(probe, limit) == want }
			enough := max(1, value+max(1, d.unit)-1)
			if d.pruned != nil && (!right(enough) || !right(1<<20) || value > 1 && right(value-1)) {
				t.Fatalf("%v is %d, which is not where its solver becomes right, for\n%s", f, value, p)
			}
			broken[f] = max(broken[f], value)
		}
		probe.Close()
	}
	for f := Steps; f < Count; f++ {
		if broken[f] <= 1 {
			t.Errorf("no sample breaks %v, so it was not tested", f)
		}
	}
}

// plainUsage counts what usage does, with a queue.
func plainUsage(p puzzle.Puzzle, late bool) (used usage) {
	type state struct{ row, col, held int }
	var level []state
	keys := 0
	for i, cell := range []byte(p.Cells()) {
		keys |= mutate.KeyBit(cell)
		if cell == puzzle.Start {
			level = append(level, state{i / p.Cols(), i % p.Cols(), 0})
		}
	}
	seen := map[state]bool{level[0]: !late}
	for len(level) > 0 {
		var next []state
		for _, s := range level {
			if s.held == keys {
				return used
			}
			if late && seen[s] {
				continue
			}
			seen[s] = true
			for _, d := range [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
				row, col := s.row+d[0], s.col+d[1]
				if row < 0 || col < 0 || row == p.Rows() || col == p.Cols() {
					continue
				}
				cell := p.Row(row)[col]
				to := state{row, col, s.held | mutate.KeyBit(cell)}
				if cell != puzzle.Wall && mutate.LockBit(cell)&^s.held == 0 && !seen[to] {
					next, seen[to] = append(next, to), !late
				}
			}
		}
		used, level = usage{used.queued + len(level), max(used.level, len(level))}, next
	}
	return used
}

func TestUsageIsThatOfAQueue(t *testing.T) {
	for _, p := range samples(t) {
		probe := NewProbe(p)
		for _, marks := range []marking{early, late} {
			if got, want := probe.usage(marks), plainUsage(p, marks == late); got != want {
				t.Fatalf("marking %v: got %+v, want %+v for\n%s", marks, got, want, p)
			}
		}
		probe.Close()
	}
}

func TestCountsDoNotDependOnTheOrderOfDirections(t *testing.T) {
	for i, p := range samples(t) {
		turned := NewProbe(mutate.Turned(p, 1+i%(mutate.Turns-1)))
		values := Of(t.Context(), p)
		for f := FreeKeys; f <= Labels; f++ {
			if got := turned.Measure(t.Context(), f, 0); got != values[f] {
				t.Fatalf("%v is %d, and %d once this is turned:\n%s", f, values[f], got, p)
			}
		}
		turned.Close()
	}
}

func TestOtherPuzzlesHaveOnlyGeneralFeatures(t *testing.T) {
	p, err := puzzle.Parse("@.z.Z.y#@.x")
	if err != nil {
		t.Fatal(err)
	}
	want := Vector{Wide: 11, Tiny: 90, FreeKeys: 2, Chain: 2, Steps: 8}
	if got := Of(t.Context(), p); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
