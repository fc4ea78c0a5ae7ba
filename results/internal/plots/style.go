package plots

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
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
	rgb(0x0072b2), rgb(0xe69f00), rgb(0x009e73), rgb(0xcc79a7),
	rgb(0x56b4e9), rgb(0xd55e00), rgb(0x222222), rgb(0x882255),
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// crowd stands in place of a solver's place among the [Featured], for the grey ones behind them.
const crowd = -1

// Colour returns the colour of a solver by its place among the [Featured], the same in every plot.
func Colour(at int) color.NRGBA {
	if at == crowd {
		return ruleInk
	}
	return palette[at%len(palette)]
}

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(0xff * opacity)
	return c
}

// Each featured solver has its own dashes and its own mark, which tell it from the others in greyscale.
var (
	dashes = [][]vg.Length{
		nil, {6, 2.5}, {1.6, 2}, {7, 2, 1.6, 2}, {3, 3}, {12, 3},
		{7, 2, 1.6, 2, 1.6, 2}, {1.6, 5}, {6, 6}, {1.6, 1.6, 1.6, 6},
	}
	shapes = []draw.GlyphDrawer{
		draw.CircleGlyph{}, bold{draw.SquareGlyph{}}, draw.PyramidGlyph{}, bold{draw.CrossGlyph{}},
		bold{draw.RingGlyph{}}, draw.BoxGlyph{}, bold{draw.TriangleGlyph{}}, bold{draw.PlusGlyph{}},
	}
)

// bold draws an outline with a line that is thick enough to see. Gonum's glyphs set their own width.
type bold struct{ draw.GlyphDrawer }

type thickCanvas struct{ vg.Canvas }

func (c thickCanvas) SetLineWidth(vg.Length) { c.Canvas.SetLineWidth(1) }

func (b bold) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	b.GlyphDrawer.DrawGlyph(&draw.Canvas{Canvas: thickCanvas{c.Canvas}, Rectangle: c.Rectangle}, style, at)
}

// A style is a fill between some points, a line through them and a mark on each. What is zero is not drawn.
type style struct {
	fill color.Color
	line draw.LineStyle
	mark draw.GlyphStyle
}

// styleOf returns a solver's style by its place among the [Featured].
func styleOf(at int, marked bool) (s style) {
	if at == crowd {
		s.line = draw.LineStyle{Color: faded(Colour(at), 0.4), Width: 0.5}
		s.mark = draw.GlyphStyle{Color: Colour(at), Radius: 0.9, Shape: draw.BoxGlyph{}}
	} else {
		s.line = draw.LineStyle{Color: Colour(at), Width: 1.6, Dashes: dashes[at%len(dashes)]}
		s.mark = draw.GlyphStyle{Color: Colour(at), Radius: 3, Shape: shapes[at%len(shapes)]}
	}
	if !marked {
		s.mark.Shape = nil
	}
	return s
}

func dot(c color.Color, radius vg.Length) style {
	return style{mark: draw.GlyphStyle{Color: c, Radius: radius, Shape: draw.CircleGlyph{}}}
}

var guideLine = draw.LineStyle{Color: mutedInk, Width: 0.7, Dashes: []vg.Length{3, 2}}

func lettering(size vg.Length, c color.Color) draw.TextStyle {
	face := font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
	return draw.TextStyle{Color: c, Font: face, Handler: plot.DefaultTextHandler}
}

// A locator finds a point of the data on the canvas.
type locator func(x, y float64) vg.Point

func locate(c draw.Canvas, p *plot.Plot) locator {
	toX, toY := p.Transforms(&c)
	return func(x, y float64) vg.Point { return vg.Point{X: toX(x), Y: toY(y)} }
}

// A layer draws on a plot by hand.
type layer func(c draw.Canvas, at locator)

func (l layer) Plot(c draw.Canvas, p *plot.Plot) { l(c, locate(c, p)) }

// add draws points in a style, and makes the axes cover them.
func (f *Figure) add(s style, points ...plotter.XY) {
	for _, p := range points {
		f.x.cover(p.X)
		f.y.cover(p.Y)
	}
	f.plot.Add(layer(func(c draw.Canvas, at locator) {
		var path []vg.Point
		for _, p := range points {
			path = append(path, at(p.X, p.Y))
		}
		if s.fill != nil {
			c.FillPolygon(s.fill, path)
		}
		if s.line.Width > 0 {
			c.StrokeLines(s.line, path)
		}
		for _, point := range path {
			c.DrawGlyph(s.mark, point)
		}
	}))
}

func xy(x, y float64) plotter.XY { return plotter.XY{X: x, Y: y} }
