package results

import (
	"math"
	"slices"
)

// allRounds stands for a round, to ask for the figure over all of them.
const allRounds = -1

// A reading gives a solver's times in a batch: in nanoseconds, or as ratios to another solver's.
type reading struct{ timings, over *Timings }

// at returns the reading of puzzle i in a round, or 0 if there is none.
func (r reading) at(round, i int) float64 {
	switch {
	case r.timings.Verdicts[i] != OK || r.over != nil && r.over.Verdicts[i] != OK:
		return 0
	case round != allRounds:
		return r.inRound(round, i)
	case r.over != nil:
		return r.medianRatio(i)
	}
	ns, _ := r.timings.Time(i)
	return ns
}

func (r reading) inRound(round, i int) float64 {
	if r.over == nil {
		return r.timings.inRound(round, i)
	}
	return r.timings.inRound(round, i) / r.over.inRound(round, i)
}

// medianRatio pairs only times of one round, since a machine's speed changes from round to round.
func (r reading) medianRatio(i int) float64 {
	var few [16]float64
	ratios := few[:0]
	for round := range r.timings.Rounds {
		ratios = append(ratios, r.inRound(round, i))
	}
	slices.Sort(ratios)
	return math.Sqrt(ratios[(len(ratios)-1)/2] * ratios[len(ratios)/2])
}

// logs returns the logarithm of each puzzle's reading over all rounds, and NaN for none.
func (r reading) logs() []float64 {
	logs := make([]float64, len(r.timings.Verdicts))
	for i := range logs {
		logs[i] = math.NaN()
		if value := r.at(allRounds, i); value > 0 {
			logs[i] = math.Log(value)
		}
	}
	return logs
}

// inRound returns the nanoseconds of puzzle i in a round, and at least 1, so that it has a logarithm.
func (t *Timings) inRound(round, i int) float64 { return float64(max(1, t.Rounds[round][i])) }
