package kernel

// The most rows or columns, and the most points, that a [Board] holds.
const (
	Side   = 32
	Points = 16
)

// A half has a bit for each cell of one checkerboard colour. Row r is the 16-bit lane r/4 of
// element r%4, and column c is bit c/2 of it. So the rows above and below are whole other elements,
// and a step in any direction is a shift or nothing.
type half [4][2]uint64

// A Board is a small grid, and the points on it between which distances are wanted.
type Board struct {
	open [2]half // by colour: the cells that a flood may cross

	// Each point's byte in open, and its bit in that byte. A bit of 0 is no point.
	byteOf, bitOf [Points]uint8

	// Pieces has a word for each row: bit c/2 of its low half, or of its high half for an odd c,
	// is set if column c holds a start, a key or a lock.
	Pieces [Side]uint32

	// Cells is a copy of the grid, with room to read a whole vector at the last row.
	Cells [Side*Side + Side]byte
}

// Scan loads a grid, with every cell but a wall open and no points. It returns a bit for each row
// that has pieces.
func (b *Board) Scan(cells string, rows, cols int) uint32 {
	copy(b.Cells[:Side*Side], cells)
	b.open, b.bitOf = [2]half{}, [Points]uint8{}
	if useAVX2 {
		return scanAVX2(b, min(rows, Side), min(cols, Side))
	}
	return b.scanGo(rows, cols)
}

func (b *Board) scanGo(rows, cols int) (withPieces uint32) {
	for row := range rows {
		var open, pieces uint32
		for col, cell := range b.Cells[row*cols:][:cols] {
			at := uint(col/2+col%2*16) % 32
			open |= uint32('#'-int32(cell)) >> 31 << at
			pieces |= uint32(cell>>6) << at
		}
		shift := row / 4 % 4 * 16
		b.open[row%2][row%4][row/16] |= uint64(open&0xffff) << shift
		b.open[1-row%2][row%4][row/16] |= uint64(open>>16) << shift
		b.Pieces[row] = pieces
		withPieces |= min(pieces, 1) << row
	}
	return withPieces
}

// A Spot is the number of a cell's bit on a [Board].
type Spot uint16

// SpotAt returns the spot of a cell.
func SpotAt(row, col uint) Spot { return Spot((row+col)%2*512 + row%4*128 + row/4*16 + col/2) }

// Place puts a point on a cell.
func (b *Board) Place(point int, at Spot) {
	b.byteOf[point%Points], b.bitOf[point%Points] = uint8(at/8), 1<<(at%8)
}

// Close stops floods at a cell: they may enter it, and leave it only if they began there.
func (b *Board) Close(at Spot) { b.open[at/512%2][at/128%4][at/64%2] &^= 1 << (at % 64) }
