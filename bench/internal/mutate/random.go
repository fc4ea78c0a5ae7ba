package mutate

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Tiny is the number of cells that can be taken in at a glance. Most faults show on so few.
const Tiny = 20

// Mutate returns p with one random change within the constraints, or p itself if it finds none.
func (c Constraints) Mutate(random *rand.Rand, p puzzle.Puzzle) puzzle.Puzzle {
	return c.firstLegal(p, func(g Grid) Grid {
		if random.IntN(10) == 0 {
			return c.resized(random, g)
		}
		return c.Change(random, g)
	})
}

// Explore is Mutate for a search that climbs. Most of its changes are small edits, since near an extreme a
// large change is nearly always for the worse.
func (c Constraints) Explore(random *rand.Rand, p puzzle.Puzzle) puzzle.Puzzle {
	if c.Vault || random.IntN(16) == 0 {
		return c.Mutate(random, p)
	}
	return c.firstLegal(p, func(g Grid) Grid { return g.edited(random) })
}

// firstLegal tries a random change of p until it gives another puzzle within the constraints.
func (c Constraints) firstLegal(p puzzle.Puzzle, change func(Grid) Grid) puzzle.Puzzle {
	g := c.StripBorder(p)
	for range 100 {
		if changed, legal := c.ToPuzzle(change(g)); legal && changed != p {
			return changed
		}
	}
	return p
}

// Change returns g with one random change, and as many cells.
func (c Constraints) Change(random *rand.Rand, g Grid) Grid {
	switch way := random.IntN(10); {
	case way == 0:
		return g.Turned(random.IntN(Turns))
	case way == 1:
		return g.Relabelled(random)
	case way == 2:
		return c.addOrDropLetter(random, g)
	case c.Vault:
		return g.movedInVault(random)
	}
	return g.edited(random)
}

// Relabelled gives the keys and their locks the first letters, in a random order.
func (g Grid) Relabelled(random *rand.Rand) Grid { return g.Renamed(shuffled(random, g.Letters())) }

func (c Constraints) addOrDropLetter(random *rand.Rand, g Grid) Grid {
	letters := g.Letters()
	if len(letters) > 0 && (len(letters) >= c.Letters || random.IntN(2) == 0) {
		return g.Without(pick(random, letters)).Compacted()
	}
	g = g.Compacted()
	key := 'a' + byte(len(letters))
	if c.Vault {
		return g.placed(random, key).placed(random, LockOf(key))
	}
	g.settle(random.IntN(g.Rows), random.IntN(g.Cols), key)
	g.settle(random.IntN(g.Rows), random.IntN(g.Cols), LockOf(key))
	return g
}

// resized returns g a little larger or smaller.
func (c Constraints) resized(random *rand.Rand, g Grid) Grid {
	if c.Vault {
		side := max(SmallestVault, g.Rows+VaultStep*(random.IntN(3)-1))
		relaid, _ := g.Relaid(random, side)
		return relaid.connected(random)
	}
	a := Axis(random.IntN(2))
	if random.IntN(2) == 0 {
		return g.withoutSeam(random, a)
	}
	return g.widened(a, random.IntN(g.Lines(a)+1))
}

// Smaller returns a random grid with fewer cells than g, if it finds any: a relative or a fresh one.
func (c Constraints) Smaller(random *rand.Rand, g Grid) Grid {
	cells := max(1, len(g.Cells)-1)
	switch way := random.IntN(6); {
	case way == 0:
		return c.Fresh(random, min(cells, Tiny))
	case way == 1:
		return c.Fresh(random, cells)
	case c.Vault:
		relaid, _ := g.Relaid(random, max(SmallestVault, g.Rows-VaultStep))
		return relaid
	case way == 2:
		return g.scaled(c.shapeWithin(random, cells))
	}
	return g.withoutSeam(random, Axis(random.IntN(2)))
}

// withoutSeam deletes a row or column that may bend on its way across.
func (g Grid) withoutSeam(random *rand.Rand, a Axis) Grid {
	if g.Lines(a) == 1 {
		return g
	}
	seam := make([]int, g.Lines(1-a))
	line, bends := random.IntN(g.Lines(a)), random.IntN(3)
	for i := range seam {
		if random.IntN(len(seam)) < bends {
			line = random.IntN(g.Lines(a))
		}
		seam[i] = line
	}
	return g.carve(a, seam, 1)
}

// shapeWithin returns a random shape that has as many of the given cells as its shorter side allows.
func (c Constraints) shapeWithin(random *rand.Rand, cells int) (rows, cols int) {
	short := 1 + random.IntN(min(squareRoot(cells), c.InnerSide()))
	long := min(cells/short, c.InnerSide())
	if random.IntN(2) == 0 {
		return short, long
	}
	return long, short
}

func squareRoot(n int) int { return int(math.Sqrt(float64(n))) }

// Fresh returns a new grid of at most so many cells, or else the smallest vault. A large grid gets
// every key of a LeetCode test, for the widest search.
func (c Constraints) Fresh(random *rand.Rand, cells int) Grid {
	if c.Vault {
		side := SmallestVault + max(0, squareRoot(cells)-SmallestVault)/VaultStep*VaultStep
		const fewest, most = 3, 8 // enough for their order to matter, and few enough for a slow program
		keys := fewest + random.IntN(most-fewest+1)
		if c.Spread {
			keys = min(most, keys+2) // Four of them are taken up by the quadrants.
		}
		return freshVault(random, side, min(c.Letters, keys), c.Spread)
	}
	rows, cols := c.shapeWithin(random, cells)
	g := Filled(rows, cols, puzzle.Floor)
	keys := max(0, min(c.Letters, judgeKeys, (len(g.Cells)-c.Robots)/2))
	if len(g.Cells) <= 3*Tiny && keys > 0 {
		keys = 1 + random.IntN(keys)
	}
	walls := len(g.Cells) * random.IntN(4) / 8
	copy(g.Cells, append(InOneRow(c.Robots, keys).Cells, slices.Repeat([]byte{puzzle.Wall}, walls)...))
	shuffled(random, g.Cells)
	return g
}

// InOneRow returns a grid like "@aAbB".
func InOneRow(robots, keys int) Grid {
	cells := slices.Repeat([]byte{puzzle.Start}, robots)
	for i := range byte(keys) {
		cells = append(cells, 'a'+i, 'A'+i)
	}
	return Grid{1, len(cells), cells}
}

func pick[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }

func shuffled[T any](random *rand.Rand, list []T) []T {
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}
