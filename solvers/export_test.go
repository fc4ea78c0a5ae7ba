package solvers

import (
	"testing"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Tests that use the generator are outside the package, since the generator imports it.

var BenchmarkOn = benchmarkSolver

func Check(t *testing.T, name string, s Solver, p puzzle.Puzzle, want int) {
	t.Helper()
	namedSolver{s, name}.check(t, p, want)
}
