// Package timing turns the times of a run into paired ratios and ranks, batch by batch and in flat memory.
// It knows solvers by their place in the run. docs/measuring.md has the method.
package timing

import (
	"math"
	"slices"

	"github.com/keymaze/keymaze/results/internal/stats"
)

// Times is one solver's nanoseconds on a batch, or their ratios to another solver's.
type Times struct {
	// Each has one figure for each puzzle, and 0 for a puzzle that has none. Solved lists those that have one.
	Each   []float64
	Solved []int

	logs    []float64 // of Each
	rounds  [][]int64
	base    *Times // what ratios are taken against, and otherwise nil
	scratch []float64
}

// NewTimes takes what each round measured. No puzzle counts as solved until it is set.
func NewTimes(rounds [][]int64) *Times {
	n := len(rounds[0])
	return &Times{Each: make([]float64, n), Solved: make([]int, 0, n), logs: make([]float64, n), rounds: rounds}
}

// Set gives puzzle i its figure over all rounds.
func (t *Times) Set(i int, figure float64) {
	t.Each[i], t.logs[i] = figure, math.Log(figure)
	t.Solved = append(t.Solved, i)
}

// over returns the ratios to another solver's times, or t itself for nil. It pairs only times of one round, since
// a machine's speed changes from round to round, and takes the median.
func (t *Times) over(base *Times) *Times {
	if base == nil {
		return t
	}
	ratios := NewTimes(t.rounds)
	ratios.base = base
	for _, i := range t.Solved {
		if base.Each[i] > 0 {
			sorted := ratios.sorted(i)
			ratios.Set(i, math.Sqrt(sorted[(len(sorted)-1)/2]*sorted[len(sorted)/2]))
		}
	}
	return ratios
}

// inRound returns the figure of a solved puzzle in one round. It is above 0, so that it has a logarithm.
func (t *Times) inRound(round, i int) float64 {
	ns := float64(max(1, t.rounds[round][i]))
	if t.base != nil {
		return ns / float64(max(1, t.base.rounds[round][i]))
	}
	return ns
}

// sorted returns the figures of puzzle i in all rounds. They are valid until the next call.
func (t *Times) sorted(i int) []float64 {
	t.scratch = t.scratch[:0]
	for round := range t.rounds {
		t.scratch = append(t.scratch, t.inRound(round, i))
	}
	slices.Sort(t.scratch)
	return t.scratch
}

// sum adds up the logarithms of those among some puzzles that are solved, each with an offset.
func (t *Times) sum(puzzles []int, offset float64) (logs stats.Cluster) {
	for _, i := range puzzles {
		if t.Each[i] > 0 {
			logs.Add(t.logs[i] + offset)
		}
	}
	return logs
}

// sumIn is [Times.sum] for one round.
func (t *Times) sumIn(round int, puzzles []int) (logs stats.Cluster) {
	for _, i := range puzzles {
		if t.Each[i] > 0 {
			logs.Add(math.Log(t.inRound(round, i)))
		}
	}
	return logs
}

// Jitter is the logarithm of the batch's median round over its fastest. It goes by geometric means,
// since a total would take one interruption, which a puzzle's time ignores, for noise.
func (t *Times) Jitter() float64 {
	const enough = 128 // puzzles
	means := make([]float64, len(t.rounds))
	for round := range means {
		means[round] = t.sumIn(round, t.Solved[:min(len(t.Solved), enough)]).Mean()
	}
	slices.Sort(means)
	return means[len(means)/2] - means[0]
}
