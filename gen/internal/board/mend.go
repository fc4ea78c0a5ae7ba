package board

import "github.com/keymaze/keymaze/solvers/puzzle"

// Mend makes the puzzle solvable, and leaves it alone if it already is. From each key that is out
// of reach it digs towards a start, until it meets ground that the robots can get to.
func (b *Board) Mend(keys int) {
	f := b.floodFromStarts(keys)
	for f.held != f.all {
		key := b.Find(Key(b.randomBit(f.all &^ f.held)))
		mouth, lock := b.dig(key, f.starts[b.Rand.Below(len(f.starts))])
		if lock >= 0 {
			// No digging gets past a lock, so the key comes out to meet the robots.
			f.shut &^= 1 << (b.Cells[lock] - 'A')
			b.Swap(key, lock)
			f.unseen[key], f.unseen[lock] = b.Cells[key], b.Cells[lock]
		}
		f.enter(mouth)
		f.spread(b.Stride)
	}
}

// dig clears a crooked tunnel from one position towards another that the flood has reached. It
// returns the tunnel's last cell before the flood, and the last lock that bars it, or -1.
func (b *Board) dig(from, to int) (mouth, lock int) {
	f := &b.flood
	row, col := b.Place(from)
	toRow, toCol := b.Place(to)
	down, across := b.Heading(b.At(row, 0), b.At(toRow, 0)), b.Heading(col, toCol)
	rowsLeft, colsLeft := abs(toRow-row), abs(toCol-col)
	for mouth, lock = from, -1; ; {
		next := mouth
		if b.Rand.Below(rowsLeft+colsLeft) < rowsLeft {
			next, rowsLeft = next+down, rowsLeft-1
		} else {
			next, colsLeft = next+across, colsLeft-1
		}
		switch cell := b.Cells[next]; {
		case cell == puzzle.Wall:
			b.Cells[next], f.unseen[next] = puzzle.Floor, puzzle.Floor
		case f.bars(cell):
			lock = next
		case f.unseen[next] == puzzle.Wall:
			return mouth, lock
		}
		mouth = next
	}
}

func abs(n int) int { return max(n, -n) }
