package gen

import (
	"strings"
	"testing"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// spellAll returns every well-formed puzzle of a size, by trying each cell in each place.
func spellAll(rows, cols, robots int, alphabet string) map[puzzle.Puzzle]bool {
	all := map[puzzle.Puzzle]bool{}
	var spell func(cells string)
	spell = func(cells string) {
		if len(cells) < rows*cols {
			for _, cell := range alphabet {
				if strings.ContainsRune(".#@", cell) || !strings.ContainsRune(cells, cell) {
					spell(cells + string(cell))
				}
			}
		} else if p, err := puzzle.New(cols, cells); err == nil && p.Robots() == robots && wellFormed(p) {
			all[p] = true
		}
	}
	spell("")
	return all
}

func TestExhaustiveListsEachPuzzleOnce(t *testing.T) {
	for robots := 1; robots <= puzzle.MaxRobots; robots++ {
		spec := Spec{Exhaustive: true, Rows: &Range{1, 2}, Cols: exactly(3), Keys: &Range{0, 2}, Robots: robots}
		short, tall := spellAll(1, 3, robots, ".#@aAbB"), spellAll(2, 3, robots, ".#@aAbB")
		g := mustNew(t, spec)
		count, finite := g.Len()
		if want := len(short) + len(tall); !finite || count != int64(want) {
			t.Fatalf("%v: Len is %d, %v, want %d", g, count, finite, want)
		}
		for _, c := range corpus(t, spec, int(count)) {
			if !short[c.Puzzle] && !tall[c.Puzzle] {
				t.Fatalf("%s is repeated or not legal:\n%s", c.ID, c.Puzzle)
			}
			delete(short, c.Puzzle)
			delete(tall, c.Puzzle)
			if again, err := FromID(t.Context(), c.ID); again != c || err != nil {
				t.Fatalf("FromID(%q) = %v, %v, want %v", c.ID, again, err, c)
			}
		}
		if _, err := g.At(t.Context(), count); err == nil {
			t.Errorf("%v goes on past its end", g)
		}
	}
}

func TestExhaustiveReachesItsLastPuzzle(t *testing.T) {
	g := mustNew(t, Spec{Exhaustive: true, Rows: exactly(6), Cols: exactly(8), Keys: exactly(1)})
	count, _ := g.Len()
	if want := int64(48*47*46) << 45; count != want {
		t.Fatalf("Len is %d, want %d", count, want)
	}
	c, err := g.At(t.Context(), count-1)
	if want := strings.Repeat("#", 45) + "Aa@"; err != nil || c.Puzzle.Cells() != want {
		t.Errorf("the last puzzle is %s, %v, want %s", c.Puzzle.Cells(), err, want)
	}
}
