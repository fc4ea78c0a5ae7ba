package results

import (
	"math"
	"slices"

	"github.com/keymaze/keymaze/results/internal/stats"
)

// roundsKept is how many of an old run's puzzles keep their single rounds. A longer run has batches
// enough for its intervals.
const roundsKept = 8192

// A pairing matches the times of a new run with those of an old one, puzzle by puzzle. It holds the
// old ones, in four bytes each, since runs that were cut into shards list their puzzles in other orders.
type pairing struct {
	control string
	old     map[string]*storedTimes
	// changes holds, by solver of the new run, the logarithms of new times over old.
	changes []stats.Series
}

// storedTimes holds one solver's [reading]s by the puzzles' places in the run, with 0 for none.
type storedTimes struct {
	times  []float32
	rounds [][]float32
}

// place returns where a range's puzzle i comes in its run.
func place(run Run, r *Range, i int) int { return int(r.Index(i) / int64(max(1, run.Shard.Count))) }

// reading returns a solver's times, over those of the control if it has one.
func (p *pairing) reading(run Run, batch *Batch, solver int) reading {
	control := slices.IndexFunc(run.Solvers, func(s Solver) bool { return s.Name == p.control })
	if control < 0 || control == solver {
		return reading{timings: &batch.Timings[solver]}
	}
	return reading{&batch.Timings[solver], &batch.Timings[control]}
}

func (p *pairing) keepOld(run Run, record Record) error {
	if record.Range == nil || record.Range.Batch == nil {
		return nil
	}
	if p.old == nil {
		p.old = map[string]*storedTimes{}
		for _, solver := range run.Solvers {
			p.old[solver.Name] = &storedTimes{rounds: make([][]float32, run.Rounds)}
		}
	}
	for solver := range run.Solvers {
		stored, times := p.old[run.Solvers[solver].Name], p.reading(run, record.Range.Batch, solver)
		for i := range int(record.Range.Count) {
			at := place(run, record.Range, i)
			stored.times = put(stored.times, at, times.at(allRounds, i))
			for round := 0; round < run.Rounds && at < roundsKept; round++ {
				stored.rounds[round] = put(stored.rounds[round], at, times.at(round, i))
			}
		}
	}
	return nil
}

func put(times []float32, at int, time float64) []float32 {
	times = append(times, make([]float32, max(0, at+1-len(times)))...)
	times[at] = float32(time)
	return times
}

func (p *pairing) pairNew(run Run, record Record) error {
	r := record.Range
	if r == nil || r.Batch == nil || p.old == nil {
		return nil
	}
	if p.changes == nil {
		p.changes = make([]stats.Series, len(run.Solvers))
	}
	for solver := range p.changes {
		old, series, times := p.old[run.Solvers[solver].Name], &p.changes[solver], p.reading(run, r.Batch, solver)
		if old == nil {
			continue
		}
		change := func(round int, before []float32) (sum stats.Cluster) {
			for i := range int(r.Count) {
				if now, at := float32(times.at(round, i)), place(run, r, i); now > 0 && at < len(before) && before[at] > 0 {
					sum.Add(math.Log(float64(now / before[at])))
				}
			}
			return sum
		}
		series.AddBatch(change(allRounds, old.times))
		for round := 0; round < min(run.Rounds, len(old.rounds)) && series.NeedsRounds(); round++ {
			if sum := change(round, old.rounds[round]); sum.N > 0 {
				series.AddRound(round, sum)
			}
		}
	}
	return nil
}

// ratio returns the new time over the old for a solver of the new run, or nil.
func (p *pairing) ratio(solver int) *Ratio {
	if p.changes == nil {
		return nil
	}
	return ratioOf(p.changes[solver].Estimate())
}
