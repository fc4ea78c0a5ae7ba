package timing

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/keymaze/keymaze/results/internal/stats"
)

// A total is one solver's time on many puzzles together. The ratio of two totals shows what a geometric
// mean hides: a change in the few puzzles that take most of the time.
type total struct {
	sum     float64
	puzzles int
	// least and median add up each puzzle's fastest and middle round.
	least, median float64
	// rounds holds what each round measured. Their spread is the uncertainty of the sum.
	rounds []float64
	// parts holds the sum with the puzzles dealt out in turn. They stand in for rounds if there is only one.
	parts [stats.EnoughBatches]float64
}

// interruption is how many times its median a puzzle may take in one round. More is the machine's doing.
const interruption = 1.5

// add counts puzzle i, which has the given place in its run.
func (t *total) add(times *Times, i, place int) {
	t.sum += times.Each[i]
	t.parts[place%len(t.parts)] += times.Each[i]
	t.puzzles++
	sorted := times.sorted(i)
	median := sorted[len(sorted)/2]
	t.least, t.median = t.least+sorted[0], t.median+median
	if t.rounds == nil {
		t.rounds = make([]float64, len(sorted))
	}
	for round := range t.rounds {
		t.rounds[round] += min(times.inRound(round, i), interruption*median)
	}
}

// over estimates the logarithm of t over another total. Its interval is taken over rounds: one over
// batches would doubt any slowdown that lies in a few puzzles, however large it is.
func (t *total) over(other *total) stats.Estimate {
	const leastForParts = 256 // puzzles
	if t.puzzles == 0 {
		return stats.Estimate{}
	}
	mine, theirs, basis := t.rounds, other.rounds, stats.Rounds
	if min(len(mine), len(theirs)) < 2 && t.puzzles >= leastForParts && !slices.Contains(t.parts[:], 0) {
		mine, theirs, basis = t.parts[:], other.parts[:], stats.Parts
	}
	logs := make([]float64, min(len(mine), len(theirs)))
	for i := range logs {
		logs[i] = math.Log(mine[i] / theirs[i])
	}
	e := stats.Estimate{Mean: math.Log(t.sum / other.sum), N: t.puzzles}.Over(basis, logs)
	if basis == stats.Parts { // One slow part may be an interruption, so the interval reaches past the usual part.
		e.Margin += math.Abs(e.Mean - stat.Mean(logs, nil))
	}
	// A busy machine can interrupt a long puzzle in most rounds. They then agree, and are all too long.
	e.Margin = max(e.Margin, math.Log(t.median/t.least), math.Log(other.median/other.least))
	return e
}
