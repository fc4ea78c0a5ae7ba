package suite

import (
	"slices"
	"testing"

	"github.com/keymaze/keymaze/bench/internal/hunt"
	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/bench/internal/strong"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// canonical is the same for all puzzles that differ only in turns, letters and cells that no robot reaches.
func canonical(p puzzle.Puzzle) string {
	var forms []string
	for turn := range mutate.Turns {
		g := mutate.GridOf(p).Turned(turn)
		g = g.Renamed(g.Letters())
		entered := g.Reach().Entered
		var form []byte
		for i, cell := range g.Cells {
			if entered[i] || mutate.IsPiece(cell) {
				form = append(form, cell)
			}
		}
		forms = append(forms, string(form))
	}
	return slices.Min(forms)
}

func TestPrivateTestsAreNewAndBreakWhatThePublicOnesDo(t *testing.T) {
	private, err := Private(t.Context(), 2, 2)
	if err != nil {
		t.Fatal(err)
	}
	table, found := map[string]bool{}, 0
	for _, c := range strong.Set() {
		table[canonical(c.Puzzle)] = true
	}
	for _, c := range private {
		if err := puzzle.LeetCode.Check(c.Puzzle); err != nil {
			t.Errorf("%s: %v", c.ID, err)
		}
		if table[canonical(c.Puzzle)] {
			found++
		}
	}
	if len(private) != usualTests || found > 1 {
		t.Errorf("a table of the public tests has %d of %d private ones", found, len(private))
	}

	// A mistake is tried on the tests in order, so it must break before the public ones are reached.
	both, err := hunt.Measure(t.Context(), 2, slices.Concat(private, strong.Set()[:usualTests]))
	if err != nil {
		t.Fatal(err)
	}
	known, err := hunt.Mistakes(t.Context(), 2, both, 1)
	if err != nil {
		t.Fatal(err)
	}
	for i, mistake := range known {
		if len(mistake.HitBy) > 0 && mistake.HitBy[0] >= len(private) {
			t.Errorf("only %s breaks mistake %d", both[mistake.HitBy[0]].ID, i)
		}
	}
}
