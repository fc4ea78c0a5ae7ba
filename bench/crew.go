package bench

import (
	"context"
	"time"

	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/bench/internal/seat"
	"github.com/keymaze/keymaze/results"
)

// A crew is the worker that cross-checks: it has a seat for every solver, and its own referees.
type crew struct {
	lineup       []*contender
	seats        []*seat.Seat
	plain, quick referee
	index        func(position int64) int64
}

func newCrew(lineup []*contender, limits Limits, feed pool.Feed) *crew {
	c := &crew{lineup: lineup, plain: plainReferee(limits), quick: quickReferee(limits), index: feed.Index}
	for _, contender := range lineup {
		c.seats = append(c.seats, seat.New(&contender.Contender, limits.seatOptions()))
	}
	return c
}

func (c *crew) Work(ctx context.Context, batch pool.Batch) (*sheet, int, error) {
	s, err := c.check(ctx, batch, inOrder(len(c.seats)), untimedTurn)
	if err != nil {
		return nil, 0, err
	}
	return s, len(s.Cases), nil
}

func (c *crew) Close() {
	for _, s := range c.seats {
		s.Close()
	}
}

// check gives each solver one turn at the batch, and judges the puzzles that all of them reached.
func (c *crew) check(ctx context.Context, batch pool.Batch, order []int, turn time.Duration) (*sheet, error) {
	s := &sheet{Batch: batch, outcomes: make([][]seat.Outcome, len(c.seats)), peaks: make([]int64, len(c.seats))}
	for _, solver := range order {
		needed := len(s.Cases)
		if last := c.lineup[solver].lastNeeded.Load(); last < s.Position+int64(needed) {
			needed = int(max(last-s.Position+1, 0))
		}
		outcomes, err := c.seats[solver].Pass(ctx, s.Cases[:needed], turn)
		if err != nil {
			return nil, err
		}
		if len(outcomes) < needed {
			s.Cases = s.Cases[:len(outcomes)]
		}
		for len(outcomes) < len(s.Cases) {
			outcomes = append(outcomes, seat.Outcome{Verdict: results.Unsupported})
		}
		s.outcomes[solver], s.peaks[solver] = outcomes, c.seats[solver].PeakMemory()
	}
	s.digests = make([]uint64, len(s.Cases))
	for i := range s.Cases {
		s.digests[i] = digest(s.Cases[i].Puzzle, c.index(s.Position+int64(i)))
	}
	return s, c.judge(ctx, s, turn)
}

// judge settles every puzzle on which something failed or answers differ. The referee has a turn
// like any solver, so the sheet may come back shorter.
func (c *crew) judge(ctx context.Context, s *sheet, turn time.Duration) error {
	began := time.Now()
	for i := range s.Cases {
		if p := s.poll(i, nil); p.split || p.failed {
			if err := c.settle(ctx, s, i); err != nil {
				return err
			}
			if time.Since(began) > turn {
				s.Cases = s.Cases[:i+1]
				break
			}
		}
	}
	return nil
}

// settle gets a ruling on one puzzle and marks the answers that differ from it. There is no vote:
// solvers that share a mistake would outvote the one that is right.
func (c *crew) settle(ctx context.Context, s *sheet, i int) (err error) {
	var right *ruling
	switch p := s.poll(i, nil); {
	case p.split:
		right, err = c.plain.rule(ctx, s.Cases[i].Puzzle)
	case p.parties > 0 && c.keepsEvidence(s, i):
		right, err = c.quick.rule(ctx, s.Cases[i].Puzzle)
		if err == nil && right != nil && right.answer != p.answer {
			right = nil // The route is only an illustration, and must not change a verdict.
		}
	}
	if right != nil {
		if s.rulings == nil {
			s.rulings = map[int]*ruling{}
		}
		s.rulings[i] = right
	}
	for solver, contender := range c.lineup {
		outcome := &s.outcomes[solver][i]
		if right != nil && outcome.Verdict == results.OK && outcome.Answer != right.answer {
			outcome.Verdict = results.Wrong
		}
		if outcome.Verdict.Failed() {
			contender.failedAt(s.Position + int64(i))
		}
	}
	return err
}

// keepsEvidence reports whether a failure on puzzle i may still be recorded in full.
func (c *crew) keepsEvidence(s *sheet, i int) bool {
	for solver, contender := range c.lineup {
		if s.outcomes[solver][i].Verdict.Failed() && contender.kept.Load() < results.MaxFailures {
			return true
		}
	}
	return false
}

func inOrder(n int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	return order
}
