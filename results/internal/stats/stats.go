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

const (
	resamples = 1000
	// Past maxClusters, neighbouring batches are joined. That bounds memory and time, and in a long
	// run it also keeps together noise that outlasts one batch.
	maxClusters = 128
)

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

// Join puts the values of another cluster in this one.
func (c *Cluster) Join(other Cluster) {
	c.Sum += other.Sum
	c.N += other.N
}

func pool(clusters []Cluster) (all Cluster) {
	for _, c := range clusters {
		all.Join(c)
	}
	return all
}

// What an interval can be taken over.
const (
	Batches = "batches"
	Rounds  = "rounds"
	Parts   = "parts"
)

// An Estimate is the mean of N values. Its 95% interval is Mean ± Margin, if it has a Basis.
type Estimate struct {
	Mean, Margin float64
	// Error is the standard error behind the margin.
	Error float64
	N     int
	Basis string
}

// A Series gathers values batch by batch, in flat memory. The zero Series is empty.
type Series struct {
	// Each cluster but the last holds 1<<doublings batches.
	clusters  []Cluster
	doublings int
	// batches counts all batches, and filled those that have values.
	batches, filled int
	// rounds holds the same values as each round measured them, for as long as batches are few.
	rounds []Cluster
}

// Add takes the values of one batch, each of which is a median or quartile over rounds. While batches are too few to
// give an interval by themselves, it also asks for the values as each round measured them. An empty batch keeps
// a place, as [Series.Minus] needs.
func (s *Series) Add(batch Cluster, rounds int, inRound func(round int) Cluster) {
	if s.batches>>s.doublings == maxClusters {
		for i := range maxClusters / 2 {
			s.clusters[i] = pool(s.clusters[2*i : 2*i+2])
		}
		s.clusters, s.doublings = s.clusters[:maxClusters/2], s.doublings+1
	}
	if s.batches>>s.doublings == len(s.clusters) {
		s.clusters = append(s.clusters, Cluster{})
	}
	s.clusters[len(s.clusters)-1].Join(batch)
	s.batches++
	s.filled += min(1, batch.N)
	for round := 0; round < rounds && s.filled < EnoughBatches; round++ {
		if values := inRound(round); values.N > 0 {
			s.rounds = append(s.rounds, make([]Cluster, max(0, round+1-len(s.rounds)))...)
			s.rounds[round].Join(values)
		}
	}
}

// AddBatch is [Series.Add] without rounds, and leaves out an empty batch.
func (s *Series) AddBatch(batch Cluster) {
	if batch.N > 0 {
		s.Add(batch, 0, nil)
	}
}

// Total returns all values as one cluster.
func (s *Series) Total() Cluster { return pool(s.clusters) }

// Estimate returns the mean with its interval. The same values give the same estimate.
func (s *Series) Estimate() Estimate { return s.estimate(bootstrapError) }

// Minus estimates the difference between two series that were taken in step, and against a common
// reference, which drops out. It does so only where they have the same puzzles or one is the reference
// itself, so other clusters count only if there are no such ones.
func (s *Series) Minus(other *Series, oneIsReference bool) Estimate {
	var exact, rough Series
	for i, a := range s.clusters {
		b := other.clusters[i]
		n := min(a.N, b.N)
		difference := Cluster{(a.Mean() - b.Mean()) * float64(n), n}
		rough.AddBatch(difference)
		if a.N == b.N || oneIsReference {
			exact.AddBatch(difference)
		}
	}
	if exact.filled == 0 {
		exact = rough
	}
	for round := range min(len(s.rounds), len(other.rounds)) {
		exact.rounds = append(exact.rounds, Cluster{s.rounds[round].Mean() - other.rounds[round].Mean(), 1})
	}
	return exact.estimate(sandwichError)
}

// estimate takes only the standard error from the clusters, undoes its bias, and applies Student's t.
// The percentiles of a bootstrap would cover too seldom when clusters are few.
func (s *Series) estimate(clusterError func([]Cluster) float64) Estimate {
	total := s.Total()
	e := Estimate{Mean: total.Mean(), N: total.N}
	switch {
	case total.N > 0 && s.filled < EnoughBatches && len(s.rounds) > 1:
		var means []float64
		for _, round := range s.rounds {
			means = append(means, round.Mean())
		}
		return e.Over(Rounds, means)
	case len(s.clusters) > 2:
		k := max(2, effectiveCount(s.clusters))
		e.Basis, e.Error = Batches, math.Sqrt(k/(k-1))*clusterError(s.clusters)
		e.Margin = student(k-1) * e.Error
	}
	return e
}

// sandwichError is the cluster-robust standard error: what [bootstrapError] tends to, in one pass.
func sandwichError(clusters []Cluster) float64 {
	total, squares := pool(clusters), 0.0
	for _, c := range clusters {
		residual := c.Sum - total.Mean()*float64(c.N)
		squares += residual * residual
	}
	return math.Sqrt(squares) / float64(total.N)
}

// bootstrapError resamples whole clusters.
func bootstrapError(clusters []Cluster) float64 {
	random := rand.New(rand.NewPCG(864, 18))
	means := make([]float64, resamples)
	for i := range means {
		var drawn Cluster
		for range clusters {
			drawn.Join(clusters[random.IntN(len(clusters))])
		}
		means[i] = drawn.Mean()
	}
	return stat.StdDev(means, nil)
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

// Over gives an estimate the interval that follows from the spread of its repeats, if there are two or more.
func (e Estimate) Over(basis string, repeats []float64) Estimate {
	// The estimate is made of medians or quartiles, whose standard error is up to this much above a mean's.
	const quartilePenalty = 1.36
	if n := float64(len(repeats)); n > 1 {
		e.Basis, e.Error = basis, quartilePenalty*stat.StdDev(repeats, nil)/math.Sqrt(n)
		e.Margin = student(n-1) * e.Error
	}
	return e
}

func student(freedom float64) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975)
}
