package gen

import (
	"cmp"
	"context"
	"fmt"

	"github.com/keymaze/keymaze/gen/internal/rng"
	"github.com/keymaze/keymaze/solvers"
)

// A puzzle with a least answer is the first of a series of attempts that is proved long enough.
// The attempts move to larger grids and more keys, and then from the family's own layout to a
// stretched one, which is long by construction.
const (
	growingAttempts = 16
	naturalAttempts = 32
	maxAttempts     = 2000 // far more than the rate that a probe asks for will ever need
)

// keepLongEnough drops the members that cannot reach minSteps, or fails if it may not.
func (m *mix) keepLongEnough() error {
	// The way to the next key never enters a cell twice.
	if limit := m.keys.Max * (m.roomiest().cells() - 1); m.minSteps > limit {
		return specErrorf("Spec.MinSteps %d is impossible: no puzzle of %s takes more than %d steps",
			m.minSteps, m.describeShape(), limit)
	}
	var kept []member
	longest := 0
	for _, f := range m.members {
		usual, err := m.probe(f, Yes)
		long, longErr := m.probe(f, stretched)
		if err := cmp.Or(err, longErr); err != nil {
			return err
		}
		f.longAsItIs, f.longIfStretched = usual >= m.minSteps, long >= m.minSteps
		longest = max(longest, usual, long)
		if f.longAsItIs || f.longIfStretched {
			kept = append(kept, f)
		} else if m.named {
			return m.outOfReach("Spec.Families "+f.Name, max(usual, long))
		}
	}
	if len(kept) == 0 {
		return m.outOfReach("the generator", longest)
	}
	m.members = kept
	return nil
}

func (m *mix) outOfReach(who string, longest int) error {
	return specErrorf("Spec.MinSteps %d is out of reach: at %s, %s can be counted on for %d steps at most; "+
		"more cells, more keys and Spec.Families gauntlet give longer answers",
		m.minSteps, m.describeShape(), who, longest)
}

// probe returns a length that one in sixteen of a family's largest puzzles reaches, or minSteps if
// that is less. It does not use the seed, so whether a request is taken depends on its flags alone.
func (m *mix) probe(f member, layout Solvability) (int, error) {
	const maxSamples, cellBudget, rate = 64, 1 << 18, 16
	if layout == stretched && !f.stretches {
		return 0, nil
	}
	b := builders.Get().(*builder)
	defer builders.Put(b)
	samples := min(max(cellBudget/m.roomiest().cells(), 1), maxSamples)
	best := make([]int, (samples-1)/rate+1) // the longest so far, in falling order
	var random rng.Source
	for range samples {
		r := m.draw(&random, f.family, m.rows.most(), m.cols.most(), Range{f.maxKeys, f.maxKeys})
		r.aim = layout
		steps, err := b.measure(context.Background(), r, m.minSteps)
		if err != nil {
			return 0, err
		}
		for i := range best {
			best[i], steps = max(best[i], steps), min(best[i], steps)
		}
		if best[len(best)-1] >= m.minSteps {
			return m.minSteps, nil
		}
	}
	return best[len(best)-1], nil
}

// buildLong leaves puzzle i on the builder's board.
func (m *mix) buildLong(ctx context.Context, b *builder, i int64) error {
	random := rng.ForIndex(m.seed, i)
	f := m.pick(&random)
	for attempt := range maxAttempts {
		if err := ctx.Err(); err != nil {
			return err
		}
		// A family with both layouts gets its own first, and each begins again at all sizes.
		layout, round := Yes, attempt
		switch {
		case !f.longAsItIs:
			layout = stretched
		case f.longIfStretched && attempt >= naturalAttempts:
			layout, round = stretched, attempt-naturalAttempts
		}
		narrow := func(r Range) Range { return r.top(max(0, growingAttempts-round), growingAttempts) }
		r := m.draw(&random, f.family, narrow(m.rows), narrow(m.cols), narrow(Range{m.keys.Min, f.maxKeys}))
		r.aim = layout
		if steps, err := b.measure(ctx, r, m.minSteps); err != nil || steps >= m.minSteps {
			return err
		}
	}
	return specErrorf("Spec.MinSteps %d: Spec.Families %s gave no puzzle that long in %d attempts",
		m.minSteps, f.Name, maxAttempts)
}

// worthSolving reports whether a solver is sure to be quick. The work grows exponentially with keys
// and robots, except in a vault, whose locks leave few orders to try.
func (r *recipe) worthSolving() bool {
	const maxKeysAndRobots = 11
	return r.keys+r.robots <= maxKeysAndRobots || r.family == &vault
}

// measure builds a solvable recipe and returns an estimate of its answer, which reaches enough
// only if the answer is proved to.
//
// Whether it runs a solver depends on the recipe alone, and a solver's failure is an error, never a
// rejection. So the choice of puzzles is the same with any exact solver, on any machine.
func (b *builder) measure(ctx context.Context, r recipe, enough int) (int, error) {
	if !b.build(r) || b.steps > 0 {
		return b.steps, nil
	}
	if least := b.LowerBound(r.keys); least >= enough || !r.worthSolving() {
		return least, nil
	}
	c, err := b.result()
	if err != nil {
		return 0, err
	}
	if b.solver == nil {
		auto, _ := solvers.Lookup("auto")
		b.solver, err = auto.New(ctx, solvers.Limits{})
		if err != nil {
			return 0, err
		}
	}
	steps, err := b.solver.Solve(ctx, c.Puzzle)
	if err != nil {
		b.solver = nil
		return 0, fmt.Errorf("solving %s to learn its length: %w", c.ID, err)
	}
	return steps, nil
}
