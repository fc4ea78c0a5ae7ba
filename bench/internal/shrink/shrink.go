// Package shrink turns a puzzle on which a solver fails into a small, plain one on which it still
// does.
//
// One call of the solver may take a microsecond or a second, so the stages run in order of gain per
// call, and whenever time runs out the best puzzle so far is a good answer.
package shrink

import (
	"math/rand/v2"
	"slices"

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
	s.reduceGrid()
	s.improve(mutate.InOneRow(s.Robots, len(s.best.Letters())))
	s.straighten()
	s.reduceGrid()
	for len(s.best.Cells) > smallEnough && s.randomSearch() {
		s.reduceGrid()
	}
	s.reduceGrid()
}

// repeat takes a step until it gains nothing.
func (s *shrinker) repeat(step func()) {
	for before := (rank{}); s.rank != before && !s.late(); {
		before = s.rank
		step()
	}
}

// guess tries a few tiny puzzles: they cost the solver little, and one hit saves hundreds of calls.
func (s *shrinker) guess(cells, guesses int) {
	for i := 0; i < guesses && len(s.best.Cells) > cells; i++ {
		s.improve(s.Fresh(s.random, cells))
	}
}

// randomSearch looks for fewer cells where no single deletion works. It walks among failing grids of
// the best one's size, and tries a smaller one at each step. It reports whether it found one.
func (s *shrinker) randomSearch() bool {
	// A failure may cost a restart or a time-out, so it uses up more steps than a pass.
	const failureCost = 4
	at, cells := s.best, len(s.best.Cells)
	// Tiny grids get few steps, since little is left to gain. So do large ones, since calls on them are slow.
	steps := min(cells*cells*cells, 4000, 150_000/cells)
	for ; steps > 0 && len(s.best.Cells) == cells && !s.late(); steps-- {
		next := s.Change(s.random, at)
		if s.try(next) {
			at = next
			steps -= failureCost
		}
		s.improve(s.Smaller(s.random, at))
	}
	return len(s.best.Cells) < cells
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

	reduced rank // at which reduceGrid last ended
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

// A rank orders grids from simple to intricate, by its first entry that differs.
type rank [6]int

func (r rank) before(other rank) bool { return slices.Compare(r[:], other[:]) < 0 }

// rankOf prefers few cells, then few pieces and walls, and last what reads well: a grid that lies
// flat, a start near the top left, and the first letters of the alphabet in reading order.
func (s *shrinker) rankOf(g mutate.Grid) rank {
	var pieces, walls, start, disorder int
	next := byte('a')
	for i, cell := range g.Cells {
		switch {
		case cell == puzzle.Floor:
			continue
		case cell == puzzle.Wall:
			walls++
			continue
		case cell == puzzle.Start:
			start += i
		case cell == next:
			next++
		case puzzle.IsKey(cell) && cell > next:
			disorder++
		}
		pieces++
	}
	if s.Vault {
		walls = -walls // A maze reads better the fewer passages it has.
	}
	return rank{len(g.Cells), pieces, walls, g.Rows, start, disorder}
}
