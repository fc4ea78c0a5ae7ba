package mutate

import (
	"math/rand/v2"
	"slices"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A vault is edited in its split form, inside its outer wall, where each quadrant is a tree with a
// start at its root. The edits keep the layout of real vaults: keys lie in rooms, which are the cells
// with an even row and column, and locks in the passages between them.

// SmallestVault is the side, inside the outer wall, of the smallest vault that has room for a key.
// Each larger one has VaultStep more.
const (
	SmallestVault = 7
	VaultStep     = 4
)

const quadrants = 4

// The nine cells in the centre of a vault.
const (
	wholeCentre = "....@...."
	splitCentre = "@#@###@#@"
)

func (g Grid) withCentre(centre string) Grid {
	g = g.clone()
	for i := range 3 {
		copy(g.row(g.Rows/2 - 1 + i)[g.Cols/2-1:], centre[3*i:][:3])
	}
	return g
}

func emptyVault(side int) Grid { return Filled(side, side, puzzle.Wall).withCentre(splitCentre) }

func (g Grid) isRoom(at int) bool { return at/g.Cols%2 == 0 && at%g.Cols%2 == 0 }

func (g Grid) betweenQuadrants(at int) bool { return at/g.Cols == g.Rows/2 || at%g.Cols == g.Cols/2 }

// quadrant numbers the quadrant of a cell from 0 to 3.
func (g Grid) quadrant(at int) int { return at/g.Cols*2/g.Rows*2 + at%g.Cols*2/g.Cols }

func (g Grid) keyInEachQuadrant() bool {
	var found [quadrants]bool
	for _, at := range g.Find(puzzle.IsKey) {
		found[g.quadrant(at)] = true
	}
	return !slices.Contains(found[:], false)
}

// A doorway leads from one room of a quadrant to the next.
type doorway struct{ passage, room int }

// walledDoorways returns the doorways of a room that could be opened.
func (g Grid) walledDoorways(room int) []doorway {
	var found []doorway
	for passage := range g.Around(room, Directions) {
		if g.Cells[passage] == puzzle.Wall && !g.betweenQuadrants(passage) {
			found = append(found, doorway{passage, 2*passage - room})
		}
	}
	return found
}

// connected opens random doorways until every room can be reached, as in Prim's algorithm for mazes.
func (g Grid) connected(random *rand.Rand) Grid {
	g = g.clone()
	reached := make([]bool, len(g.Cells))
	var frontier []doorway
	enter := func(at int) bool {
		if g.isRoom(at) {
			frontier = append(frontier, g.walledDoorways(at)...)
		}
		return true
	}
	for _, start := range g.Where(puzzle.Start) {
		g.Flood(reached, []int{start}, enter)
	}
	for len(frontier) > 0 {
		i := random.IntN(len(frontier))
		d := frontier[i]
		frontier[i], frontier = frontier[0], frontier[1:]
		if !reached[d.room] {
			g.open(d)
			g.Flood(reached, []int{d.passage}, enter)
		}
	}
	return g
}

func (g Grid) open(d doorway) {
	g.Cells[d.passage] = puzzle.Floor
	if g.Cells[d.room] == puzzle.Wall {
		g.Cells[d.room] = puzzle.Floor
	}
}

// placed puts a key in a random empty room, or any other cell in a random empty passage.
func (g Grid) placed(random *rand.Rand, cell byte) Grid {
	misfit := func(at int) bool { return g.isRoom(at) != puzzle.IsKey(cell) }
	free := slices.DeleteFunc(g.Where(puzzle.Floor), misfit)
	if len(free) == 0 {
		return g
	}
	return g.Paint(cell, pick(random, free))
}

// movedInVault moves a key or a lock, or rewires a maze by walling up one passage and opening another.
func (g Grid) movedInVault(random *rand.Rand) Grid {
	piece := pick(random, g.Find(IsPiece))
	if g.Cells[piece] == puzzle.Start {
		return g.placed(random, puzzle.Wall).connected(random)
	}
	return g.placed(random, g.Cells[piece]).Paint(puzzle.Floor, piece)
}

// freshVault returns a solvable vault with at most so many keys. If it is to be spread, the first four
// keys go to different quadrants.
func freshVault(random *rand.Rand, side, keys int, spread bool) Grid {
	g := emptyVault(side).connected(random)
	attempts, placed := 4*keys, 0
	if spread {
		attempts *= quadrants
	}
	for ; attempts > 0 && placed < keys; attempts-- {
		key := 'a' + byte(placed)
		more := g.placed(random, key).placed(random, LockOf(key))
		misplaced := spread && placed < quadrants && more.quadrant(slices.Index(more.Cells, key)) != placed
		if !misplaced && more.solvable() {
			g = more
			placed++
		}
	}
	return g
}
