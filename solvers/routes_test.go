package solvers_test

import (
	"errors"
	"runtime"
	"testing"

	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/results/draw"
	"github.com/keymaze/keymaze/solvers"
)

func TestLongRouteTakesAByteAMove(t *testing.T) {
	side, keys := span(200, 200), span(26, 26)
	spec := gen.Spec{Families: []string{"gauntlet"}, Rows: side, Cols: side, Keys: keys, Solvable: gen.Yes}
	generator, err := gen.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	c, err := generator.At(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	allocated := func(f func()) int {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		f()
		runtime.ReadMemStats(&after)
		return int(after.TotalAlloc - before.TotalAlloc)
	}
	p, s := c.Puzzle, newSolver(t, "auto").(solvers.Router)
	moves, route, err := s.Route(t.Context(), p)
	if err != nil || moves < 8*len(p.Cells()) {
		t.Fatalf("got %d moves, %v; want a route far longer than the grid is large", moves, err)
	}
	for _, step := range []struct {
		name string
		most int
		run  func() error
	}{
		{"Route", moves + moves/10, func() error { _, _, err := s.Route(t.Context(), p); return err }},
		{"CheckRoute", 1 << 10, func() error { _, err := p.CheckRoute(route); return err }},
		{"Text", 32 * len(p.Cells()), func() error { _, err := draw.Text(p, route, false, 0); return err }},
	} {
		if bytes := allocated(func() { err = step.run() }); err != nil || bytes > step.most {
			t.Errorf("%s: %d bytes for %d moves, error %v", step.name, bytes, moves, err)
		}
	}

	entry, _ := solvers.Lookup("auto")
	small, _ := entry.New(t.Context(), solvers.Limits{Memory: int64(moves)})
	if got, err := small.Solve(t.Context(), p); got != moves || err != nil {
		t.Errorf("Solve = %d, %v; want %d", got, err, moves)
	}
	if _, _, err := small.(solvers.Router).Route(t.Context(), p); !errors.Is(err, solvers.ErrMemory) {
		t.Errorf("a route that fills the memory limit gave the error %v", err)
	}
}
