package results

import (
	"slices"

	"github.com/keymaze/keymaze/results/internal/timing"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Batch is a range's puzzles one by one, in columns. One worker timed all solvers on them,
// round after round.
type Batch struct {
	Names    []string `json:"names"`
	Families []string `json:"families"`
	Rows     []int    `json:"rows"`
	Cols     []int    `json:"cols"`
	Keys     []int    `json:"keys"`
	// Timings has one entry for each of the run's solvers.
	Timings []Timings `json:"timings"`
	// Puzzles is what the batch was timed on. Only the grids of outliers are stored: in a
	// batch that was loaded, the others are the zero Puzzle.
	Puzzles []puzzle.Puzzle `json:"-"`
	// Grids holds the stored puzzles by their position in the batch. It is set only in records.jsonl.
	Grids map[int]puzzle.Puzzle `json:"grids,omitempty"`
}

// Timings is how one solver did on each puzzle of a batch.
type Timings struct {
	Verdicts []Verdict `json:"verdicts,omitempty"`
	Answers  []int     `json:"answers"`
	// Rounds[r][i] is the nanoseconds that puzzle i took in round r, less the cost of the clock
	// and at least 1. It means nothing unless the verdict is ok.
	Rounds [][]int64 `json:"rounds_ns"`
	// SelfTimed says that the solver measured every one of these times itself.
	SelfTimed bool `json:"self_timed,omitempty"`
}

// Time returns the nanoseconds of puzzle i, or false if the verdict is not ok. It is the lower
// quartile of its rounds: noise only adds time, and often to several rounds in a row.
func (t *Timings) Time(i int) (float64, bool) {
	if t.Verdicts[i] != OK {
		return 0, false
	}
	times := make([]int64, 0, 16)
	for _, round := range t.Rounds {
		times = append(times, max(1, round[i]))
	}
	slices.Sort(times)
	return float64(times[len(times)/4]), true
}

// times returns each solver's times.
func (b *Batch) times() []*timing.Times {
	all := make([]*timing.Times, len(b.Timings))
	for solver, timings := range b.Timings {
		all[solver] = timing.NewTimes(timings.Rounds)
		for i := range b.Names {
			if ns, ok := timings.Time(i); ok {
				all[solver].Set(i, ns)
			}
		}
	}
	return all
}

func (b *Batch) fits(n int, run Run) bool {
	fits := run.Rounds > 0 && len(b.Timings) == len(run.Solvers) && (len(b.Puzzles) == n || len(b.Puzzles) == 0) &&
		len(b.Names) == n && len(b.Families) == n && len(b.Rows) == n && len(b.Cols) == n && len(b.Keys) == n
	for _, t := range b.Timings {
		fits = fits && len(t.Verdicts) == n && len(t.Answers) == n && len(t.Rounds) == run.Rounds
		for _, round := range t.Rounds {
			fits = fits && len(round) == n
		}
	}
	return fits
}

// stored returns a batch as a line holds it: with some of its grids, and without verdicts that are all ok.
func (b Batch) stored(grids map[int]puzzle.Puzzle) *Batch {
	b.Grids, b.Timings = grids, slices.Clone(b.Timings)
	for i, t := range b.Timings {
		if !slices.ContainsFunc(t.Verdicts, func(v Verdict) bool { return v != OK }) {
			b.Timings[i].Verdicts = nil
		}
	}
	return &b
}

// restore fills in what [Batch.stored] left out.
func (b *Batch) restore() {
	b.Puzzles = make([]puzzle.Puzzle, len(b.Names))
	for i := range b.Puzzles {
		b.Puzzles[i] = b.Grids[i]
	}
	b.Grids = nil
	for i, t := range b.Timings {
		if t.Verdicts == nil {
			b.Timings[i].Verdicts = make([]Verdict, len(b.Names))
		}
	}
}
