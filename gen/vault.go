package gen

import (
	"github.com/keymaze/keymaze/gen/internal/board"
	"github.com/keymaze/keymaze/gen/internal/rng"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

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

// vaultTerrain grows each maze from the centre. The lattice is left with a random one of the four.
func vaultTerrain(b *builder) {
	l, first := &b.lattice, b.Rand.Below(4)
	halves := func(side int) [2]Range { return [2]Range{{1, side/2 - 1}, {side/2 + 1, side - 2}} }
	for n := first; n < first+4; n++ {
		lower, right := n/2%2, n%2
		rows, cols := halves(b.Rows)[lower], halves(b.Cols)[right]
		l.Span(&b.Rand, rows.Min, cols.Min, rows.Max, cols.Max, mazePitch)
		l.GrowFrom(&b.Board, (1-lower)*(len(l.Rows)-1), (1-right)*(len(l.Cols)-1), 0)
		b.carveTree()
	}
}

// furnishVault's shares bring it near the original vaults in the length of its answers and
// of its chains of keys.
func furnishVault(b *builder) {
	const linked, inCorridor = 45, 60
	b.drawHub(puzzle.MaxRobots)
	letters := b.ShuffledLetters(b.keys)
	for _, letter := range b.lockTrunk(letters[:b.keys]) {
		door := rng.Take(&b.Rand, &b.doors)
		for b.Cells[door] != puzzle.Floor {
			door = rng.Take(&b.Rand, &b.doors)
		}
		b.Cells[door] = board.Lock(letter)
	}
	b.Chain(b.keys, linked, func(at int) bool {
		row, col := b.Place(at)
		return b.Exits(at) == 1 || row%2 == 1 && col%2 == 1 && b.Rand.Percent(inCorridor)
	})
	b.drawHub(b.robots)
}

// lockTrunk puts a run of locks close together at the far end of one maze, as the originals have.
// It returns the letters that are left.
func (b *builder) lockTrunk(letters []int) []int {
	l, left, skip := &b.lattice, (len(letters)+1)/2, 0
	for node := l.Deepest(); l.Nodes[node].Depth > 0 && len(letters) > left; node = l.Nodes[node].Parent {
		skip--
		if skip < 0 {
			child, parent := l.Branch(node)
			b.Cells[child+b.Heading(child, parent)] = board.Lock(letters[0])
			letters, skip = letters[1:], b.Rand.Between(1, 4)
		}
	}
	return letters
}

func (b *builder) drawHub(robots int) {
	for i, cells := range hubs[robots] {
		copy(b.Cells[b.At(b.Rows/2-1+i, b.Cols/2-1):], cells)
	}
}
