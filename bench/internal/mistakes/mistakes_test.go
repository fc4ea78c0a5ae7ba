package mistakes

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A fixture has to fail for the reason in its name, so the code that all share must be right.
func TestRightWithoutAMistake(t *testing.T) {
	entry, _ := solvers.Lookup("bfs")
	referee, err := entry.New(t.Context(), solvers.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	sound := map[string]Variant{
		"search":     search{}.solve,
		"long queue": search{queue: 64 * 64}.solve,
		"long ring":  search{ring: 1024}.solve,
		"tour":       tour{}.solve,
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		rows, cols := 4+random.IntN(4), 4+random.IntN(4)
		cells := []byte("@aAbBcCdDeEfF"[:3+2*random.IntN(6)] + strings.Repeat("#...", 16))[:rows*cols]
		random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		p, err := puzzle.New(cols, string(cells))
		if err != nil {
			t.Fatal(err)
		}
		want, err := referee.Solve(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		for name, variant := range sound {
			if got := variant.Predict(p); got != want {
				t.Fatalf("%s gives %d, want %d for\n%s", name, got, want, p)
			}
		}
	}
}
