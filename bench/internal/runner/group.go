package runner

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Group runs one solver on several workers, each with a runner of its own. Sanitizers get only its first puzzles.
type Group struct {
	runners    []*Runner
	toSanitize int
}

// NewGroup starts nothing yet.
func NewGroup(solver *Solver, options Options, workers int) *Group {
	g := &Group{}
	if options.Sanitizers {
		g.toSanitize = SanitizerPass
	}
	for range workers {
		g.runners = append(g.runners, New(solver, options))
	}
	return g
}

// Check holds the solver to the referee on each case, up to the first on which it fails. Once late is true it
// begins no more, but waits for those under way. With an error come the outcomes that were reached.
func (g *Group) Check(ctx context.Context, cases []puzzle.Case, late func() bool) ([]Checked, error) {
	all := make([]Checked, len(cases))
	var next atomic.Int64
	err := pool.Each(ctx, len(g.runners), g.runners, func(ctx context.Context, _ int, r *Runner) error {
		for i := int(next.Add(1) - 1); i < len(cases); i = int(next.Add(1) - 1) {
			r.Sanitizers = i < g.toSanitize
			checked, err := r.CheckCase(ctx, puzzle.Case{Puzzle: cases[i].Puzzle, ID: cases[i].Name()})
			if err != nil {
				return err
			}
			if all[i] = checked; checked.Verdict.Failed() || late() {
				next.Store(int64(len(cases)))
			}
		}
		return nil
	})
	g.toSanitize -= len(cases)
	all = slices.DeleteFunc(all, func(c Checked) bool { return c.Calls == 0 })
	if i := slices.IndexFunc(all, func(c Checked) bool { return c.Verdict.Failed() }); i >= 0 {
		all = all[:i+1]
	}
	return all, err
}

// Retime is [Runner.Retime], with a share of the puzzles for each worker.
func (g *Group) Retime(ctx context.Context, checked []Checked) error {
	workers := len(g.runners)
	return pool.Each(ctx, workers, g.runners, func(ctx context.Context, i int, r *Runner) error {
		return r.Retime(ctx, checked[i*len(checked)/workers:(i+1)*len(checked)/workers])
	})
}

// Close ends every instance. The group may be used again.
func (g *Group) Close() {
	var closing sync.WaitGroup
	for _, r := range g.runners {
		closing.Go(r.Close)
	}
	closing.Wait()
}
