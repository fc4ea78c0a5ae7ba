package results

import (
	"cmp"
	"slices"

	"github.com/keymaze/keymaze/results/internal/stats"
)

// A sample is some of a run's puzzles, batch by batch. Its methods compare solvers on them.
type sample []part

// A part is the puzzles at some positions of a batch.
type part struct {
	batch *timedBatch
	at    []int32
}

// differences sums x-y over the puzzles that solvers a and b both have a time for.
func (p part) differences(a, b int, x, y []float32) stats.Cluster {
	var sum stats.Cluster
	timesA, timesB := p.batch.times[a], p.batch.times[b]
	for _, i := range p.at {
		if timesA[i] > 0 && timesB[i] > 0 {
			sum.Add(float64(x[i]) - float64(y[i]))
		}
	}
	return sum
}

// byBatch returns the logarithms of a's times over b's.
func (s sample) byBatch(a, b int) []stats.Cluster {
	clusters := make([]stats.Cluster, len(s))
	for i, p := range s {
		clusters[i] = p.differences(a, b, p.batch.logs[a], p.batch.logs[b])
	}
	return clusters
}

// byRound is like byBatch with a cluster for each round, or nil if the rounds were not kept.
func (s sample) byRound(a, b int) []stats.Cluster {
	if len(s) == 0 || s[len(s)-1].batch.rounds == nil {
		return nil
	}
	clusters := make([]stats.Cluster, len(s[0].batch.rounds[a]))
	for round := range clusters {
		for _, p := range s {
			sum := p.differences(a, b, p.batch.rounds[a][round], p.batch.rounds[b][round])
			clusters[round] = stats.Pool([]stats.Cluster{clusters[round], sum})
		}
	}
	return clusters
}

// ratio returns a's time over b's, or nil if they share no puzzle.
func (s sample) ratio(a, b int) *Ratio {
	return ratioOf(stats.Mean(s.byBatch(a, b), func() []stats.Cluster { return s.byRound(a, b) }))
}

// geomean returns a solver's typical time, or 0 if it has none.
func (s sample) geomean(solver int) float64 {
	var logs stats.Cluster
	for _, p := range s {
		for _, i := range p.at {
			if p.batch.times[solver][i] > 0 {
				logs.Add(float64(p.batch.logs[solver][i]))
			}
		}
	}
	if logs.N == 0 {
		return 0
	}
	return exp(logs.Mean())
}

// order lists the solvers that have times and never failed, fastest first. Solvers may have
// declined different puzzles, so they are ordered by how many others beat them on shared ones.
func (s sample) order(solvers []SolverSummary) []int {
	var order []int
	losses, typical := make([]int, len(solvers)), make([]float64, len(solvers))
	for a, solver := range solvers {
		if typical[a] = s.geomean(a); typical[a] == 0 || solver.Failed() > 0 {
			continue
		}
		for _, b := range order {
			if difference := stats.Pool(s.byBatch(a, b)).Sum; difference > 0 {
				losses[a]++
			} else if difference < 0 {
				losses[b]++
			}
		}
		order = append(order, a)
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(losses[a], losses[b]), cmp.Compare(typical[a], typical[b]))
	})
	return order
}

// rank gives each solver in order its place, or that of the last to get one of its own if it is
// not clearly different from that solver.
func (s sample) rank(solvers []SolverSummary, order []int) {
	leader := 0
	for place, solver := range order {
		if place > 0 {
			if ratio := s.ratio(solver, order[leader]); ratio != nil && ratio.Clear() {
				leader = place
			}
		}
		solvers[solver].Rank = leader + 1
	}
}

func (s sample) lead(solvers []SolverSummary, order []int) *Lead {
	for next := 1; next < len(order); next++ {
		if ratio := s.ratio(order[next], order[0]); ratio != nil {
			return &Lead{solvers[order[0]].Name, solvers[order[next]].Name, *ratio, ratio.Clear() && ratio.Value > 1}
		}
	}
	return nil
}
