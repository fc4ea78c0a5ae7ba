// Package bench runs solvers over puzzles in a pool of workers. [Run] cross-checks and times them,
// [Solve] gives one solver's answers, and [List] gives the puzzles themselves. Whatever the number
// of workers, results come in the order of the source.
package bench

import (
	"context"
	"errors"
	"time"

	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/bench/internal/seat"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
)

// A Config describes a run. Only Source is required.
type Config struct {
	Source Source
	// Solvers defaults to bfs, bitbfs, dijkstra and auto. If there is only one, or none is built in,
	// a built-in solver joins them.
	Solvers []solvers.Entry
	Limits  Limits

	// Rounds is how often each solver is timed on each puzzle. With 0 the run only verifies.
	Rounds int
	// KeepGoing counts all of a solver's failures, where it would be dropped at its first. Timed
	// runs and shards always keep going.
	KeepGoing bool
	// For, if positive, is how long the run takes new puzzles, counting the time before a resume.
	// Resuming with more time extends a run whose time was up.
	For   time.Duration
	Shard results.Shard
	// Store says where the run is recorded. With the zero Store there is only the summary.
	Store results.Store

	// Corpus and Command are recorded, to say what the source is and how to repeat the run.
	Corpus  results.Corpus
	Command []string
	// Reproduce has, by solver name, the start of a command that verifies that solver alone.
	Reproduce map[string][]string

	// Progress, if set, is told how many puzzles are done, from time to time.
	Progress func(done int64)

	clock seat.Clock // replaced in tests
}

// Run cross-checks the solvers on every puzzle, times them if asked, and shrinks each solver's first
// failure. A solver's failure is no error here: see [results.Summary.Err].
//
// If the run began, the summary comes even with an error, and covers the work that was finished.
func Run(ctx context.Context, config Config) (*results.Summary, error) {
	config.Limits = config.Limits.withDefaults()
	config.KeepGoing = config.KeepGoing || config.Rounds > 0 || config.Shard != results.Shard{}
	if config.clock == nil {
		config.clock = seat.SystemClock()
	}
	feed, err := config.Source.part(config.Shard)
	if err != nil {
		return nil, err
	}
	lineup, err := lineUp(config.Solvers, config.KeepGoing)
	if err != nil {
		return nil, err
	}
	r := &run{Config: config, feed: feed, lineup: lineup}
	if r.recorder, err = results.Begin(ctx, r.manifest(), config.Store); err != nil {
		return nil, err
	}
	err = r.complete(ctx)
	if closeErr := r.recorder.Close(); closeErr != nil {
		err = closeErr // Lost work matters more than why the run stopped.
	}
	return r.recorder.Summary(), err
}

type run struct {
	Config
	feed      pool.Feed
	lineup    []*contender
	recorder  *results.Recorder
	clockCost time.Duration
}

// manifest describes the run, and calibrates the clock if the run is timed.
func (r *run) manifest() results.Run {
	manifest := results.Run{
		Command: r.Command, Started: time.Now(), Corpus: r.Corpus,
		Rounds: max(r.Rounds, 0), KeepGoing: r.KeepGoing, Shard: r.Shard,
		Timeout: r.Limits.Timeout, MemoryLimit: r.Limits.Memory, Workers: r.Limits.Workers,
		Machine: results.ThisMachine(), Build: ThisBuild(),
	}
	for _, c := range r.lineup {
		manifest.Solvers = append(manifest.Solvers, results.Solver{Name: c.Name, Fingerprint: c.Fingerprint, Joined: c.joined, Overhead: c.Overhead})
	}
	if r.Rounds > 0 {
		r.clockCost, manifest.Machine.ClockStep = seat.Calibrate(r.clock)
		manifest.Machine.ClockCost = r.clockCost
	}
	return manifest
}

// complete does whatever the records lack.
func (r *run) complete(ctx context.Context) error {
	recorded := r.recorder.Summary()
	if recorded.Complete && !r.extends(recorded) {
		return nil
	}
	end := results.End{Reason: results.CorpusDone}
	switch err := r.takePuzzles(ctx, recorded); {
	case errors.Is(err, pool.ErrDeadline):
		end = results.End{Reason: results.TimeUp, Allowed: r.For}
	case errors.Is(err, errSolversGone):
		end.Reason = results.SolversGone
	case err != nil:
		return err
	}
	if err := r.shrinkFailures(ctx); err != nil {
		return err
	}
	return r.recorder.Add(results.Record{End: &end})
}

// extends reports whether a run whose time was up now has more, or no limit.
func (r *run) extends(recorded *results.Summary) bool {
	longer := r.For <= 0 || r.For > max(recorded.Allowed, recorded.Elapsed)
	return longer && recorded.Reason == results.TimeUp && recorded.Run.Merged == 0
}

var errSolversGone = errors.New("no named solver is left")

func (r *run) takePuzzles(ctx context.Context, recorded *results.Summary) error {
	tallier := newTallier(r.lineup, r.feed, recorded)
	if tallier.named == 0 {
		return errSolversGone
	}
	job := pool.Job[*sheet]{Feed: r.feed, Workers: r.Limits.Workers, NewWorker: r.newWorker}
	job.Feed.From = recorded.Puzzles
	if r.For > 0 {
		job.Deadline = time.Now().Add(r.For - recorded.Elapsed)
	}
	if r.Rounds > 0 {
		// A stream's length is unknown, but it is at least what has been read.
		job.Sizing.Size = func(position int64) int { return timedBatchSize(max(r.feed.Len(), position)) }
	}
	job.Emit = func(s *sheet) error {
		tally := tallier.tally(s)
		if err := r.recorder.Add(results.Record{Range: tally}); err != nil {
			return err
		}
		if r.Progress != nil {
			r.Progress(s.Position + tally.Count)
		}
		if tallier.named == 0 {
			return errSolversGone
		}
		return nil
	}
	return pool.Run(ctx, job)
}

func (r *run) newWorker() pool.Worker[*sheet] {
	crew := newCrew(r.lineup, r.Limits, r.feed)
	if r.Rounds > 0 {
		return newTimedCrew(crew, r.Rounds, r.clock, r.clockCost)
	}
	return crew
}
