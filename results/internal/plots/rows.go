package plots

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/results/internal/timing"
)

// The plots here give each solver a row, with a bar in it. Row i lies at y = -i, so that the first is on top.

// mostNames is how many rows have room for a label each.
const mostNames = 32

// nameRows makes a row for each name. Past a certain height the rows grow thin, and only some show their names.
func (f *Figure) nameRows(names []string) {
	const rowHeight, mostHeight = 28, 480
	var ticks plot.ConstantTicks
	for i := 0; i < len(names); i += 1 + (len(names)-1)/mostNames {
		ticks = append(ticks, plot.Tick{Value: float64(-i), Label: names[i] + " "})
	}
	f.height = min(max(f.height, vg.Length(40+rowHeight*len(names))), mostHeight)
	margin := max(0.6, float64(len(names))/50)
	f.y.Min, f.y.Max, f.y.Tick.Marker = float64(1-len(names))-margin, margin, ticks
	f.y.Width, f.y.Tick.Width, f.y.Tick.Length, f.y.Tick.Label.Color = 0, 0, 0, ink
}

// addRows fills a row for each solver that has times, from the fastest.
func (f *Figure) addRows(fill func(solver int, s style, y float64)) {
	s := f.run
	hidden := func(solver int) bool { return leftOut(s, solver) || many(s) && s.Solvers[solver].Timed == 0 }
	rows := slices.DeleteFunc(bySpeed(s), hidden)
	f.addSolvers(func(solver, at int) {
		if row := slices.Index(rows, solver); row >= 0 && s.Solvers[solver].Timed > 0 {
			fill(solver, styleOf(at, true), float64(-row))
		}
	})
	names := text.Each(rows, func(solver int) string { return label(s.Solvers[solver]) })
	if len(rows) > mostNames { // A name would seem to belong to the rows beside its own.
		for row := range names {
			names[row] = "no. " + text.Count(row+1)
		}
	}
	f.nameRows(names)
	if many(s) {
		f.addLegend(true)
		f.Caption += " Solvers that failed are left out."
	} else {
		f.Caption += " A solver that failed counts only the puzzles that it solved."
	}
}

// addBar adds an interval with a mark on it. Its ends are upright, so that they show beside the mark.
func (f *Figure) addBar(s style, y, low, middle, high float64) {
	s.line.Width, s.line.Dashes = max(s.line.Width, 1), nil
	f.x.cover(low, high)
	f.plot.Add(layer(func(c draw.Canvas, at locator) {
		left, right, up := at(low, y), at(high, y), vg.Point{Y: 1.5 * s.mark.Radius}
		c.StrokeLines(s.line, []vg.Point{left.Add(up), left.Sub(up), left, right, right.Add(up), right.Sub(up)})
		c.DrawGlyph(s.mark, at(middle, y))
	}))
}

func (f *Figure) addRatio(s style, y float64, r *timing.Ratio) {
	f.addBar(s, y, *cmp.Or(r.Low, &r.Value), r.Value, *cmp.Or(r.High, &r.Value))
}

// ratioFigure is for ratios to the baseline, which has a line.
func ratioFigure(s *results.Summary, name, title string) *Figure {
	f := newFigure(s, name, title)
	f.Caption = "Each bar is the 95% interval of a time over that of " + shortName(s.Baseline) +
		": the geometric mean of their ratios, puzzle by puzzle."
	f.plot.Add(layer(func(c draw.Canvas, at locator) {
		c.StrokeLine2(guideLine, at(1, 0).X, c.Min.Y, at(1, 0).X, c.Max.Y)
	}))
	f.x.log("time relative to "+shortName(s.Baseline)+" (less is faster)", factorTick)
	return f
}

func ratios(s *results.Summary) *Figure {
	f := ratioFigure(s, "ratios", "Time against the baseline")
	f.addRows(func(solver int, look style, y float64) {
		p := s.Solvers[solver]
		if p.Ratio == nil {
			return
		}
		f.addRatio(look, y, p.Ratio)
		if !many(s) && p.Name != s.Baseline {
			f.annotate(p.Ratio.Value, y, p.Ratio.Speed())
		}
	})
	return f
}

