package skills

import (
	"slices"
	"strings"
	"testing"

	"github.com/keymaze/keymaze/bench/internal/mistakes"
	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

const (
	test  = "@aA"
	part1 = "######### #Aa.#.bB# ###.#.### ###...### ###.@.### ###...### ###.#.### #Cc.#.dD# #########"
	part2 = "######### #Aa.#.bB# ###.#.### ###@#@### ######### ###@#@### ###.#.### #Cc.#.dD# #########"
)

func parse(t *testing.T, rows string) puzzle.Puzzle {
	t.Helper()
	p, err := puzzle.Parse(strings.Fields(rows)...)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func rulesOf(failed string) puzzle.Rules {
	if failed == test {
		return puzzle.LeetCode
	}
	return puzzle.AoC
}

// judged returns a try for a solver that is told the right answer.
func judged(t *testing.T, solve func(p puzzle.Puzzle, right int) int) func(puzzle.Puzzle) results.Evidence {
	t.Helper()
	entry, _ := solvers.Lookup("dijkstra")
	referee, err := entry.New(t.Context(), solvers.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return func(p puzzle.Puzzle) results.Evidence {
		right, err := referee.Solve(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		e := results.Evidence{Puzzle: p, Expected: &right, Got: new(solve(p, right))}
		if *e.Got != right {
			e.Verdict = results.Wrong
		}
		return e
	}
}

func TestEveryPuzzleIsLegal(t *testing.T) {
	for failed, ladder := range map[string]string{test: gridLadder, part1: vaultLadder, part2: vaultLadder} {
		allowed := mutate.ConstraintsUnder(rulesOf(failed), parse(t, failed))
		for _, r := range rungsOf(ladder) {
			for _, grid := range r.grids {
				one := rung{grids: []mutate.Grid{grid}}
				if r.is(bare) {
					one.options = []string{bare}
				}
				puzzles := one.puzzles(allowed)
				if len(puzzles) == 0 || rulesOf(failed).Check(puzzles[0]) != nil {
					t.Errorf("%s: %q is not legal", r.name, grid.Cells)
				}
			}
		}
	}
}

func TestARightSolverLacksNothing(t *testing.T) {
	try := judged(t, func(_ puzzle.Puzzle, right int) int { return right })
	for _, failed := range []string{test, part1, part2} {
		if skill := FirstLacking(rulesOf(failed), parse(t, failed), try); skill != nil {
			t.Errorf("got %+v", skill)
		}
	}
}

// Each listed mistake must be blamed, in every form, on a skill that it really spoils.
func TestMistakesAreBlamedOnTheirSkills(t *testing.T) {
	for _, c := range []struct{ failed, skills, causes string }{
		{test, "walk-to-a-key", "one-step-too-many one-step-too-few direction-missing returns-to-start"},
		{test, "cross-open-floor", "stack-for-queue distances-by-dfs"},
		{test, "go-round-a-wall", "ignores-walls"},
		{test, "take-any-shape", "rows-and-columns-swapped visited-row-times-rows"},
		{test, "stay-inside-the-grid", "no-bounds-check negative-index-wraps wraps-to-next-row last-row-left-out"},
		{test, "take-every-key", "key-counted-again key-added-again"},
		{test, "pass-a-lock-with-its-key", "locks-never-open only-lock-a-opens lock-needs-exact-keys"},
		{test, "take-keys-in-any-order choose-the-better-order", "alphabetical-order"},
		{test, "stop-at-a-lock-without-its-key", "ignores-locks any-key-opens later-key-opens"},
		{test, "go-round-a-lock", "one-route-per-pair"},
		{test, "keep-routes-apart", "keys-shared-by-all-paths key-leaks-to-neighbours"},
		{test, "walk-back-over-visited-cells", "visited-cleared-at-a-key"},
		{test, "walk-back-over-the-start", "start-is-a-wall"},
		{test, "walk-back-over-a-key", "taken-keys-block key-toggles"},
		{test, "choose-the-better-order", "nearest-key-first"},
		{test, "answer-minus-one", "unsolvable-is-zero unsolvable-not-handled"},
		{test, "take-six-keys", "five-keys-only visited-five-bits"},
		{test, "plan-on-open-floor", "few-nearest-keys"},
		{test, "cross-a-wide-grid", "visited-four-bit-column visited-joined-digits thirtieth-row-panics"},
		{test, "cross-a-wide-grid search-the-largest-grid", "queue-too-small"},
		{test, "walk-a-long-route", "eight-bit-steps gives-up-at-2000"},
		{part1, "take-a-key-in-each-quadrant", "assumes-no-loops"},
		{part1, "choose-the-order-of-quadrants", "nearest-key-first"},
		{part1, "pass-a-lock-with-its-key", "locks-never-open"},
		{part1, "stop-at-a-lock-without-its-key", "ignores-locks"},
		{part2, "go-round-a-wall", "ignores-walls"},
		{part2, "stop-at-a-lock-without-its-key", "ignores-locks"},
		{part2, "choose-the-better-order", "nearest-key-first"},
		{part2, "wait-for-another-quadrant", "quadrants-alone"},
		{part2, "choose-the-better-order plan-a-whole-vault", "memo-with-one-robot"},
	} {
		for name := range strings.FieldsSeq(c.causes) {
			causes := mistakes.Causes()
			cause := causes[slices.IndexFunc(causes, func(c mistakes.Mistake) bool { return c.Name == name })]
			for i, form := range cause.Forms {
				try := judged(t, func(p puzzle.Puzzle, _ int) int { return form[0].Predict(p) })
				skill := FirstLacking(rulesOf(c.failed), parse(t, c.failed), try)
				if skill == nil || !slices.Contains(strings.Fields(c.skills), skill.Name) {
					t.Errorf("form %d of %s: got %+v, want %s", i, name, skill, c.skills)
				}
			}
		}
	}
}

func TestSkillsBelowTheFirstLackingAreListed(t *testing.T) {
	twoMistakes := judged(t, func(p puzzle.Puzzle, right int) int {
		if p.Rows() != p.Cols() || p.Keys() > 1 {
			return 0
		}
		return right
	})
	skill := FirstLacking(puzzle.LeetCode, parse(t, test), twoMistakes)
	has := []string{"walk-to-a-key", "cross-open-floor", "go-round-a-wall"}
	if skill.Name != "take-any-shape" || !slices.Equal(skill.Has, has) || *skill.Got != 0 || *skill.Expected != 5 {
		t.Errorf("got %+v", skill)
	}
}

func TestAMiscountIsNotBlamedOnWalls(t *testing.T) {
	for from := range 7 {
		try := judged(t, func(_ puzzle.Puzzle, right int) int {
			if right >= from {
				return right + 1
			}
			return right
		})
		if skill := FirstLacking(puzzle.LeetCode, parse(t, test), try); skill.Name != "walk-to-a-key" {
			t.Errorf("from %d moves on: got %s", from, skill.Name)
		}
	}
}

func TestWhatASolverMayRelyOnIsKept(t *testing.T) {
	needsWallAndRoute := judged(t, func(p puzzle.Puzzle, right int) int {
		if right == puzzle.Unsolvable || strings.Trim(p.Row(0), "#") != "" {
			return 0
		}
		return right
	})
	if skill := FirstLacking("", parse(t, "##### #@aA# #####"), needsWallAndRoute); skill != nil {
		t.Errorf("got %+v", skill)
	}
}
