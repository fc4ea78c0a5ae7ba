package plots

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot"

	"github.com/keymaze/keymaze/results/internal/text"
)

// An axis may be chosen before anything is drawn. [axis.finish] scales it, once it covers all that is.
type axis struct {
	*plot.Axis
	label  string
	format func(float64) string
	// leastStep parts the ticks of a linear axis. It is 0 for a logarithmic one.
	leastStep float64
}

func newAxis(a *plot.Axis) axis {
	a.Padding = 0
	a.Tick.Label.Font, a.Tick.Label.Color = lettering(10, mutedInk).Font, mutedInk
	a.Color, a.Tick.Color, a.Tick.Length = ruleInk, ruleInk, 4
	return axis{Axis: a}
}

func (a *axis) cover(values ...float64) {
	a.Min, a.Max = min(a.Min, slices.Min(values)), max(a.Max, slices.Max(values))
}

func (a *axis) log(label string, format func(float64) string) { a.label, a.format = label, format }

func (a *axis) linear(label string, leastStep float64, format func(float64) string) {
	a.label, a.leastStep, a.format = label, leastStep, format
}

// finish gives the values a margin, and labels round ones. Even a single value gets several labels.
func (a *axis) finish() {
	if a.format == nil { // Rows have their names.
		return
	}
	if a.Min > a.Max {
		a.cover(1)
	}
	var values []float64
	if a.leastStep > 0 {
		values = a.scaleLinearly()
	} else {
		values = a.scaleLogarithmically()
	}
	var ticks plot.ConstantTicks
	for _, v := range values {
		ticks = append(ticks, plot.Tick{Value: v, Label: a.format(v)})
	}
	a.Tick.Marker = ticks
}

// scaleLinearly returns about six round values.
func (a *axis) scaleLinearly() (values []float64) {
	width := a.Max - a.Min
	margin := cmp.Or(0.03*width, 1.2*a.leastStep)
	a.Min, a.Max = a.Min-margin, a.Max+margin
	step := max(a.leastStep, width/7)
	step = multiples([]float64{1, 2, 5}, 1, step, 10*step)[0]
	for i := math.Ceil(max(a.Min, 0) / step); i*step <= a.Max; i++ {
		values = append(values, i*step)
	}
	return values
}

// scaleLogarithmically returns the finest series of round values that has few enough in range.
func (a *axis) scaleLogarithmically() (values []float64) {
	const mostLabels = 7
	width := math.Log(a.Max / a.Min)
	margin := math.Exp(max(0.05*width, (math.Log(1.5)-width)/2))
	a.Min, a.Max, a.Scale = a.Min/margin, a.Max*margin, plot.LogScale{}
	for _, series := range [][]float64{
		{1, 1.1, 1.2, 1.4, 1.6, 1.8, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9},
		{1, 1.5, 2, 3, 4, 5, 7}, {1, 2, 5}, {1, 3},
	} {
		if values = multiples(series, 1, a.Min, a.Max); len(values) <= mostLabels {
			return values
		}
	}
	for decades := 1; len(values) > mostLabels; decades++ {
		values = multiples([]float64{1}, decades, a.Min, a.Max)
	}
	return values
}

// multiples lists the series times each power of 10^decades, from low to high.
func multiples(series []float64, decades int, low, high float64) (values []float64) {
	first := decades * int(math.Floor(math.Log10(low)/float64(decades)))
	for exponent := first; math.Pow10(exponent) <= high; exponent += decades {
		for _, m := range series {
			if v := m * math.Pow10(exponent); low <= v && v <= high {
				values = append(values, v)
			}
		}
	}
	return values
}

// round writes a tick's value without the error of floating point, and with no trailing zeros.
func round(v float64) string { return text.Rounded(v, 6) }

func timeTick(ns float64) string   { return text.DurationAs(ns, round) }
func factorTick(v float64) string  { return round(v) + "×" }
func percentTick(v float64) string { return round(100*v) + "%" }
