// Package stats estimates means, with 95% intervals, from measurements that come in clusters.
//
// Timings taken close together share their noise, so an interval that treated them as independent
// would be far too narrow. The unit of evidence here is the cluster: a batch, or a round.
package stats

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// EnoughBatches is how many batches make an interval that needs no help from the rounds.
const EnoughBatches = 8

const resamples = 1000

// A Cluster is the sum of N values that share their noise.
type Cluster struct {
	Sum float64
	N   int
}

// Add puts one more value in the cluster.
func (c *Cluster) Add(value float64) {
	c.Sum += value
	c.N++
}

// Mean returns the mean of the cluster's values, and 0 if there are none.
func (c Cluster) Mean() float64 { return c.Sum / float64(max(1, c.N)) }

// Pool returns the clusters as one.
func Pool(clusters []Cluster) Cluster {
	var all Cluster
	for _, c := range clusters {
		all.Sum += c.Sum
		all.N += c.N
	}
	return all
}

// A Basis is what an interval was taken over.
type Basis string

// The bases. The zero Basis means that there was too little for an interval.
const (
	Batches Basis = "batches"
	Rounds  Basis = "rounds"
)

// An Estimate is the mean of N values. Its 95% interval is Mean ± Margin, if it has a Basis.
type Estimate struct {
	Mean, Margin float64
	N            int
	Basis        Basis
}

// Mean estimates the mean of the values in batches, each of which is a median over rounds. Where
// the batches are too few it calls rounds for the same values round by round, which may return nil.
// The same input gives the same estimate.
func Mean(batches []Cluster, rounds func() []Cluster) Estimate {
	var filled []Cluster
	for _, batch := range batches {
		if batch.N > 0 {
			filled = append(filled, batch)
		}
	}
	all := Pool(filled)
	estimate := Estimate{Mean: all.Mean(), N: all.N}
	if all.N > 0 && len(filled) < EnoughBatches {
		if byRound := rounds(); len(byRound) > 1 {
			estimate.Margin, estimate.Basis = roundsMargin(byRound), Rounds
			return estimate
		}
	}
	if len(filled) > 2 {
		estimate.Margin, estimate.Basis = bootstrapMargin(filled), Batches
	}
	return estimate
}

// bootstrapMargin resamples whole clusters. The percentiles of a bootstrap cover too seldom when
// clusters are few, so it takes the standard error alone, undoes its bias, and applies Student's t.
func bootstrapMargin(clusters []Cluster) float64 {
	random := rand.New(rand.NewPCG(864, 18))
	means := make([]float64, resamples)
	for i := range means {
		var drawn Cluster
		for range clusters {
			c := clusters[random.IntN(len(clusters))]
			drawn.Sum += c.Sum
			drawn.N += c.N
		}
		means[i] = drawn.Mean()
	}
	k := max(2, effectiveCount(clusters))
	return student(k-1) * math.Sqrt(k/(k-1)) * stat.StdDev(means, nil)
}

// effectiveCount is how many clusters of equal size would carry as much evidence.
func effectiveCount(clusters []Cluster) float64 {
	var sum, squares float64
	for _, c := range clusters {
		sum += float64(c.N)
		squares += float64(c.N) * float64(c.N)
	}
	return sum * sum / squares
}

func roundsMargin(rounds []Cluster) float64 {
	// The estimate is made of medians, whose standard error is up to this much above a mean's.
	medianPenalty := math.Sqrt(math.Pi / 2)
	means := make([]float64, len(rounds))
	for i, round := range rounds {
		means[i] = round.Mean()
	}
	k := float64(len(rounds))
	return student(k-1) * medianPenalty * stat.StdDev(means, nil) / math.Sqrt(k)
}

func student(freedom float64) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975)
}

// Quantile interpolates the q-quantile of sorted values, as R and pandas do by default.
func Quantile(sorted []float32, q float64) float64 {
	at, fraction := math.Modf(q * float64(len(sorted)-1))
	below, above := float64(sorted[int(at)]), float64(sorted[min(int(at)+1, len(sorted)-1)])
	return below + fraction*(above-below)
}
