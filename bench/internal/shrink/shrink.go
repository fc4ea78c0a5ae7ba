// Package shrink turns a puzzle on which a solver fails into a small, plain one on which it still
// does.
//
// One call of the solver may take a microsecond or a second, so the stages run in order of gain per
// call, and whenever time runs out the best puzzle so far is a good answer.
package shrink

import (
	"math/rand/v2"

	"github.com/cespare/xxhash/v2"

	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Minimize returns the simplest puzzle that it finds for which fails is true, or p, which is taken
// to fail. It stops as soon as late is true, and reports whether it finished before that.
//
// Every puzzle given to fails is within the [mutate.Constraints] that p met.
// No puzzle is given twice, and the same answers from fails lead to the same calls.
func Minimize(p puzzle.Puzzle, fails func(puzzle.Puzzle) bool, late func() bool) (puzzle.Puzzle, bool) {
	s := &shrinker{
		late:        late,
		fails:       fails,
		Constraints: mutate.ConstraintsOf(p),
		tried:       map[uint64]bool{identify(p): true},
		random:      rand.New(rand.NewPCG(0, 0)),
		result:      p,
	}
	s.best = s.StripBorder(p)
	s.rank = s.rankOf(s.best)

	trivial := Trivial(p)
	failsOnTrivial := p == trivial || s.improve(s.StripBorder(trivial))
	switch {
	case s.Vault:
		s.shrinkVault()
	case failsOnTrivial:
		return s.result, true
	default:
		s.shrinkGrid()
	}
	return s.result, !s.late()
}

func (s *shrinker) shrinkGrid() {
	const smallEnough = 6 // cells; so little is left to gain that a random search is not worth its calls
	s.halve()
	s.guess(mutate.Tiny, 32)
	s.serpentine()
	s.reduce()
	s.improve(mutate.InOneRow(s.Robots, len(s.best.Letters())))
	for len(s.best.Cells) > smallEnough && s.randomSearch() {
		s.reduce()
	}
	s.reduce()
}

// Trivial returns a puzzle that is no work for any solver, within the constraints that p met.
func Trivial(p puzzle.Puzzle) puzzle.Puzzle {
	c := mutate.ConstraintsOf(p)
	c.Letters = min(c.Letters, 1)
	if c.Spread {
		c.Letters = 4 // one for each quadrant
	}
	g := mutate.InOneRow(c.Robots, c.Letters)
	if c.Vault {
		g = c.Fresh(rand.New(rand.NewPCG(0, 0)), 0)
	}
	trivial, _ := c.ToPuzzle(g)
	return trivial
}

type shrinker struct {
	mutate.Constraints
	late   func() bool
	fails  func(puzzle.Puzzle) bool
	tried  map[uint64]bool // whether each puzzle failed
	random *rand.Rand

	best   mutate.Grid
	rank   rank          // of best
	result puzzle.Puzzle // best, as the solver saw it
}

// identify stands for a puzzle, which may take megabytes.
func identify(p puzzle.Puzzle) uint64 { return xxhash.Sum64String(p.String()) }

// try reports whether g is legal and fails, and if so keeps it when it is the simplest yet.
func (s *shrinker) try(g mutate.Grid) bool {
	if s.late() {
		return false
	}
	p, legal := s.ToPuzzle(g)
	if !legal {
		return false
	}
	id := identify(p)
	if failed, known := s.tried[id]; known {
		return failed
	}
	failed := s.fails(p)
	s.tried[id] = failed
	if r := s.rankOf(g); failed && r.before(s.rank) {
		s.best, s.rank, s.result = g, r, p
	}
	return failed
}

// improve is try for a grid that is of no use unless it is the simplest yet.
func (s *shrinker) improve(g mutate.Grid) bool { return s.rankOf(g).before(s.rank) && s.try(g) }
