package draw

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// junctions has the line character for each way to leave a cell. Its index has a base-3 digit for
// each direction, up being the lowest: 0 for no line, 1 for a light one and 2 for a heavy one.
var junctions = []rune(" ╵╹╶└┖╺┕┗╷│╿┌├┞┍┝┡╻╽┃┎┟┠┏┢┣╴┘┚─┴┸╼┶┺┐┤┦┬┼╀┮┾╄┒┧┨┰╁╂┲╆╊╸┙┛╾┵┹━┷┻┑┥┩┭┽╃┯┿╇┓┪┫┱╅╉┳╈╋")

// Grids up to this width get two characters a cell, which makes cells square in 80 columns.
const maxSpacedCols = 40

// Terminal styles, as parameters of the SGR escape code.
const (
	plain      = ""
	boldStyle  = "1"
	floorStyle = "2"
	keyStyle   = "1;33"
	lockStyle  = "1;31"
)

func robotStyle(robot int) string { return [...]string{"1;36", "1;35", "1;32", "1;34"}[robot] }

// Text draws the route on the grid for a terminal, and lists the keys in order below it, each with
// the move that takes it and the way there. A line is light where the route passes once and heavy
// where it passes again. Several robots are numbered. There are escape codes only if colour is true.
// Given searches, it draws them below that, as many side by side as fit the width.
func Text(p puzzle.Puzzle, route string, colour bool, width int, searches ...solvers.Counts) (string, error) {
	t, err := newTour(p, route)
	if err != nil {
		return "", err
	}
	s := newScreen(t, colour)
	s.trace()
	s.writeGrid(t.moves > 0 && t.Cols() <= maxSpacedCols)
	if t.moves > 0 {
		s.writeKeys()
	}
	return s.out.String() + t.sideBySide(searches, colour, width), nil
}

// A track is what the route leaves in one cell.
type track struct {
	passes  [4]uint8 // across each side, counted up to 2
	robot   uint8    // the last to pass
	heading direction
	arrow   bool
}

func (t track) junction() int {
	return int(t.passes[up] + 3*t.passes[right] + 9*t.passes[down] + 27*t.passes[left])
}

// straight reports whether the route crosses the cell just once, without turning.
func (t track) straight() bool {
	return t.passes == [4]uint8{up: 1, down: 1} || t.passes == [4]uint8{left: 1, right: 1}
}

type screen struct {
	*tour
	colour bool
	tracks []track
	heat   heatMap
	out    strings.Builder
	style  string
}

func newScreen(t *tour, colour bool) *screen {
	return &screen{tour: t, colour: colour, tracks: make([]track, len(t.Cells()))}
}

func (s *screen) trace() {
	cross := func(at point, side direction, robot int) {
		t := &s.tracks[s.index(at)]
		t.passes[side], t.robot = min(t.passes[side]+1, 2), uint8(robot)
	}
	for _, l := range s.legs {
		l.walk(func(from point, heading direction) {
			cross(from, heading, l.robot)
			cross(from.moved(heading, 1), heading.back(), l.robot)
		})
	}
	const arrowEvery = 4
	for _, l := range s.legs {
		wait := 0
		l.walk(func(from point, heading direction) {
			if t := &s.tracks[s.index(from)]; wait <= 0 && t.straight() && s.cell(from) == puzzle.Floor {
				t.arrow, t.heading, wait = true, heading, arrowEvery
			}
			wait--
		})
	}
}

func (s *screen) writeGrid(spaced bool) {
	for y := range s.Rows() {
		for x := range s.Cols() {
			s.write(s.cellText(point{x, y}))
			if spaced && x+1 < s.Cols() {
				s.write(s.gapText(point{x, y}))
			}
		}
		s.write("\n", plain)
	}
}

func (s *screen) cellText(at point) (text, style string) {
	i := s.index(at)
	text = s.Cells()[i : i+1]
	level, reached := s.heat.level(i)
	switch cell, t := text[0], s.tracks[i]; {
	case cell == puzzle.Start:
		robot := slices.Index(s.starts, at)
		if s.moves > 0 {
			text = s.startLabel(robot)
		}
		return text, robotStyle(robot) + ";7"
	case puzzle.IsKey(cell):
		return text, keyStyle
	case puzzle.IsLock(cell):
		return text, lockStyle
	case reached && cell == puzzle.Floor:
		return heatGlyphs[level], heatStyles[level]
	case t.arrow:
		return [...]string{"↑", "→", "↓", "←"}[t.heading], robotStyle(int(t.robot))
	case t.junction() != 0:
		return string(junctions[t.junction()]), robotStyle(int(t.robot))
	}
	return text, floorStyle
}

// gapText is what stands between a cell and the one to its right.
func (s *screen) gapText(at point) (text, style string) {
	i := s.index(at)
	if t := s.tracks[i]; t.passes[right] > 0 {
		return [...]string{1: "─", 2: "━"}[t.passes[right]], robotStyle(int(t.robot))
	}
	if s.Cells()[i:i+2] == "##" {
		return "#", floorStyle
	}
	return " ", floorStyle
}

func (s *screen) writeKeys() {
	s.write("\n"+s.caption(), plain)
	if slices.ContainsFunc(s.tracks, func(t track) bool { return slices.Contains(t.passes[:], 2) }) {
		s.write(" (─ walked once, ━ more than once)", plain)
	}
	s.write("\n", plain)
	// A robot may walk towards its next key in several legs, between the moves of others.
	var ways [puzzle.MaxRobots][]run
	order := 0
	for _, l := range s.legs {
		for r := range l.runs {
			if len(ways[l.robot]) > maxRuns {
				break
			}
			ways[l.robot] = append(ways[l.robot], r)
		}
		if l.key == 0 {
			continue
		}
		order++
		s.write(fmt.Sprintf("%3d. ", order), plain)
		s.write(string(l.key), keyStyle)
		s.write(fmt.Sprintf("  at move %-*d", len(strconv.Itoa(s.moves)), l.move), plain)
		if len(s.starts) > 1 {
			s.write("  robot "+s.startLabel(l.robot), robotStyle(l.robot))
		}
		s.write("  "+directions(ways[l.robot])+"\n", plain)
		ways[l.robot] = nil
	}
}

const maxRuns = 14

// directions reads like "R2 D L4", and leaves out the end of a way that would not fit on a line.
func directions(way []run) string {
	words := text.Each(way[:min(len(way), maxRuns)], func(r run) string {
		letter := directionLetters[r.heading : r.heading+1]
		if r.length == 1 {
			return letter
		}
		return letter + strconv.Itoa(r.length)
	})
	if len(way) > maxRuns {
		words = append(words, "…")
	}
	return strings.Join(words, " ")
}

func (s *screen) write(text, style string) {
	if s.colour && style != s.style {
		s.out.WriteString(strings.TrimSuffix("\x1b[0;"+style, ";") + "m")
		s.style = style
	}
	s.out.WriteString(text)
}
