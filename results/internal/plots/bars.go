package plots

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/text"
)

// The plots here give each solver a bar. Where a row for each would take metres, the bars are thin and upright.

func ratios(s *results.Summary) *Figure {
	f := newFigure(s, "ratios", "Time against the baseline")
	if text.Many(len(s.Solvers)) {
		f.Caption = "Each bar is the 95% interval of a solver's time over that of the baseline, " +
			shortName(s.Baseline) + ", paired by puzzle. Solvers that failed are left out."
		f.caterpillar(func(solver int) (low, middle, high float64) {
			low, high = s.Solvers[solver].Ratio.Ends()
			return low, s.Solvers[solver].Ratio.Value, high
		})
		f.y.log("time over the baseline's", 8, factorTick)
		return f
	}
	f.Caption = "The geometric mean of each solver's time over the baseline's, paired by puzzle, " +
		"with its 95% interval. A hollow mark is a solver that failed, and counts only the puzzles that it solved."
	f.plot.Add(layer(func(c draw.Canvas, at locator) {
		c.StrokeLine2(guideLine, at(1, 0).X, c.Min.Y, at(1, 0).X, c.Max.Y)
	}))
	for y, solver := range f.rows() {
		if s.Solvers[solver].Ratio != nil {
			f.addInterval(s.Solvers[solver], Colour(solver), float64(y))
		}
	}
	f.x.ratios("time relative to " + shortName(s.Baseline) + " (less is faster)")
	return f
}

// rows gives each solver a row, and returns them from the bottom up.
func (f *Figure) rows() []int {
	rows := bySpeed(f.run)
	slices.Reverse(rows)
	f.height = max(f.height, vg.Length(40+28*len(rows)))
	f.y.named(text.Each(rows, func(solver int) string { return label(f.run.Solvers[solver]) }))
	f.y.Width, f.y.Tick.Width, f.y.Tick.Length, f.y.Tick.Label.Color = 0, 0, 0, ink
	return rows
}

func (f *Figure) addInterval(p results.SolverSummary, colour color.Color, y float64) {
	low, high := p.Ratio.Ends()
	f.x.cover(low, high)
	stroke, mark := draw.LineStyle{Color: colour, Width: 1.4}, dot(colour, 3.4).mark
	if p.Failed() > 0 {
		mark.Shape = draw.RingGlyph{}
	}
	f.plot.Add(layer(func(c draw.Canvas, at locator) {
		left, middle, right := at(low, y), at(p.Ratio.Value, y), at(high, y)
		if low < high {
			c.StrokeLine2(stroke, left.X, left.Y, right.X, right.Y)
			c.StrokeLine2(stroke, left.X, left.Y-5, left.X, left.Y+5)
			c.StrokeLine2(stroke, right.X, right.Y-5, right.X, right.Y+5)
		}
		c.DrawGlyph(mark, middle)
		if p.Name != f.run.Baseline {
			annotate(c, middle, text.SpeedWithin(p.Ratio.Value, p.Ratio.Low, p.Ratio.High))
		}
	}))
}

// annotate writes above a point, and moves the text aside where it would leave the plot.
func annotate(c draw.Canvas, at vg.Point, note string) {
	style := lettering(9.5, ink)
	width := style.Width(note)
	corner := vg.Point{X: max(c.Min.X, min(at.X-width/2, c.Max.X-width)), Y: at.Y + 6}
	c.SetColor(color.White) // no line runs through the figures
	c.Fill(vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: width, Y: style.Height(note)})}.Path())
	c.FillText(style, corner, note)
}

func (d *Data) distribution(s *results.Summary) *Figure {
	f := newFigure(s, "distribution", "Distribution of times")
	if text.Many(len(s.Solvers)) {
		f.Caption = "Each bar spans the middle half of a solver's times, and its mark is the median. " +
			"Solvers that failed are left out."
		f.caterpillar(func(solver int) (low, middle, high float64) { return d.solvers[solver].times.quartiles() })
		f.y.log("time per puzzle", 8, timeTick)
		return f
	}
	f.Caption = "Each shape is thickest at the times that most puzzles took. " +
		"The bar spans the middle half, and the dot is the median."
	for y, solver := range f.rows() {
		if times := &d.solvers[solver].times; times.total > 0 {
			f.addViolin(times, Colour(solver), float64(y))
		}
	}
	f.x.log("time per puzzle", 8, timeTick)
	return f
}

