// Package work counts what the built-in solvers do on a sample of a timed run's puzzles.
package work

import (
	"context"
	"time"

	"github.com/keymaze/keymaze/results/internal/outlier"
	"github.com/keymaze/keymaze/results/internal/stats"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

const (
	sampleSize = 150
	// maxCells bounds the memory of a sample.
	maxCells = 256 * 256
	// allowance bounds the measured time of the puzzles that are counted for one solver.
	allowance = 200 * time.Millisecond
)

// A Record is a line of records.jsonl.
type Record struct {
	Counts []Count `json:"counts"`
}

// A Count is one solver's work on one puzzle, with the time that the run measured.
type Count struct {
	// Solver is the solver's place in the run.
	Solver int     `json:"solver"`
	Index  int64   `json:"index"`
	Work   int64   `json:"work"`
	Unit   string  `json:"unit"`
	Time   float64 `json:"time_ns"`
}

// A Sample is a random choice of puzzles. The zero Sample is empty.
type Sample struct {
	stats.Reservoir[outlier.Puzzle]
}

// Offer adds a puzzle by chance.
func (s *Sample) Offer(p outlier.Puzzle) {
	if len(p.Grid.Cells()) <= maxCells {
		s.Reservoir.Offer(p, sampleSize)
	}
}

// Add counts a built-in solver's work on each puzzle that fits in what is left of its allowance.
func (r *Record) Add(ctx context.Context, solver int, builtIn string, limits solvers.Limits, all []outlier.Puzzle) {
	left := float64(allowance)
	counted := map[int64]bool{}
	for _, p := range all {
		if p.Grid == (puzzle.Puzzle{}) || p.Time > left || counted[p.Index] {
			continue
		}
		left, counted[p.Index] = left-p.Time, true
		if counts := solvers.Count(ctx, builtIn, limits, p.Grid); counts.Err == nil {
			r.Counts = append(r.Counts, Count{solver, p.Index, counts.Work, counts.Unit, p.Time})
		}
	}
}
