package bench

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/keymaze/keymaze/bench/internal/failure"
	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
)

// DefaultShrink is the least time that shrinking one solver's failure may take, unless [Config] gives another.
const DefaultShrink = failure.LeastTime

// NoShrink is the [Config.Shrink] that leaves each failure as it was found.
const NoShrink time.Duration = -1

// shrinkFailures records the smallest form of each solver's first failure, with its diagnosis.
func (r *run) shrinkFailures(ctx context.Context) error {
	var group errgroup.Group // An error with one solver does not stop the others.
	group.SetLimit(r.Limits.Workers)
	for i, recorded := range r.recorder.Summary().Solvers {
		if len(recorded.Failures) > 0 && recorded.Shrunk == nil {
			group.Go(func() error { return r.shrinkFailure(ctx, r.lineup[i], recorded.Failures[0]) })
		}
	}
	return group.Wait()
}

func (r *run) shrinkFailure(ctx context.Context, solver *runner.Solver, first results.Failure) error {
	config := failure.Config{Options: r.Limits.Options(), Time: r.Shrink}
	if r.Explaining != nil {
		config.Progress = func(doing string) { r.Explaining(solver.Name, doing) }
	}
	shrunk, err := failure.Explain(ctx, solver, first, config)
	if err != nil {
		return err
	}
	switch command := r.Reproduce[solver.Name]; {
	case command == nil || shrunk.Flaky: // The command would pass, and so seem to clear the solver.
	case shrunk.Earlier != nil:
		shrunk.Reproduce = slices.Concat(command, []string{"-j", "1"}) // One instance must take them all.
	default:
		shrunk.Reproduce = command
	}
	return r.recorder.Add(results.Record{Shrunk: shrunk})
}
