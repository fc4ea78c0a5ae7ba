package board

import (
	"slices"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Spoil makes a solvable puzzle unsolvable. It needs what [Board.Seal] does, but first tries the
// subtler way: keys change places until they wait for each other.
func (b *Board) Spoil(keys, robots int) {
	for range min(keys-1, 4) {
		key := b.Rand.Below(keys)
		other := (key + b.Rand.Between(1, keys-1)) % keys
		b.Swap(b.Find(Key(key)), b.Find(Key(other)))
		if !b.Solvable(keys) {
			return
		}
	}
	b.Seal(keys, robots)
}

// SealRoom is the number of bare floor cells with which [Board.Seal] never has to remove a wall.
const SealRoom = 3

// CanSeal reports whether a grid has what [Board.Seal] needs: a key, and unless the grid is a single
// row or column, one cell more than its pieces.
func CanSeal(rows, cols, keys, robots int) bool {
	return keys > 0 && (rows == 1 || cols == 1 || rows*cols > 2*keys+robots)
}

// Seal leaves one key with no way in but its own lock.
func (b *Board) Seal(keys, robots int) {
	at := b.mostEnclosedKey(keys)
	if b.Rows*b.Cols < 2*keys+robots+SealRoom {
		corner := b.At(0, 0) // which needs the fewest walls
		b.Swap(at, corner)
		at = corner
	}
	lock, around := Lock(int(b.Cells[at]-'a')), b.Around(at)
	isOpen := func(next int) bool { return b.Cells[next] != puzzle.Wall }
	if i := slices.IndexFunc(around[:], isOpen); i >= 0 {
		b.Swap(b.Find(lock), around[i])
	}
	b.Enclose(at, lock)
}

// mostEnclosedKey returns the key that can be sealed with the least change to the board.
func (b *Board) mostEnclosedKey(keys int) int {
	const startCost = 4 // a family may promise where its starts are
	best, least, first := -1, 0, b.Rand.Below(keys)
	for n := range keys {
		at := b.Find(Key((first + n) % keys))
		cost := b.Exits(at)
		for _, next := range b.Around(at) {
			if b.Cells[next] == puzzle.Start {
				cost += startCost
			}
		}
		if best < 0 || cost < least {
			best, least = at, cost
		}
	}
	return best
}

// Enclose turns the neighbours of a position into walls, except one that holds keep. Their pieces
// move to other cells, of which there must be enough.
func (b *Board) Enclose(at int, keep byte) {
	around, evicted := b.Around(at), make([]byte, 0, 4)
	for _, next := range around {
		if cell := b.Cells[next]; cell != keep {
			if IsPiece(cell) {
				evicted = append(evicted, cell)
			}
			b.Cells[next] = puzzle.Wall
		}
	}
	for _, piece := range evicted {
		home := b.Vacancy()
		for home < 0 || IsPiece(b.Cells[home]) || slices.Contains(around[:], home) {
			home = b.Anywhere()
		}
		b.Cells[home] = piece
	}
}
