// Package draw shows a puzzle and a route through it, on a terminal or as a picture.
//
// A route is written as [puzzle.Puzzle.CheckRoute] reads it, and one that breaks a rule is an error.
// An empty route draws the grid alone.
package draw

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A point is a cell, or the offset from one cell to another.
type point struct{ x, y int }

func (p point) moved(heading direction, cells int) point {
	return point{p.x + cells*heading.step().x, p.y + cells*heading.step().y}
}

type direction uint8

const (
	up direction = iota
	right
	down
	left
)

const directionLetters = "URDL"

func headingOf(letter byte) (heading direction, isMove bool) {
	i := strings.IndexByte(directionLetters, letter)
	return direction(i), i >= 0
}

func (d direction) step() point       { return [...]point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}[d] }
func (d direction) turned() direction { return (d + 1) % 4 }
func (d direction) back() direction   { return (d + 2) % 4 }

// A run is a straight stretch of a leg.
type run struct {
	from    point
	heading direction
	length  int
	lane    uint8 // in a picture, counted from the middle
}

func (r run) end() point { return r.from.moved(r.heading, r.length) }

// cells yields the cell that each move leaves.
func (r run) cells(yield func(point) bool) {
	for i := 0; i < r.length && yield(r.from.moved(r.heading, i)); {
		i++
	}
}

// A leg is what one robot walks until it takes a new key or another robot moves.
type leg struct {
	number   int // among the legs
	robot    int
	from, to point
	letters  string // its part of the route
	key      byte   // taken at the end of the leg, or 0
	move     int    // the number of the leg's last move in the whole route
}

// runs yields the straight stretches. They are not kept, since a route can have millions.
func (l leg) runs(yield func(run) bool) {
	r := run{from: l.from}
	for i := range len(l.letters) {
		heading, isMove := headingOf(l.letters[i])
		if !isMove { // a switch to the robot that was moving anyway
			continue
		}
		if heading != r.heading && r.length > 0 {
			if !yield(r) {
				return
			}
			r = run{from: r.end()}
		}
		r.heading, r.length = heading, r.length+1
	}
	yield(r)
}

// walk calls visit for each move of the leg, with the cell that the move leaves.
func (l leg) walk(visit func(from point, heading direction)) {
	for r := range l.runs {
		for from := range r.cells {
			visit(from, r.heading)
		}
	}
}

// A tour is a puzzle with its route cut into legs.
type tour struct {
	puzzle.Puzzle
	starts []point
	legs   []leg
	taken  []leg // the legs that end on a new key
	moves  int
}

func newTour(p puzzle.Puzzle, route string) (*tour, error) {
	if p.Rows() == 0 {
		return nil, errors.New("cannot draw an empty puzzle")
	}
	if route != "" {
		if _, err := p.CheckRoute(route); err != nil {
			return nil, fmt.Errorf("cannot draw the route: %w", err)
		}
	}
	t := &tour{Puzzle: p}
	for i, cell := range []byte(p.Cells()) {
		if cell == puzzle.Start {
			t.starts = append(t.starts, t.point(i))
		}
	}
	t.follow(route)
	return t, nil
}

// follow cuts a valid route into legs.
func (t *tour) follow(route string) {
	robots := slices.Clone(t.starts)
	var held ['z' + 1]bool
	robot, begin := 0, 0
	for i := range len(route) {
		heading, isMove := headingOf(route[i])
		if !isMove {
			robot = int(route[i] - '1')
			continue
		}
		if n := len(t.legs); n == 0 || t.legs[n-1].key != 0 || t.legs[n-1].robot != robot {
			begin = i
			t.legs = append(t.legs, leg{number: n, robot: robot, from: robots[robot], to: robots[robot]})
		}
		l := &t.legs[len(t.legs)-1]
		l.letters, l.to = route[begin:i+1], l.to.moved(heading, 1)
		t.moves++
		robots[robot], l.move = l.to, t.moves
		if cell := t.cell(l.to); puzzle.IsKey(cell) && !held[cell] {
			held[cell], l.key = true, cell
			t.taken = append(t.taken, *l)
		}
	}
}

func (t *tour) index(p point) int { return p.y*t.Cols() + p.x }
func (t *tour) point(i int) point { return point{i % t.Cols(), i / t.Cols()} }
func (t *tour) cell(p point) byte { return t.Cells()[t.index(p)] }

// startLabel is "@" for a lone robot, and otherwise its number as a route writes it.
func (t *tour) startLabel(robot int) string {
	if len(t.starts) == 1 {
		return string(puzzle.Start)
	}
	return string(rune('1' + robot))
}

// caption reads like "2 keys in 8 moves".
func (t *tour) caption() string {
	keys := len(t.taken)
	return fmt.Sprint(keys, text.Verb(keys, " key in ", " keys in "), t.moves, text.Verb(t.moves, " move", " moves"))
}
