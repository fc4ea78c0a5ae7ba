package plots

import (
	"bytes"
	"image"
	"image/color"
	"io"
	"math"
	"strings"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// PDF writes the figure with its font embedded. It is dated as the run is, so that a rebuild gives the same bytes.
func (f *Figure) PDF(w io.Writer) error {
	height := f.fullHeight()
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: figureWidth, Ht: height.Points()}})
	doc.SetCreationDate(f.run.Run.Started)
	doc.SetModificationDate(f.run.Run.Started)
	doc.AddUTF8FontFromBytes(pdfFont, "", bytes.Clone(liberationsansregular.TTF)) // Subsetting writes to them.
	doc.AddPage()
	f.paint(draw.NewCanvas(pdfCanvas{doc, height}, figureWidth, height))
	return doc.Output(w)
}

const pdfFont = "LiberationSans"

// A pdfCanvas stands in for gonum's, which garbles µ and ×, darkens translucent colours, and embeds
// a whole font through temporary files.
type pdfCanvas struct {
	doc    *fpdf.Fpdf
	height vg.Length
}

// place turns a point into fpdf's coordinates, which run down from the top.
func (c pdfCanvas) place(p vg.Point) (x, y float64) { return p.X.Points(), (c.height - p.Y).Points() }

func (c pdfCanvas) SetLineWidth(width vg.Length) { c.doc.SetLineWidth(width.Points()) }

func (c pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	var dashes []float64
	for _, length := range pattern {
		dashes = append(dashes, length.Points())
	}
	c.doc.SetDashPattern(dashes, offset.Points())
}

func (c pdfCanvas) SetColor(colour color.Color) {
	plain := color.NRGBAModel.Convert(colour).(color.NRGBA)
	r, g, b := int(plain.R), int(plain.G), int(plain.B)
	c.doc.SetDrawColor(r, g, b)
	c.doc.SetFillColor(r, g, b)
	c.doc.SetTextColor(r, g, b)
	c.doc.SetAlpha(float64(plain.A)/0xff, "Normal")
}

func (c pdfCanvas) Rotate(angle float64) {
	sin, cos := math.Sincos(angle)
	c.doc.Transform(fpdf.TransformMatrix{A: cos, B: sin, C: -sin, D: cos})
}

func (c pdfCanvas) Translate(p vg.Point) {
	c.doc.Transform(fpdf.TransformMatrix{A: 1, D: 1, E: p.X.Points(), F: p.Y.Points()})
}

func (c pdfCanvas) Scale(x, y float64)                  { c.doc.Transform(fpdf.TransformMatrix{A: x, D: y}) }
func (c pdfCanvas) Push()                               { c.doc.TransformBegin() }
func (c pdfCanvas) Pop()                                { c.doc.TransformEnd() }
func (c pdfCanvas) Fill(path vg.Path)                   { c.draw(path, "F") }
func (c pdfCanvas) DrawImage(vg.Rectangle, image.Image) { c.doc.SetErrorf("a plot holds no image") }

func (c pdfCanvas) Stroke(path vg.Path) {
	if c.doc.GetLineWidth() > 0 {
		c.draw(path, "D")
	}
}

func (c pdfCanvas) draw(path vg.Path, style string) {
	const degrees = 180 / math.Pi
	for _, step := range path {
		switch x, y := c.place(step.Pos); step.Type {
		case vg.MoveComp:
			c.doc.MoveTo(x, y)
		case vg.LineComp:
			c.doc.LineTo(x, y)
		case vg.ArcComp:
			radius := step.Radius.Points()
			c.doc.ArcTo(x, y, radius, radius, 0, step.Start*degrees, (step.Start+step.Angle)*degrees)
		case vg.CloseComp:
			c.doc.ClosePath()
		}
	}
	c.doc.DrawPath(style)
}

func (c pdfCanvas) FillString(face font.Face, at vg.Point, line string) {
	c.doc.SetFont(pdfFont, "", face.Font.Size.Points())
	x, y := c.place(at)
	c.doc.Text(x, y, strings.Map(func(r rune) rune {
		if glyph, _ := face.Face.GlyphIndex(nil, r); glyph == 0 {
			return '?'
		}
		return r
	}, line))
}
