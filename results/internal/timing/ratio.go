package timing

import (
	"cmp"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/keymaze/keymaze/results/internal/stats"
	"github.com/keymaze/keymaze/results/internal/text"
)

// Two copies of one solver can differ steadily by a percent, and now and then by two, through where
// their memory happens to lie. No resampling sees that.
const (
	leastMargin = 0.01 // of an interval
	noiseFloor  = 0.03 // the least difference that counts
)

// A Ratio is one time over another: the geometric mean across the puzzles that have both.
type Ratio struct {
	Value float64 `json:"value"`
	// Low and High bound the 95% interval. They are nil where there is too little to give one.
	Low     *float64 `json:"low"`
	High    *float64 `json:"high"`
	Puzzles int64    `json:"puzzles"`
	// Over is what the interval was taken over: "batches", "rounds" or, for a total, "parts".
	Over string `json:"over,omitempty"`
}

// ratioOf turns the mean of the logarithms of ratios into a Ratio, or nil if there were none.
func ratioOf(logs stats.Estimate) *Ratio {
	if logs.N == 0 {
		return nil
	}
	ratio := &Ratio{Value: exp(logs.Mean), Puzzles: int64(logs.N), Over: logs.Basis}
	if logs.Basis != "" {
		margin := max(logs.Margin, leastMargin)
		ratio.Low, ratio.High = new(exp(logs.Mean-margin)), new(exp(logs.Mean+margin))
	}
	return ratio
}

// exp keeps six digits. The rest would be rounding error, which differs between processors.
func exp(x float64) float64 {
	scale := math.Pow10(5 - int(math.Floor(x/math.Ln10)))
	return math.Round(math.Exp(x)*scale) / scale
}

// Clear reports whether there is a ratio, and it differs from 1 by more than its interval and the noise floor.
func (r *Ratio) Clear() bool { return r.ClearAmong(1) }

// ClearAmong is [Ratio.Clear] for one of so many ratios, of which some would be clear by chance. It widens the
// interval and the noise floor by Bonferroni's correction.
func (r *Ratio) ClearAmong(ratios int) bool {
	if r == nil || r.Low == nil || r.High == nil {
		return false
	}
	widening := distuv.UnitNormal.Quantile(1-0.025/float64(ratios)) / distuv.UnitNormal.Quantile(1-0.025)
	margin := math.Log(*r.High / *r.Low) / 2
	return math.Abs(math.Log(r.Value)) > widening*max(margin, math.Log1p(noiseFloor))
}

// Exceeds reports whether the ratio is clear, and its whole interval is more than a slowdown, such as 0.1.
func (r *Ratio) Exceeds(slowdown float64) bool { return r.Clear() && *r.Low > 1+slowdown }

// Inverse returns the ratio of the same two times the other way round.
func (r Ratio) Inverse() Ratio {
	r.Value = 1 / r.Value
	if r.Low != nil {
		r.Low, r.High = new(1 / *r.High), new(1 / *r.Low)
	}
	return r
}

// String reads like "1.50 (1.49–1.52)".
func (r Ratio) String() string { return text.Number(r.Value) + r.interval(" (%s–%s)") }

// Speed reads like "2.00× as fast (1.98–2.02)", for a ratio of 0.5.
func (r Ratio) Speed() string { return text.Speed(r.Value) + r.factor().interval(" (%s–%s)") }

// Against is [Ratio.Speed] for a sentence, with the name of the other solver.
func (r Ratio) Against(other string) string {
	interval := cmp.Or(r.factor().interval("95%% interval %s to %s"), "too little was measured for an interval")
	return fmt.Sprintf("%s as %s (%s)", text.Speed(r.Value), other, interval)
}

// factor is the longer time over the shorter.
func (r Ratio) factor() Ratio {
	if r.Value > 1 {
		return r
	}
	return r.Inverse()
}

// interval writes both ends, or nothing if there are none.
func (r Ratio) interval(format string) string {
	if r.Low == nil {
		return ""
	}
	return fmt.Sprintf(format, text.Number(*r.Low), text.Number(*r.High))
}
