// Package board builds the key graph of a small puzzle from bitboard floods.
//
// A walk on the grid is a chain of walks that cross no lock, joined at locks. Floods that stop at
// locks give the shortest of those between the start, the keys and the locks, so joining them at
// the locks that are open gives every distance exactly, for every set of keys.
package board

import (
	"github.com/keymaze/keymaze/solvers/internal/kernel"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// MaxKeys is the most keys that a [Graph] takes.
const MaxKeys = kernel.MaxKeys

// An Outcome is what [Graph.Build] made of a puzzle.
type Outcome uint8

const (
	// Unfit is a puzzle that is too large, or has several robots or a repeated letter.
	Unfit Outcome = iota
	// Unsolvable is a puzzle with a key that cannot be taken.
	Unsolvable
	// Ready is a puzzle whose keys can all be taken, and whose graph is built.
	Ready
)

// A Graph holds the distances between the start and the keys, which are numbered from 0.
type Graph struct {
	legs  kernel.Legs
	tours kernel.Tours
	Pieces
	floods kernel.Floods
	useful uint // the keys whose locks shorten a walk
}

// A pointSet has a bit for each of the kernel's points.
type pointSet = uint16

const (
	startPoint pointSet = 1 << kernel.Start
	keyPoints           = startPoint - 1
)

// unjoined is the graph of points that no walk joins.
var unjoined = func() (g kernel.Graph) {
	for from := range g {
		for to := range g {
			if to != from {
				g[from][to] = kernel.Far
			}
		}
	}
	return g
}()

// Build loads a puzzle.
func (g *Graph) Build(p puzzle.Puzzle) Outcome {
	if !g.Load(p, MaxKeys) {
		return Unfit
	}
	g.legs[0], g.useful = unjoined, 0
	open, cells := g.Floor, len(p.Cells())
	outcome := Unfit
	if g.keys > 2 && 8*open > 7*cells {
		outcome = g.floodOpenGround(p.Rows(), p.Cols())
	}
	if outcome != Ready {
		outcome = g.flood(kernel.Lanes() > 2 && 5*open < 3*cells)
	}
	if outcome == Ready && g.keys > 1 {
		g.legs[0].Mirror(g.points)
		g.useful = g.legs[0].Shortcuts(g.points)
		g.legs.Open(g.keys, g.useful)
	}
	return outcome
}

// Start is the place of the robot before it has moved. Any other place is a key.
const Start = kernel.Start

// Far is the length of a leg that the locks forbid.
const Far = kernel.Far

// Legs returns the moves from a place to each key, for a robot that holds a set of keys: none at
// the start, and otherwise at least the key that it stands on.
func (g *Graph) Legs(place int, held uint) *kernel.Row { return &g.legs[held&g.useful][place] }

// Cell returns the index of a place among the cells of the puzzle.
func (g *Graph) Cell(place, cols int) int {
	row, col := g.Locate(place)
	return row*cols + col
}

// TourNodes yields the place and the keys held of each node that ShortestTour goes on from.
func (g *Graph) TourNodes(yield func(place int, held uint) bool) {
	if g.keys == 0 || !yield(Start, 0) {
		return
	}
	for held := uint(1); held < 1<<g.keys-1; held++ {
		for place := range g.keys {
			if held>>place&1 != 0 && !yield(place, held) {
				return
			}
		}
	}
}

// ShortestTour returns the fewest moves that take every key.
func (g *Graph) ShortestTour() int {
	switch g.keys {
	case 0:
		return 0
	case 1:
		return int(g.Legs(Start, 0)[0])
	}
	return int(g.tours.Shortest(&g.legs, g.keys, g.useful))
}
