package mistakes

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A variant must differ from a right solver by its mistake alone, and never by its style.
func TestEveryStyleIsRight(t *testing.T) {
	entry, _ := solvers.Lookup("dijkstra")
	referee, err := entry.New(t.Context(), solvers.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	variants := slices.Concat(append(remembering(nil), search{}.styles())...)
	random := rand.New(rand.NewPCG(1, 2))
	for range 25 {
		cells := []byte("@aAbBcC" + strings.Repeat("@", random.IntN(2)) + "####............")[:20]
		random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		p, err := puzzle.New(5, string(cells))
		if err != nil {
			t.Fatal(err)
		}
		want, err := referee.Solve(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		for i, variant := range variants {
			if got := variant.Predict(p); got != want && (got != Unknown || p.Robots() == 1) {
				t.Fatalf("variant %d gives %d, want %d for\n%s", i, got, want, p)
			}
		}
	}
}
