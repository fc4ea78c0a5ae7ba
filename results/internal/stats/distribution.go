package stats

import (
	"math"
	"slices"
)

const (
	// exactValues is how many values a Distribution keeps one by one.
	exactValues = 100_000
	// A bin holds the floats that share their exponent and their first ten bits.
	binShift = 52 - 10
	firstBin = 1023 << 10 // that of 1.0
	binCount = 64 << 10   // up to 2^64
)

// A Distribution gives quantiles of values from 1 to 2^63, in flat memory. They are exact for up to
// 100,000 values, and within 0.1% for more. The zero Distribution is empty.
type Distribution struct {
	Cluster
	values []float64
	bins   []int64
}

// Add puts one more value in the distribution.
func (d *Distribution) Add(value float64) {
	d.Cluster.Add(value)
	if d.N <= exactValues {
		d.values = append(d.values, value)
		return
	}
	if d.bins == nil {
		d.bins = make([]int64, binCount)
		for _, kept := range d.values {
			d.bins[binOf(kept)]++
		}
		d.values = nil
	}
	d.bins[binOf(value)]++
}

func binOf(value float64) uint64 { return math.Float64bits(value)>>binShift - firstBin }

// Quantile interpolates as R and pandas do by default. The distribution must not be empty.
func (d *Distribution) Quantile(q float64) float64 {
	slices.Sort(d.values)
	at, fraction := math.Modf(q * float64(d.N-1))
	below, above := d.nth(int(at)), d.nth(min(int(at)+1, d.N-1))
	return below + fraction*(above-below)
}

func (d *Distribution) nth(n int) float64 {
	if d.bins == nil {
		return d.values[n]
	}
	bin := 0
	for left := int64(n); left >= d.bins[bin]; bin++ {
		left -= d.bins[bin]
	}
	return math.Float64frombits(uint64(firstBin+bin) << binShift)
}
