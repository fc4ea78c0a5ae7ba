package plots

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/text"
)

// Featured lists the solvers that have a colour of their own: all of a few. Of many they are the three
// fastest, the middle and the last of those with a rank, and the baseline.
func Featured(s *results.Summary) (featured []int) {
	order := bySpeed(s)
	if !many(s) {
		slices.Sort(order)
		return order
	}
	if s.Solvers[0].Hunt != nil {
		return slowestSurvivors(s)
	}
	ranked := slices.DeleteFunc(order, func(solver int) bool { return s.Solvers[solver].Rank == 0 })
	for place, solver := range ranked {
		if place < 3 || place == len(ranked)/2 || place == len(ranked)-1 {
			featured = append(featured, solver)
		}
	}
	if baseline := SolverNamed(s, s.Baseline); baseline >= 0 && !slices.Contains(featured, baseline) {
		featured = append(featured, baseline)
	}
	return featured
}

func many(s *results.Summary) bool { return text.Many(len(s.Solvers)) }

// addSolvers draws the crowd, and then the featured on top. At is a solver's place among those.
func (f *Figure) addSolvers(add func(solver, at int)) {
	featured := Featured(f.run)
	for solver := range f.run.Solvers {
		if !slices.Contains(featured, solver) && !leftOut(f.run, solver) {
			add(solver, crowd)
		}
	}
	for at, solver := range featured {
		add(solver, at)
	}
}

// addLegend names the featured solvers, and the crowd if there is one.
func (f *Figure) addLegend(marked bool) {
	for at, solver := range Featured(f.run) {
		f.legend.add(label(f.run.Solvers[solver]), styleOf(at, marked))
	}
	if len(f.legend.entries) < len(f.run.Solvers) {
		f.legend.add("others that passed", styleOf(crowd, marked))
	}
}

// bySpeed lists the solvers from the fastest, and last those without a rank.
func bySpeed(s *results.Summary) (order []int) {
	slowness := make([]float64, len(s.Solvers))
	for i, p := range s.Solvers {
		order, slowness[i] = append(order, i), math.Inf(1)
		if p.Rank > 0 && p.Ratio != nil {
			slowness[i] = p.Ratio.Value
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(slowness[a], slowness[b]) })
	return order
}

// slowestSurvivors returns the few solvers of a hunt that took longest and did not fail.
func slowestSurvivors(s *results.Summary) (found []int) {
	const most = 5
	for solver, p := range s.Solvers {
		if p.Failed() == 0 && len(p.Hunt.Slowest) > 0 {
			found = append(found, solver)
		}
	}
	slowest := func(solver int) time.Duration { return s.Solvers[solver].Hunt.Slowest[0].Time }
	slices.SortStableFunc(found, func(a, b int) int { return cmp.Compare(slowest(b), slowest(a)) })
	return found[:min(len(found), most)]
}

// IsUsers reports whether a solver is the user's own. Runs of every version tell that by its fingerprint.
func IsUsers(s *results.Summary, solver int) bool {
	return !strings.HasPrefix(s.Run.Solvers[solver].Fingerprint, "built-in ")
}

// SolverNamed returns a solver's place in the run, or -1.
func SolverNamed(s *results.Summary, name string) int {
	return slices.IndexFunc(s.Solvers, func(p results.SolverSummary) bool { return p.Name == name })
}

// leftOut reports whether a solver is one of many and failed. Its times would only stretch the axes.
func leftOut(s *results.Summary, solver int) bool {
	p := s.Solvers[solver]
	return many(s) && p.Failed() > 0 && p.Name != s.Baseline
}

func shortName(solver string) string { return text.Clip(solver, 22) }

func label(solver results.SolverSummary) string {
	name := shortName(solver.Name)
	if solver.Failed() > 0 {
		name += " (failed)"
	}
	return name
}
