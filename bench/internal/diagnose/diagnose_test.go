package diagnose

import (
	"strings"
	"testing"

	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

type solve func(p puzzle.Puzzle) int

func referee(t *testing.T) solve {
	t.Helper()
	entry, _ := solvers.Lookup("bfs")
	solver, err := entry.New(t.Context(), solvers.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return func(p puzzle.Puzzle) int {
		answer, err := solver.Solve(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		return answer
	}
}

func diagnosisOf(t *testing.T, solver solve, rows string) *results.Diagnosis {
	t.Helper()
	p, err := puzzle.Parse(strings.Fields(rows)...)
	if err != nil {
		t.Fatal(err)
	}
	right := referee(t)
	subject := Subject{
		Try: func(p puzzle.Puzzle) results.Evidence {
			return results.Evidence{Puzzle: p, Got: new(solver(p)), Expected: new(right(p))}
		},
		Referee: runner.NewReferee(solvers.Entry{}, runner.Options{}),
		Spent:   func() (int, float64) { return 0, 0 },
	}
	e := subject.Try(p)
	if *e.Got == *e.Expected {
		t.Fatalf("the solver is right on %s", rows)
	}
	d := Diagnose(t.Context(), subject, e, e)
	d.Facts = append(Facts(e), d.Facts...)
	return d
}

// opening solves the puzzle with floor in place of some locks.
func opening(t *testing.T, locks string) solve {
	right := referee(t)
	return func(p puzzle.Puzzle) int {
		cells := p.Cells()
		for _, lock := range locks {
			cells = strings.ReplaceAll(cells, string(lock), ".")
		}
		opened, _ := puzzle.New(p.Cols(), cells)
		return right(opened)
	}
}

func TestOnlyTheKnownMistakeGetsItsCause(t *testing.T) {
	right := referee(t)
	for name, test := range map[string]struct {
		solver      solve
		rows, cause string
	}{
		"every lock open":  {opening(t, "ABCDEF"), "@Aa", "ignores-locks"},
		"all but one open": {opening(t, "ABCDF"), "@Aa", ""},
		"short routes only": {func(p puzzle.Puzzle) int {
			if answer := right(p); answer > 0 && answer < 500 {
				return answer + 1
			}
			return right(p)
		}, "@aA", ""},
		"one move only": {func(p puzzle.Puzzle) int {
			if answer := right(p); answer == 1 && p.Rows() > 1 {
				return answer
			}
			return -1
		}, "@aA", ""},
		"always -1":      {func(puzzle.Puzzle) int { return -1 }, "a@bBA", ""},
		"odd rounded up": {func(p puzzle.Puzzle) int { return right(p) + right(p)&1 }, "@aA", ""},
	} {
		d := diagnosisOf(t, test.solver, test.rows)
		if d.Cause != test.cause || (d.Wrong >= fewest) != (test.cause != "") {
			t.Errorf("%s: got %+v, want the cause %q", name, d, test.cause)
		}
	}
}

func TestFacts(t *testing.T) {
	right := referee(t)
	always := func(answer int) solve { return func(puzzle.Puzzle) int { return answer } }
	unlessFirst := func(cell byte) solve {
		return func(p puzzle.Puzzle) int {
			if p.Cells()[0] == cell {
				return 99
			}
			return right(p)
		}
	}
	for _, test := range []struct {
		solver     solve
		rows, want string
	}{
		{always(7), "@Aa", "Key a is out of reach, behind lock A."},
		{always(7), "@aABbc#d", "Keys b and c are out of reach, behind lock B. Key d is out of reach, behind walls."},
		{always(7), "@Y Za", "Key a is out of reach, behind locks Y and Z. Lock Y has no key. Lock Z has no key."},
		{always(7), "@aA", "The answer is too high"},
		{always(1), "@.aA", "The answer is too low"},
		{always(-1), "@aA", "It finds no route, though there is one."},
		{always(7), "@abAB", "It does the same when the grid is mirrored. It does the same when the keys are renamed."},
		{unlessFirst('@'), "@aA", "On the same puzzle mirrored left to right it is right"},
		{unlessFirst('a'), "a@bAB", "On the same puzzle with the letters in reverse order it is right"},
	} {
		if got := strings.Join(diagnosisOf(t, test.solver, test.rows).Facts, " "); !strings.Contains(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.rows, got, test.want)
		}
	}
}
