package plots

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/text"
)

var (
	ink      = rgb(0x1f2328)
	mutedInk = rgb(0x59636e)
	ruleInk  = rgb(0x9aa3ad)
	gridInk  = rgb(0xe7eaee)
)

// The palette is Okabe and Ito's, for all kinds of colour vision, with its yellow, which is faint
// on white, replaced by Paul Tol's wine.
var palette = []color.NRGBA{
	rgb(0x0072b2), rgb(0xe69f00), rgb(0x009e73), rgb(0xcc79a7), rgb(0x56b4e9), rgb(0xd55e00), rgb(0x222222), rgb(0x882255),
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// Colour returns the colour of a run's solver, the same in every plot.
func Colour(solver int) color.NRGBA { return palette[solver%len(palette)] }

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(0xff * opacity)
	return c
}

// lineOf tells solvers apart by dashes once the colours come round again.
func lineOf(solver int) draw.LineStyle {
	dashes := [][]vg.Length{nil, {5, 2.5}, {1.5, 2}}
	return draw.LineStyle{Color: Colour(solver), Width: 1.6, Dashes: dashes[solver/len(palette)%len(dashes)]}
}

func markOf(solver int) draw.GlyphStyle {
	shapes := []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}}
	return draw.GlyphStyle{Color: Colour(solver), Radius: 2.8, Shape: shapes[solver%len(shapes)]}
}

var guideLine = draw.LineStyle{Color: mutedInk, Width: 0.7, Dashes: []vg.Length{3, 2}}

func lettering(size vg.Length, c color.Color) draw.TextStyle {
	return draw.TextStyle{Color: c, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, Handler: plot.DefaultTextHandler}
}

func label(solver results.SolverSummary) string {
	name := text.Clip(solver.Name, 22)
	if solver.Failed() > 0 {
		name += " (failed)"
	}
	return name
}

// newPlot returns a plot with light axes, on a grid.
func newPlot(xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.X.Label.Text, p.Y.Label.Text = xLabel, yLabel
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Padding = 0
		axis.Tick.Label.Font, axis.Tick.Label.Color = lettering(10, mutedInk).Font, mutedInk
		axis.Color, axis.Tick.Color, axis.Tick.Length = ruleInk, ruleInk, 4
	}
	grid := draw.LineStyle{Color: gridInk, Width: 0.6}
	p.Add(&plotter.Grid{Vertical: grid, Horizontal: grid})
	return p
}

// A layer draws on a plot with a function that finds a point of the data on the canvas.
type layer func(c draw.Canvas, at func(x, y float64) vg.Point)

func (l layer) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	l(c, func(x, y float64) vg.Point { return vg.Point{X: toX(x), Y: toY(y)} })
}

// A curve is a solver's line.
type curve struct {
	solver int
	points []plotter.XY
	marked bool
}

func (l curve) paint(c draw.Canvas, at func(x, y float64) vg.Point) {
	var path []vg.Point
	for _, point := range l.points {
		path = append(path, at(point.X, point.Y))
	}
	c.StrokeLines(lineOf(l.solver), path)
	if l.marked || len(path) == 1 {
		for _, point := range path {
			c.DrawGlyph(markOf(l.solver), point)
		}
	}
}

// addCurves returns the spans that the curves cover.
func addCurves(p *plot.Plot, curves []curve) (x, y span) {
	for _, c := range curves {
		p.Add(layer(c.paint))
		for _, point := range c.points {
			x.cover(point.X)
			y.cover(point.Y)
		}
	}
	return x, y
}
