package failure

import (
	"math"
	"time"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// LeastTime is how long shrinking may go on by default, even when its work is used up.
const LeastTime = 5 * time.Second

// Work is counted in units of about 0.1 ms of a solver in Python. A call costs by the size of its search.
const (
	callWork      = 4
	statesPerWork = 200
	startWork     = 300 // to start a process; no search costs more
	shrinkWork    = 20_000
	causeWork     = 45_000
)

func workOf(p puzzle.Puzzle) int {
	return callWork + min(startWork, len(p.Cells())<<p.Keys()/statesPerWork)
}

// A budget bounds one stage. It is used up when both its work and its time are. So that a very slow solver
// ends too, it is also used up when the calls have taken the longest time, not counting waits for a core.
type budget struct {
	work          int
	time, longest time.Duration

	began  time.Time
	done   int
	called time.Duration
}

// spent returns the work that is done, and the share of the budget that is used.
func (b *budget) spent() (work int, share float64) {
	share = min(shareOf(b.done, b.work), shareOf(time.Since(b.began), b.time))
	return b.done, max(share, shareOf(b.called, b.longest))
}

func shareOf[N int | time.Duration](used, allowed N) float64 {
	if used >= allowed {
		return 1
	}
	return float64(used) / float64(allowed)
}

// begin starts a stage.
func (s *subject) begin(doing string, b budget) {
	b.began = time.Now()
	s.doing, s.budget = doing, &b
}

func (s *subject) exhausted() bool {
	_, share := s.budget.spent()
	return share >= 1 || s.ctx.Err() != nil
}

// beginShrinking starts one of so many equal parts of shrinking.
func (s *subject) beginShrinking(parts int) {
	work, least, longest := shrinkWork, LeastTime, time.Minute
	if s.Time > 0 {
		work, least, longest = 0, s.Time, s.Time
	} else if s.Counted {
		least = 0
	}
	n := time.Duration(parts)
	s.begin("shrinking", budget{work: work / parts, time: least / n, longest: longest / n})
}

// causeBudget is, for a given time, what shrinking left of it but at least half.
func (s *subject) causeBudget() budget {
	if s.Time > 0 {
		left := max(s.Time-time.Since(s.budget.began), s.Time/2)
		return budget{time: left, longest: left}
	}
	return budget{work: causeWork, longest: time.Minute}
}

// skillBudget sets no bound on work, since the ladder has few puzzles.
func (c Config) skillBudget() budget {
	longest := 30 * time.Second
	if c.Time > 0 {
		longest = min(longest, max(c.Time, LeastTime))
	}
	return budget{work: math.MaxInt, longest: longest}
}
