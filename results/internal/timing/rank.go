package timing

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// An Entrant is a solver of the run. One that failed gets no rank.
type Entrant struct {
	Name   string
	Failed bool
}

// A Lead compares the fastest of the solvers that did not fail with the next.
type Lead struct {
	Fastest string `json:"fastest"`
	Next    string `json:"next"`
	// Ratio is the time of Next over that of Fastest.
	Ratio Ratio `json:"ratio"`
	// Clear is false where the difference is within the interval or the noise floor.
	Clear bool `json:"clear"`
}

// Rank ranks the solvers that have times and did not fail. Each gets its place in the order, or that
// of the last solver to get a place of its own if it is not clearly slower than that one.
func (s *Sample) Rank(solvers []Entrant) (ranks []int, lead *Lead) {
	ranks = make([]int, len(solvers))
	order, leader := s.order(solvers), 0
	beyondChance := s.chanceTest(order)
	for place, solver := range order {
		if place > 0 {
			ratio := s.Ratio(solver, order[leader])
			slower := ratio.Clear() && ratio.Value > 1 && beyondChance(solver, order[leader])
			if lead == nil && ratio != nil {
				lead = &Lead{solvers[order[0]].Name, solvers[solver].Name, *ratio, slower}
			}
			if slower {
				leader = place
			}
		}
		ranks[solver] = leader + 1
	}
	return ranks, lead
}

// order lists the solvers to rank, fastest first.
func (s *Sample) order(solvers []Entrant) (order []int) {
	for solver := range solvers {
		if s.Timed(solver) && !solvers[solver].Failed {
			order = append(order, solver)
		}
	}
	slowness := s.losses
	if s.many() {
		slowness = s.overBaseline
	}
	key := slowness(order)
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(key[a], key[b]), cmp.Compare(s.geomean(a), s.geomean(b)))
	})
	return order
}

// losses counts, by solver, the others that beat it on the puzzles that they share. Times alone would
// favour a solver that declines the hard ones.
func (s *Sample) losses(solvers []int) []float64 {
	losses := make([]float64, len(s.logs))
	for i, a := range solvers {
		for _, b := range solvers[:i] {
			if difference := s.series(a, b).Total().Sum; difference > 0 {
				losses[a]++
			} else if difference < 0 {
				losses[b]++
			}
		}
	}
	return losses
}

// overBaseline returns, by solver, the logarithm of its time over the baseline's.
func (s *Sample) overBaseline(solvers []int) []float64 {
	logs, baseline := make([]float64, len(s.logs)), s.Baseline()
	for _, solver := range solvers {
		logs[solver] = s.logs[solver].Mean() - s.logs[baseline].Mean()
		if paired := s.estimate(solver, baseline); paired.N > 0 {
			logs[solver] = paired.Mean
		}
	}
	return logs
}

// chanceTest returns a test that a is slower than b by more than the luckiest and the unluckiest of so
// many equal solvers would differ. It is Bonferroni's correction over all pairs, which for 200 solvers
// asks for 4.7 standard errors in place of 2. The noise floor grows in the same proportion.
func (s *Sample) chanceTest(order []int) func(a, b int) bool {
	if !s.many() || len(order) < 2 {
		return func(int, int) bool { return true }
	}
	pairs := float64(len(order) * (len(order) - 1) / 2)
	z := distuv.UnitNormal.Quantile(1 - 0.025/pairs)
	// An error that comes from five rounds is now and then far too small. The upper quartile of many
	// is 1.1 to 1.2 times the true error, however few the rounds.
	var neighbours []float64
	for i, solver := range order[1:] {
		neighbours = append(neighbours, s.estimate(solver, order[i]).Error)
	}
	slices.Sort(neighbours)
	leastError := max(neighbours[3*len(neighbours)/4], math.Log1p(noiseFloor)/distuv.UnitNormal.Quantile(0.975))
	return func(a, b int) bool {
		difference := s.estimate(a, b)
		return difference.Mean > z*max(difference.Error, leastError)
	}
}
