package bench

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/bench/internal/scheduler"
	"github.com/keymaze/keymaze/bench/internal/strong"
	"github.com/keymaze/keymaze/results"
)

var errSolversGone = errors.New("no named solver is left")

// takePuzzles runs the solvers on the puzzles that the records lack.
func (r *run) takePuzzles(ctx context.Context, timeLeft time.Duration) error {
	recorded := r.recorder.Summary()
	s := r.newScheduler(recorded, timeLeft)
	t := newTallier(r, s, recorded)
	if !t.anyLeft() {
		return errSolversGone
	}
	err := s.Run(ctx, func(batch *scheduler.Result) error {
		defer batch.Recycle()
		tally := t.tally(batch)
		if err := r.addRange(tally); err != nil {
			return err
		}
		r.progress(t.next)
		switch {
		case !t.anyLeft():
			return errSolversGone
		case tally.Count < int64(batch.Done):
			return pool.ErrDeadline // Every solver has had its share of the time.
		}
		return nil
	}, func(batch *scheduler.Result) { t.lookAhead(batch, 0) })
	recordErr := r.addNews(t.rest())
	if errors.Is(err, pool.ErrDeadline) && !t.anyLeft() {
		err = errSolversGone
	}
	return cmp.Or(recordErr, err)
}

func (r *run) newScheduler(recorded *results.Summary, timeLeft time.Duration) *scheduler.Scheduler {
	all := r.participants.all
	config := scheduler.Config{
		Feed: r.feed, Solvers: all, Named: r.participants.named, Options: r.Limits.Options(), Workers: r.Limits.Workers,
		Rounds: r.Rounds, ClockCost: r.clockCost, Stops: r.stops, Progress: r.progress,
		Allowances: map[int]time.Duration{},
	}
	config.Feed.From, config.Options.Clock = recorded.Puzzles, r.clock
	if r.For > 0 {
		config.Deadline = time.Now().Add(timeLeft)
	}
	if recorded.Run.Corpus.Strong > 0 { // No solver passes without meeting every extreme.
		config.Least = (strong.Extremes - r.feed.Offset + r.feed.Step - 1) / r.feed.Step
	}
	// The user's solvers get equal shares of the workers' time, so that a slow one starves no other.
	if own := runner.CountOwn(all); own > 1 && r.For > 0 && r.Rounds == 0 {
		share := max(r.For/time.Duration(own)*time.Duration(r.Limits.Workers), 1)
		for solver := range all {
			if all[solver].BuiltIn() == "" {
				config.Allowances[solver] = share - recorded.Solvers[solver].Spent
			}
		}
	}
	return scheduler.New(config)
}

// stops reports whether a failure spares a solver the rest of the run.
func (r *run) stops(solver int, failure results.Verdict) bool {
	if solver >= r.participants.named {
		return false
	}
	if !r.KeepGoing {
		return true
	}
	// A history shows which commit was slow even if an earlier one is wrong. One that hangs would take all its time.
	s := r.participants.all[solver]
	isWrongRevision := s.Commit != "" && failure != results.Timeout
	return slices.Contains(r.SkipFailed, s.Name) && r.Shard == results.Shard{} && !isWrongRevision
}

// newRange returns a range of no puzzles yet, which begins at a position and has the time since the last one.
func (r *run) newRange(position int64) *results.Range {
	now := time.Now()
	elapsed := now.Sub(r.lastRange)
	r.lastRange = now
	return &results.Range{
		First: r.feed.Index(position), Step: r.feed.Step, Elapsed: elapsed,
		Tallies: make([]results.Tally, len(r.participants.all)),
	}
}

// addUncounted adds to a range a failure on a puzzle outside it, and reports whether that stops the solver.
// If so, it is the solver's last verdict. Otherwise the solver's counts stay those of the run's puzzles.
func (r *run) addUncounted(to *results.Range, solver int, failure results.Failure) bool {
	to.Failures = append(to.Failures, failure)
	stops := r.stops(solver, failure.Verdict)
	if stops {
		to.Tallies[solver].Verdicts = map[results.Verdict]int64{failure.Verdict: 1}
	}
	return stops
}

// addRange records a range, and announces any solver's first failure in it.
func (r *run) addRange(tally *results.Range) error {
	for _, failure := range tally.Failures {
		if r.Failed != nil && !slices.Contains(r.announced, failure.Solver) {
			r.announced = append(r.announced, failure.Solver)
			r.Failed(failure)
		}
	}
	return r.recorder.Add(results.Record{Range: tally})
}

// addNews records a range of no puzzles if it holds a failure or a fault. Otherwise its time goes to the next.
func (r *run) addNews(news *results.Range) error {
	hasFault := slices.ContainsFunc(news.Tallies, func(t results.Tally) bool { return t.Fault != "" })
	if len(news.Failures) == 0 && !hasFault {
		r.lastRange = r.lastRange.Add(-news.Elapsed)
		return nil
	}
	return r.addRange(news)
}

// progress tells the caller how far the run is, never going back and never from two goroutines at once.
func (r *run) progress(done int64) {
	r.telling.Lock()
	defer r.telling.Unlock()
	if done > r.told && r.Progress != nil {
		r.told = done
		r.Progress(done)
	}
}
