package scheduler

import (
	"time"

	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/bench/internal/runner"
)

// countOwn returns how many of some solvers are the user's own and can run.
func countOwn(all []*runner.Solver) (own int) {
	for _, s := range all {
		if s.BuiltIn() == "" && s.Err == nil {
			own++
		}
	}
	return own
}

// Crowded reports whether the user's solvers are too many for a worker to keep alive together.
func Crowded(all []*runner.Solver) bool { return countOwn(all) > 4 }

// Alive returns how many of the solvers may hold memory at once in one worker.
func Alive(all []*runner.Solver) int {
	if Crowded(all) {
		return 1
	}
	return max(countOwn(all), 1)
}

// A pace is how long an instance lives, with the turns and batches that suit such a life. There is one rule for any
// number of solvers: turns and batches are stretched in proportion to the instances that a batch must start.
type pace struct {
	// oneTurn ends each instance after its turn, so that no more are alive than there are workers. Otherwise it
	// lives for the whole run.
	oneTurn bool
	// turn is how long a solver keeps starting puzzles of one batch.
	turn   time.Duration
	sizing pool.Sizing
	// skips is for timed runs whose deadline leaves no room for long turns. A slow solver then skips the end of a
	// batch, since cutting it for all would start every instance again for a few puzzles.
	skips bool
}

// Timed batches get longer turns: they need many puzzles, or the processor learns them.
const untimedTurn, timedTurn = 100 * time.Millisecond, 250 * time.Millisecond

func paceOf(c Config) pace {
	const stretchPerStart = 100 // A start takes as long as a few usual batches, and must be a small share.
	p := pace{oneTurn: Crowded(c.Solvers), turn: untimedTurn}
	if p.oneTurn {
		p.sizing.Stretch, p.skips = stretchPerStart*countOwn(c.Solvers), c.Rounds > 0 && c.For > 0
	}
	if c.Rounds > 0 {
		// There must be enough batches to give an interval, and too many puzzles in each for the branch
		// predictor to learn. A stream's length is unknown, but it is at least what has been read.
		const batches, least, most = 16, 64, 1024
		p.turn = timedTurn
		p.sizing.Fixed = func(position int64) int {
			return int(min(max((max(c.Feed.Len(), position)-1)/batches+1, least), most))
		}
	}
	if !p.skips {
		p.turn *= time.Duration(1 + p.sizing.Stretch)
	}
	return p
}

// shorten ends a batch where the slowest solver's time ran out, which keeps the solvers in step and the workers
// busy. If slow solvers skip, it ends where the quickest got to.
func (s *scheduler) shorten(b *batch) {
	slowest, quickest := b.done, 0
	for _, p := range b.parts {
		if p.outOfTime {
			slowest = min(slowest, len(p.outcomes))
		}
		if s.skips && p.index != s.reference {
			quickest = max(quickest, len(p.outcomes))
		}
	}
	b.done = max(slowest, quickest)
}

// endTurn ends an instance that lives for one turn. Such batches are long, so their turns count as progress.
func (w *worker) endTurn(b *batch, p *part) {
	r := w.runners[p.index]
	r.Sanitizers, p.tally.PeakMemory = false, r.PeakMemory()
	if w.oneTurn {
		r.Close()
		turnsPerPuzzle := int64(len(w.runners) * (1 + w.Rounds))
		w.progress(w.Feed.From + w.puzzleTurns.Add(int64(b.done))/turnsPerPuzzle)
	}
}
