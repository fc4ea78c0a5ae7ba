package shrink

import (
	"slices"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// tiny is the size of grid that can be taken in at a glance. Most faults show on one.
const tiny = 20

// guess tries a few tiny puzzles: they cost the solver little, and one hit saves hundreds of calls.
func (s *shrinker) guess() {
	const guesses = 32
	for range guesses {
		if len(s.best.cells) > tiny {
			s.improve(s.scatter(s.shapeWithin(tiny)))
		}
	}
}

// wander looks for fewer cells where no single deletion works. It drifts among failing grids of the
// best one's size, and tries smaller relatives of each, and fresh puzzles. It reports whether it
// found one before its patience ran out.
func (s *shrinker) wander() bool {
	// A failure may cost a restart or a time-out, so it uses up more patience than a pass.
	const failureCost = 4
	at, cells := s.best, len(s.best.cells)
	for left := patience(cells); left > 0 && !s.late(); left-- {
		if next := s.mutate(at); s.try(next) {
			at = next
			left -= failureCost
		}
		if s.improve(s.smaller(at)); len(s.best.cells) < cells {
			return true
		}
	}
	return false
}

// patience is low for the smallest grids, where little is left to gain, and for large ones, where
// calls are slow.
func patience(cells int) int {
	const most, cellsInAll = 4000, 150_000
	return min(cells*cells*cells, most, cellsInAll/cells)
}

// smaller returns a random grid with fewer cells than g, if there is any.
func (s *shrinker) smaller(g grid) grid {
	cells := max(1, len(g.cells)-1)
	switch s.random.IntN(6) {
	case 0:
		return s.scatter(s.shapeWithin(min(cells, tiny)))
	case 1:
		return s.scatter(s.shapeWithin(cells))
	case 2:
		sh := s.shapeWithin(cells)
		return g.scaled(sh.rows, sh.cols)
	}
	return s.carveSeam(g)
}

// carveSeam deletes a row or column that may bend on its way across.
func (s *shrinker) carveSeam(g grid) grid {
	a := axis(s.random.IntN(2))
	lines, length := g.size(a)
	if lines == 1 {
		return g
	}
	seam := make([]int, length)
	line, bends := s.random.IntN(lines), s.random.IntN(3)
	for i := range seam {
		if s.random.IntN(length) < bends {
			line = s.random.IntN(lines)
		}
		seam[i] = line
	}
	return g.carve(a, seam, 1)
}

// shapeWithin returns a random shape that has as many of the given cells as its rows allow.
func (s *shrinker) shapeWithin(cells int) shape {
	rows := 1 + s.random.IntN(min(cells, s.rules.side))
	if cells <= tiny {
		rows = 1 + s.random.IntN(min(cells, 5)) // or most would be a single column
	}
	return shape{rows, min(cells/rows, s.rules.side)}
}

// scatter returns a fresh puzzle. A large one gets every key, for the widest search.
func (s *shrinker) scatter(sh shape) grid {
	g := filled(sh.rows, sh.cols, puzzle.Floor)
	keys := min(s.rules.letters, judgeKeys, (len(g.cells)-1)/2)
	if len(g.cells) <= tiny && keys > 0 {
		keys = 1 + s.random.IntN(keys)
	}
	pieces := slices.Repeat([]byte{puzzle.Start}, 1+s.random.IntN(s.rules.robots))
	for i := range byte(keys) {
		pieces = append(pieces, 'a'+i, 'A'+i)
	}
	walls := len(g.cells) * s.random.IntN(3) / 8
	copy(g.cells, append(pieces, slices.Repeat([]byte{puzzle.Wall}, walls)...))
	s.random.Shuffle(len(g.cells), func(i, j int) { g.cells[i], g.cells[j] = g.cells[j], g.cells[i] })
	return g
}

// mutate returns g with one random change, and as many cells.
func (s *shrinker) mutate(g grid) grid {
	anywhere := s.random.IntN(len(g.cells))
	switch s.random.IntN(8) {
	case 0:
		return g.turned(s.random.IntN(8))
	case 1:
		letters := g.letters()
		s.random.Shuffle(len(letters), func(i, j int) { letters[i], letters[j] = letters[j], letters[i] })
		return g.renamed(letters)
	case 2:
		return s.addOrDropLetter(g)
	case 3:
		if g.cells[anywhere] == puzzle.Floor {
			return g.paint([]int{anywhere}, puzzle.Wall)
		}
		return g.paint([]int{anywhere}, puzzle.Floor)
	}
	pieces := g.find(isPiece)
	piece := pieces[s.random.IntN(len(pieces))]
	g = g.clone()
	g.cells[piece], g.cells[anywhere] = g.cells[anywhere], g.cells[piece]
	return g
}

func (s *shrinker) addOrDropLetter(g grid) grid {
	letters := g.letters()
	if len(letters) < s.rules.letters && s.random.IntN(2) == 0 {
		g = g.compacted()
		key := 'a' + byte(len(letters))
		for _, piece := range []byte{key, lockOf(key)} {
			g.settle(s.random.IntN(g.rows), s.random.IntN(g.cols), piece)
		}
		return g
	}
	if len(letters) == 0 {
		return g
	}
	return g.without(letters[s.random.IntN(len(letters)):][:1]).compacted()
}