// annotate writes above a point, and moves the text aside where it would leave the plot.
func (f *Figure) annotate(x, y float64, note string) {
	style := lettering(9.5, ink)
	size := vg.Point{X: style.Width(note), Y: style.Height(note)}
	f.plot.Add(layer(func(c draw.Canvas, at locator) {
		corner := vg.Point{X: max(c.Min.X, min(at(x, y).X-size.X/2, c.Max.X-size.X)), Y: at(x, y).Y + 6}
		c.SetColor(color.White) // no line runs through the figures
		c.Fill(vg.Rectangle{Min: corner, Max: corner.Add(size)}.Path())
		c.FillText(style, corner, note)
	}))
}

// history plots revisions in their order. It is nil for a run with fewer than two that have times.
func history(s *results.Summary) *Figure {
	commits := slices.DeleteFunc(slices.Clone(s.Solvers), func(p results.SolverSummary) bool { return p.Joined })
	plotted := func(p results.SolverSummary) bool { return p.Typical != nil && p.Ratio != nil && p.Commit != "" }
	if !slices.ContainsFunc(commits, plotted) {
		return nil
	}
	f := ratioFigure(s, "history", "Time, commit by commit")
	f.Caption += " The oldest commit is on top. A cross is one that failed, timed on the puzzles that it solved. " +
		"One with no times leaves a gap."
	for row, c := range commits {
		look := styleOf(0, true)
		if c.Failed() > 0 {
			look.mark = draw.GlyphStyle{Color: Colour(1), Radius: 4.5, Shape: bold{draw.CrossGlyph{}}}
		}
		if c.Ratio != nil {
			f.addRatio(look, float64(-row), c.Ratio)
		}
	}
	f.nameRows(text.Each(commits, func(c results.SolverSummary) string {
		return cmp.Or(text.Truncate(strings.TrimSpace(fmt.Sprintf("%.7s %s", c.Commit, c.Subject)), 24), label(c))
	}))
	return f
}

func (d *Data) distribution(s *results.Summary) *Figure {
	f := newFigure(s, "distribution", "Distribution of times")
	f.Caption = "Each bar spans the middle half of a solver's times, and its mark is the median."
	if !many(s) {
		f.Caption += " Each shape is thickest at the times that most puzzles took."
	}
	f.addRows(func(solver int, look style, y float64) {
		times := d.solvers[solver].times
		if !many(s) {
			f.addViolin(times, Colour(solver), y)
			look.mark = dot(ink, 2.8).mark
		}
		f.addBar(look, y, times.quantile(0.25), times.quantile(0.5), times.quantile(0.75))
	})
	f.x.log("time per puzzle", timeTick)
	return f
}

func (f *Figure) addViolin(times bins, colour color.NRGBA, y float64) {
	const steps, thickness = 100, 0.4
	least, most := math.Log2(times.quantile(0)), math.Log2(times.quantile(1))
	// Silverman's rule, but no finer than the bins or the steps can show.
	silverman := 0.7 * math.Log2(times.quantile(0.75)/times.quantile(0.25)) * math.Pow(float64(f.run.Puzzles), -0.2)
	width := max(silverman, 2.0/binsPerOctave, (most-least)/steps)
	var logs, densities [steps + 1]float64
	for i := range logs {
		logs[i] = least + (most-least)*float64(i)/steps
		densities[i] = times.density(logs[i], width)
	}
	scale := thickness / slices.Max(densities[:])
	outline := make(plotter.XYs, 2*len(logs))
	for i, log := range logs {
		outline[i] = xy(math.Exp2(log), y+scale*densities[i])
		outline[len(outline)-1-i] = xy(math.Exp2(log), y-scale*densities[i])
	}
	look := style{line: draw.LineStyle{Color: colour, Width: 0.9}, fill: faded(colour, 0.35)}
	f.add(look, append(outline, outline[0])...)
}
