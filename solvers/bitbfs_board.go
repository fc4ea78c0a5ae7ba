package solvers

import (
	"context"
	"math"
	"math/bits"

	"github.com/keymaze/keymaze/solvers/internal/board"
	"github.com/keymaze/keymaze/solvers/internal/kernel"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// bitParallel is bitbfs. Its words have a bit for each cell if the puzzle fits a board, and otherwise a bit for each
// key set, as in [bitBFS].
//
// On a board, each key set that is held has a wave: a bitboard of the cells that it has reached. A level shifts
// each wave four ways, which takes 8 words at any number of keys. Where a wave meets a key that it lacks, that cell
// goes to the wave of the set with the key. A wave stops once it has met all those keys, since coming to one again
// could only be later, or once it no longer grows.
type bitParallel struct {
	waves *kernel.Waves // allocated apart, which aligns it to cache lines
	board board.Pieces
	*single[bitBFS]
	counts *Counts // nil unless the search is counted
}

func newBitParallel(memory int64) *bitParallel {
	return &bitParallel{waves: new(kernel.Waves), single: newSingle[bitBFS](memory)}
}

func (s *bitParallel) Solve(ctx context.Context, p puzzle.Puzzle) (int, error) {
	if !s.board.Load(p, kernel.WaveKeys) {
		return s.single.Solve(ctx, p)
	}
	if s.board.Keys() == 0 {
		return 0, nil
	}
	return s.searchBoard(), nil
}

func (s *bitParallel) searchBoard() int {
	w := s.waves
	w.Begin(&s.board.Board, s.board.Keys())
	for level := 0; w.Moving != 0; {
		most := math.MaxInt
		if s.counts != nil {
			most = 1
			s.countLevel(level)
		}
		levels, hits := w.Spread(most)
		level += levels
		if w.Take(hits) {
			return level
		}
	}
	return puzzle.Unsolvable
}

// countLevel notes the cells of a level, and the work of making the next.
func (s *bitParallel) countLevel(level int) {
	c := s.counts
	for cell, first := range c.FirstReached {
		if first < 0 && s.waves.Has(kernel.SpotAt(uint(cell/c.cols), uint(cell%c.cols))) {
			c.FirstReached[cell] = level
		}
	}
	words := kernel.WaveWords * bits.OnesCount64(s.waves.Moving)
	c.Work, c.PeakFrontier, c.Steps = c.Work+int64(words), max(c.PeakFrontier, words), level+1
}

func (s *bitParallel) countInto(c *Counts) {
	s.counts = c
	s.methods.countInto(c)
}
