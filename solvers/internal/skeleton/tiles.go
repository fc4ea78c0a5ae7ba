package skeleton

import (
	"encoding/binary"
	"math/bits"

	"github.com/keymaze/keymaze/solvers/internal/budget"
)

// A tile is 8x8 cells of the core: bit 8*row+column of each word. A row of empty tiles lies above the
// grid and another below, and the grid's own padding closes it at the sides.
type tile struct {
	core, points uint64
	unseen       uint64
	next         uint64 // the cells that the level in the making has reached
}

// A front is the cells of one tile that the last level reached.
type front struct {
	tile  int
	cells uint64
}

const (
	firstColumn = 0x0101010101010101
	lastColumn  = firstColumn << 7
)

func (s *Skeleton) tilesAcross() int { return (s.grid.Stride + 7) / 8 }

func (s *Skeleton) locate(cell int32) front {
	row, col := int(cell)/s.grid.Stride, int(cell)%s.grid.Stride
	return front{(row/8+1)*s.tilesAcross() + col/8, 1 << (row%8*8 + col%8)}
}

func (s *Skeleton) prepareTiles(b *budget.Budget) {
	stride, across := s.grid.Stride, s.tilesAcross()
	rows := len(s.links) / stride
	n := ((rows+7)/8 + 2) * across
	budget.Resize(b, &s.tiles, n)
	budget.Resize(b, &s.fronts, n)
	budget.Resize(b, &s.touched, n+1)
	clear(s.tiles)
	for row := 1; row < rows-1; row++ {
		var eight [8]byte
		links, tiles := s.links[row*stride:][:stride], s.tiles[(row/8+1)*across:][:across]
		for i := range tiles {
			if len(links) < 8 {
				copy(eight[:], links)
				links = eight[:]
			}
			const gather = 0x0102040810204080 // moves the low bit of each byte into the top byte
			inCore := (binary.LittleEndian.Uint64(links)&(ways*firstColumn) + ways*firstColumn) >> 4 & firstColumn
			tiles[i].core |= inCore * gather >> 56 << (row % 8 * 8)
			links = links[8:]
		}
	}
	for _, point := range s.Points {
		at := s.locate(point.Cell)
		s.tiles[at.tile].points |= at.cells
	}
}

// floodTiles is a BFS a tile at a time, which suits open ground: a wavefront has several cells in
// each tile that it crosses, and the largest grid fits in the cache.
func (s *Skeleton) floodTiles(b *budget.Budget, from int) {
	tiles, touched, across := s.tiles, s.touched, s.tilesAcross()
	for i := range tiles {
		tiles[i].unseen, tiles[i].next = tiles[i].core, 0
	}
	fronts := s.fronts[:1]
	fronts[0] = s.locate(s.Points[from].Cell)
	tiles[fronts[0].tile].unseen &^= fronts[0].cells
	work := len(tiles)
	for moves := int32(1); len(fronts) > 0; moves++ {
		b.Work(work + 12*len(fronts))
		work = 10
		n := 0
		for _, f := range fronts {
			enter := func(at int, cells uint64) { // without a branch, which no predictor would get right
				t := &tiles[at]
				fresh, before := cells&t.unseen, t.next
				t.unseen, t.next, touched[n] = t.unseen^fresh, before|fresh, int32(at)
				n += int((fresh | -fresh) &^ (before | -before) >> 63)
			}
			enter(f.tile, f.cells&^firstColumn>>1|f.cells&^lastColumn<<1|f.cells>>8|f.cells<<8)
			enter(f.tile-1, f.cells&firstColumn<<7)
			enter(f.tile+1, f.cells&lastColumn>>7)
			enter(f.tile-across, f.cells<<56)
			enter(f.tile+across, f.cells>>56)
		}
		fronts = fronts[:n]
		for i, at := range touched[:n] {
			t := &tiles[at]
			for points := t.next & t.points; points != 0; points &= points - 1 {
				bit := bits.TrailingZeros64(points)
				row, col := (int(at)/across-1)*8+bit/8, int(at)%across*8+bit%8
				if s.found(from, int32(row*s.grid.Stride+col), moves) {
					return
				}
			}
			fronts[i], t.next = front{int(at), t.next &^ t.points}, 0
		}
	}
}
