package results

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/keymaze/keymaze/results/internal/stats"
)

// A logBatch holds the logarithms of a batch's times and ratios, with NaN where there is none.
type logBatch struct {
	timings []Timings
	times   [][]float64   // by solver and puzzle
	ratios  [][][]float64 // by solver, earlier solver and puzzle
}

// pair returns a's times over b's.
func (batch *logBatch) pair(a, b int) reading { return reading{&batch.timings[a], &batch.timings[b]} }

// pairsOf yields each pair of n solvers once, the later one first.
func pairsOf(n int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for a := range n {
			for b := range a {
				if !yield(a, b) {
					return
				}
			}
		}
	}
}

// A sample compares solvers on some of a run's puzzles.
type sample struct {
	puzzles int64
	// logs holds each solver's logarithms, and pairs[a][b], for b < a, those of a's times over b's.
	logs  []stats.Cluster
	pairs [][]stats.Series
}

func newSample(solvers int) *sample {
	s := &sample{logs: make([]stats.Cluster, solvers)}
	for a := range solvers {
		s.pairs = append(s.pairs, make([]stats.Series, a))
	}
	return s
}

// add takes the puzzles at some positions of a batch.
func (s *sample) add(batch *logBatch, puzzles []int) {
	s.puzzles += int64(len(puzzles))
	for solver, logs := range batch.times {
		addKnown(&s.logs[solver], logs, puzzles)
	}
	for a, b := range pairsOf(len(s.logs)) {
		pair, shared := &s.pairs[a][b], stats.Cluster{}
		addKnown(&shared, batch.ratios[a][b], puzzles)
		if pair.AddBatch(shared); shared.N > 0 && pair.NeedsRounds() {
			for round := range batch.timings[a].Rounds {
				pair.AddRound(round, batch.round(round, a, b, puzzles))
			}
		}
	}
}

func addKnown(sum *stats.Cluster, logs []float64, puzzles []int) {
	for _, i := range puzzles {
		if !math.IsNaN(logs[i]) {
			sum.Add(logs[i])
		}
	}
}

// round adds up the logarithms of a's times over b's as one round measured them.
func (batch *logBatch) round(round, a, b int, puzzles []int) (sum stats.Cluster) {
	for _, i := range puzzles {
		if ratio := batch.pair(a, b).at(round, i); ratio > 0 {
			sum.Add(math.Log(ratio))
		}
	}
	return sum
}

// ratio returns a's time over b's, or nil if they share no puzzle.
func (s *sample) ratio(a, b int) *Ratio {
	estimate := s.pairs[max(a, b)][min(a, b)].Estimate()
	if a < b {
		estimate.Mean = -estimate.Mean
	}
	return ratioOf(estimate)
}

// geomean returns a solver's typical time, or 0 if it has none.
func (s *sample) geomean(solver int) float64 {
	if s.logs[solver].N == 0 {
		return 0
	}
	return exp(s.logs[solver].Mean())
}

// standings ranks the solvers. Each gets its place in the order, or that of the last solver to get
// a place of its own if it is not clearly different from that one.
func (s *sample) standings(solvers []SolverSummary) (ranks []int, lead *Lead) {
	ranks = make([]int, len(solvers))
	order, leader := s.order(solvers), 0
	for place, solver := range order {
		if place > 0 {
			ratio := s.ratio(solver, order[leader])
			apart := ratio != nil && ratio.Clear() && ratio.Value > 1
			if lead == nil && ratio != nil {
				lead = &Lead{solvers[order[0]].Name, solvers[solver].Name, *ratio, apart}
			}
			if apart {
				leader = place
			}
		}
		ranks[solver] = leader + 1
	}
	return ranks, lead
}

// order lists the solvers that have times and never failed, fastest first. Solvers may have
// declined different puzzles, so they are ordered by how many others beat them on shared ones.
func (s *sample) order(solvers []SolverSummary) []int {
	var order []int
	losses := make([]int, len(solvers))
	for a, solver := range solvers {
		if s.logs[a].N == 0 || solver.Failed() > 0 {
			continue
		}
		for _, b := range order {
			if difference := s.pairs[a][b].Total().Sum; difference > 0 {
				losses[a]++
			} else if difference < 0 {
				losses[b]++
			}
		}
		order = append(order, a)
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(losses[a], losses[b]), cmp.Compare(s.geomean(a), s.geomean(b)))
	})
	return order
}
