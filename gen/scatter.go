package gen

import (
	"encoding/binary"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// scatter throws walls and pieces at random. Unless a recipe aims otherwise, it does not look at
// what comes of that.
var scatter = family{
	Family:    Family{"scatter", "walls and pieces thrown at random"},
	fits:      shape.holdsPieces,
	terrain:   scatterTerrain,
	furnish:   furnishScatter,
	weight:    5,
	stretches: true,
}

func scatterTerrain(b *builder) {
	const usualWalls = 300 // with many more, the floor falls apart into islands
	walls := b.walls
	if walls == anyWalls {
		walls = b.Rand.Between(0, usualWalls)
	}
	b.throwWalls(walls)
}

// throwWalls makes each cell a wall with a chance of so many thousandths, and the others floor.
//
// It decides eight cells at once: seven random bits in each byte, plus the chance in 128ths, carry
// into the byte's top bit. What that rounding loses is passed on to the next eight.
func (b *builder) throwWalls(thousandths int) {
	const ones = 0x0101010101010101
	chance, owed := uint64(thousandths)<<(7+16)/allWalls, b.Rand.Uint64()&0xffff
	end := b.At(b.Rows, 0)
	for at := b.At(0, 0); at < end; at += 8 {
		owed = owed&0xffff + chance
		isWall := (b.Rand.Uint64()&(0x7f*ones) + owed>>16*ones) >> 7 & ones
		binary.LittleEndian.PutUint64(b.Cells[at:], puzzle.Floor*ones-(puzzle.Floor-puzzle.Wall)*isWall)
	}
	// That ran over the frame.
	binary.LittleEndian.PutUint64(b.Cells[end:], puzzle.Wall*ones)
	for row := range b.Rows {
		b.Cells[b.At(row, b.Cols)] = puzzle.Wall
	}
}

func furnishScatter(b *builder) {
	b.throwPieces()
	if b.aim == Yes {
		b.Mend(b.keys)
	}
}

func (b *builder) throwPieces() {
	for _, piece := range b.appendPieces(make([]byte, 0, maxPieces)) {
		b.Throw(piece)
	}
}
