package results

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/results/internal/timing"
)

// addToHistory compares a revision, or a solver of a gated run, with the last one before it that has times.
func (a *aggregator) addToHistory(i int, times []*timing.Times) {
	timed := func(i int) bool { return len(times[i].Solved) > 0 }
	if j := a.run.before(i, timed); j >= 0 && timed(i) && (a.run.follows(i, j) || a.run.isGated(i)) {
		pairs := a.solvers[i].previous
		pairs[j] = cmp.Or(pairs[j], &timing.Pair{})
		pairs[j].Add(times[j], times[i])
	}
}

// follows reports whether solver i is a later version of solver j, which it is taken to be if either is a revision.
func (r Run) follows(i, j int) bool {
	return !r.Solvers[i].Joined && r.Solvers[i].Commit+r.Solvers[j].Commit != ""
}

// isGated reports whether solver i may be only so much slower than the one before it.
func (r Run) isGated(i int) bool { return r.MaxSlowdown != nil && i > 0 && !r.Solvers[i].Joined }

// before returns the place of the last solver before solver i that counts, or -1. It leaves out the revisions
// of other branches.
func (r Run) before(i int, counts func(i int) bool) int {
	for {
		i -= 1 + max(r.Solvers[i].Skip, 0)
		if i < 0 || counts(i) {
			return max(i, -1)
		}
	}
}

// summarizeHistory fills in what follows from comparing each solver with the one before it.
func (a *aggregator) summarizeHistory(s *Summary) {
	checked := func(i int) bool { return s.Solvers[i].Tried()+s.Solvers[i].Failed() > 0 }
	for i, p := range a.solvers {
		solver := &s.Solvers[i]
		if j := s.Run.before(i, checked); j >= 0 && checked(i) && s.Run.follows(i, j) {
			fails, failed := solver.Failed() > 0, s.Solvers[j].Failed() > 0
			solver.Broke, solver.Mended = fails && !failed, failed && !fails
		}
		if len(p.previous) > 0 {
			j := slices.Max(slices.Collect(maps.Keys(p.previous)))
			solver.Previous, solver.Shift = s.Solvers[j].Name, p.previous[j].Shift(nil)
			solver.TooSlow = s.Run.MaxSlowdown != nil && solver.Exceeds(*s.Run.MaxSlowdown)
		}
	}
}

// gateErr returns why a run with an allowed slowdown does not pass, given that no solver failed.
func (s *Summary) gateErr() error {
	for i, solver := range s.Solvers {
		switch name := text.Line(solver.Name); {
		case !s.Complete || !s.Run.isGated(i):
		case solver.TooSlow:
			return fmt.Errorf("%s is over %s slower than %s",
				name, text.Percent(*s.Run.MaxSlowdown), text.Line(solver.Previous))
		case !solver.HasInterval():
			return fmt.Errorf("nothing was compared: %s shares too few times with the solver before it", name)
		}
	}
	return nil
}
