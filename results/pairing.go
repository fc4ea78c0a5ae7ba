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

// storedTimes holds one solver's times by the puzzles' places in the run, with 0 for no time.
type storedTimes struct {
	times  []float32
	rounds [][]float32
}

// place returns where a range's puzzle i comes in its run.
func place(run Run, r *Range, i int) int { return int(r.Index(i) / int64(max(1, run.Shard.Count))) }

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
	for solver, timings := range record.Range.Batch.Timings {
		stored := p.old[run.Solvers[solver].Name]
		for i := range timings.Verdicts {
			if ns, ok := timings.Time(i); ok {
				at := place(run, record.Range, i)
				stored.times = put(stored.times, at, ns)
				for round := 0; round < run.Rounds && at < roundsKept; round++ {
					stored.rounds[round] = put(stored.rounds[round], at, float64(max(1, timings.Rounds[round][i])))
				}
			}
		}
	}
	return nil
}

func put(times []float32, at int, ns float64) []float32 {
	times = append(times, make([]float32, max(0, at+1-len(times)))...)
	times[at] = float32(ns)
	return times
}

// logChange returns the logarithm of a new time over the old one at a place, or NaN if there is none.
func logChange(ns float64, old []float32, at int) float64 {
	if at >= len(old) || old[at] == 0 {
		return math.NaN()
	}
	return math.Log(float64(float32(ns) / old[at]))
}

func (p *pairing) pairNew(run Run, record Record) error {
	r := record.Range
	if r == nil || r.Batch == nil || p.old == nil {
		return nil
	}
	if p.changes == nil {
		p.changes = make([]stats.Series, len(run.Solvers))
	}
	// change takes the time over all rounds if round is negative.
	change := func(solver, round, i int) float64 {
		timings, old := &r.Batch.Timings[solver], p.old[run.Solvers[solver].Name]
		switch {
		case old == nil || timings.Verdicts[i] != OK || round >= len(old.rounds):
			return math.NaN()
		case round >= 0:
			return logChange(float64(max(1, timings.Rounds[round][i])), old.rounds[round], place(run, r, i))
		}
		ns, _ := timings.Time(i)
		return logChange(ns, old.times, place(run, r, i))
	}
	control := slices.IndexFunc(run.Solvers, func(s Solver) bool { return s.Name == p.control })
	net := func(solver, round int) (sum stats.Cluster) {
		for i := range int(r.Count) {
			d := change(solver, round, i)
			if control >= 0 && solver != control {
				d -= change(control, round, i)
			}
			if !math.IsNaN(d) {
				sum.Add(d)
			}
		}
		return sum
	}
	for solver := range p.changes {
		series := &p.changes[solver]
		series.AddBatch(net(solver, -1))
		for round := 0; round < run.Rounds && series.NeedsRounds(); round++ {
			if sum := net(solver, round); sum.N > 0 {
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
