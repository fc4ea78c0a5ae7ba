package solvers

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/internal/testgrid"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A chore is a method that answers, or fails, after some work.
type chore struct {
	setUp, steps  int // each step is 30 units of work
	bytes, answer int
	err           error
	delay         int // the nanoseconds that a unit takes, beyond one
	took          time.Duration
}

func (c *chore) work(b *budget.Budget, units int) error {
	err := b.Ask(units)
	if !errors.Is(err, errPaused) {
		c.took += time.Duration(units * (1 + c.delay))
	}
	return err
}

func (c *chore) solve(b *budget.Budget, _ padded.Shape) (int, error) {
	if err := c.work(b, c.setUp); err != nil {
		return 0, err
	}
	budget.Resize(b, new([]byte), c.bytes)
	return c.search(b)
}

func (c *chore) search(b *budget.Budget) (int, error) {
	for ; c.steps > 0; c.steps-- {
		if err := c.work(b, 30); err != nil {
			return 0, err
		}
	}
	return c.answer, c.err
}

func TestRaceCostsAConstantFactor(t *testing.T) {
	const short, long, alone = 1e4, 1e8, 30 * 1e4 // steps, and the time of a short chore
	for name, test := range map[string]struct {
		leader, table, hash chore
		want                int
		mostTime            float64
	}{
		"the leader wins":      {chore{steps: short}, chore{steps: long}, chore{steps: long}, 1, alone * 7 / 4},
		"the table wins":       {chore{steps: long}, chore{steps: short}, chore{steps: long}, 2, alone * 7 / 3},
		"the hash wins":        {chore{steps: long}, chore{setUp: long}, chore{steps: short}, 3, alone * 7 / 3},
		"the table takes over": {chore{steps: long}, chore{setUp: alone}, chore{steps: long}, 2, alone * 7 / 3},
		"the rivals give up":   {chore{steps: short}, chore{err: ErrUnsupported}, chore{err: ErrMemory}, 1, alone},

		"a slow rival":  {chore{steps: short}, chore{steps: long, delay: 2}, chore{steps: long}, 1, alone * 7 / 4},
		"a slow leader": {chore{steps: long, delay: 2}, chore{steps: short}, chore{steps: long}, 2, alone * 7 / 3},
	} {
		test.leader.answer, test.table.answer, test.hash.answer = 1, 2, 3
		r := race{leader: &test.leader, table: rival{method: &test.table}, hash: rival{method: &test.hash}}
		r.clock = func() time.Duration { return test.leader.took + test.table.took + test.hash.took }
		got, _, err := new(account[struct{}]).run(t.Context(), &r, padded.Shape{})
		const lastTurn = 1.125
		if got != test.want || err != nil || float64(r.clock()) > lastTurn*test.mostTime {
			t.Errorf("%s: got %d, %v after %d ns; want %d within %.0f",
				name, got, err, r.clock(), test.want, test.mostTime)
		}
	}
}

func TestHeadStartIsForOrdinaryPuzzles(t *testing.T) {
	for rows, want := range map[string]bool{"b.A@.aB": true, "..@..a": false, "b.A@.aa": false, "bAA@.aB": false} {
		p, _ := puzzle.Parse(rows)
		b, grid := budget.New(DefaultMemory), new(padded.Grid)
		grid.Load(&b, padded.ShapeOf(p))
		if (headStart(grid) > 0) != want {
			t.Errorf("%s: a head start of %d", rows, headStart(grid))
		}
	}
}

func TestOldScratchMemoryKeepsNoRivalOut(t *testing.T) {
	a := account[[]byte]{budget: budget.New(1000)}
	budget.Resize(&a.budget, &a.methods, 600)
	r := race{leader: &chore{steps: 1e6, answer: 1}, table: rival{method: &chore{bytes: 600, answer: 2}}}
	if got, _, err := a.run(t.Context(), &r, padded.Shape{}); got != 2 || err != nil {
		t.Errorf("got %d, %v; want the rival's 2", got, err)
	}
}

// A stutter makes a race refuse every other piece of its rival's work.
type stutter struct {
	race
	refused bool
}

func (s *stutter) Charge(work int64) error {
	s.refused, s.running.credit = !s.refused, math.MaxInt64
	if s.refused {
		s.running.credit = -1
	}
	return s.race.Charge(work)
}

func TestRivalsGoOnWhereTheyWerePaused(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 0))
	for i := range 60 {
		p := testgrid.New(rng, testgrid.Terrains[i%len(testgrid.Terrains)], 20, 20, testgrid.Pieces(1+i%8))
		want, _ := newSingle[bfs](DefaultMemory).Solve(t.Context(), p)
		for _, m := range []resumable{new(bfs), new(bfsHash), new(bitBFS)} {
			b := budget.New(DefaultMemory)
			r := &stutter{race: race{budget: &b, shape: padded.ShapeOf(p), running: &rival{method: m}}}
			b.Meter = r
			got, err := 0, errPaused
			for errors.Is(err, errPaused) {
				got, err = r.resume()
			}
			if got != want || err != nil {
				t.Fatalf("%T: got %d, %v; want %d on\n%s", m, got, err, want, p)
			}
		}
	}
}

func TestEachMethodWinsWhereItIsFarQuickest(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(9, 1)), newAuto(DefaultMemory)
	m := &s.methods
	s.clock = nil
	for kind, want := range map[lopsided]method{
		{"open", 60, 1, 16, 1, false}:   &m.keys,
		{"open", 30, 1, 6, 40, false}:   &m.bits,
		{"braid", 100, 1, 2, 10, false}: &m.bfs,
		{"open", 300, 2, 6, 20, true}:   &m.hash,
	} {
		if _, err := s.Solve(t.Context(), kind.puzzle(rng)); err != nil || s.race.winner != want {
			t.Errorf("%v: %T won with error %v, want %T", kind, s.race.winner, err, want)
		}
	}
}

func TestRouteOfARivalHolds(t *testing.T) {
	p, s := lopsided{"open", 300, 1, 2, 50, true}.puzzle(rand.New(rand.NewPCG(9, 2))), newAuto(DefaultMemory)
	namedSolver{s, "auto"}.check(t, p, 2)
	if s.race.winner != &s.methods.bfs {
		t.Errorf("the route is from %T", s.race.winner)
	}
}
