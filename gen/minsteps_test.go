package gen

import (
	"testing"

	"github.com/keymaze/keymaze/gen/internal/rng"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

func TestMinSteps(t *testing.T) {
	solve := solver(t, "auto")
	for _, spec := range []Spec{
		{MinSteps: 1},
		{MinSteps: 150},
		{MinSteps: 1000},
		{MinSteps: 2500},
		{MinSteps: 3200},
		{MinSteps: 1000, Robots: 3},
		{MinSteps: 1200, Families: only("maze")},
		{MinSteps: 20, Walls: new(0.9)},
		sized("vault", 21, 21, 12).with(func(s *Spec) { s.MinSteps = 300 }),
		sized("scatter", 40, 40, 14).with(func(s *Spec) { s.MinSteps = 500 }),
	} {
		distinct := map[puzzle.Puzzle]bool{}
		for _, c := range corpus(t, spec, 25) {
			if steps := solve(c.Puzzle); steps < spec.MinSteps || !wellFormed(c.Puzzle) || distinct[c.Puzzle] {
				t.Errorf("--min-steps %d: %s takes %d, or is ill-formed or repeated", spec.MinSteps, c.ID, steps)
			}
			distinct[c.Puzzle] = true
			if again, err := FromID(t.Context(), c.ID); again != c || err != nil {
				t.Errorf("FromID(%q) = %v, %v, want %v", c.ID, again, err, c)
			}
		}
	}
}

// No solver checks these numbers before a puzzle is taken or refused on their word.
func TestStepsKnownWithoutASearch(t *testing.T) {
	solve, random := solver(t, "bfs-hash"), rng.Source(1)
	var b builder
	long := 0
	for range 3000 {
		family := families[random.Below(len(families))]
		r := recipe{family: family, walls: anyWalls, aim: Yes, seed: random.Uint64()}
		r.shape = shape{random.Between(1, 12), random.Between(1, 12), random.Between(1, 4), random.Between(1, 2)}
		if r.family.stretches && random.Percent(70) {
			r.aim = stretched
		}
		if !r.fits() || !b.build(r) {
			continue
		}
		c, err := b.result()
		if err != nil {
			t.Fatal(err)
		}
		want := solve(c.Puzzle)
		if least := b.LowerBound(r.keys); least < r.keys || least > want {
			t.Fatalf("%s takes %d moves, but its lower bound is %d:\n%s", c.ID, want, least, c.Puzzle)
		}
		if r.aim == stretched {
			long++
			if b.steps != want {
				t.Fatalf("%s takes %d moves, not %d:\n%s", c.ID, want, b.steps, c.Puzzle)
			}
		}
	}
	if long < 500 {
		t.Errorf("only %d puzzles were stretched", long)
	}
}
