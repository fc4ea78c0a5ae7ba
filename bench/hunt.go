package bench

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/keymaze/keymaze/bench/internal/hunt"
	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/bench/internal/scheduler"
	"github.com/keymaze/keymaze/results"
)

// DefaultHunt is how long a hunt lasts, unless it is given another time.
const DefaultHunt = 30 * time.Second

// A Search says where [Hunt] and [Suite] look for puzzles, and for which solvers. It needs a Source.
type Search struct {
	// Config's Source gives the samples that the search starts from. A stream is read into memory. Every puzzle
	// that is made keeps the rules that its sample met. For is the time for all solvers together, and a call that
	// is under way may finish. A search has no rounds or shards, and cannot be resumed.
	Config
	// Bounded also keeps sizes, keys and answers within the range of the first samples.
	Bounded bool
	Seed    uint64
	// Found, if set, is told from time to time how many puzzles were tried, and what was found.
	Found func(tried int64, found []results.SolverSummary)
}

// Hunt searches for a puzzle on which each solver fails, and for those that take it longest. A solver
// is stopped at its first failure, which is shrunk. That is no error here: see [results.Summary.Err].
//
// If the hunt began, the summary comes even with an error, and holds what was found.
func Hunt(ctx context.Context, config Search) (*results.Summary, error) {
	if len(config.Solvers) == 0 {
		return nil, errors.New("a hunt needs a solver")
	}
	start, err := config.Source.start(ctx, config.Limits, config.Bounded)
	if err != nil {
		return nil, err
	}
	return config.search(ctx, start, true)
}

// search makes a run in which each puzzle goes to one solver. Only a whole hunt uses sanitizers, shrinks the
// failures and ends its run.
func (s Search) search(ctx context.Context, start hunt.Start, whole bool) (_ *results.Summary, err error) {
	r := &run{Config: s.Config}
	r.Rounds, r.Shard = 0, results.Shard{}
	r.Store = results.Store{Dir: s.Store.Dir}
	if r.lineup, err = lineUp(s.Solvers); err != nil { // None joins: a referee checks every answer.
		return nil, err
	}
	corpus := results.Corpus{Description: "a hunt", Seed: s.Seed} // With no identity, it cannot be resumed.
	if s.Source.Describe != nil {
		from := s.Source.Describe()
		corpus.Description, corpus.Split = "a hunt from "+from.Description, from.Split
	}
	if err := r.open(ctx, corpus); err != nil {
		return nil, err
	}

	allowed := cmp.Or(s.For, DefaultHunt)
	err = hunt.Run(ctx, hunt.Config{
		Start: start, Seed: s.Seed, For: allowed, Workers: r.Limits.Workers, Apart: scheduler.Crowded(r.lineup),
		Options: runner.Options{Timeout: r.Limits.Timeout, Memory: r.Limits.Memory, Sanitizers: whole},
		Solvers: r.lineup, Recorder: r.recorder, Progress: s.Found,
	})
	if err == nil && whole {
		err = r.endHunt(ctx, allowed)
	}
	err = cmp.Or(r.recorder.Close(), err) // Lost work matters more than why the hunt stopped.
	return r.recorder.Summary(), err
}

func (r *run) endHunt(ctx context.Context, allowed time.Duration) error {
	if err := r.shrinkFailures(ctx); err != nil {
		return err
	}
	end := results.End{Reason: results.SolversGone}
	for _, solver := range r.recorder.Summary().Solvers {
		if solver.Failed() == 0 && solver.BuildError == "" {
			end = results.End{Reason: results.TimeUp, Allowed: allowed}
		}
	}
	return r.end(end, 0)
}
