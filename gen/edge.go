package gen

import (
	"github.com/keymaze/keymaze/gen/internal/board"
	"github.com/keymaze/keymaze/gen/internal/rng"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// edge holds the cases that chance would hardly ever make.
var edge = family{
	Family:   Family{"edge", "single rows and columns, no walls, no floor, pieces in corners, sealed keys and starts"},
	fits:     shape.holdsPieces,
	terrain:  func(*builder) {}, // each case draws its own
	furnish:  func(b *builder) { edgeCases[b.variant()](b) },
	weight:   3,
	variants: len(edgeCases),
	extreme:  true,
}

var edgeCases = [...]func(*builder){noWalls, noFloor, alongBorder, inCorners, crowdedStart, ownLock, walledStart}

// fewWalls returns a density, in thousandths, that seldom cuts anything off.
func (b *builder) fewWalls() int { return b.Rand.Between(0, 150) }

func noWalls(b *builder) {
	b.throwWalls(0)
	b.throwPieces()
	b.Mend(b.keys)
}

// noFloor packs the pieces together in solid wall.
func noFloor(b *builder) {
	b.packPieces()
	b.Mend(b.keys)
	for at := b.Find(puzzle.Floor); at >= 0 && b.aim != Yes; at = b.Find(puzzle.Floor) {
		b.Cells[at] = puzzle.Wall // mending dug here, but having no floor matters more
	}
}

// crowdedStart packs the pieces together on open floor. Nearly every set of keys is soon held, and
// all of them spread over the grid at once: the widest search for its size.
func crowdedStart(b *builder) {
	b.throwWalls(0)
	b.packPieces()
	if b.keys > 0 {
		// One key elsewhere, or the search would be over before it had spread.
		if far := b.Vacancy(); far >= 0 {
			b.Swap(b.Find(board.Key(b.Rand.Below(b.keys))), far)
		}
	}
	b.Mend(b.keys)
}

// packPieces fills a random rectangle with the pieces, row by row.
func (b *builder) packPieces() {
	pieces := b.appendPieces(make([]byte, 0, maxPieces))
	rng.Shuffle(&b.Rand, pieces)
	width := b.Rand.Between((len(pieces)-1)/b.Rows+1, min(b.Cols, len(pieces)))
	height := (len(pieces)-1)/width + 1
	top, left := b.Rand.Between(0, b.Rows-height), b.Rand.Between(0, b.Cols-width)
	for i, piece := range pieces {
		b.Cells[b.At(top+i/width, left+i%width)] = piece
	}
}

// alongBorder leaves only the outermost cells open.
func alongBorder(b *builder) {
	b.throwWalls(0)
	innerRows, innerCols := max(0, b.Rows-2), max(0, b.Cols-2)
	if inner := innerRows * innerCols; inner > 0 && b.cells()-inner >= b.pieces() {
		b.Fill(1, 1, innerRows, innerCols, puzzle.Wall)
	}
	for n := range b.keys {
		b.Cells[b.Vacancy()] = board.Lock(n)
	}
	b.addRobots(b.robots)
	b.Chain(b.keys, 50, func(int) bool { return true })
}

// inCorners puts a key in the last cell, and the start or a key in each other corner.
func inCorners(b *builder) {
	b.throwWalls(b.fewWalls())
	b.throwPieces()
	corners := [...]int{b.At(0, 0), b.At(0, b.Cols-1), b.At(b.Rows-1, 0), b.At(b.Rows-1, b.Cols-1)}
	rng.Shuffle(&b.Rand, corners[:3])
	b.Swap(b.Find(puzzle.Start), corners[0])
	letters, count := b.ShuffledLetters(b.keys), min(b.keys, 3)
	for i, corner := range corners[len(corners)-count:] {
		b.Swap(b.Find(board.Key(letters[i])), corner)
	}
	b.Mend(b.keys)
}

// ownLock has a key that only its own lock leads to.
func ownLock(b *builder) {
	inCorners(b)
	if b.aim != Yes && board.CanSeal(b.Rows, b.Cols, b.keys, b.robots) {
		b.Seal(b.keys, b.robots)
	}
}

// walledStart has a robot that cannot move.
func walledStart(b *builder) {
	const neighbours = 4
	b.throwWalls(b.fewWalls())
	b.throwPieces()
	if b.cells() >= b.pieces()+neighbours {
		b.Enclose(b.Find(puzzle.Start), puzzle.Wall)
	}
	if b.aim == Yes {
		b.Mend(b.keys)
	}
}
