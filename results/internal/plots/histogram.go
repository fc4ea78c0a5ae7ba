package plots

import "math"

// A bin is about 2% wide, which is less than a line's thickness on an axis of a few decades.
const (
	binsPerOctave = 32
	bins          = 64 * binsPerOctave // any time that a solver can claim
)

// A histogram counts values of at least 1 by their logarithm.
type histogram struct {
	counts      [bins]int64
	total       int64
	least, most float64 // logarithms to base 2
}

func (h *histogram) add(log2 float64) {
	if h.total == 0 {
		h.least, h.most = log2, log2
	}
	h.least, h.most = min(h.least, log2), max(h.most, log2)
	// Rounding up keeps bin 0 for the value 1 alone: in a profile, the puzzles that a solver won.
	h.counts[min(int(math.Ceil(log2*binsPerOctave)), bins-1)]++
	h.total++
}

// value is the middle of a bin, kept within the values that were seen.
func (h *histogram) value(bin int) float64 {
	return math.Exp2(max(h.least, min((float64(bin)-0.5)/binsPerOctave, h.most)))
}

// cumulative yields the value of each bin that is in use, and the count up to and including it.
func (h *histogram) cumulative(yield func(value float64, count int64) bool) {
	var sum int64
	for bin, count := range h.counts[:] {
		sum += count
		if count > 0 && !yield(h.value(bin), sum) {
			return
		}
	}
}

func (h *histogram) quantile(q float64) float64 {
	for value, count := range h.cumulative {
		if float64(count) >= q*float64(h.total) {
			return value
		}
	}
	return math.Exp2(h.most)
}

func (h *histogram) quartiles() (lower, median, upper float64) {
	return h.quantile(0.25), h.quantile(0.5), h.quantile(0.75)
}

// density is the count around a value, smoothed by a Gaussian of the given width in octaves.
func (h *histogram) density(log2, width float64) float64 {
	sum := 0.0
	first, last := int((log2-3*width)*binsPerOctave), int((log2+3*width)*binsPerOctave)+1
	for bin := max(first, 0); bin <= min(last, bins-1); bin++ {
		if h.counts[bin] > 0 {
			z := ((float64(bin)-0.5)/binsPerOctave - log2) / width
			sum += float64(h.counts[bin]) * math.Exp(-z*z/2)
		}
	}
	return sum
}
