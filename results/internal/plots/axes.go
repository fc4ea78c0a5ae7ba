package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot"

	"github.com/keymaze/keymaze/results/internal/text"
)

// An axis is given its scale once it covers all that is drawn.
type axis struct {
	*plot.Axis
	label string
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

// log gives the positive values that the axis covers a margin, and labels at most so many round values.
// Even a single value gets an axis with several labels.
func (a *axis) log(label string, labels int, format func(float64) string) {
	if a.Min > a.Max {
		a.cover(1)
	}
	width := math.Log(a.Max / a.Min)
	margin := math.Exp(max(0.04*width, (math.Log(1.5)-width)/2))
	a.Min, a.Max, a.Scale = a.Min/margin, a.Max*margin, plot.LogScale{}
	a.label, a.Tick.Marker = label, logTicks(a.Min, a.Max, labels, format)
}

// ratios is a logarithmic scale with room for the marks at both ends.
func (a *axis) ratios(label string) {
	if a.Min < a.Max {
		factor := math.Pow(a.Max/a.Min, 0.08)
		a.cover(a.Min/factor, a.Max*factor)
	}
	a.log(label, 8, factorTick)
}

// named gives the positions from 0 their names. A position without one has no tick.
func (a *axis) named(names []string) {
	var ticks plot.ConstantTicks
	for i, name := range names {
		if name != "" {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: name + " "})
		}
	}
	a.Min, a.Max, a.Tick.Marker = -0.6, float64(len(names))-0.4, ticks
}

// logTicks labels the finest series of round values that has few enough in range.
func logTicks(low, high float64, labels int, format func(float64) string) plot.ConstantTicks {
	var values []float64
	for _, series := range [][]float64{
		{1, 1.1, 1.2, 1.4, 1.6, 1.8, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9},
		{1, 1.5, 2, 3, 4, 5, 7}, {1, 2, 5}, {1, 3}, {1},
	} {
		values = multiples(series, 1, low, high)
		if len(values) <= labels {
			break
		}
	}
	for decades := 2; len(values) > labels; decades++ {
		values = multiples([]float64{1}, decades, low, high)
	}
	ticks := labelled(values, format)
	if high/low > 10 && high/low < 1e7 {
		for _, v := range multiples([]float64{1, 2, 3, 4, 5, 6, 7, 8, 9}, 1, low, high) {
			ticks = append(ticks, plot.Tick{Value: v})
		}
	}
	return ticks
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

// linear labels about six round values, at least the given step apart.
func (a *axis) linear(label string, leastStep float64, format func(float64) string) {
	if a.Min > a.Max {
		a.cover(0)
	}
	width := a.Max - a.Min
	margin := 0.03 * width
	if width == 0 {
		margin = 1.2 * leastStep
	}
	a.Min, a.Max = a.Min-margin, a.Max+margin
	step := max(leastStep, width/7)
	step = multiples([]float64{1, 2, 5}, 1, step, 10*step)[0]
	var values []float64
	for i := math.Ceil(max(a.Min, 0) / step); i*step <= a.Max; i++ {
		values = append(values, i*step)
	}
	a.label, a.Tick.Marker = label, labelled(values, format)
}

func labelled(values []float64, format func(float64) string) (ticks plot.ConstantTicks) {
	for _, v := range values {
		ticks = append(ticks, plot.Tick{Value: v, Label: format(v)})
	}
	return ticks
}

// round writes a tick's value without the error of floating point, and with no trailing zeros.
func round(v float64) string { return text.Rounded(v, 6) }

func timeTick(ns float64) string   { return text.DurationAs(ns, round) }
func factorTick(v float64) string  { return round(v) + "×" }
func percentTick(v float64) string { return round(100*v) + "%" }
