package gen

import "github.com/keymaze/keymaze/solvers/puzzle"

// vault has the form of Advent of Code 2019 day 18: four mazes inside a wall, which meet only in
// the centre. It is made for four robots, so a vault for one is also solvable once split.
var vault = family{
	Family:  Family{"vault", "four walled mazes round a central start, as in Advent of Code 2019 day 18"},
	fits:    fitsVault,
	terrain: vaultTerrain,
	furnish: furnishVault,
	weight:  2,
}

// hubs holds the nine cells in the centre, for each number of robots.
var hubs = [puzzle.MaxRobots + 1][3]string{
	1: {"...", ".@.", "..."},
	2: {"@#.", ".#.", ".#@"},
	3: {"@#@", "###", ".@."},
	4: {"@#@", "###", "@#@"},
}

func fitsVault(s shape) bool {
	const minSide, spare = 9, 6 // junctions for the robots, and floor for board.Seal
	along := func(side int) int { return junctions(side/2-1) + junctions(side-side/2-2) }
	return min(s.rows, s.cols) >= minSide && along(s.rows)*along(s.cols) >= s.keys+spare
}

func vaultTerrain(b *builder) {
	halves := func(side int) [2][2]int { return [2][2]int{{1, side/2 - 1}, {side/2 + 1, side - 2}} }
	for _, rows := range halves(b.Rows) {
		for _, cols := range halves(b.Cols) {
			b.carveMaze(rows[0], cols[0], rows[1], cols[1], 0)
		}
	}
}

func furnishVault(b *builder) {
	const linked = 40 // which gives answers about as long as those of the original vaults
	b.drawHub(puzzle.MaxRobots)
	b.lockDoors()
	b.Chain(linked, func(at int) bool {
		row, col := b.Place(at)
		return b.Exits(at) == 1 || row%2 == 1 && col%2 == 1 && b.Rand.Percent(8)
	})
	b.drawHub(b.robots)
}

func (b *builder) drawHub(robots int) {
	for i, cells := range hubs[robots] {
		copy(b.Cells[b.At(b.Rows/2-1+i, b.Cols/2-1):], cells)
	}
}
