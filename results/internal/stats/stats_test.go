package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestLongSeriesStaysSmallAndKeepsItsInterval(t *testing.T) {
	const batches = 100_000
	random := rand.New(rand.NewPCG(1, 2))
	var series Series
	for range batches {
		series.AddBatch(Cluster{Sum: 3 * (5 + random.NormFloat64()), N: 3})
	}
	if len(series.clusters) > maxClusters {
		t.Errorf("%d clusters are kept", len(series.clusters))
	}
	got, margin := series.Estimate(), 1.96/math.Sqrt(batches)
	if got.N != 3*batches || math.Abs(got.Mean-5) > 2*margin || math.Abs(got.Margin/margin-1) > 0.2 {
		t.Errorf("estimate = %+v, want 5 ± %g", got, margin)
	}
	if again := series.Estimate(); again != got {
		t.Errorf("the estimate changed from %+v to %+v", got, again)
	}
}

func TestEmptyBatchesAreNoEvidence(t *testing.T) {
	var series Series
	series.AddBatch(Cluster{Sum: 4, N: 2})
	for range 20 {
		series.AddBatch(Cluster{})
	}
	if got := series.Estimate(); got != (Estimate{Mean: 2, N: 2}) {
		t.Errorf("estimate = %+v, want one without an interval", got)
	}
}

func TestQuantiles(t *testing.T) {
	for n, tolerance := range map[int]float64{1: 0, 4: 0, 5: 0, exactValues: 0, 3 * exactValues: 0.001} {
		var d Distribution
		for value := n; value > 0; value-- {
			d.Add(float64(value))
		}
		for _, q := range []float64{0, 0.5, 0.99, 1} {
			if got, want := d.Quantile(q), 1+q*float64(n-1); math.Abs(got/want-1) > tolerance+1e-12 {
				t.Errorf("quantile %g of 1..%d = %g, want %g", q, n, got, want)
			}
		}
	}
}
