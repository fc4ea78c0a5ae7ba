package gen

import (
	"github.com/keymaze/keymaze/gen/internal/board"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// maze has exactly one way between any two cells, so every lock cuts off all that lies behind it.
var maze = family{
	Family:    Family{"maze", "corridors with no loops, locks across them, keys mostly in dead ends"},
	fits:      fitsMaze,
	terrain:   mazeTerrain,
	furnish:   furnishMaze,
	weight:    3,
	spoiled:   spoiledShare,
	stretches: true,
}

// junctions returns how many cells of a maze's lattice fit along a side.
func junctions(side int) int { return (side + 1) / 2 }

func fitsMaze(s shape) bool {
	floor := 2*junctions(s.rows)*junctions(s.cols) - 1
	return min(s.rows, s.cols) >= 3 && floor >= s.pieces()+board.SealRoom
}

func mazeTerrain(b *builder) {
	bushy := max(0, b.Rand.Between(-40, 40)) // half of all mazes are as winding as can be
	b.carveMaze(0, 0, b.Rows-1, b.Cols-1, bushy)
}

// carveMaze fills a rectangle out to its corners. Where a side is even, one wall is two cells thick.
func (b *builder) carveMaze(top, left, bottom, right, bushy int) {
	b.lattice.Span(&b.Rand, top, left, bottom, right, 2)
	b.lattice.Grow(&b.Board, bushy)
	for child, parent := range b.lattice.Branches() {
		b.Line(child, parent, puzzle.Floor)
		b.doors = append(b.doors, int32(child+b.Heading(child, parent)))
	}
}

func furnishMaze(b *builder) {
	b.lockDoors()
	b.addRobots(b.robots)
	b.Chain(b.Rand.Between(0, 100), func(at int) bool { return b.Exits(at) == 1 || b.Rand.Percent(4) })
}
