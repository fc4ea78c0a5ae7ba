// Package plots draws the times of a run. It gathers them in flat memory, so a plot of a million
// puzzles costs no more to draw or to store than one of a thousand.
package plots

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/plot/plotter"

	"github.com/keymaze/keymaze/results"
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
	solvers []*solverData
	// points is a random choice of the puzzles, each with the time of every solver: 0 for none, and
	// the limit for a time-out.
	points [][]float64
	// stored is like points for the puzzles whose grids the records hold, by index. The outliers are among them.
	stored map[int64][]float64
	seen   int64
	random *rand.Rand
}

type solverData struct {
	times histogram
	// behind holds each time over that of the best solver on the same puzzle.
	behind         histogram
	bySize, byKeys trend
}

// A trend adds up puzzles by steps along the x axis.
type trend map[int]trendStep

type trendStep struct{ n, x, log2 float64 }

func (t trend) add(step int, x, log2 float64) {
	s := t[step]
	t[step] = trendStep{s.n + 1, s.x + x, s.log2 + log2}
}

func (t trend) points() (points plotter.XYs) {
	for _, step := range slices.Sorted(maps.Keys(t)) {
		s := t[step]
		points = append(points, xy(s.x/s.n, math.Exp2(s.log2/s.n)))
	}
	return points
}

// Add takes the next batch of a run.
func (d *Data) Add(run results.Run, r *results.Range) {
	batch := r.Batch
	if d.solvers == nil {
		d.random, d.stored = rand.New(rand.NewPCG(864, 18)), map[int64][]float64{}
		for range run.Solvers {
			d.solvers = append(d.solvers, &solverData{bySize: trend{}, byKeys: trend{}})
		}
	}
	logs := make([]float64, len(d.solvers))
	for i := range batch.Names {
		for solver := range logs {
			logs[solver] = math.Inf(1)
			if ns, ok := batch.Timings[solver].Time(i); ok {
				logs[solver] = math.Log2(ns)
			}
		}
		best, cells, keys := slices.Min(logs), float64(max(1, batch.Rows[i]*batch.Cols[i])), batch.Keys[i]
		const stepsPerOctave = 1.5
		step := int(stepsPerOctave * math.Log2(cells))
		for solver, log := range logs {
			if s := d.solvers[solver]; !math.IsInf(log, 1) {
				s.times.add(log)
				s.behind.add(log - best)
				s.bySize.add(step, cells, log)
				s.byKeys.add(keys, float64(keys), log)
			}
		}
		d.choose(run, batch, i)
		if batch.Puzzles[i] != (puzzle.Puzzle{}) {
			d.stored[r.Index(i)] = timesOf(run, batch, i)
		}
	}
}

// choose is reservoir sampling. Taking every nth puzzle would miss families, which take turns.
func (d *Data) choose(run results.Run, batch *results.Batch, i int) {
	d.seen++
	if len(d.points) < maxPoints {
		d.points = append(d.points, timesOf(run, batch, i))
	} else if at := d.random.Int64N(d.seen); at < maxPoints {
		d.points[at] = timesOf(run, batch, i)
	}
}

func timesOf(run results.Run, batch *results.Batch, i int) []float64 {
	times := make([]float64, len(batch.Timings))
	for solver := range times {
		timings := &batch.Timings[solver]
		times[solver], _ = timings.Time(i)
		if timings.Verdicts[i] == results.Timeout {
			times[solver] = float64(run.Timeout)
		}
	}
	return times
}

// Figures returns the plots of the run whose batches were added, or those of a hunt.
func (d *Data) Figures(s *results.Summary) []*Figure {
	figures := []*Figure{search(s)}
	if d.seen > 0 {
		figures = []*Figure{
			history(s), ratios(s), sweep(s), d.versus(s), timeAgainstWork(s),
			d.distribution(s), d.bySize(s), d.byKeys(s), d.cactus(s), d.profile(s),
		}
	}
	return slices.DeleteFunc(figures, func(f *Figure) bool { return f == nil })
}
