package plots

import (
	"math"

	"gonum.org/v1/plot/plotter"
)

const (
	// A bin of times is about 2% wide, which is less than a line's thickness on an axis of a few decades.
	binsPerOctave = 32
	// lastBin takes any time that a solver can claim.
	lastBin = 64 * binsPerOctave
)

// bins adds up values of at least 1, such as times, by their logarithms to base 2. Each comes with an x.
type bins []bin

type bin struct{ n, x, log2 float64 }

func (b *bins) add(at int, x, log2 float64) {
	at = min(max(at, 0), lastBin)
	*b = append(*b, make(bins, max(0, at+1-len(*b)))...)
	sum := &(*b)[at]
	sum.n, sum.x, sum.log2 = sum.n+1, sum.x+x, sum.log2+log2
}

// count sorts a value by its own size, as a histogram does. Rounding up keeps bin 0 for the value 1 alone:
// in a profile, the puzzles that a solver won.
func (b *bins) count(log2 float64) { b.add(int(math.Ceil(log2*binsPerOctave)), 0, log2) }

// points has the geometric mean of each bin that is in use as its Y. Its X comes from the bin.
func (b bins) points(x func(bin) float64) (points plotter.XYs) {
	for _, sum := range b {
		if sum.n > 0 {
			points = append(points, xy(x(sum), math.Exp2(sum.log2/sum.n)))
		}
	}
	return points
}

// trend plots the values against their mean x.
func (b bins) trend() plotter.XYs { return b.points(func(sum bin) float64 { return sum.x / sum.n }) }

// cumulative plots the values of a histogram against how many are at most as large.
func (b bins) cumulative() plotter.XYs {
	var count float64
	return b.points(func(sum bin) float64 {
		count += sum.n
		return count
	})
}

// quantile is 1 for an empty histogram.
func (b bins) quantile(q float64) float64 {
	points := b.cumulative()
	for _, p := range points {
		if p.X >= q*points[len(points)-1].X {
			return p.Y
		}
	}
	return 1
}

// density is the count around a value, smoothed by a Gaussian of the given width in octaves.
func (b bins) density(log2, width float64) (density float64) {
	for _, sum := range b {
		if z := (sum.log2/sum.n - log2) / width; sum.n > 0 && math.Abs(z) < 3 {
			density += sum.n * math.Exp(-z*z/2)
		}
	}
	return density
}
