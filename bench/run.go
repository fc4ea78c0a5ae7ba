// Package bench runs solvers over puzzles in a pool of workers. [Run] cross-checks and times them,
// [Solve] gives one solver's answers, and [List] gives the puzzles themselves. Whatever the number
// of workers, results come in the order of the source.
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/bench/internal/scheduler"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
)

// DefaultTimeout is the time that one solver has for one puzzle, unless [Limits] gives another.
const DefaultTimeout = runner.DefaultTimeout

// Limits bound the work: the number of Workers, and the Timeout and the Memory, in bytes, for one solver on one
// puzzle. A zero field takes its default.
type Limits = runner.Limits

// A Config describes a run. Only Source is required.
type Config struct {
	Source Source
	// StrongSet puts the strong set before the puzzles of a source that is no stream, whose count stays the same.
	// The set is legal LeetCode tests, with every extreme among the first twenty.
	StrongSet bool
	// Solvers defaults to bfs, bitbfs, dijkstra and auto. If there is only one, or none is built in,
	// a built-in solver joins them.
	Solvers []solvers.Entry
	Limits  Limits

	// Rounds is how often each solver is timed on each puzzle. With 0 the run only verifies.
	Rounds int
	// MaxSlowdown, if set, is the fraction by which a timed solver may be slower than the one named before it.
	MaxSlowdown *float64
	// KeepGoing counts all of a solver's failures, where it would be dropped at its first. Timed
	// runs and shards always keep going.
	KeepGoing bool
	// SkipFailed names the solvers that a timed run drops at their first failure, since they can have no rank.
	SkipFailed []string
	// For, if positive, is how long the run takes new puzzles, counting the time before a resume.
	// Resuming with more time extends a run whose time was up. Several solvers that are not built in
	// share it equally, unless they are timed, so a slow one takes fewer puzzles than the others.
	For   time.Duration
	Shard results.Shard
	// Shrink is the time for shrinking each solver's first failure: [DefaultShrink] if 0, or [NoShrink].
	Shrink time.Duration
	// Store says where the run is recorded. With the zero Store there is only the summary.
	Store results.Store

	// Command is recorded, to say how to repeat the run.
	Command []string
	// Reproduce has, by solver name, the start of a command that verifies that solver alone.
	Reproduce map[string][]string

	// Progress, if set, is told how many puzzles are done, from time to time.
	Progress func(done int64)
	// Failed, if set, is told each solver's first failure as soon as that is recorded.
	Failed func(results.Failure)
	// Explaining, if set, is told from time to time what is being done about a failure. Calls may overlap.
	Explaining func(solver, doing string)
	// Began, if set, is when the user began to wait. The elapsed time of the complete run counts from then.
	Began time.Time

	clock runner.Clock // replaced in tests
}

// Run cross-checks the solvers on every puzzle, times them if asked, and shrinks each solver's first
// failure. A solver's failure is no error here: see [results.Summary.Err]. If the machine fails one solver,
// the others go on, the error is [solvers.ErrMachine], and resuming the run tries that solver again.
//
// If the run began, the summary comes even with an error, and covers the work that was finished.
func Run(ctx context.Context, config Config) (*results.Summary, error) {
	r, err := begin(ctx, config)
	if err != nil {
		return nil, err
	}
	err = r.complete(ctx)
	err = cmp.Or(r.recorder.Close(), err) // Lost work matters more than why the run stopped.
	summary := r.recorder.Summary()
	return summary, cmp.Or(err, machineFault(summary))
}

// machineFault returns an error if a fault of the machine kept any solver from being checked.
func machineFault(summary *results.Summary) error {
	const shown = 5
	var faults []error
	for _, s := range summary.Solvers {
		if s.Fault != "" && len(faults) < shown {
			// The verb %.0w wraps an error and prints nothing of it.
			faults = append(faults, fmt.Errorf("%s was not checked: %s%.0w", s.Name, s.Fault, solvers.ErrMachine))
		}
	}
	return errors.Join(faults...)
}

// Plan makes the run's folder and takes no puzzles, or checks that the run there is one that config
// can resume. It fails as [Run] would, so a run can be checked before it is sent elsewhere. The folder
// is locked until the recorder is closed.
func Plan(ctx context.Context, config Config) (*results.Recorder, error) {
	r, err := begin(ctx, config)
	if err != nil {
		return nil, err
	}
	return r.recorder, nil
}

type run struct {
	Config
	lineup    []*runner.Solver
	recorder  *results.Recorder
	clockCost time.Duration
}

