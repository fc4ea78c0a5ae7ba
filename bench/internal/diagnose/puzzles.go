package diagnose

import (
	"math"

	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// find returns a wanted puzzle that the solver has not seen. It calls only the referee.
func (d *diagnoser) find(wanted func(p puzzle.Puzzle, right int) bool) (puzzle.Puzzle, bool) {
	const attempts, freshFirst = 300, 30
	for i := 0; i < attempts && !d.late(); i++ {
		p := d.candidate(i < freshFirst || i%4 == 0)
		if i > freshFirst && i%4 == 1 {
			p = d.wide()
		}
		if d.asked[p] {
			continue
		}
		if right, _ := d.Referee.RuleQuickly(d.ctx, p); right != nil && wanted(p, right.Answer) {
			return p, true
		}
	}
	return puzzle.Puzzle{}, false
}

// candidate returns a small fresh puzzle, or a relative of one on which the solver failed.
func (d *diagnoser) candidate(fresh bool) puzzle.Puzzle {
	const mostChanges, mostCells, mostVaultCells = 4, 64, 250
	cells := 4 + d.random.IntN(mostCells-3)
	if d.constraints.Vault {
		cells = d.random.IntN(mostVaultCells)
	}
	if fresh {
		// Without some walled puzzles, a solver that fails nearly everywhere would match a mistake at the borders.
		allowed := d.constraints
		allowed.Walled = allowed.Walled || d.random.IntN(4) == 0
		p, legal := allowed.ToPuzzle(allowed.Fresh(d.random, cells))
		if legal {
			return p
		}
	}
	p := d.failing[d.random.IntN(len(d.failing))]
	for range 1 + d.random.IntN(mostChanges) {
		p = d.constraints.Mutate(d.random, p)
	}
	return p
}

// needsSpread reports whether the solver relies on a key in each quadrant. If it does not, vaults can be crowded
// with keys in one place, where mistakes show far more often.
func (d *diagnoser) needsSpread() bool {
	oneKey := d.constraints
	oneKey.Spread, oneKey.Letters = false, 1
	for range 3 {
		p, legal := oneKey.ToPuzzle(oneKey.Fresh(d.random, 0))
		if !legal {
			continue
		}
		if t, ok := d.observe(p); !ok || t.failed() {
			return true
		}
	}
	return false
}

// wide returns a puzzle from the generator's mix of families and sizes, or else a large fresh one.
func (d *diagnoser) wide() puzzle.Puzzle {
	const attempts = 4
	for i := 0; i < attempts && !d.constraints.Vault; i++ {
		c, err := d.generator.At(d.ctx, d.random.Int64N(math.MaxInt32))
		if err != nil {
			break
		}
		p, legal := d.constraints.ToPuzzle(mutate.GridOf(c.Puzzle))
		if legal {
			return p
		}
	}
	few := d.constraints
	few.Letters = min(few.Letters, 5) // More would make a prediction slow.
	p, legal := few.ToPuzzle(few.Fresh(d.random, 1+d.random.IntN(mutate.JudgeSide*mutate.JudgeSide)))
	if legal {
		return p
	}
	return d.candidate(true)
}

// observe calls the solver, unless the budget is used up.
func (d *diagnoser) observe(p puzzle.Puzzle) (observation, bool) {
	if d.exhausted() {
		return observation{}, false
	}
	return observationOf(d.Try(p))
}

// ask adds an observation, unless the solver has had the puzzle, and counts it for any hypotheses under test.
func (d *diagnoser) ask(p puzzle.Puzzle, tested ...*hypothesis) {
	if d.asked[p] {
		return
	}
	d.asked[p] = true
	t, ok := d.observe(p)
	if !ok {
		return
	}
	d.observations = append(d.observations, t)
	if t.failed() {
		d.failing = append(d.failing, p)
	}
	for _, h := range tested {
		h.count(t)
	}
}