func (f *Figure) addViolin(times *histogram, colour color.NRGBA, y float64) {
	const steps, thickness = 100, 0.4
	lower, median, upper := times.quartiles()
	// Silverman's rule, but no finer than the bins or the steps can show.
	silverman := 0.7 * math.Log2(upper/lower) * math.Pow(float64(times.total), -0.2)
	width := max(silverman, 2.0/binsPerOctave, (times.most-times.least)/steps)
	var logs, densities [steps + 1]float64
	for i := range logs {
		logs[i] = times.least + (times.most-times.least)*float64(i)/steps
		densities[i] = times.density(logs[i], width)
	}
	scale := thickness / slices.Max(densities[:])
	outline := make(plotter.XYs, 2*len(logs))
	for i, log := range logs {
		outline[i] = xy(math.Exp2(log), y+scale*densities[i])
		outline[len(outline)-1-i] = xy(math.Exp2(log), y-scale*densities[i])
	}
	f.plot.Add(layer(func(c draw.Canvas, at locator) { c.FillPolygon(faded(colour, 0.35), at.all(outline)) }))
	f.add(style{line: draw.LineStyle{Color: colour, Width: 0.9}}, append(outline, outline[0])...)
	f.add(style{line: draw.LineStyle{Color: colour, Width: 4}}, xy(lower, y), xy(upper, y))
	f.add(dot(ink, 2.8), xy(median, y))
}

// caterpillar gives an upright bar to each solver that has a rank, with the featured on top.
func (f *Figure) caterpillar(barOf func(solver int) (low, middle, high float64)) {
	order, featured := bySpeed(f.run), Featured(f.run)
	for _, onTop := range []bool{false, true} {
		for i, solver := range order {
			at := slices.Index(featured, solver)
			if p := f.run.Solvers[solver]; p.Rank > 0 && p.Ratio != nil && onTop == (at != crowd) {
				s := styleOf(at, true)
				s.line.Width, s.line.Dashes = max(s.line.Width, 1), nil
				low, middle, high := barOf(solver)
				f.addBar(s, float64(i+1), low, middle, high)
			}
		}
	}
	f.legend.addSolvers(f.run, true)
	f.x.cover(1)
	f.x.linear("solvers, from the fastest", 1, round)
}

// addBar adds an upright interval with a mark on it.
func (f *Figure) addBar(s style, x, low, middle, high float64) {
	f.add(style{line: s.line}, xy(x, low), xy(x, high))
	f.add(style{mark: s.mark}, xy(x, middle))
}

// history plots revisions in their order. It is nil for a run with fewer than two that have times.
func history(s *results.Summary) *Figure {
	const mostLabels = 32
	commits := slices.DeleteFunc(slices.Clone(s.Solvers), func(p results.SolverSummary) bool { return p.Joined })
	plotted := func(p results.SolverSummary) bool { return p.Typical != nil && p.Ratio != nil && p.Commit != "" }
	if !slices.ContainsFunc(commits, plotted) {
		return nil
	}
	f := newFigure(s, "history", "Time, commit by commit")
	f.Caption = "Each bar is the 95% interval of a commit's time over that of " + shortName(s.Baseline) +
		". A cross is a commit that failed, timed on the puzzles that it solved. One with no times leaves a gap."
	f.height += margin
	names := make([]string, len(commits))
	var path plotter.XYs
	for x, c := range commits {
		if x%(len(commits)/(mostLabels+1)+1) == 0 {
			names[x] = cmp.Or(fmt.Sprintf("%.7s", c.Commit), text.Clip(c.Name, 10))
		}
		if c.Ratio == nil {
			continue
		}
		bar := styleOf(0, true)
		if c.Failed() > 0 {
			bar.mark = draw.GlyphStyle{Color: Colour(1), Radius: 4.5, Shape: bold{draw.CrossGlyph{}}}
		}
		low, high := c.Ratio.Ends()
		f.addBar(bar, float64(x), low, c.Ratio.Value, high)
		path = append(path, xy(float64(x), c.Ratio.Value))
	}
	f.add(style{line: guideLine}, path...)
	f.x.named(names)
	upright := &f.x.Tick.Label
	upright.Rotation, upright.XAlign, upright.YAlign, upright.Font.Size = math.Pi/2, draw.XRight, draw.YCenter, 8
	f.y.ratios("time relative to the baseline")
	return f
}
