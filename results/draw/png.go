package draw

import (
	"image"
	"image/png"
	"io"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"git.sr.ht/~sbinet/gg"
	"golang.org/x/image/font/opentype"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// PNG writes the picture that [SVG] does, with a whole number of pixels to a cell.
func PNG(w io.Writer, p puzzle.Puzzle, route string, searches ...solvers.Counts) error {
	pic, err := newPicture(p, route, searches)
	if err != nil {
		return err
	}
	typeface, err := opentype.Parse(liberationsansregular.TTF)
	if err != nil {
		return err
	}
	pixels := image.NewRGBA(image.Rect(0, 0, pic.width, pic.height))
	c := pngCanvas{gg.NewContextForRGBA(pixels), pixels, typeface}
	c.SetColor(paperInk.rgb())
	c.Clear()
	pic.paint(c)
	return png.Encode(w, pixels)
}

type pngCanvas struct {
	*gg.Context
	pixels   *image.RGBA
	typeface *opentype.Font
}

func (c pngCanvas) cells(m *image.Paletted, corner xy, side int) {
	for y := range m.Rect.Dy() * side {
		for x := range m.Rect.Dx() * side {
			c.pixels.SetRGBA(int(corner.x)+x, int(corner.y)+y, ink(m.ColorIndexAt(x/side, y/side)).rgb())
		}
	}
}

func (c pngCanvas) line(points []xy, width float64, stroke ink) {
	for _, p := range points {
		c.LineTo(p.x, p.y)
	}
	c.SetColor(stroke.rgb())
	c.SetLineWidth(width)
	c.Stroke()
}

func (c pngCanvas) tile(centre xy, side, radius float64, fill ink) {
	c.DrawRoundedRectangle(centre.x-side/2, centre.y-side/2, side, side, radius)
	c.SetColor(fill.rgb())
	c.Fill()
}

func (c pngCanvas) label(text string, at xy, size float64, fill ink, flushLeft bool) {
	face, _ := opentype.NewFace(c.typeface, &opentype.FaceOptions{Size: size, DPI: 72}) // It never fails.
	anchor := 0.5
	if flushLeft {
		anchor = 0
	}
	c.SetFontFace(face)
	c.SetColor(fill.rgb())
	c.DrawStringAnchored(text, at.x, baseline(at.y, size), anchor, 0)
}
