package bench

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/keymaze/keymaze/bench/internal/seat"
	"github.com/keymaze/keymaze/bench/internal/shrink"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

const (
	// shrinkBudget is all the time that one solver's failure gets, of which confirmTime is kept for
	// seeing the result fail again.
	shrinkBudget = 5 * time.Second
	confirmTime  = 500 * time.Millisecond
	// A failure is steady if it shows this many times out of as many.
	confirmations = 8
	// probeTimeout is the least time-out for a candidate. The run's own would let one hang use up
	// the whole budget.
	probeTimeout = 200 * time.Millisecond
	// longestStart is how long a solver may take over a trivial puzzle before that counts as a hang.
	longestStart = 2 * time.Second
)

// shrinkFailures records the smallest form of each solver's first failure.
func (r *run) shrinkFailures(ctx context.Context) error {
	shrunk := make([]*results.Shrunk, len(r.lineup))
	var group errgroup.Group
	group.SetLimit(r.Limits.Workers)
	for solver, recorded := range r.recorder.Summary().Solvers {
		if len(recorded.Failures) > 0 && recorded.Shrunk == nil {
			group.Go(func() error {
				s := newShrinker(r.lineup[solver], r.Limits, recorded.Failures[0], r.Reproduce[recorded.Name])
				defer s.seat.Close()
				shrunk[solver] = s.shrink(ctx)
				return context.Cause(ctx)
			})
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, s := range shrunk {
		if s == nil {
			continue
		}
		if s.Flaky {
			s.Reproduce = nil // The command would pass, and so seem to clear the solver.
		}
		if err := r.recorder.Add(results.Record{Shrunk: s}); err != nil {
			return err
		}
	}
	return nil
}

// A shrinker reduces one failure of one solver.
type shrinker struct {
	seat          *seat.Seat
	oracle, plain referee
	timeout       time.Duration // the run's
	original      results.Failure
	reproduce     []string
}

func newShrinker(c *contender, limits Limits, failure results.Failure, reproduce []string) *shrinker {
	s := &shrinker{
		seat: seat.New(&c.Contender, limits.seatOptions()), oracle: quickReferee(limits), plain: plainReferee(limits),
		timeout: limits.Timeout, original: failure, reproduce: reproduce,
	}
	if c.BuiltIn() != "" {
		s.oracle = s.plain // The fault may be in code that the quick referee shares.
	}
	return s
}

func (s *shrinker) shrink(ctx context.Context) *results.Shrunk {
	unshrunk := &results.Shrunk{Solver: s.original.Solver, Index: s.original.Index, Evidence: s.original.Evidence, Reproduce: s.reproduce}
	budget, cancel := context.WithTimeout(ctx, shrinkBudget)
	defer cancel()
	deadline, _ := budget.Deadline()
	hangs := s.original.Verdict == results.Timeout
	if hangs {
		trivial := shrink.Trivial(s.original.Puzzle)
		if outcome, fails := s.calibrate(budget, trivial); fails {
			if len(trivial.Cells()) >= len(s.original.Puzzle.Cells()) {
				return unshrunk
			}
			return s.shrunkTo(ctx, trivial, outcome, true)
		}
	}

	began := time.Now()
	outcome, repeats := s.try(budget, s.original.Puzzle)
	if !repeats {
		unshrunk.OutOfTime = budget.Err() != nil
		unshrunk.Flaky = !unshrunk.OutOfTime && outcome.Verdict != results.Unsupported
		return unshrunk
	}
	reserve := confirmTime
	if !hangs {
		s.seat.Timeout = min(s.timeout, max(probeTimeout, 4*time.Since(began)))
	} else if s.timeout <= shrinkBudget/2 {
		reserve += s.timeout
	}

	search, cancel := context.WithDeadline(budget, deadline.Add(-reserve))
	defer cancel()
	outcomes := map[puzzle.Puzzle]seat.Outcome{s.original.Puzzle: outcome}
	smallest, finished := shrink.Minimize(search, s.original.Puzzle, func(p puzzle.Puzzle) bool {
		outcome, fails := s.try(budget, p)
		if fails {
			outcomes[p] = outcome
		}
		return fails
	})

	if !hangs || s.timeout <= shrinkBudget/2 {
		s.seat.Timeout = s.timeout
	}
	outcome, steady := s.confirm(budget, smallest, outcomes[smallest])
	if !steady {
		// A puzzle that is only slow is no fluke: it fails by the probe's time-out and not the run's.
		unshrunk.Flaky = !hangs
		return unshrunk
	}
	return s.shrunkTo(ctx, smallest, outcome, finished)
}

// calibrate sets a time-out for candidates that is twice what the solver needs for a trivial puzzle:
// a program that is slow to start would otherwise seem to hang on all of them. It reports whether
// the solver hangs even on that one.
func (s *shrinker) calibrate(ctx context.Context, trivial puzzle.Puzzle) (seat.Outcome, bool) {
	const step = probeTimeout / 2
	s.seat.Timeout = min(s.timeout, step)
	if _, hangs := s.try(ctx, trivial); !hangs {
		s.seat.Timeout = min(s.timeout, probeTimeout)
		return seat.Outcome{}, false
	}
	s.seat.Timeout = min(s.timeout, longestStart)
	began := time.Now()
	outcome, hangs := s.try(ctx, trivial)
	if !hangs {
		s.seat.Timeout = min(s.timeout, 2*(time.Since(began).Truncate(step)+step))
	}
	return outcome, hangs
}

// shrunkTo returns the record for a puzzle that fails under the seat's present time-out.
func (s *shrinker) shrunkTo(ctx context.Context, p puzzle.Puzzle, outcome seat.Outcome, finished bool) *results.Shrunk {
	shrunk := results.Shrunk{
		Solver: s.original.Solver, Index: s.original.Index, Evidence: evidence(p, outcome, s.ruleOn(ctx, p)),
		OutOfTime: !finished, Reproduce: s.reproduce,
	}
	if s.seat.Timeout != s.timeout && s.reproduce != nil {
		shrunk.Reproduce = slices.Concat(s.reproduce, []string{"--timeout", s.seat.Timeout.String()})
	}
	return &shrunk
}

// try reports whether the solver fails on p as it did on the original.
func (s *shrinker) try(ctx context.Context, p puzzle.Puzzle) (seat.Outcome, bool) {
	outcome, err := s.seat.Solve(ctx, p)
	if err != nil {
		return outcome, false
	}
	if outcome.Verdict == results.OK && s.original.Verdict == results.Wrong {
		if right, _ := s.oracle.rule(ctx, p); right != nil && right.answer != outcome.Answer {
			outcome.Verdict = results.Wrong
		}
	}
	return outcome, outcome.Verdict == s.original.Verdict
}

// confirm tries p again on a new instance, which has no state left from other puzzles, as often as
// the budget allows. It returns the last outcome, and whether p failed every time.
func (s *shrinker) confirm(budget context.Context, p puzzle.Puzzle, outcome seat.Outcome) (seat.Outcome, bool) {
	s.seat.Close()
	for range confirmations {
		again, fails := s.try(budget, p)
		if budget.Err() != nil || again.Verdict == results.Unsupported {
			break
		}
		if outcome = again; !fails || outcome.Verdict == results.Timeout {
			return outcome, fails
		}
	}
	return outcome, true
}

// ruleOn returns the best ruling that comes quickly, or nil.
func (s *shrinker) ruleOn(ctx context.Context, p puzzle.Puzzle) *ruling {
	if e := s.original; p == e.Puzzle && e.Expected != nil {
		return &ruling{*e.Expected, e.Route, e.Referee}
	}
	for _, r := range []referee{s.plain, s.oracle} {
		brief, cancel := context.WithTimeout(ctx, confirmTime)
		right, _ := r.rule(brief, p)
		cancel()
		if right != nil {
			return right
		}
	}
	return nil
}
