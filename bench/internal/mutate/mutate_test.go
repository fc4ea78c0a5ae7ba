package mutate

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

func parse(t *testing.T, rows string) puzzle.Puzzle {
	t.Helper()
	p, err := puzzle.Parse(strings.Fields(rows)...)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func vault(t *testing.T, side, keys, robots int) puzzle.Puzzle {
	t.Helper()
	sides := &gen.Range{Min: side, Max: side}
	g, err := gen.New(gen.Spec{
		Preset: "aoc", Rows: sides, Cols: sides, Keys: &gen.Range{Min: keys, Max: keys}, Robots: robots,
	})
	if err != nil {
		t.Fatal(err)
	}
	c, err := g.At(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	return c.Puzzle
}

func TestMutateKeepsWhatThePuzzleHad(t *testing.T) {
	legalVault := func(p puzzle.Puzzle) bool { return puzzle.AoC.Check(p) == nil }
	for name, test := range map[string]struct {
		original puzzle.Puzzle
		keeps    func(puzzle.Puzzle) bool
	}{
		"leetcode": {parse(t, "@.a.. ###.# b.A.B"), func(p puzzle.Puzzle) bool {
			return puzzle.LeetCode.Check(p) == nil
		}},
		"solvable": {parse(t, "@.a.. ###.# b.A.B"), func(p puzzle.Puzzle) bool { return GridOf(p).solvable() }},
		"wall":     {parse(t, "###### #@a.A# #.@..# ######"), isWalled},
		"whole":    {vault(t, 17, 8, 1), legalVault},
		"split":    {vault(t, 17, 8, 4), legalVault},
	} {
		c, random := ConstraintsOf(test.original), rand.New(rand.NewPCG(1, 2))
		p, shapes := test.original, map[[2]int]bool{}
		for range 500 {
			next := c.Mutate(random, p)
			if next == p || !test.keeps(next) || next.Robots() != p.Robots() {
				t.Fatalf("%s: from\n%s\nto\n%s", name, p, next)
			}
			p = next
			shapes[[2]int{p.Rows(), p.Cols()}] = true
		}
		if len(shapes) < 3 {
			t.Errorf("%s: it was hardly resized: %v", name, shapes)
		}
	}
}

// shutAway lists, for each lock, the keys that are out of reach while it is a wall.
func shutAway(g Grid) []string {
	var all []string
	for _, key := range slices.Sorted(slices.Values(g.Letters())) {
		taken := g.Paint(puzzle.Wall, slices.Index(g.Cells, LockOf(key))).Reach().Taken
		left := slices.DeleteFunc(g.Letters(), func(key byte) bool { return taken&KeyBit(key) != 0 })
		slices.Sort(left)
		all = append(all, string(left))
	}
	return all
}

func TestRedrawingKeepsWhatLiesBehindWhat(t *testing.T) {
	p := vault(t, 81, 8, 4)
	c := ConstraintsOf(p)
	g := c.StripBorder(p)
	relaid, fits := g.Relaid(rand.New(rand.NewPCG(1, 2)), 19)
	if !fits {
		t.Fatal("eight keys do not fit into 21x21")
	}
	for _, redrawn := range []Grid{relaid, g.Pruned()} {
		q, legal := c.ToPuzzle(redrawn)
		if !legal || !slices.Equal(shutAway(redrawn), shutAway(g)) || q == p {
			t.Errorf("legal: %v, keys shut away: %q, want %q, in\n%s", legal, shutAway(redrawn), shutAway(g), q)
		}
	}
}

func TestTurned(t *testing.T) {
	g := GridOf(parse(t, "@ab .AB"))
	for way, want := range map[int]string{0: "@ab.AB", 1: "ba@BA.", 2: ".AB@ab", 3: "BA.ba@", 4: "@.aAbB"} {
		if got := string(g.Turned(way).Cells); got != want {
			t.Errorf("way %d gives %s, want %s", way, got, want)
		}
	}
}
