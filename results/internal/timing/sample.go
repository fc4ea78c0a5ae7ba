package timing

import (
	"cmp"
	"slices"

	"github.com/keymaze/keymaze/results/internal/stats"
	"github.com/keymaze/keymaze/results/internal/text"
)

// A Batch holds the times of all solvers on some puzzles, and their ratios, for all samples to share.
type Batch struct {
	times, ratios []*Times
	reference     int
}

// NewBatch pairs each solver with each one before it. Many solvers are each paired with one reference
// instead: of those that solved most of the batch, the first that solved most of the run so far.
func NewBatch(times []*Times, soFar *Sample) *Batch {
	batch := &Batch{times: times}
	for a, logs := range soFar.logs {
		best := batch.reference
		if cmp.Or(len(times[a].Solved)-len(times[best].Solved), logs.N-soFar.logs[best].N) > 0 {
			batch.reference = a
		}
	}
	for a := range times {
		partners := times[:a]
		if soFar.many() {
			partners = times[batch.reference:][:1]
		}
		for _, partner := range partners {
			batch.ratios = append(batch.ratios, times[a].over(partner))
		}
	}
	return batch
}

// A Sample compares solvers on some of a run's puzzles.
type Sample struct {
	puzzles int64
	logs    []stats.Cluster // by solver
	pairs   []stats.Series  // in the order of a batch's ratios
	// Among many, reference is that of the last batch. Adding offset puts ratios to it on the scale
	// of those to the references before it.
	reference int
	offset    float64
}

// NewSample returns an empty sample of so many solvers.
func NewSample(solvers int) *Sample {
	pairs := solvers * (solvers - 1) / 2
	if text.Many(solvers) {
		pairs = solvers
	}
	return &Sample{logs: make([]stats.Cluster, solvers), pairs: make([]stats.Series, pairs)}
}

func (s *Sample) many() bool { return text.Many(len(s.logs)) }

// Add takes the puzzles at some positions of a batch.
func (s *Sample) Add(batch *Batch, puzzles []int) {
	if s.many() && batch.reference != s.reference {
		s.reference, s.offset = batch.reference, s.pairs[batch.reference].Total().Mean()
	}
	s.puzzles += int64(len(puzzles))
	for solver, times := range batch.times {
		s.logs[solver].Join(times.sum(puzzles, 0))
	}
	for pair, ratios := range batch.ratios {
		inRound := func(round int) stats.Cluster { return ratios.sumIn(round, puzzles) }
		// Among many, the series stay in step, so that one can be taken from another.
		if shared := ratios.sum(puzzles, s.offset); shared.N > 0 || s.many() {
			s.pairs[pair].Add(shared, len(ratios.rounds), inRound)
		}
	}
}

// series holds the logarithms of a's times over b's, for b < a, among few solvers.
func (s *Sample) series(a, b int) *stats.Series { return &s.pairs[a*(a-1)/2+b] }

// estimate returns the logarithm of a's time over b's.
func (s *Sample) estimate(a, b int) stats.Estimate {
	if s.many() {
		return s.pairs[a].Minus(&s.pairs[b], a == s.reference || b == s.reference)
	}
	estimate := s.series(max(a, b), min(a, b)).Estimate()
	if a < b {
		estimate.Mean = -estimate.Mean
	}
	return estimate
}

// Ratio returns a's time over b's, or nil if they share no puzzle.
func (s *Sample) Ratio(a, b int) *Ratio { return ratioOf(s.estimate(a, b)) }

// Timed reports whether a solver has times.
func (s *Sample) Timed(solver int) bool { return s.logs[solver].N > 0 }

// Baseline returns the first solver that has times, or among many the first with the most, since a
// folder's first file is nobody's choice. It is -1 if none has any.
func (s *Sample) Baseline() int {
	least := 1
	if s.many() {
		least = max(least, slices.MaxFunc(s.logs, func(a, b stats.Cluster) int { return a.N - b.N }).N)
	}
	return slices.IndexFunc(s.logs, func(logs stats.Cluster) bool { return logs.N >= least })
}

// geomean returns a solver's typical time, or 0 if it has none.
func (s *Sample) geomean(solver int) float64 {
	if !s.Timed(solver) {
		return 0
	}
	return exp(s.logs[solver].Mean())
}
