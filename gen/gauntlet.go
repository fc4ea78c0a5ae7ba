package gen

import "github.com/keymaze/keymaze/solvers/puzzle"

// gauntlet winds one corridor through the grid, and sends the robot from end to end for each key.
var gauntlet = family{
	Family:    Family{"gauntlet", "one long corridor, walked back and forth for each key: the longest answers"},
	fits:      func(s shape) bool { return max(s.rows, s.cols, s.cells()/2) >= s.pieces() },
	terrain:   gauntletTerrain,
	furnish:   furnishGauntlet,
	weight:    2,
	variants:  len(windings),
	spoiled:   spoiledShare,
	stretches: true,
}

var windings = [...]func(*builder){windSerpent, windStairs, windLabyrinth}

func gauntletTerrain(b *builder) {
	windings[b.variant()](b)
	b.Mirror()
}

func furnishGauntlet(b *builder) {
	spread := b.Rand.Between(0, 10)
	spread *= spread // mostly small, for long answers
	var ok bool
	b.steps, ok = b.Stretch(b.keys, b.robots, spread)
	if !ok {
		// Of all windings, only this one is sure to have the length that fits counts on.
		b.Clear()
		b.serpent(b.Cols >= b.Rows)
		b.steps, _ = b.Stretch(b.keys, b.robots, spread)
	}
}

func windSerpent(b *builder) { b.serpent(b.Rand.Percent(50)) }

// serpent opens every other row, or column, and joins them at alternate ends.
func (b *builder) serpent(level bool) {
	lanes, length, along, across := b.Rows, b.Cols, 1, b.Stride
	if !level {
		lanes, length, along, across = b.Cols, b.Rows, b.Stride, 1
	}
	for lane := range lanes {
		first := b.At(0, 0) + lane*across
		last := first + (length-1)*along
		switch lane % 4 {
		case 1:
			first = last
		case 3:
			last = first
		}
		b.Line(first, last, puzzle.Floor)
	}
}

// windStairs draws walls on every third diagonal, with a door at alternate ends. That leaves two
// thirds of the grid to walk on, where straight walls leave half.
func windStairs(b *builder) {
	b.Fill(0, 0, b.Rows, b.Cols, puzzle.Floor)
	doorOnTop := b.Rand.Percent(50)
	for diagonal := b.Rand.Between(2, 4); diagonal < b.Rows+b.Cols-2; diagonal += 3 {
		top, bottom := max(0, diagonal-b.Cols+1), min(diagonal, b.Rows-1)
		if doorOnTop {
			top++
		} else {
			bottom--
		}
		for row := top; row <= bottom; row++ {
			b.Cells[b.At(row, diagonal-row)] = puzzle.Wall
		}
		doorOnTop = !doorOnTop
	}
}

// windLabyrinth walks all round a random tree of walls, and cuts that ring in one place.
func windLabyrinth(b *builder) {
	const pitch = 4 // the tree, the way out, a wall, the way back
	if min(b.Rows, b.Cols) < pitch+3 {
		windSerpent(b)
		return
	}
	b.lattice.Span(&b.Rand, 1, 1, b.Rows-2, b.Cols-2, pitch)
	b.lattice.Grow(&b.Board, 0)
	for _, node := range b.lattice.Order[1:] {
		child, parent := b.lattice.Branch(node)
		top, left := b.Place(min(child, parent))
		bottom, right := b.Place(max(child, parent))
		b.Fill(top-1, left-1, bottom-top+3, right-left+3, puzzle.Floor)
	}
	for _, node := range b.lattice.Order[1:] {
		child, parent := b.lattice.Branch(node)
		b.Line(child, parent, puzzle.Wall)
	}
	b.Cells[b.Vacancy()] = puzzle.Wall
}
