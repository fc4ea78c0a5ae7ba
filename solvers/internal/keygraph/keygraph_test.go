package keygraph

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/keymaze/keymaze/solvers/internal/budget"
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

// The points of this grid are a, @, A and b. Key b is 2 moves from the start through the lock, and 6 round it.
const detour = "a@Ab #.#. #..."

func TestEdgesCrossNoPiece(t *testing.T) {
	var g graph
	b := budget.New(1 << 20)
	g.load(&b, parse(t, detour))
	for point, want := range [][]edge{{{1, 1}}, {{0, 1}, {2, 1}, {3, 6}}, {{1, 1}, {3, 1}}, {{2, 1}, {1, 6}}} {
		if got := g.edgesOf(int32(point)); !slices.Equal(got, want) {
			t.Errorf("point %d has the edges %v, want %v", point, got, want)
		}
	}
}

func TestLegsDependOnTheKeysHeld(t *testing.T) {
	b := budget.New(1 << 20)
	var d Dijkstra
	d.begin(&b, parse(t, detour))
	for held, want := range [][]edge{{{0, 1}, {3, 6}}, {{3, 2}}, {{0, 1}}, {}} {
		d.findLegs(1, uint32(held))
		if !slices.Equal(d.legs, want) {
			t.Errorf("holding %02b, the legs are %v, want %v", held, d.legs, want)
		}
	}
}

func TestSolveAndRoute(t *testing.T) {
	var d Dijkstra
	b := budget.New(1 << 20)
	for _, test := range []struct {
		rows, route string
		moves       int
	}{
		{detour, "LRRR", 4},
		{"@aBc#@Ab", "R2RR1RR", 5},
		{"a...@.a", "RR", 2},
		{"bA@Ba", "", puzzle.Unsolvable},
	} {
		moves, err := d.Solve(&b, parse(t, test.rows))
		route := ""
		if moves > 0 {
			route = d.Route()
		}
		if moves != test.moves || route != test.route || err != nil {
			t.Errorf("%s: got %d, %q, %v; want %d, %q", test.rows, moves, route, err, test.moves, test.route)
		}
	}
}

func TestMemoryLimit(t *testing.T) {
	b := budget.New(100)
	_, err := b.Run(t.Context(), func() (int, error) { return new(Dijkstra).Solve(&b, parse(t, detour)) })
	if !errors.Is(err, budget.ErrMemory) {
		t.Errorf("error %v, want that of the memory limit", err)
	}
}
