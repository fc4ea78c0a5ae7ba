package plots

import (
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"sync"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/text"
)

// Lengths are in points.
const (
	figureWidth = 390 // so that its text can be read on a phone
	plotHeight  = 235
	margin      = 12
	titleHeight = 36
	legendRow   = 15
	swatchWidth = 26
)

// A Figure is a plot with its title, and with its legend above it, clear of the data.
// Its exported methods are safe for concurrent use.
type Figure struct {
	// Name is one of [Names].
	Name, Title string
	// Caption says how to read the plot.
	Caption string
	// SVG draws the figure once, for its file and for the page.
	SVG func() SVG

	run      *results.Summary
	plot     *plot.Plot
	x, y     axis
	height   vg.Length // of the plot alone
	legend   legend
	outliers []Spot
}

// newFigure returns an empty plot with light axes, on a grid.
func newFigure(s *results.Summary, name, title string) *Figure {
	p := plot.New()
	p.BackgroundColor = nil
	grid := draw.LineStyle{Color: gridInk, Width: 0.6}
	p.Add(&plotter.Grid{Vertical: grid, Horizontal: grid})
	f := &Figure{Name: name, Title: title, run: s, plot: p, x: newAxis(&p.X), y: newAxis(&p.Y), height: plotHeight}
	f.SVG = sync.OnceValue(f.drawSVG)
	return f
}

// An SVG is a figure's file, with its outliers. Of those that are too close together to be clicked, it has the first.
type SVG struct {
	File  string
	Spots []Spot
}

func (f *Figure) drawSVG() (svg SVG) {
	const minDistance = 13
	canvas := vgsvg.New(figureWidth, f.fullHeight())
	at := f.paint(draw.New(canvas))
	var taken spacer
	for _, spot := range f.outliers {
		if place := at(spot.X, spot.Y); taken.claim(place, minDistance) {
			spot.X, spot.Y = float64(place.X/figureWidth), float64(1-place.Y/f.fullHeight())
			svg.Spots = append(svg.Spots, spot)
		}
	}
	var file strings.Builder
	_, _ = canvas.WriteTo(&file) // A Builder cannot fail.
	// Arial has the same widths, and is there where Liberation is not. Only a tag can match: text has no bare quote.
	const family = `style="font-family:Liberation Sans`
	svg.File = strings.ReplaceAll(file.String(), family, family+",Arial,Helvetica,sans-serif")
	return svg
}

// A spacer keeps marks apart.
type spacer []vg.Point

// claim takes a place, unless another is within the distance.
func (s *spacer) claim(p vg.Point, distance vg.Length) bool {
	if slices.ContainsFunc(*s, func(q vg.Point) bool { return p.Sub(q).Dot(p.Sub(q)) < distance*distance }) {
		return false
	}
	*s = append(*s, p)
	return true
}

// PNG writes the figure at twice the resolution of a screen.
func (f *Figure) PNG(w io.Writer) error {
	canvas := vgimg.NewWith(vgimg.UseWH(figureWidth, f.fullHeight()), vgimg.UseDPI(192))
	f.paint(draw.New(canvas))
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, canvas.Image())
}

func (f *Figure) fullHeight() vg.Length { return 2*margin + titleHeight + f.legend.height + f.height }

// paint returns nil if there is no data.
func (f *Figure) paint(c draw.Canvas) locator {
	c.SetColor(color.White)
	c.Fill(c.Path())
	c = draw.Crop(c, margin, -margin-6, margin, -margin)
	c.FillText(lettering(13.5, ink), vg.Point{X: c.Min.X, Y: c.Max.Y - 13}, f.Title)
	c.FillText(lettering(9.5, mutedInk), vg.Point{X: c.Min.X, Y: c.Max.Y - 27}, subtitle(f.run))
	c.Max.Y -= titleHeight
	f.legend.paint(c)
	c.Max.Y -= f.legend.height
	if f.run.Baseline == "" && f.run.Run.Rounds > 0 {
		style := lettering(11, mutedInk)
		style.XAlign = draw.XCenter
		c.FillText(style, c.Center(), "No solver has a time.")
		return nil
	}
	return f.paintPlot(c)
}

// paintPlot draws the labels of the axes itself. On a logarithmic axis, package plot takes its
// label to be far off the middle, and shrinks the plot to make room.
func (f *Figure) paintPlot(c draw.Canvas) locator {
	const labelRoom = 18
	inner := draw.Crop(c, 0, 0, labelRoom, 0)
	if f.y.label != "" {
		inner.Min.X += labelRoom
	}
	p := *f.plot // Drawing writes to its axes.
	p.Draw(inner)
	data := p.DataCanvas(inner)
	style := lettering(10.5, ink)
	style.XAlign = draw.XCenter
	c.FillText(style, vg.Point{X: data.Center().X, Y: c.Min.Y}, f.x.label)
	style.Rotation, style.YAlign = math.Pi/2, draw.YTop
	c.FillText(style, vg.Point{X: c.Min.X, Y: data.Center().Y}, f.y.label)
	return locate(data, &p)
}

func subtitle(s *results.Summary) string {
	line := text.Plural(s.Puzzles, "puzzle")
	if !s.Complete {
		line = "Unfinished run: " + line
	}
	if s.Mixed {
		line += " on mixed machines"
	}
	if s.Run.Corpus.Description != "" {
		line += " (" + s.Run.Corpus.Description + ")"
	}
	return text.Clip(line, 76)
}

var legendText = lettering(10, ink)

// A legend is filled from the left, row by row.
type legend struct {
	entries     []legendEntry
	end, height vg.Length
}

type legendEntry struct {
	label string
	style style
	at    vg.Point // from the top left
}

func (l *legend) add(label string, s style) {
	width := swatchWidth + 4 + legendText.Width(label)
	l.height = max(l.height, legendRow+legendRow/2)
	if l.end+width > figureWidth-2*margin {
		l.end, l.height = 0, l.height+legendRow
	}
	l.entries = append(l.entries, legendEntry{label, s, vg.Point{X: l.end, Y: legendRow - l.height}})
	l.end += width + 14
}

func (l *legend) paint(c draw.Canvas) {
	for _, entry := range l.entries {
		x, y := c.Min.X+entry.at.X, c.Max.Y+entry.at.Y
		if entry.style.line.Width > 0 {
			c.StrokeLine2(entry.style.line, x, y, x+swatchWidth, y)
		}
		c.DrawGlyph(entry.style.mark, vg.Point{X: x + swatchWidth/2, Y: y})
		c.FillText(legendText, vg.Point{X: x + swatchWidth + 4, Y: y - 4.5}, entry.label)
	}
}
