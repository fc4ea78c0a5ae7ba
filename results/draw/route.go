package draw

import "math/bits"

// A route keeps to the right like traffic, and takes a new lane where it comes the same way again,
// so that no stretch hides another.

const (
	maxLanes = 4
	// Below this many pixels a cell, lanes would run into each other.
	minLaneCell = 8
	// A route with more straight stretches than this is painted cell by cell, not as lines.
	maxLineRuns = 20000
)

// inLanes returns the runs of each leg with their lanes, and how many lanes there are. It returns nil
// if the runs are too many.
func (t *tour) inLanes() (lines [][]run, lanes int) {
	used, runs := make([][4]uint8, len(t.Cells())), 0 // a bit for each lane, by the way out of each cell
	for _, l := range t.legs {
		var line []run
		for r := range l.runs {
			if runs++; runs > maxLineRuns {
				return nil, 0
			}
			var busy uint8
			for from := range r.cells {
				busy |= used[t.index(from)][r.heading]
			}
			r.lane = min(maxLanes-1, uint8(bits.TrailingZeros8(^busy)))
			for from := range r.cells {
				used[t.index(from)][r.heading] |= 1 << r.lane
			}
			line, lanes = append(line, r), max(lanes, int(r.lane)+1)
		}
		lines = append(lines, line)
	}
	return lines, lanes
}

func (p xy) moved(heading direction, distance float64) xy {
	step := heading.step()
	return xy{p.x + distance*float64(step.x), p.y + distance*float64(step.y)}
}

func (p *picture) paintRoute(c canvas) {
	gap := float64(p.side) * min(0.3, 0.46/float64(p.lanes))
	width := max(min(0.7*gap, 5), p.mark/16)
	if p.side < minLaneCell {
		gap, width = 0, p.mark/10
	}
	for i, line := range p.lines {
		c.line(p.trace(line, gap, width), width, p.inkOf(p.legs[i]))
	}
}

// trace returns the corners of a leg's line, which now and then steps aside to draw an arrowhead.
func (p *picture) trace(runs []run, gap, width float64) (points []xy) {
	aside := func(at xy, r run) xy { return at.moved(r.heading.turned(), gap*(0.5+float64(r.lane))) }
	side := float64(p.side)
	points = append(points, aside(p.centre(runs[0].from), runs[0]))
	sinceArrow := 4 * p.mark
	for i, r := range runs {
		length := side * float64(r.length)
		sinceArrow += length
		if sinceArrow >= 4*p.mark && length >= 0.9*p.mark {
			// Between two cells, no key or lock covers the arrow.
			middle := aside(p.centre(r.from), r).moved(r.heading, side*(float64(r.length/2)+0.5))
			points, sinceArrow = append(points, arrowhead(middle, r.heading, width)...), 0
		}
		corner := aside(p.centre(r.end()), r)
		switch {
		case i+1 == len(runs):
			points = append(points, corner)
		case runs[i+1].heading == r.heading.back():
			points = append(points, corner, aside(p.centre(r.end()), runs[i+1]))
		default:
			points = append(points, aside(corner, runs[i+1]))
		}
	}
	return points
}

// arrowhead goes round a triangle that is so small that a line of the given width fills it.
func arrowhead(at xy, heading direction, width float64) []xy {
	tip, base := at.moved(heading, 1.4*width), at.moved(heading, -width)
	return []xy{tip, base.moved(heading.turned(), width), base.moved(heading.turned(), -width), tip}
}
