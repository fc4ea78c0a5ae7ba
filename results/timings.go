package results

import (
	"context"
	"slices"

	"github.com/keymaze/keymaze/results/internal/outlier"
	"github.com/keymaze/keymaze/results/internal/timing"
	"github.com/keymaze/keymaze/results/internal/work"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// addBatch takes the times of a range.
func (a *aggregator) addBatch(r *Range) {
	a.batches++
	b, times := r.Batch, r.Batch.times()
	positions, puzzles := make([]int, r.Count), make([]timing.Puzzle, r.Count)
	for i := range puzzles {
		positions[i] = i
		cells := b.Rows[i] * b.Cols[i]
		puzzles[i] = timing.Puzzle{Index: r.Index(i), Family: b.Families[i], Cells: cells, Keys: b.Keys[i]}
	}
	batch := timing.NewBatch(times, a.whole)
	a.whole.Add(batch, positions)
	for _, grouping := range a.groupings {
		grouping.Add(batch, puzzles)
	}
	for solver := range a.solvers {
		a.addTimes(solver, r, times[solver], a.rivalOf(solver, times))
		a.addToHistory(solver, times)
	}
}

// rivalOf returns the times that a solver's losses are against, or nil. They are those of the first other solver
// that has any so far, which among a few solvers is the baseline.
func (a *aggregator) rivalOf(solver int, times []*timing.Times) *timing.Times {
	for other, rival := range a.solvers {
		if p := a.solvers[solver]; other != solver && a.whole.Timed(other) {
			if p.Rival != rival.Name {
				p.Rival, p.Losses = rival.Name, nil
			}
			return times[other]
		}
	}
	return nil
}

func (a *aggregator) addTimes(solver int, r *Range, times, rival *timing.Times) {
	p, named := a.solvers[solver], a.run.Solvers[solver]
	if len(times.Solved) == 0 {
		return
	}
	p.jitter.Add(times.Jitter())
	if !r.Batch.Timings[solver].SelfTimed {
		p.Overhead = named.Overhead
	}
	if a.sampling && named.BuiltIn != "" && p.sample == nil {
		p.sample = &work.Sample{}
	}
	for _, i := range times.Solved {
		solved := outlier.Puzzle{Index: r.Index(i), Name: r.Batch.Names[i], Time: times.Each[i]}
		if len(r.Batch.Puzzles) > 0 {
			solved.Grid = r.Batch.Puzzles[i]
		}
		p.times.Add(solved.Time)
		p.Slowest.Add(solved)
		if p.sample != nil {
			p.sample.Offer(solved)
		}
		if rival != nil && rival.Each[i] > 0 {
			solved.RivalTime = rival.Each[i]
			p.Losses.Add(solved)
		}
	}
}

// outlierGrids returns those of a batch's puzzles that are outliers so far, by their position in it.
func (a *aggregator) outlierGrids(batch *Range) map[int]puzzle.Puzzle {
	grids := map[int]puzzle.Puzzle{}
	for _, solver := range a.solvers {
		for _, p := range slices.Concat(solver.Slowest, solver.Losses) {
			if p.Index >= batch.First && p.Grid != (puzzle.Puzzle{}) {
				grids[int((p.Index-batch.First)/batch.Step)] = p.Grid
			}
		}
	}
	return grids
}

// summarizeRanks fills in what follows from comparing all solvers' times.
func (a *aggregator) summarizeRanks(s *Summary) {
	baseline := a.whole.Baseline()
	if baseline < 0 {
		return
	}
	var entrants []timing.Entrant
	for _, solver := range s.Solvers {
		failed := solver.Failed() > 0 || solver.Fault != ""
		entrants = append(entrants, timing.Entrant{Name: solver.Name, Failed: failed})
	}
	ranks, lead := a.whole.Rank(entrants)
	s.Baseline, s.Lead = s.Solvers[baseline].Name, lead
	for i := range s.Solvers {
		solver := &s.Solvers[i]
		solver.Rank = ranks[i]
		if i == baseline {
			solver.Ratio = &timing.Ratio{Value: 1, Low: new(1.0), High: new(1.0), Puzzles: solver.Timed}
		} else {
			solver.Ratio = a.whole.Ratio(i, baseline)
		}
	}
	for _, grouping := range a.groupings {
		// Where all puzzles are alike there is nothing to tell, unless that was asked for.
		if b := grouping.Breakdown(entrants); len(b.Groups) > 1 || b.Sweep {
			s.Breakdowns = append(s.Breakdowns, b)
		}
	}
}

// CountWork records the work of the built-in solvers on their slowest puzzles, and on a sample of those
// that this recorder was given. Call it once the timing is over, which it would disturb.
func (r *Recorder) CountWork(ctx context.Context) error {
	var record work.Record
	r.mu.Lock()
	for i, p := range r.sum.solvers {
		if run := r.sum.run; p.sample != nil {
			puzzles := slices.Concat(p.Slowest, p.sample.Items)
			record.Add(ctx, i, run.Solvers[i].BuiltIn, solvers.Limits{Memory: run.MemoryLimit}, puzzles)
		}
	}
	r.mu.Unlock()
	if record.Counts == nil || ctx.Err() != nil {
		return nil
	}
	return r.Add(Record{Work: &record})
}
