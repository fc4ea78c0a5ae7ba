package bench

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/bench/internal/seat"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A timedCrew is a crew that also times its solvers. In each round every solver passes over the
// whole batch, so no puzzle is solved twice in a row, and the solvers go in a new order, so drift
// falls on all alike.
type timedCrew struct {
	*crew
	rounds    int
	clockCost time.Duration
	warm      bool
}

func newTimedCrew(c *crew, rounds int, clock seat.Clock, clockCost time.Duration) *timedCrew {
	for _, s := range c.seats {
		s.Clock = clock
	}
	return &timedCrew{crew: c, rounds: rounds, clockCost: clockCost}
}

// timedBatchSize balances two needs: enough batches to give an interval, and too many puzzles in
// each for the branch predictor to learn.
func timedBatchSize(puzzles int64) int {
	const batches, least, most = 16, 64, 1024
	return int(min(max((puzzles-1)/batches+1, least), most))
}

func (c *timedCrew) Work(ctx context.Context, batch pool.Batch) (*sheet, int, error) {
	s, err := c.check(ctx, batch, rand.Perm(len(c.seats)), timedTurn)
	if err != nil {
		return nil, 0, err
	}
	s.timed = describe(s.Cases, len(c.seats))
	round := 0
	// A worker's first pass is its warm-up: caches fill, scratch memory grows, and JITs compile.
	if c.warm {
		for solver, outcomes := range s.outcomes {
			c.note(&s.timed.Timings[solver], outcomes[:len(s.Cases)])
		}
		round++
	}
	c.warm = true
	for ; round < c.rounds; round++ {
		for _, solver := range rand.Perm(len(c.seats)) {
			if err := c.repeat(ctx, s, solver); err != nil {
				return nil, 0, err
			}
		}
	}
	for solver, outcomes := range s.outcomes {
		timings := &s.timed.Timings[solver]
		for i := range s.Cases {
			timings.Verdicts[i], timings.Answers[i] = outcomes[i].Verdict, outcomes[i].Answer
		}
		s.peaks[solver] = c.seats[solver].PeakMemory()
	}
	return s, len(s.Cases), nil
}

// repeat times one solver again on the puzzles that it has got right so far. It must get them right
// again.
func (c *timedCrew) repeat(ctx context.Context, s *sheet, solver int) error {
	verdicts := s.outcomes[solver][:len(s.Cases)]
	again, err := c.seats[solver].Pass(ctx, stillRight(s.Cases, verdicts), 0)
	if err != nil {
		return err
	}
	for i := range verdicts {
		first := &verdicts[i]
		if first.Verdict != results.OK {
			continue
		}
		outcome, answer := again[0], first.Answer
		*first, again = outcome, again[1:]
		if outcome.Verdict == results.OK && outcome.Answer != answer {
			first.Verdict, first.Err = results.Wrong, fmt.Errorf("it answered %d in an earlier round", answer)
		}
		if first.Verdict.Failed() {
			if err := c.settle(ctx, s, i); err != nil {
				return err
			}
		}
	}
	c.note(&s.timed.Timings[solver], verdicts)
	return nil
}

func stillRight(cases []puzzle.Case, outcomes []seat.Outcome) []puzzle.Case {
	all := 0
	for all < len(cases) && outcomes[all].Verdict == results.OK {
		all++
	}
	right := cases[:all:all]
	for i := all; i < len(cases); i++ {
		if outcomes[i].Verdict == results.OK {
			right = append(right, cases[i])
		}
	}
	return right
}

// note adds one round's times.
func (c *timedCrew) note(timings *results.Timings, outcomes []seat.Outcome) {
	times := make([]int64, len(outcomes))
	for i := range outcomes {
		outcome := &outcomes[i]
		if outcome.Verdict != results.OK {
			continue
		}
		took := outcome.Time
		if !outcome.SelfTimed {
			took -= c.clockCost
			timings.SelfTimed = false
		}
		times[i] = max(took.Nanoseconds(), 1)
	}
	timings.Rounds = append(timings.Rounds, times)
}

// describe returns a batch's record, with room for its timings.
func describe(cases []puzzle.Case, solvers int) *results.Batch {
	n := len(cases)
	b := &results.Batch{
		Names: make([]string, n), Families: make([]string, n), Puzzles: make([]puzzle.Puzzle, n),
		Rows: make([]int, n), Cols: make([]int, n), Keys: make([]int, n),
	}
	for i := range cases {
		c, p := &cases[i], cases[i].Puzzle
		b.Names[i], b.Families[i], b.Puzzles[i] = c.Name(), c.Family, p
		b.Rows[i], b.Cols[i], b.Keys[i] = p.Rows(), p.Cols(), p.Keys()
	}
	for range solvers {
		b.Timings = append(b.Timings, results.Timings{Verdicts: make([]results.Verdict, n), Answers: make([]int, n), SelfTimed: true})
	}
	return b
}
