package results

import (
	"math"
	"slices"

	"github.com/keymaze/keymaze/results/internal/stats"
)

// A timetable adds up the times of a run as its batches go by. Its memory is flat.
type timetable struct {
	run     Run
	batches int64
	solvers []solverTimes
	whole   *sample
	// dimensions are the ways in which the puzzles are grouped.
	dimensions []dimension
}

// solverTimes is what is known of a solver without comparing it with another.
type solverTimes struct {
	times stats.Distribution
	// jitter holds the logarithms of each batch's median round over its fastest.
	jitter stats.Cluster
	// timedOutside says that not all of the times were the solver's own.
	timedOutside bool
}

func newTimetable(run Run) *timetable {
	n := len(run.Solvers)
	return &timetable{run: run, solvers: make([]solverTimes, n), whole: newSample(n), dimensions: dimensionsOf(run)}
}

func (t *timetable) add(r *Range) {
	t.batches++
	batch := &logBatch{timings: r.Batch.Timings, ratios: make([][][]float64, len(t.solvers))}
	for solver := range batch.timings {
		batch.times = append(batch.times, t.solvers[solver].add(&batch.timings[solver]))
	}
	for a, b := range pairsOf(len(t.solvers)) {
		batch.ratios[a] = append(batch.ratios[a], batch.pair(a, b).logs())
	}
	all := make([]int, r.Count)
	for i := range all {
		all[i] = i
	}
	t.whole.add(batch, all)
	for _, d := range t.dimensions {
		d.add(r, batch)
	}
}

// add returns the logarithm of each puzzle's time, and NaN for no time.
func (s *solverTimes) add(timings *Timings) []float64 {
	logs := make([]float64, len(timings.Verdicts))
	for i := range logs {
		logs[i] = math.NaN()
		if ns, ok := timings.Time(i); ok {
			s.times.Add(ns)
			logs[i] = math.Log(ns)
		}
	}
	if slices.Contains(timings.Verdicts, OK) {
		s.timedOutside = s.timedOutside || !timings.SelfTimed
		s.jitter.Add(timings.jitter())
	}
	return logs
}

// jitter is the logarithm of the batch's median round over its fastest. It goes by geometric means,
// since a total would take one interruption, which a puzzle's time ignores, for noise.
func (t *Timings) jitter() float64 {
	const enough = 128 // puzzles
	means := make([]float64, len(t.Rounds))
	for round, times := range t.Rounds {
		var logs stats.Cluster
		for i := 0; i < len(times) && logs.N < enough; i++ {
			if t.Verdicts[i] == OK {
				logs.Add(math.Log(t.inRound(round, i)))
			}
		}
		means[round] = logs.Mean()
	}
	slices.Sort(means)
	return means[len(means)/2] - means[0]
}

// summarize fills in all of s that comes from times.
func (t *timetable) summarize(s *Summary) {
	ranks, lead := t.whole.standings(s.Solvers)
	s.Lead = lead
	baseline := -1
	for i := range s.Solvers {
		solver := &s.Solvers[i]
		if t.describe(solver, i); solver.Timed == 0 {
			continue
		}
		solver.Rank = ranks[i]
		if baseline < 0 {
			baseline, s.Baseline = i, solver.Name
			solver.Ratio = &Ratio{Value: 1, Low: new(1.0), High: new(1.0), Puzzles: solver.Timed}
		} else {
			solver.Ratio = t.whole.ratio(i, baseline)
		}
	}
	for _, d := range t.dimensions {
		if d.tells() && baseline >= 0 {
			s.Breakdowns = append(s.Breakdowns, d.breakdown(s.Solvers))
		}
	}
}

// describe fills in the figures that need no other solver.
func (t *timetable) describe(s *SolverSummary, solver int) {
	times := &t.solvers[solver].times
	s.Timed, s.Total = int64(times.N), times.Sum
	if timeouts := s.Verdicts[Timeout]; s.Timed+timeouts > 0 {
		s.PAR2 = (s.Total + 2*float64(timeouts)*float64(t.run.Timeout)) / float64(s.Timed+timeouts)
	}
	if s.Timed > 0 {
		s.Mean, s.Median, s.P99 = times.Mean(), times.Quantile(0.5), times.Quantile(0.99)
	}
	if t.solvers[solver].timedOutside {
		s.Overhead = t.run.Solvers[solver].Overhead
	}
}
