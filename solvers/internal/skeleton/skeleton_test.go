package skeleton

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/internal/testgrid"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

func build(p puzzle.Puzzle) (*Skeleton, error) {
	s, grid, b := new(Skeleton), new(padded.Grid), budget.New(1<<30)
	grid.Load(&b, padded.ShapeOf(p))
	return s, s.Build(&b, grid)
}

func TestLoopWithATree(t *testing.T) {
	p, _ := puzzle.Parse(
		"@..#a#..",
		".#...A.b",
		"...#.###",
	)
	s, err := build(p)
	if err != nil {
		t.Fatal(err)
	}
	var got []Node
	for _, node := range s.Nodes {
		node.Cell = int32(s.grid.Unpad(int(node.Cell)))
		got = append(got, node)
	}
	// The start, the place where the tree leaves the loop, and the small loop with b are in the core.
	want := []Node{
		{Cell: 4, Parent: 3, Length: 1, Keys: 1},
		{Cell: 0, Parent: None},
		{Cell: 15, Parent: None, Keys: 2},
		{Cell: 12, Parent: None},
		{Cell: 13, Parent: None, Gate: 1},
	}
	direct := []int32{0, Far, 5, Far, Far, 0, Far, 2, 5, Far, 0, 1, Far, 2, 1, 0}
	if !slices.Equal(got, want) || !slices.Equal(s.Direct, direct) || s.InCore(int32(3*s.grid.Stride+4)) {
		t.Errorf("nodes %v, want %v; distances %v, want %v", got, want, s.Direct, direct)
	}
}

// The distance from the start to a key is the way through the core to its tree, plus the way down the tree.
func TestDistancesAreThoseOfTheGrid(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for i := range 200 {
		p := testgrid.New(rng, testgrid.Terrains[i%4], 1+rng.IntN(40), 1+rng.IntN(40), "@abcdeabc")
		s, err := build(p)
		if err != nil {
			t.Fatal(err)
		}
		n, inCore := len(s.Points), slices.Clone(s.Direct[:len(s.Points)])
		for step := range n * n * n { // Bellman and Ford
			from, to := step/n%n, step%n
			inCore[to] = min(inCore[to], inCore[from]+s.Direct[from*n+to])
		}
		onGrid := map[int32]int32{int32(s.grid.Start): 0}
		for queue := []int32{int32(s.grid.Start)}; len(queue) > 0; queue = queue[1:] {
			for _, step := range s.grid.Steps() {
				next := queue[0] + int32(step)
				if _, seen := onGrid[next]; !seen && s.grid.Cells[next] != puzzle.Wall {
					onGrid[next], queue = onGrid[queue[0]]+1, append(queue, next)
				}
			}
		}
		for _, cell := range s.grid.Stops {
			want, reached := onGrid[cell]
			if !reached {
				continue
			}
			id, got := slices.IndexFunc(s.Nodes, func(node Node) bool { return node.Cell == cell }), int32(0)
			for ; s.Nodes[id].Parent != None; id = int(s.Nodes[id].Parent) {
				got += s.Nodes[id].Length
			}
			if got += inCore[id-len(s.Nodes)+n]; got != want {
				t.Fatalf("cell %d is %d moves away, want %d, in\n%s", s.grid.Unpad(int(cell)), got, want, p)
			}
		}
	}
}

func TestTooManyKeys(t *testing.T) {
	p, _ := puzzle.Parse("@" + strings.Repeat("a", MaxPoints))
	if _, err := build(p); !errors.Is(err, budget.ErrUnsupported) {
		t.Errorf("error %v, want unsupported", err)
	}
}