func begin(ctx context.Context, config Config) (r *run, err error) {
	r = &run{Config: config}
	switch {
	case r.Source.feed.At == nil && r.Source.feed.Next == nil:
		return nil, pool.ErrNoFeed
	case r.MaxSlowdown != nil && len(r.Solvers) < 2:
		return nil, errors.New("an allowed slowdown needs two solvers to compare: name the old one, then the new one")
	case len(r.Solvers) == 0:
		r.Solvers = defaultSolvers()
	}
	if r.lineup, err = lineUp(r.Solvers); err != nil {
		return nil, err
	}
	r.addCheckers()
	if r.StrongSet && r.Source.feed.At != nil {
		r.Source = r.Source.afterStrongSet()
	}
	r.Rounds = max(r.Rounds, 0)
	r.KeepGoing = r.KeepGoing || r.Rounds > 0
	if r.Shard != (results.Shard{}) {
		r.Source.feed.Offset, r.Source.feed.Step = int64(r.Shard.Index-1), int64(r.Shard.Count)
		r.KeepGoing, r.SkipFailed = true, nil
	}
	return r, r.open(ctx, r.Source.describe())
}

// open settles the limits, and begins the records.
func (r *run) open(ctx context.Context, corpus results.Corpus) (err error) {
	r.Limits = r.Limits.WithDefaults(scheduler.Alive(r.lineup))
	r.recorder, err = results.Begin(ctx, r.manifest(corpus), r.Store)
	return err
}

// manifest describes the run, and calibrates the clock if the run is timed.
func (r *run) manifest(corpus results.Corpus) results.Run {
	manifest := results.Run{
		Command: r.Command, Started: time.Now(), Corpus: corpus,
		Rounds: r.Rounds, KeepGoing: r.KeepGoing, MaxSlowdown: r.MaxSlowdown, Shard: r.Shard,
		Timeout: r.Limits.Timeout, MemoryLimit: r.Limits.Memory, Workers: r.Limits.Workers,
		Machine: results.ThisMachine(), Build: ThisBuild(), Sandbox: "none",
	}
	for _, s := range r.lineup {
		solver := results.Solver{
			Name: s.Name, Fingerprint: s.Fingerprint, Joined: s.Joined, Overhead: s.Overhead,
			Identity: s.Identity, Toolchain: s.Toolchain,
			Rules: s.Rules, Flags: s.Flags, Commit: s.Commit, Subject: s.Subject, Skip: s.Skip,
			BuiltIn: s.BuiltIn(),
		}
		if r.Rounds > 0 {
			solver.Reproduce = r.Reproduce[s.Name]
		}
		if errors.Is(s.Err, solvers.ErrMachine) {
			solver.Fault = s.Err.Error()
		} else if s.Err != nil {
			solver.BuildError = s.Err.Error()
		}
		manifest.Sandbox = cmp.Or(s.Sandbox, manifest.Sandbox)
		manifest.Solvers = append(manifest.Solvers, solver)
	}
	if r.Rounds > 0 {
		if r.clock == nil {
			r.clock = runner.SystemClock()
		}
		r.clockCost, manifest.Machine.ClockStep = runner.Calibrate(r.clock)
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
	end, err := scheduler.Run(ctx, scheduler.Config{
		Limits: r.Limits, Feed: r.Source.feed, Solvers: r.lineup, Check: r.strongCheck(),
		Rounds: r.Rounds, Clock: r.clock, ClockCost: r.clockCost,
		KeepGoing: r.KeepGoing, SkipFailed: r.SkipFailed, For: r.For,
		Record: r.recorder.Add, Progress: r.Progress, Failed: r.Failed,
	}, recorded)
	if err != nil {
		return err
	}
	if end.Reason == results.SolversGone && len(r.Solvers) == 1 && machineFault(r.recorder.Summary()) != nil {
		return nil // The run is only interrupted.
	}
	if err := r.shrinkFailures(ctx); err != nil {
		return err
	}
	if err := r.recorder.CountWork(ctx); err != nil {
		return err
	}
	return r.end(end, recorded.Elapsed)
}

// end records that the run is complete. Before a resume it had taken some time already.
func (r *run) end(end results.End, earlier time.Duration) error {
	if !r.Began.IsZero() {
		end.Elapsed = earlier + time.Since(r.Began)
	}
	return r.recorder.Add(results.Record{End: &end})
}

// extends reports whether a run whose time was up now has more, or no limit.
func (r *run) extends(recorded *results.Summary) bool {
	longer := r.For <= 0 || r.For > max(recorded.Allowed, recorded.PuzzleTime)
	return longer && recorded.Reason == results.TimeUp && recorded.Run.Merged == 0
}
