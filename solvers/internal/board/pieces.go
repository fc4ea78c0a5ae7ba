package board

import (
	"math/bits"

	"github.com/keymaze/keymaze/solvers/internal/kernel"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Pieces is a board whose points are the start, the keys and their locks. All locks are closed.
type Pieces struct {
	kernel.Board
	keys   int
	points pointSet
}

// Load reports false for a puzzle that is too large, or has too many keys, several robots or a repeated letter.
func (b *Pieces) Load(p puzzle.Puzzle, mostKeys int) bool {
	if p.Rows() > kernel.Side || p.Cols() > kernel.Side || p.Rows() == 0 {
		return false
	}
	pieces, distinct := b.Scan(p.Cells(), p.Cols())
	keys, locks := uint32(pieces>>32), uint32(pieces)&^1 // by letter, from bit 1 up
	b.keys = bits.OnesCount32(keys)
	if !distinct || b.keys > mostKeys {
		return false
	}
	for rest := locks; rest != 0; rest &= rest - 1 {
		b.Close(b.Spots[bits.TrailingZeros32(rest)])
	}
	if b.keys == 1 {
		locks = 0 // the puzzle is over before its lock opens
	}
	b.Place(kernel.Start, b.Spots[0])
	points := startPoint
	for key := 0; keys != 0; key, keys = key+1, keys&(keys-1) {
		letter := uint(bits.TrailingZeros32(keys)) % 32
		b.Place(key, b.Spots[32+letter])
		points |= 1 << key
		if locks>>letter&1 != 0 {
			b.Place(kernel.FirstLock+key, b.Spots[letter])
			points |= 1 << (kernel.FirstLock + key)
		}
	}
	b.points = points
	return true
}

// Keys returns the number of keys.
func (b *Pieces) Keys() int { return b.keys }
