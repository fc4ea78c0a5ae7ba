package shrink

import (
	"iter"
	"slices"

	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// halve keeps half of the grid for as long as that works.
func (s *shrinker) halve() {
	along := func(a mutate.Axis) bool {
		n := s.best.Lines(a)
		return n > 1 && (s.improve(s.best.Cut(a, n/2, n)) ||
			s.improve(s.best.Cut(a, 0, n-n/2)) ||
			s.improve(s.best.Cut(a, n/4, n/4+n/2)))
	}
	for halved := true; halved && !s.late(); {
		halved = along(mutate.ByRows) || along(mutate.ByCols)
	}
}

// reduceGrid deletes whatever the failure does not need.
func (s *shrinker) reduceGrid() {
	if s.rank == s.reduced { // It would only build the same candidates again.
		return
	}
	s.repeat(func() {
		s.cutLines(mutate.ByRows)
		s.cutLines(mutate.ByCols)
		s.dropLetters()
		s.clear(func(cell byte) bool { return cell == puzzle.Wall })
		s.clear(mutate.IsPiece)
		s.tidy()
	})
	s.reduced = s.rank
}

func (s *shrinker) cutLines(a mutate.Axis) {
	lines := func() int { return s.best.Lines(a) }
	for from, to := range s.spans(lines) {
		if to-from < lines() {
			s.improve(s.best.Cut(a, from, to))
		}
	}
}

func (s *shrinker) dropLetters() {
	letters := s.best.Letters()
	for from, to := range s.spans(func() int { return len(letters) }) {
		if g := s.best.Without(letters[from:to]...); s.improve(g.Compacted()) || s.improve(g) {
			letters = s.best.Letters()
		}
	}
}

// clear turns the cells that match into floor.
func (s *shrinker) clear(match func(cell byte) bool) {
	found := s.best.Find(match)
	for from, to := range s.spans(func() int { return len(found) }) {
		if s.improve(s.best.Paint(puzzle.Floor, found[from:to]...)) {
			found = slices.Delete(found, from, to)
		}
	}
}

// tidy turns the grid and renames its keys so that it reads well.
func (s *shrinker) tidy() {
	g := s.best
	for way := 0; way < mutate.Turns && !s.late(); way++ {
		t := g.Turned(way)
		_ = s.improve(t.Renamed(t.Letters())) || s.improve(t)
	}
}

// spans yields stretches of a list to delete: all of it, its halves, their halves and so on. Each
// pass runs backwards, so the list may lose the stretch just yielded. On a large grid, where every
// candidate is costly, a pass takes only a sample.
func (s *shrinker) spans(length func() int) iter.Seq2[int, int] {
	const cellsPerPass = 1 << 19
	return func(yield func(from, to int) bool) {
		for size := length(); size > 0; size /= 2 {
			stride := max(size, length()/max(2, cellsPerPass/len(s.best.Cells)))
			for to := length(); to > 0; to -= stride {
				if s.late() || !yield(max(0, to-size), to) {
					return
				}
			}
		}
	}
}
