package shrink

import (
	"slices"
	"strings"
	"testing"

	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

func TestTrivialKeepsTheConstraints(t *testing.T) {
	for original, want := range map[string]string{
		"@.a..\n###.#\nb.A.B":    "@aA",
		"@...":                   "@",
		"@..Z":                   "@aA",
		"######\n#@.z@#\n######": "######\n#@@aA#\n######",
	} {
		p, err := puzzle.Parse(strings.Fields(original)...)
		if err != nil {
			t.Fatal(err)
		}
		if got := Trivial(p).String(); got != want {
			t.Errorf("for %q got %q, want %q", original, got, want)
		}
	}
}

func generated(t *testing.T, preset string, side, keys, robots int) puzzle.Puzzle {
	t.Helper()
	sides := &gen.Range{Min: side, Max: side}
	generator, err := gen.New(gen.Spec{
		Preset: preset, Rows: sides, Cols: sides, Keys: &gen.Range{Min: keys, Max: keys}, Robots: robots,
		Solvable: gen.Yes,
	})
	if err != nil {
		t.Fatal(err)
	}
	c, err := generator.At(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	return c.Puzzle
}

// minimize shrinks p within a number of calls, and returns the puzzles that were tried.
func minimize(p puzzle.Puzzle, calls int, fails func(puzzle.Puzzle) bool) (puzzle.Puzzle, bool, []puzzle.Puzzle) {
	var tried []puzzle.Puzzle
	smallest, finished := Minimize(p, func(p puzzle.Puzzle) bool {
		tried = append(tried, p)
		return fails(p)
	}, func() bool { return len(tried) >= calls })
	return smallest, finished, tried
}

func TestMinimize(t *testing.T) {
	maze, vault := generated(t, "leetcode", 30, 6, 1), generated(t, "aoc", 81, 26, 4)
	keys := func(n int) func(puzzle.Puzzle) bool { return func(p puzzle.Puzzle) bool { return p.Keys() >= n } }
	for name, test := range map[string]struct {
		original           puzzle.Puzzle
		rules              puzzle.Rules
		fails              func(puzzle.Puzzle) bool
		calls, cells, keys int
	}{
		"anything":     {maze, puzzle.LeetCode, keys(0), 1, 3, 1},
		"three keys":   {maze, puzzle.LeetCode, keys(3), 60, 7, 3},
		"wide":         {maze, puzzle.LeetCode, func(p puzzle.Puzzle) bool { return p.Cols() >= 17 }, 100, 17, 1},
		"any vault":    {vault, puzzle.AoC, keys(0), 1, 9 * 9, 4},
		"six in vault": {vault, puzzle.AoC, keys(6), 40, 9 * 9, 6},
	} {
		smallest, _, tried := minimize(test.original, test.calls, test.fails)
		if len(smallest.Cells()) != test.cells || smallest.Keys() != test.keys || !test.fails(smallest) {
			t.Errorf("%s: in %d calls it got to\n%s", name, len(tried), smallest)
		}
		for i, p := range tried {
			if test.rules.Check(p) != nil || p.Robots() != test.original.Robots() || slices.Index(tried, p) != i {
				t.Errorf("%s: call %d is illegal or repeated:\n%s", name, i, p)
			}
		}
	}
}

func TestALongSideEndsAsOneLine(t *testing.T) {
	original, err := puzzle.Parse(strings.Fields("@. .. .. .. A. .. .. .. .. .. .. .. .. .. .. .. .. .. .. a.")...)
	if err != nil {
		t.Fatal(err)
	}
	farKey := func(p puzzle.Puzzle) bool {
		keyRow, startRow := strings.Index(p.Cells(), "a")/p.Cols(), strings.Index(p.Cells(), "@")/p.Cols()
		return keyRow == 19 && startRow <= 1
	}
	if smallest, _, _ := minimize(original, 80, farKey); smallest.Cols() != 1 {
		t.Errorf("it got to\n%s", smallest)
	}
}

func TestMinimizeStopsAtOnceAndRepeatsItself(t *testing.T) {
	original := generated(t, "leetcode", 12, 4, 1)
	fails := func(p puzzle.Puzzle) bool { return p.Keys() >= 3 && p.Rows() >= 3 }
	best, finished, all := minimize(original, 100_000, fails)
	if !finished || len(best.Cells()) > 9 {
		t.Fatalf("after %d calls it has\n%s", len(all), best)
	}
	cells := len(original.Cells())
	for _, calls := range []int{0, 1, 5, 25} {
		smallest, finished, tried := minimize(original, calls, fails)
		if finished || !slices.Equal(tried, all[:calls]) || !fails(smallest) || len(smallest.Cells()) > cells {
			t.Errorf("allowed %d calls, it made %d and got to\n%s", calls, len(tried), smallest)
		}
		cells = len(smallest.Cells())
	}
}
