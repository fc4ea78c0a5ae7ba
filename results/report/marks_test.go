package report

import (
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/block"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

func TestPassAtK(t *testing.T) {
	t.Parallel()
	for _, n := range []int64{10, 200} {
		for c := range n + 1 {
			for _, k := range []int64{1, 5, 10} {
				allFail, _ := new(big.Rat).SetFrac(new(big.Int).Binomial(n-c, k), new(big.Int).Binomial(n, k)).Float64()
				if got := passAtK(int(n), int(c), int(k)); math.Abs(got-(1-allFail)) > 1e-12 {
					t.Errorf("pass@%d for %d of %d is %v, want %v", k, c, n, got, 1-allFail)
				}
			}
		}
	}
}

// An author gets no files, so the letter must hold every puzzle. It names the skill even beside a cause.
func TestALetterStandsAlone(t *testing.T) {
	t.Parallel()
	earlier, _ := puzzle.Parse("@abAB")
	last, _ := puzzle.Parse("@aA")
	example := &results.Shrunk{
		Evidence: results.Evidence{Puzzle: last, Verdict: results.Crash, Expected: new(1), Detail: "IndexError"},
		Earlier:  slices.Repeat([]puzzle.Puzzle{earlier}, maxEarlierShown+1),
		Diagnosis: &results.Diagnosis{
			Cause: "kept", Explanation: "Reset it.", Skill: &results.Skill{Name: "walk", Description: "walk"},
		},
	}
	letter := block.ToText(mark{Mark: &results.Mark{Status: results.Graded, Example: example}, tests: 1}.letter())
	for want, times := range map[string]int{
		"  @abAB\n": maxEarlierShown + 1, "  @aA\n": 1, "The right answer is 1. Your solution crashed.": 1,
		"IndexError": 1, "Cause: kept\nReset it.\n": 1, "lacks: walk\nA solution must walk.\n": 1,
	} {
		if strings.Count(letter, want) != times {
			t.Errorf("want %q %d times in\n%s", want, times, letter)
		}
	}
}
