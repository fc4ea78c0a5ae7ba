package kernel

import (
	"encoding/binary"
	"math/bits"
)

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
	spotOf        [Points]Spot

	// Floor counts the cells that are not walls.
	Floor int
	// pillars says which rows and columns cross only at walls, as the even or the odd ones do in a maze.
	pillars uint8

	// Spots has the place of each start, key and lock, by its character less '@'.
	Spots [64]Spot

	// The scratch of the scans.
	cells       [Side*Side + Side]byte   // a copy of the grid, with room to read a whole vector at the last row
	places      [Side*Side + Side]uint16 // for each piece: its index in names
	names, lows [Side*Side + Side]byte   // see listAVX2 and listAVX512
}

// The values of [Board.pillars], by row and then column.
const (
	noPillars = iota
	evenEven
	evenOdd
	oddEven
	oddOdd
)

// maxPieces is the most pieces that a scan takes.
const maxPieces = 32

// Scan loads a grid, with every cell but a wall open and no points. It returns a bit for each element of
// Spots that it has set, or false if a piece is repeated or there are over 32.
func (b *Board) Scan(cells string, cols int) (pieces uint64, ok bool) {
	b.bitOf = [Points]uint8{}
	cols = min(cols, Side)
	pieces, count := active.scan(b, cells[:min(len(cells), Side*cols)], cols)
	b.countFloor()
	return pieces, count <= maxPieces && count == bits.OnesCount64(pieces)
}

func scanGo(b *Board, cells string, cols int) (pieces uint64, count int) {
	const ones = 0x0101010101010101
	copy(b.cells[:], cells)
	b.open = [2]half{}
	inside := uint32(1)<<((cols+1)/2) - 1 | (1<<(cols/2)-1)<<16
	var byRow [Side]uint32 // the pieces
	var rows uint32        // that have any
	for row := range uint(len(cells) / cols) {
		cells := b.cells[row*uint(cols):][:Side]
		w0, w1 := binary.LittleEndian.Uint64(cells), binary.LittleEndian.Uint64(cells[8:])
		w2, w3 := binary.LittleEndian.Uint64(cells[16:]), binary.LittleEndian.Uint64(cells[24:])
		const carry = (0x7f - '#') * ones // into the top bit of every cell but a wall
		open := byParity((w0+carry)>>7, (w1+carry)>>7, (w2+carry)>>7, (w3+carry)>>7) & inside
		shift := row / 4 % 4 * 16
		b.open[row%2][row%4][row/16%2] |= uint64(open&0xffff) << shift
		b.open[1-row%2][row%4][row/16%2] |= uint64(open>>16) << shift

		byRow[row%Side] = byParity(w0>>6, w1>>6, w2>>6, w3>>6) & inside
		rows |= min(byRow[row%Side], 1) << (row % Side)
	}
	// One loop takes all pieces, because a loop for each row would end at a time that no branch predictor can know.
	for ; rows != 0; count++ {
		row := uint(bits.TrailingZeros32(rows)) % Side
		at := uint(bits.TrailingZeros32(byRow[row]))
		col := at%16*2 + at/16
		piece := b.cells[(row*uint(cols)+col)%(Side*Side)] % 64
		b.Spots[piece] = SpotAt(row, col)
		pieces |= 1 << piece

		byRow[row] &= byRow[row] - 1
		rows ^= uint32((uint64(byRow[row])-1)>>63) << row
	}
	return pieces, count
}

// byParity gathers the low bits of 32 bytes: those of the even bytes, and then of the odd.
func byParity(w0, w1, w2, w3 uint64) uint32 {
	// The product moves bits 0, 4, 8 and 12 of the 16-bit lane q up to bit 48+q, with no carry.
	const ones, gather = 0x0101010101010101, 1<<48 | 1<<33 | 1<<18 | 1<<3
	low := uint32((w0&ones | w1&ones<<4) * gather >> 48)
	high := uint32((w2&ones | w3&ones<<4) * gather >> 48)
	return (low|low<<8)&0x00ff00ff | (high|high<<8)&0x00ff00ff<<8
}

func (b *Board) countFloor() {
	b.Floor, b.pillars = 0, noPillars
	for i := range uint8(4) {
		row, col := i/2, i%2
		upper, lower := &b.open[row^col][row], &b.open[row^col][row+2]
		floor := bits.OnesCount64(upper[0]) + bits.OnesCount64(upper[1])
		floor += bits.OnesCount64(lower[0]) + bits.OnesCount64(lower[1])
		b.Floor += floor
		if floor == 0 {
			b.pillars = evenEven + i
		}
	}
}

// A Spot is the number of a cell's bit on a [Board].
type Spot uint16

// SpotAt returns the spot of a cell.
func SpotAt(row, col uint) Spot { return Spot((row+col)%2*512 + row%4*128 + row/4*16 + col/2) }

// Place puts a point on a cell.
func (b *Board) Place(point int, at Spot) {
	i := uint(point) % Points
	b.spotOf[i], b.byteOf[i], b.bitOf[i] = at, uint8(at/8), 1<<(at%8)
}

// Locate returns the cell of a point.
func (b *Board) Locate(point int) (row, col int) {
	at := b.spotOf[uint(point)%Points]
	return int(at/16%8*4 + at/128%4), int(at%16*2 + (at/512+at/128)%2)
}

// Close stops floods at a cell: they may enter it, and leave it only if they began there.
func (b *Board) Close(at Spot) { b.open[at/512%2][at/128%4][at/64%2] &^= 1 << (at % 64) }
