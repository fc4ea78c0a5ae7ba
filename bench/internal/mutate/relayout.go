package mutate

import (
	"math/rand/v2"
	"slices"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A branch is a corridor of a vault, with the piece or junction at its end and all that lies beyond.
type branch struct {
	end    byte
	length int
	beyond []branch
}

// branches returns what leads on from a cell that was entered from another, less the empty dead ends.
func (g Grid) branches(from, at int) (found []branch) {
	for next := range g.Around(at, Directions) {
		if next == from || g.Cells[next] == puzzle.Wall {
			continue
		}
		b := branch{end: g.Cells[next], beyond: g.branches(at, next)}
		if b.end == puzzle.Floor && len(b.beyond) == 0 {
			continue
		}
		if b.end == puzzle.Floor && len(b.beyond) == 1 {
			b = b.beyond[0]
		}
		b.length++
		found = append(found, b)
	}
	return found
}

// Relaid draws a legal vault again at another side. What lies behind what stays the same, and the
// corridors get as near to their old lengths as fits. It reports false if the pieces find no room.
func (g Grid) Relaid(random *rand.Rand, side int) (Grid, bool) {
	const attempts, shortening = 100, 0.9
	out := emptyVault(side)
	roots := out.Where(puzzle.Start)
	for i, start := range g.Where(puzzle.Start) {
		// Each tree is dug by trial and error, with shorter corridors each time.
		before, tree := out.clone(), g.branches(-1, start)
		for attempt, scale := 1, 1.0; !out.dig(random, roots[i], tree, scale); attempt++ {
			if attempt == attempts {
				return g, false
			}
			out, scale = before.clone(), scale*shortening
		}
	}
	return out, true
}

// dig carves branches from a room along random ways, and reports false if one gets stuck.
func (g Grid) dig(random *rand.Rand, from int, branches []branch, scale float64) bool {
	ends := make([]int, len(branches))
	for i, b := range branches {
		rooms := int(scale * float64(b.length) / 2)
		// The empty room behind a lock can take a lone key or junction.
		if puzzle.IsLock(b.end) || len(branches) > 1 || g.Cells[from] != puzzle.Floor {
			rooms = max(rooms, 1)
		}
		last := doorway{room: from}
		for range rooms {
			free := slices.DeleteFunc(g.walledDoorways(last.room), g.leadsToOpenRoom)
			if len(free) == 0 {
				return false
			}
			last = pick(random, free)
			g.open(last)
		}
		if puzzle.IsLock(b.end) {
			g.Cells[last.passage] = b.end
		} else {
			g.Cells[last.room] = b.end
		}
		ends[i] = last.room
	}
	for i, b := range branches {
		if !g.dig(random, ends[i], b.beyond, scale) {
			return false
		}
	}
	return true
}

func (g Grid) leadsToOpenRoom(d doorway) bool { return g.Cells[d.room] != puzzle.Wall }

// Pruned walls up the dead ends of a vault that hold no piece.
func (g Grid) Pruned() Grid {
	out := Filled(g.Rows, g.Cols, puzzle.Wall)
	var keep func(from, at int) bool
	keep = func(from, at int) bool {
		// A lock keeps the room behind it, as in a real vault.
		needed := IsPiece(g.Cells[at]) || puzzle.IsLock(g.Cells[from])
		for next := range g.Around(at, Directions) {
			if next != from && g.Cells[next] != puzzle.Wall && keep(at, next) {
				needed = true
			}
		}
		if needed {
			out.Cells[at] = g.Cells[at]
		}
		return needed
	}
	for _, start := range g.Where(puzzle.Start) {
		keep(start, start)
	}
	return out
}
