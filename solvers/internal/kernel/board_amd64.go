//go:build !purego

package kernel

func scanAVX2(b *Board, cells string, cols int) (pieces uint64, count int) {
	copy(b.cells[:], cells)
	b.open = [2]half{}
	count = listAVX2(b, len(cells)/cols, cols)
	for _, place := range b.places[:min(count, maxPieces)] {
		piece := b.names[place%(Side*Side)] % 64
		b.Spots[piece] = Spot(laneOf[place/16%64])*8 + Spot(place%16)
		pieces |= 1 << piece
	}
	return pieces, count
}

// laneOf has the byte of a board at which the even columns of each row begin, and then the odd ones.
var laneOf = func() (lanes [2 * Side]byte) {
	for i := range uint(len(lanes)) {
		lanes[i] = byte(SpotAt(i/2, i%2) / 8)
	}
	return lanes
}()

func scanAVX512(b *Board, cells string, cols int) (pieces uint64, count int) {
	count = listAVX512(b, cells, cols, &firstRows)
	for i, name := range b.names[:min(count, maxPieces)] {
		b.Spots[name%64] = Spot(name/64)<<8 | Spot(b.lows[i])
		pieces |= 1 << (name % 64)
	}
	return pieces, count
}

// A rowPair describes a vector of two rows, each with its even columns before its odd ones.
type rowPair struct {
	columns     [64]byte
	names, lows [64]byte   // an XOR with the first makes a piece an element of [Board.names]
	lanes       [64]uint16 // for each lane of a board, its place among the 16-bit masks of all the rows
}

var firstRows = func() (t rowPair) {
	for i := range uint(64) {
		col := i%16*2 + i/16%2
		spot := SpotAt(i/32, col)
		t.columns[i], t.names[i], t.lows[i] = byte(col), byte(spot>>8<<6)^'@', byte(spot)
		t.lanes[SpotAt(i/2, i%2)/16] = uint16(i)
	}
	return t
}()

// listAVX2 fills in open and places, and leaves in names each row with its even columns before its odd ones.
func listAVX2(b *Board, rows, cols int) (count int)

// listAVX512 fills in open. For each piece, names has its index in Spots under its spot's top bits, and lows the rest.
func listAVX512(b *Board, cells string, cols int, t *rowPair) (count int)
