package strong

import (
	"slices"
	"testing"

	"github.com/keymaze/keymaze/bench/internal/features"
	"github.com/keymaze/keymaze/bench/internal/mistakes"
	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

func TestTheFirstPuzzlesHaveEveryExtreme(t *testing.T) {
	var highest features.Vector
	var within []features.Vector // the highest values up to each puzzle
	for _, c := range Set() {
		if err := puzzle.LeetCode.Check(c.Puzzle); err != nil {
			t.Fatalf("%s: %v", c.ID, err)
		}
		for f, value := range features.Of(t.Context(), c.Puzzle) {
			highest[f] = max(highest[f], value)
		}
		within = append(within, highest)
	}
	for f, early := range within[Extremes-1] {
		if early == 0 || early*100 < highest[f]*97 {
			t.Errorf("%v is %d in the first twenty, and %d later", features.Feature(f), early, highest[f])
		}
	}
	for f, limits := range mistakes.Limits {
		for _, limit := range limits {
			if within[Required-1][f] <= limit {
				t.Errorf("a limit of %d on %v passes the first forty", limit, features.Feature(f))
			}
		}
	}
}

func TestAPassNeedsARouteInARowAndInAColumn(t *testing.T) {
	var row, column bool
	for _, c := range Set()[:Required] {
		if mutate.ConstraintsOf(c.Puzzle).Solvable {
			row, column = row || c.Puzzle.Rows() == 1, column || c.Puzzle.Cols() == 1
		}
	}
	if !row || !column {
		t.Errorf("a row: %t, a column: %t", row, column)
	}
}

func TestEveryKnownMistakeIsBroken(t *testing.T) {
	entry, _ := solvers.Lookup("bfs")
	referee, err := entry.New(t.Context(), solvers.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	cases := Set()
	for i := range cases {
		cases[i].Answer, err = referee.Solve(t.Context(), cases[i].Puzzle)
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, mistake := range mistakes.All() {
		for i, form := range mistake.Forms {
			fails := func(c puzzle.Case) bool { return form[0].Predict(c.Puzzle) != c.Answer }
			if !slices.ContainsFunc(cases[:Required], fails) && mistake.Name != "memo-with-one-robot" {
				t.Errorf("form %d of %s passes the first forty", i, mistake.Name)
			}
		}
	}
}
