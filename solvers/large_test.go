package solvers_test

import (
	"bytes"
	"errors"
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

var effort = flag.Int("effort", 1, "how many times the usual number of generated puzzles to try")

func span(least, most int) *gen.Range { return &gen.Range{Min: least, Max: most} }

// A change makes a generated puzzle less regular.
type change func(rng *rand.Rand, cells []byte)

// replace turns up to most cells of some kinds into others.
func replace(most int, from, to string) change {
	return func(rng *rand.Rand, cells []byte) {
		for left, tries := rng.IntN(most+1), 0; left > 0 && tries < 10_000; tries++ {
			if at := rng.IntN(len(cells)); bytes.IndexByte([]byte(from), cells[at]) >= 0 {
				cells[at] = to[rng.IntN(len(to))]
				left--
			}
		}
	}
}

// The shortcuts of astar and auto depend on trees, locks that force an order, and robots that wait
// for each other, none of which pieces thrown at random give often. Generated puzzles do.
func TestShortcutsKeepTheAnswer(t *testing.T) {
	const locks = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	trees := []string{"maze", "rooms", "gauntlet"}
	common := []string{"scatter", "braid", "maze"}
	vault := []string{"vault"}
	kinds := []struct {
		name, referee string
		count         int
		spec          gen.Spec
		changes       []change
	}{
		{"every family", "bfs", 400, gen.Spec{Rows: span(3, 40), Cols: span(3, 40), Keys: span(1, 8)}, nil},
		{"trees", "bfs", 600,
			gen.Spec{Families: trees, Rows: span(7, 15), Cols: span(7, 15), Keys: span(5, 10)},
			[]change{replace(8, locks, ".")}},
		{"few loops", "bfs", 600,
			gen.Spec{Families: trees, Rows: span(7, 15), Cols: span(7, 15), Keys: span(5, 10)},
			[]change{replace(3, "#", "."), replace(4, locks, ".")}},
		{"copies", "bfs", 500,
			gen.Spec{Rows: span(5, 13), Cols: span(5, 13), Keys: span(3, 7)},
			[]change{replace(3, ".", "abcABCZ"), replace(1, "abc", ".")}},
		{"copies walled off", "bfs-hash", 1000,
			gen.Spec{Families: trees, Rows: span(7, 11), Cols: span(7, 11), Keys: span(3, 5), Robots: 2},
			[]change{replace(6, ".", "abc"), replace(4, ".", "#")}},
		{"wide open ground", "bfs", 100,
			gen.Spec{Families: []string{"scatter", "rooms", "edge"}, Rows: span(15, 70), Cols: span(15, 70),
				Keys: span(1, 4)},
			[]change{replace(4, ".", "aAB")}},
		{"open ground", "bfs", 30,
			gen.Spec{Families: []string{"scatter", "braid"}, Rows: span(8, 14), Cols: span(8, 14),
				Keys: span(10, 12)}, nil},
		{"two robots", "bfs-hash", 400,
			gen.Spec{Rows: span(5, 11), Cols: span(5, 11), Keys: span(2, 6), Robots: 2},
			[]change{replace(3, ".", "#")}},
		{"robots walled apart", "bfs-hash", 300,
			gen.Spec{Families: trees, Rows: span(7, 13), Cols: span(7, 13), Keys: span(3, 6), Robots: 3},
			[]change{replace(4, ".", "#"), replace(1, ".", "ab")}},
		{"four robots in one region", "dijkstra", 150,
			gen.Spec{Families: common, Rows: span(7, 15), Cols: span(7, 15), Keys: span(5, 8), Robots: 4}, nil},
		{"three robots in a tree", "dijkstra", 100,
			gen.Spec{Families: []string{"maze"}, Rows: span(9, 21), Cols: span(9, 21), Keys: span(5, 8), Robots: 3},
			[]change{replace(4, locks, ".")}},
		{"two robots and many keys", "dijkstra", 40,
			gen.Spec{Families: common, Rows: span(9, 21), Cols: span(9, 21), Keys: span(9, 11), Robots: 2}, nil},
		{"many copies", "bitbfs", 60,
			gen.Spec{Families: common, Rows: span(15, 25), Cols: span(15, 25), Keys: span(10, 12)},
			[]change{replace(40, ".", "abcdefghijkl")}},
		{"robots and copies", "dijkstra", 60,
			gen.Spec{Families: common, Rows: span(9, 15), Cols: span(9, 15), Keys: span(6, 7), Robots: 3},
			[]change{replace(12, ".", "abcdefg"), replace(7, locks, ".")}},
		{"small vaults", "bfs", 300,
			gen.Spec{Families: vault, Rows: span(13, 21), Cols: span(13, 21), Keys: span(6, 11)},
			[]change{replace(2, "#", "."), replace(5, locks, ".")}},
		{"small split vaults", "bfs-hash", 300,
			gen.Spec{Families: vault, Rows: span(13, 17), Cols: span(13, 17), Keys: span(5, 10), Robots: 4},
			[]change{replace(2, "#", "."), replace(2, ".", "ABC")}},
		{"vaults", "dijkstra", 6, gen.Spec{Families: vault}, []change{replace(3, "#", ".")}},
		{"split vaults", "dijkstra", 6, gen.Spec{Families: vault, Robots: 4}, []change{replace(3, "#", ".")}},
	}
	for seed, kind := range kinds {
		t.Run(kind.name, func(t *testing.T) {
			t.Parallel()
			generator, err := gen.New(kind.spec)
			if err != nil {
				t.Fatal(err)
			}
			rng := rand.New(rand.NewPCG(4, uint64(seed)))
			referee := newSolver(t, kind.referee)
			tuned := map[string]solvers.Solver{"astar": newSolver(t, "astar"), "auto": newSolver(t, "auto")}
			solvable := 0
			for i := range kind.count * *effort {
				c, err := generator.At(t.Context(), int64(i))
				if err != nil {
					t.Fatal(err)
				}
				cells := []byte(c.Puzzle.Cells())
				for _, change := range kind.changes {
					change(rng, cells)
				}
				p, err := puzzle.New(c.Puzzle.Cols(), string(cells))
				if err != nil {
					t.Fatal(err)
				}
				want, err := referee.Solve(t.Context(), p)
				if errors.Is(err, solvers.ErrMemory) {
					continue
				} else if err != nil {
					t.Fatal(err)
				}
				if want != puzzle.Unsolvable {
					solvable++
				}
				for name, s := range tuned {
					solvers.Check(t, name, s, p, want)
				}
			}
			if solvable < kind.count/10 {
				t.Errorf("only %d puzzles were solvable, which tests little", solvable)
			}
		})
	}
}

func newSolver(tb testing.TB, name string) solvers.Solver {
	tb.Helper()
	entry, _ := solvers.Lookup(name)
	s, err := entry.New(tb.Context(), solvers.Limits{Memory: 128 << 20})
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

// BenchmarkVault times generated puzzles of the large form, with one robot and with four.
func BenchmarkVault(b *testing.B) {
	for name, robots := range map[string]int{"one": 1, "four": 4} {
		generator, err := gen.New(gen.Spec{Preset: "aoc", Robots: robots})
		if err != nil {
			b.Fatal(err)
		}
		puzzles := make([]puzzle.Puzzle, 1000)
		for i := range puzzles {
			c, err := generator.At(b.Context(), int64(i))
			if err != nil {
				b.Fatal(err)
			}
			puzzles[i] = c.Puzzle
		}
		b.Run(name, func(b *testing.B) { solvers.BenchmarkOn(b, newSolver(b, "auto"), puzzles) })
	}
}
