package results

import (
	"math"
	"slices"

	"github.com/keymaze/keymaze/results/internal/stats"
)

// smallRun is the most puzzles for which single rounds are kept. A larger run has batches enough.
const smallRun = 8192

// A timetable holds the time of each solver on each puzzle, in four bytes.
type timetable struct {
	run     Run
	batches []*timedBatch
	puzzles int
	// dimensions are the ways in which the puzzles are grouped.
	dimensions []dimension
	// overhead says of each solver whether any of its times was taken from outside.
	overhead []bool
	// jitter holds for each solver the logarithms of a batch's median round over its fastest.
	jitter []stats.Cluster
}

// A timedBatch is indexed by solver and then by puzzle. A time of 0 is no time.
type timedBatch struct {
	times, logs [][]float32
	// rounds[solver][round] holds logarithms too. It is nil past the first smallRun puzzles.
	rounds [][][]float32
	// groups[d] holds each puzzle's group in dimension d.
	groups [][]uint16
}

func newTimetable(run Run) *timetable {
	n := len(run.Solvers)
	return &timetable{run: run, dimensions: dimensionsOf(run), overhead: make([]bool, n), jitter: make([]stats.Cluster, n)}
}

func (t *timetable) add(r *Range) {
	t.puzzles += int(r.Count)
	batch := &timedBatch{}
	for solver := range r.Batch.Timings {
		timings := &r.Batch.Timings[solver]
		times, logs := make([]float32, r.Count), make([]float32, r.Count)
		for i := range times {
			if ns, ok := timings.Time(i); ok {
				times[i], logs[i] = float32(ns), float32(math.Log(ns))
			}
		}
		batch.times, batch.logs = append(batch.times, times), append(batch.logs, logs)
		if t.puzzles <= smallRun {
			batch.rounds = append(batch.rounds, timings.logRounds())
		}
		if slices.Contains(timings.Verdicts, OK) {
			t.overhead[solver] = t.overhead[solver] || !timings.SelfTimed
			t.jitter[solver].Add(timings.jitter())
		}
	}
	for _, d := range t.dimensions {
		groups := make([]uint16, r.Count)
		for i := range groups {
			groups[i] = uint16(d.classify(r, i))
		}
		batch.groups = append(batch.groups, groups)
	}
	t.batches = append(t.batches, batch)
}

func logTime(ns int64) float32 { return float32(math.Log(float64(max(1, ns)))) }

func (t *Timings) logRounds() [][]float32 {
	logs := make([][]float32, len(t.Rounds))
	for round, times := range t.Rounds {
		logs[round] = make([]float32, len(times))
		for i, ns := range times {
			logs[round][i] = logTime(ns)
		}
	}
	return logs
}

// jitter is the logarithm of the batch's median round over its fastest.
func (t *Timings) jitter() float64 {
	totals := make([]float32, len(t.Rounds))
	for round, times := range t.Rounds {
		for i, ns := range times {
			if t.Verdicts[i] == OK {
				totals[round] += float32(max(1, ns))
			}
		}
	}
	slices.Sort(totals)
	return math.Log(stats.Quantile(totals, 0.5) / float64(totals[0]))
}

// summarize fills in all of s that comes from times.
func (t *timetable) summarize(s *Summary) {
	all := t.whole()
	baseline := -1
	scratch := make([]float32, 0, t.puzzles)
	for i := range s.Solvers {
		solver := &s.Solvers[i]
		t.describe(solver, i, scratch)
		if solver.Timed == 0 {
			continue
		}
		if t.overhead[i] {
			solver.Overhead = t.run.Solvers[i].Overhead
		}
		if baseline < 0 {
			baseline, s.Baseline = i, solver.Name
			solver.Ratio = &Ratio{Value: 1, Low: new(1.0), High: new(1.0), Puzzles: solver.Timed}
		} else {
			solver.Ratio = all.ratio(i, baseline)
		}
	}
	order := all.order(s.Solvers)
	all.rank(s.Solvers, order)
	s.Lead = all.lead(s.Solvers, order)
	s.Breakdowns = t.breakdowns(s.Solvers)
}

// describe fills in the figures that need no other solver.
func (t *timetable) describe(s *SolverSummary, solver int, times []float32) {
	for _, batch := range t.batches {
		for _, ns := range batch.times[solver] {
			if ns > 0 {
				times = append(times, ns)
				s.Total += float64(ns)
			}
		}
	}
	s.Timed = int64(len(times))
	if timeouts := s.Verdicts[Timeout]; s.Timed+timeouts > 0 {
		s.PAR2 = (s.Total + 2*float64(timeouts)*float64(t.run.Timeout)) / float64(s.Timed+timeouts)
	}
	if s.Timed > 0 {
		slices.Sort(times)
		s.Mean, s.Median, s.P99 = s.Total/float64(s.Timed), stats.Quantile(times, 0.5), stats.Quantile(times, 0.99)
	}
}

// whole returns the sample of all puzzles.
func (t *timetable) whole() sample {
	var all sample
	var positions []int32
	for _, batch := range t.batches {
		n := len(batch.times[0])
		for len(positions) < n {
			positions = append(positions, int32(len(positions)))
		}
		all = append(all, part{batch, positions[:n]})
	}
	return all
}
