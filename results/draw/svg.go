package draw

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"strconv"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// SVG writes a picture of the route on the grid, with the order of keys below it.
// Given searches, it draws them side by side, each under the route.
// The picture stands alone, and can also be put inline in a web page.
func SVG(w io.Writer, p puzzle.Puzzle, route string, searches ...solvers.Counts) error {
	pic, err := newPicture(p, route, searches)
	if err != nil {
		return err
	}
	var c svgCanvas
	fmt.Fprintf(&c, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d"`+
		` role="img" font-family="Liberation Sans,Arial,sans-serif" text-anchor="middle" stroke-linejoin="round">`+
		`<title>%dx%d grid</title><rect width="%[1]d" height="%[2]d" fill="#fff"/>`+"\n",
		pic.width, pic.height, p.Rows(), p.Cols())
	pic.paint(&c)
	c.WriteString("</svg>\n")
	_, err = c.WriteTo(w)
	return err
}

type svgCanvas struct{ bytes.Buffer }

func (c ink) hex() string {
	rgb := c.rgb()
	return fmt.Sprintf("#%02x%02x%02x", rgb.R, rgb.G, rgb.B)
}

// tenths rounds a length to what the file keeps of it.
func tenths(v float64) float64 { return math.Round(10*v) / 10 }

func number(v float64) string { return strconv.FormatFloat(tenths(v), 'f', -1, 64) }

func (c *svgCanvas) cells(m *image.Paletted, corner xy, side int) {
	// Shapes stay sharp in every viewer, but take some ten times the bytes of a bitmap.
	const maxShapeCells = 100 * 100
	fmt.Fprintf(c, `<g transform="translate(%s %s) scale(%d)">`, number(corner.x), number(corner.y), side)
	if len(m.Pix) <= maxShapeCells {
		c.shapes(m)
	} else {
		c.bitmap(m)
	}
	c.WriteString("</g>\n")
}

// shapes draws each row's stretches of one ink as strokes one cell thick.
func (c *svgCanvas) shapes(m *image.Paletted) {
	cols, rows := m.Rect.Dx(), m.Rect.Dy()
	fmt.Fprintf(c, `<rect width="%d" height="%d" fill="%s"/>`, cols, rows, floorInk.hex())
	for stroke := wallInk; int(stroke) < len(m.Palette); stroke++ {
		fmt.Fprintf(c, `<path shape-rendering="crispEdges" stroke="%s" d="M0 .5`, stroke.hex())
		var pen point
		for y := range rows {
			row := m.Pix[y*m.Stride:][:cols]
			for x := 0; x < cols; x++ {
				begin := x
				for x < cols && ink(row[x]) == stroke {
					x++
				}
				if x > begin {
					fmt.Fprintf(c, "m%d %dh%d", begin-pen.x, y-pen.y, x-begin)
					pen = point{x, y}
				}
			}
		}
		c.WriteString(`"/>`)
	}
}

func (c *svgCanvas) bitmap(m *image.Paletted) {
	var file bytes.Buffer
	_ = png.Encode(&file, m) // The image is valid, and a buffer cannot fail.
	fmt.Fprintf(c, `<image width="%d" height="%d" style="image-rendering:pixelated" href="data:image/png;base64,%s"/>`,
		m.Rect.Dx(), m.Rect.Dy(), base64.StdEncoding.EncodeToString(file.Bytes()))
}

// line gives each point relative to the one before it, which is shorter.
func (c *svgCanvas) line(points []xy, width float64, stroke ink) {
	fmt.Fprintf(c, `<path fill="none" stroke="%s" stroke-width="%s" d="m`, stroke.hex(), number(width))
	var pen xy
	for _, to := range points {
		fmt.Fprintf(c, " %s %s", number(to.x-pen.x), number(to.y-pen.y))
		pen = xy{tenths(to.x), tenths(to.y)}
	}
	c.WriteString("\"/>\n")
}

func (c *svgCanvas) tile(centre xy, side, radius float64, fill ink) {
	if 2*radius >= side {
		fmt.Fprintf(c, `<circle cx="%s" cy="%s" r="%s" fill="%s"/>`,
			number(centre.x), number(centre.y), number(radius), fill.hex())
		return
	}
	fmt.Fprintf(c, `<rect x="%s" y="%s" width="%s" height="%[3]s" rx="%s" fill="%s"/>`,
		number(centre.x-side/2), number(centre.y-side/2), number(side), number(radius), fill.hex())
}

func (c *svgCanvas) label(text string, at xy, size float64, fill ink, flushLeft bool) {
	anchor := ""
	if flushLeft {
		anchor = ` text-anchor="start"`
	}
	fmt.Fprintf(c, `<text x="%s" y="%s" font-size="%s" fill="%s"%s>%s</text>`+"\n",
		number(at.x), number(baseline(at.y, size)), number(size), fill.hex(), anchor, text)
}

// baseline is where to stand text of the given size, so that its capitals are centred on y.
func baseline(y, size float64) float64 { return y + 0.35*size }
