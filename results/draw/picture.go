package draw

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// An xy is a position in a picture, in pixels from its top left corner.
type xy struct{ x, y float64 }

// A canvas is a picture format.
type canvas interface {
	// cells paints one square of the given side for each pixel of m.
	cells(m *image.Paletted, corner xy, side int)
	line(points []xy, width float64, c ink)
	// tile paints a square with rounded corners; a radius of half the side makes it a disc.
	tile(centre xy, side, radius float64, fill ink)
	// label writes text that needs no escaping, centred on at unless flushLeft.
	label(text string, at xy, size float64, c ink, flushLeft bool)
}

// An ink is a colour, as its index in the palette.
type ink uint8

const (
	floorInk ink = iota
	wallInk
	keyInk
	lockInk
	textInk
	paperInk
	firstRouteInk
	routeInks    = 6
	triedInk     = firstRouteInk + routeInks
	firstHeatInk = triedInk + 1
)

// The route's colours are Okabe and Ito's, which colour-blind readers can tell apart.
func (c ink) rgb() color.RGBA {
	hex := [...]uint32{
		0xf6f4ee, 0xb4b9c2, 0xffd94a, 0x4a4f5c, 0x1c2027, 0xffffff,
		0x0072b2, 0xd55e00, 0x009e73, 0xb8569a, 0x3d9fd6, 0xc98a00,
		0xd9c9a3, 0xfff1c9, 0xffd9a0, 0xfdb584, 0xf08a78,
	}[c]
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// A grid with more keys and locks than maxLabels labels only those that the route takes, unless its
// cells have room for a letter each.
const (
	maxLabels     = 200
	minLetterCell = 16
)

// A picture is the layout of a tour: the grid with the order of keys below it, or else a panel for each search.
type picture struct {
	*tour
	searches      []solvers.Counts
	lines         [][]run // by leg, and nil for a route that is painted cell by cell
	lanes         int     // how many the lines use
	side          int     // of a cell
	mark          float64 // the side of a key, lock or start, which may exceed a cell's
	font, margin  float64
	corner        xy // of the grid that is being painted
	width, height int
	panel         xy  // the size of a search's panel
	columns       int // of panels, or of the list of keys
}

func newPicture(p puzzle.Puzzle, route string, searches []solvers.Counts) (*picture, error) {
	t, err := newTour(p, route)
	if err != nil {
		return nil, err
	}
	pic := &picture{tour: t, searches: worthDrawing(searches)}
	pic.lines, pic.lanes = t.inLanes()
	if len(pic.searches) == 0 {
		pic.layOutRoute()
	} else {
		pic.layOutPanels()
	}
	return pic, nil
}

// scale aims for a grid of so many pixels across, or up to twice that where its cells would be tiny.
// It returns the grid's size.
func (p *picture) scale(aim int) xy {
	longest := max(p.Rows(), p.Cols())
	p.side = min(48, max(1, aim/longest, min(aim/60, 32*aim/15/longest)))
	extent := float64(p.side * longest)
	p.mark = max(0.8*float64(p.side), math.Round(extent/64))
	p.font = max(14, math.Round(extent/56))
	p.margin = math.Ceil(max(12, p.mark-float64(p.side)/2))
	return xy{float64(p.side * p.Cols()), float64(p.side * p.Rows())}
}

func (p *picture) layOutRoute() {
	inner := p.scale(960)
	if p.moves > 0 {
		inner.x = max(inner.x, 2*p.entryWidth())
		p.columns = int(inner.x / p.entryWidth())
		lines := 1 + (len(p.taken)+p.columns-1)/p.columns
		inner.y += float64(lines) * p.lineHeight()
	}
	p.corner = xy{p.margin, p.margin}
	p.width, p.height = int(math.Ceil(inner.x+2*p.margin)), int(math.Ceil(inner.y+2*p.margin))
}

func (p *picture) layOutPanels() {
	const leastWidth = 26 // of a heading or a legend, in the font's size
	grid := p.scale(540)
	p.panel.x = math.Ceil(max(grid.x, leastWidth*p.font) + 2*p.margin)
	p.panel.y = math.Ceil(grid.y + 2*p.margin + 3*p.lineHeight())
	p.columns = min(len(p.searches), 3)
	if len(p.searches) == 4 {
		p.columns = 2
	}
	rows := (len(p.searches) + p.columns - 1) / p.columns
	p.width, p.height = p.columns*int(p.panel.x), rows*int(p.panel.y)
}

func (p *picture) lineHeight() float64 { return 1.9 * p.font }

func (p *picture) entryWidth() float64 {
	return p.font * (6.9 + 0.56*float64(len(strconv.Itoa(p.moves))))
}

func (p *picture) centre(at point) xy {
	side := float64(p.side)
	return xy{p.corner.x + (float64(at.x)+0.5)*side, p.corner.y + (float64(at.y)+0.5)*side}
}

// captionAt returns where the first line below the grid begins.
func (p *picture) captionAt() xy {
	return xy{p.corner.x, p.corner.y + float64(p.side*p.Rows()) + p.margin/2 + p.lineHeight()/2}
}

// inkOf tells robots apart, or the legs of a lone robot.
func (p *picture) inkOf(l leg) ink {
	if len(p.starts) > 1 {
		return firstRouteInk + ink(l.robot)
	}
	return firstRouteInk + ink(l.number%routeInks)
}

func (p *picture) paint(c canvas) {
	if len(p.searches) == 0 {
		p.paintGrid(c, solvers.Counts{})
		p.paintKeyList(c)
	}
	for i, search := range p.searches {
		top := float64(i/p.columns)*p.panel.y + math.Ceil(p.lineHeight())
		p.corner = xy{float64(i%p.columns)*p.panel.x + p.margin, top + p.margin}
		c.label(heading(search), xy{p.corner.x, top - 0.3*p.font}, 1.2*p.font, textInk, true)
		p.paintGrid(c, search)
		p.paintLegend(c, heatMapOf(search))
	}
}

// paintGrid paints the cells, and on them the search, the route and the pieces.
func (p *picture) paintGrid(c canvas, search solvers.Counts) {
	ground, pieces := p.ground(heatMapOf(search))
	c.cells(ground, p.corner, p.side)
	p.paintEdges(c, search)
	p.paintRoute(c)
	p.paintPieces(c, pieces)
}

// ground returns an image with a pixel for each cell, and the keys and locks that are still to be painted.
func (p *picture) ground(heat heatMap) (m *image.Paletted, pieces []int32) {
	m = image.NewPaletted(image.Rect(0, 0, p.Cols(), p.Rows()), nil)
	for i, cell := range []byte(p.Cells()) {
		if level, reached := heat.level(i); reached {
			m.Pix[i] = uint8(firstHeatInk) + uint8(level)
		} else if cell == puzzle.Wall {
			m.Pix[i] = uint8(wallInk)
		}
		if puzzle.IsKey(cell) || puzzle.IsLock(cell) {
			pieces = append(pieces, int32(i))
		}
	}
	if len(pieces) > maxLabels && p.side < minLetterCell {
		for _, i := range pieces {
			m.Pix[i] = uint8(lockInk)
			if puzzle.IsKey(p.Cells()[i]) {
				m.Pix[i] = uint8(keyInk)
			}
		}
		pieces = nil
	}
	if p.lines == nil {
		for _, l := range p.legs {
			l.walk(func(from point, _ direction) { m.Pix[p.index(from)] = uint8(p.inkOf(l)) })
		}
	}
	for c := range ink(slices.Max(m.Pix)) + 1 { // A PNG file spends fewer bits on fewer colours.
		m.Palette = append(m.Palette, c.rgb())
	}
	return m, pieces
}

// paintEdges draws each edge of the key graph as a straight line, and the used ones last.
func (p *picture) paintEdges(c canvas, search solvers.Counts) {
	const manyEdges = 60
	width := 1.6
	if len(search.Edges) > manyEdges {
		width = 0.6
	}
	for _, stroke := range []ink{triedInk, lockInk} {
		for _, edge := range search.Edges {
			if edge.Used == (stroke == lockInk) {
				c.line([]xy{p.centre(p.point(edge.From)), p.centre(p.point(edge.To))}, width, stroke)
			}
		}
	}
}

// paintPieces goes from the least to the most important, since marks may overlap on a fine grid.
func (p *picture) paintPieces(c canvas, pieces []int32) {
	side := p.mark
	if len(pieces) > maxLabels {
		side = 0.8 * float64(p.side)
	}
	for _, i := range pieces {
		at := p.point(int(i))
		if cell := p.cell(at); puzzle.IsLock(cell) {
			c.tile(p.centre(at), 0.9*side, 0.12*side, lockInk)
			c.label(string(cell), p.centre(at), 0.68*side, paperInk, false)
		} else if !slices.ContainsFunc(p.taken, func(l leg) bool { return l.to == at }) {
			paintKey(c, cell, p.centre(at), side, lockInk)
		}
	}
	for robot, at := range p.starts {
		c.tile(p.centre(at), p.mark, p.mark/2, firstRouteInk+ink(robot))
		c.label(p.startLabel(robot), p.centre(at), 0.68*p.mark, paperInk, false)
	}
	for _, l := range p.taken {
		paintKey(c, l.key, p.centre(l.to), p.mark, p.inkOf(l))
	}
	badge := max(0.46*p.mark, min(0.8*p.mark, p.font))
	for order, l := range p.taken {
		at := p.centre(l.to)
		at = xy{at.x + 0.3*p.mark + 0.25*badge, at.y - 0.3*p.mark - 0.25*badge}
		c.tile(at, badge, badge/2, textInk)
		c.label(strconv.Itoa(order+1), at, 0.7*badge, paperInk, false)
	}
}

func paintKey(c canvas, key byte, at xy, side float64, rim ink) {
	c.tile(at, side, side/2, rim)
	c.tile(at, 0.82*side, 0.41*side, keyInk)
	c.label(string(key), xy{at.x, at.y - 0.04*side}, 0.66*side, textInk, false)
}

// paintKeyList writes entries like "1 (a) move 2", the key rimmed in the colour of the way to it.
func (p *picture) paintKeyList(c canvas) {
	top := p.captionAt()
	if p.moves > 0 {
		c.label(p.caption(), top, p.font, textInk, true)
	}
	for order, l := range p.taken {
		x := top.x + float64(order%p.columns)*p.entryWidth()
		y := top.y + float64(1+order/p.columns)*p.lineHeight()
		c.tile(xy{x + 0.6*p.font, y}, 1.2*p.font, 0.6*p.font, textInk)
		c.label(strconv.Itoa(order+1), xy{x + 0.6*p.font, y}, 0.8*p.font, paperInk, false)
		paintKey(c, l.key, xy{x + 2.1*p.font, y}, 1.55*p.font, p.inkOf(l))
		c.label("move "+strconv.Itoa(l.move), xy{x + 3.15*p.font, y}, 0.92*p.font, textInk, true)
	}
}

// paintLegend explains a search, in two lines below its grid.
func (p *picture) paintLegend(c canvas, heat heatMap) {
	first := p.captionAt()
	second := xy{first.x, first.y + 0.8*p.lineHeight()}
	if heat.values == nil {
		c.label("key graph: dark edges were used, pale ones only tried", first, p.font, textInk, true)
		c.label("the coloured line is the best route", second, p.font, textInk, true)
		return
	}
	c.label(heat.meaning, first, p.font, textInk, true)
	for level, values := range heat.ranges() {
		c.tile(second.moved(right, p.font/2), p.font, 0, firstHeatInk+ink(level))
		c.label(values, second.moved(right, 1.4*p.font), p.font, textInk, true)
		second.x += p.font * (2.4 + 0.56*float64(len(values)))
	}
}
