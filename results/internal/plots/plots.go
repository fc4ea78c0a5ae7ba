// Package plots draws the times of a run. It gathers them in flat memory, so a plot of a million
// puzzles costs no more to draw or to store than one of a thousand.
package plots

import (
	"math"
	"slices"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/stats"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Names lists the names that figures can have.
var Names = []string{
	"history", "ratios", "sweep", "distribution", "size", "keys", "cactus", "profile", "versus", "work", "search",
}

// maxPoints is the most puzzles that are drawn one by one.
const maxPoints = 2000

// Data is what the plots need beyond a run's summary. The zero Data is empty.
type Data struct {
	solvers []solverData
	// sample has the time of every solver on each of its puzzles: 0 for none, and the limit for a time-out.
	// It is random, since every nth puzzle would miss families, which take turns.
	sample stats.Reservoir[[]float64]
	// stored has the same for the puzzles whose grids the records hold, by index. The outliers are among them.
	stored map[int64][]float64
}

// solverData has a solver's times in three ways. Behind has each over that of the best solver on the same puzzle.
type solverData struct{ times, bySize, byKeys, behind bins }

// Add takes the next batch of a run.
func (d *Data) Add(run results.Run, r *results.Range) {
	if d.solvers == nil {
		d.solvers, d.stored = make([]solverData, len(run.Solvers)), map[int64][]float64{}
	}
	batch, logs := r.Batch, make([]float64, len(d.solvers))
	for i := range batch.Names {
		times := make([]float64, len(logs))
		for solver, timings := range batch.Timings {
			logs[solver] = math.Inf(1)
			if ns, ok := timings.Time(i); ok {
				times[solver], logs[solver] = ns, math.Log2(ns)
			} else if timings.Verdicts[i] == results.Timeout {
				times[solver] = float64(run.Timeout)
			}
		}
		d.addToBins(logs, float64(max(1, batch.Rows[i]*batch.Cols[i])), batch.Keys[i])
		d.sample.Offer(times, maxPoints)
		if batch.Puzzles[i] != (puzzle.Puzzle{}) {
			d.stored[r.Index(i)] = times
		}
	}
}

// addToBins takes the logarithm of each solver's time on one puzzle, which is infinite for one that has none.
func (d *Data) addToBins(logs []float64, cells float64, keys int) {
	const sizesPerOctave = 1.5
	best, size := slices.Min(logs), int(sizesPerOctave*math.Log2(cells))
	for solver, log := range logs {
		if s := &d.solvers[solver]; !math.IsInf(log, 1) {
			s.times.count(log)
			s.behind.count(log - best)
			s.bySize.add(size, cells, log)
			s.byKeys.add(keys, float64(keys), log)
		}
	}
}

// Figures returns the plots of the run whose batches were added, or those of a hunt.
func (d *Data) Figures(s *results.Summary) []*Figure {
	figures := []*Figure{search(s)}
	if d.sample.Seen > 0 {
		figures = []*Figure{
			history(s), ratios(s), sweep(s), d.versus(s), timeAgainstWork(s),
			d.distribution(s), d.bySize(s), d.byKeys(s), d.cactus(s), d.profile(s),
		}
	}
	figures = slices.DeleteFunc(figures, func(f *Figure) bool { return f == nil })
	for _, f := range figures {
		f.x.finish()
		f.y.finish()
	}
	return figures
}
