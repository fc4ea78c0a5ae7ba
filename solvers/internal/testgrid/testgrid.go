// Package testgrid makes seeded puzzles for the tests and benchmarks of the solvers, which cannot
// import the generator because it imports them.
package testgrid

import (
	"bytes"
	"math/rand/v2"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Terrains are 5% walls, 25% walls, a maze with loops and a maze without.
var Terrains = []string{"open", "scatter", "braid", "maze"}

// Pieces returns a start, and a key and a lock for each of the first letters.
func Pieces(keys int) string {
	return "@" + "abcdefghijklmnopqrstuvwxyz"[:keys] + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:keys]
}

// New returns a puzzle with as many of the pieces as fit, on random cells: floor while it lasts.
// The pieces must begin with a start.
func New(rng *rand.Rand, terrain string, rows, cols int, pieces string) puzzle.Puzzle {
	var cells []byte
	switch terrain {
	case "open":
		cells = scatter(rng, rows*cols, 0.05)
	case "scatter":
		cells = scatter(rng, rows*cols, 0.25)
	case "braid":
		cells = maze(rng, rows, cols)
		braid(rng, cells, cols)
	case "maze":
		cells = maze(rng, rows, cols)
	}
	floor := bytes.Count(cells, []byte{puzzle.Floor})
	for i := 0; i < min(len(pieces), len(cells)); {
		if at := rng.IntN(len(cells)); cells[at] == puzzle.Floor || cells[at] == puzzle.Wall && i >= floor {
			cells[at] = pieces[i]
			i++
		}
	}
	p, err := puzzle.New(cols, string(cells))
	if err != nil {
		panic(err)
	}
	return p
}

func scatter(rng *rand.Rand, size int, walls float64) []byte {
	cells := bytes.Repeat([]byte{puzzle.Floor}, size)
	for i := range cells {
		if rng.Float64() < walls {
			cells[i] = puzzle.Wall
		}
	}
	return cells
}

// maze digs depth first between the cells whose row and column are both even.
func maze(rng *rand.Rand, rows, cols int) []byte {
	cells := bytes.Repeat([]byte{puzzle.Wall}, rows*cols)
	cells[0] = puzzle.Floor
	for trail := []int{0}; len(trail) > 0; {
		at := trail[len(trail)-1]
		ahead := make([]int, 0, 4)
		for _, step := range [4][2]int{{-2, 0}, {2, 0}, {0, -2}, {0, 2}} {
			row, col := at/cols+step[0], at%cols+step[1]
			if row >= 0 && row < rows && col >= 0 && col < cols && cells[row*cols+col] == puzzle.Wall {
				ahead = append(ahead, row*cols+col)
			}
		}
		if len(ahead) == 0 {
			trail = trail[:len(trail)-1]
			continue
		}
		next := ahead[rng.IntN(len(ahead))]
		cells[next], cells[(at+next)/2] = puzzle.Floor, puzzle.Floor
		trail = append(trail, next)
	}
	return cells
}

// braid removes a tenth of the walls between a maze's corridors.
func braid(rng *rand.Rand, cells []byte, cols int) {
	for at := range len(cells) - cols {
		if row, col := at/cols, at%cols; (row+col)%2 == 1 && col < cols-1 && rng.IntN(10) == 0 {
			cells[at] = puzzle.Floor
		}
	}
}
