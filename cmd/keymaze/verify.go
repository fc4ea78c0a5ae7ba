package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

const runHelp = solverHelp + `
If there is only one, or none is built in, a built-in solver that shares no code with them joins
to check them. On generated puzzles, your own solvers must first pass a strong set: the extremes,
and what breaks the known mistakes.

With no -n and no files, a run stops taking new puzzles after 20 s, and 2 s more for each further
solver of your own, but never before the 40 strongest. An aoc: program gets 60 vaults, however
long they take.`

// defaultTime is how long a run takes new puzzles when nothing says how many it should take.
const defaultTime = 20 * time.Second

// verifyOptions are those of verify and bench: they are one run, without and with timing.
type verifyOptions struct {
	runOptions
	tasks  int
	sbatch []string
}

func newVerify() *cobra.Command {
	var o verifyOptions
	o.Command = &cobra.Command{
		Use:   "verify [FILE...]",
		Short: "Check that solvers agree, and shrink a puzzle on which one fails",
		Long: `Run solvers over the files, or over generated puzzles, and cross-check every answer, a file's own
included. Where they differ, a plain built-in solver referees. Each solver stops at its first
failure, which is shrunk to the smallest puzzle that still shows it.

` + runHelp,
		Example: `  keymaze verify --solver mine.cpp
  keymaze verify --solver 'pipe:./mine --fast' corpus.jsonl --keep-going
  keymaze verify --exhaustive --size 3x4 --keys 1..2
  keymaze verify --for 10m --out campaign --resume
  keymaze verify -n 1e9 --size 5..10 --out campaign --slurm 100 --sbatch '--time=30'`,
		RunE: o.run,
	}
	o.register("10000")
	o.Flags().BoolVar(&o.config.KeepGoing, "keep-going", false, "count all of a solver's failures")
	o.Flags().Var(value(&o.config.For, parseDuration, "DURATION", ""), "for", "take puzzles until this time is up")
	return o.Command
}

func newBench() *cobra.Command {
	const maxRounds = 1000
	var o verifyOptions
	o.Command = &cobra.Command{
		Use:   "bench [FILE...]",
		Short: "Time solvers, rank them and write a report",
		Long: `Time solvers on the files, or on generated puzzles, in shuffled rounds, and cross-check every
answer. It prints a ranked table, and writes the records, plots and a page to a run folder.

` + runHelp,
		Example: `  keymaze bench
  keymaze bench --solver mine.cpp --solver theirs.py --size 30x30 --keys 6
  keymaze bench --solver mine.cpp@main --solver mine.cpp --max-slowdown 10%
  keymaze bench --solver all --sweep keys=1..6 --out by-keys
  keymaze bench --solver dijkstra --solver auto --preset aoc -n 100 -j 1`,
		RunE: o.run,
	}
	o.register("2000")
	f := o.Flags()
	f.Var(value(&o.config.Rounds, between(1, maxRounds), "N", "5"), "rounds",
		"how often each solver is timed on each puzzle")
	f.Var(value(&o.spec.Sweep, parseSweep, "NAME=VALUES", ""), "sweep",
		"vary keys, size or walls: keys=1..6, size=10,20,40 or walls=0..0.4:0.1")
	f.Var(value(&o.config.MaxSlowdown, optional(parseSlowdown), "PERCENT", ""), "max-slowdown",
		"exit 1 if a solver is slower by more than this than the one named before it")
	return o.Command
}

func (o *verifyOptions) register(count string) {
	const maxTasks = 1 << 20
	o.runOptions.register(severalSolvers, count)
	o.registerShrink()
	o.registerStore("(default results/runs/<time>, if one is needed)")
	f := o.Flags()
	f.Var(value(&o.config.Shard, parseShard, "I/N", ""), "shard", "do part I of N, for keymaze merge to join")
	f.Var(value(&o.tasks, between(1, maxTasks), "TASKS", ""), "slurm",
		"run as a Slurm job array of this many shards, then merge them")
	f.StringArrayVar(&o.sbatch, "sbatch", nil, "`OPTIONS` for sbatch, such as '--partition=short --time=30'")
}

func (o *verifyOptions) run(_ *cobra.Command, files []string) error {
	if err := o.placeRun(); err != nil {
		return err
	}
	defer o.closeFiles()
	if len(files) > 0 {
		if err := o.readFiles(files); err != nil {
			return err
		}
	}
	if err := o.prepare(files); err != nil {
		return err
	}
	if len(files) == 0 {
		if err := o.generate(); err != nil {
			return err
		}
	}
	if !o.Flags().Changed("out") {
		defer o.pointToFolder()
	}
	if o.tasks > 0 {
		return o.runOnSlurm()
	}
	return o.runHere()
}

// placeRun checks where the run is to take place, and chooses its folder.
func (o *verifyOptions) placeRun() error {
	store, shard := &o.config.Store, o.config.Shard
	switch {
	case o.tasks > 0 && shard.Count > 0:
		return errors.New("--slurm makes the shards itself, so it cannot go with --shard")
	case o.tasks == 0 && o.sbatch != nil:
		return errors.New("--sbatch needs --slurm")
	case store.Dir != "":
		return nil
	}
	store.OnlyOnFailure = o.config.Rounds == 0 && o.config.For == 0 && shard.Count == 0 && o.tasks == 0
	err := o.chooseFolder()
	if shard.Count > 0 {
		store.Dir += fmt.Sprintf("_%d-of-%d", shard.Index, shard.Count)
	}
	return err
}

// generate makes the generator the source of the run.
func (o *verifyOptions) generate() error {
	if o.hasAoC() {
		if used, err := o.useVaults(); used {
			return err
		}
	}
	if swept := o.spec.Sweep.Parameter; o.Flags().Changed(swept) {
		return fmt.Errorf("--sweep %s cannot go with --%[1]s", swept)
	}
	generator, count, err := o.generator(&o.console)
	if err != nil {
		return err
	}
	switch {
	case o.counted() || o.spec.Exhaustive:
	case o.config.For > 0:
		count = bench.Endless
	case o.config.Shard.Count == 0 && o.tasks == 0:
		o.config.For = defaultTime + o.timeForFurther()
	}
	o.config.Source = bench.Generated(generator, count, o.split)
	stored, resumed := o.resumed() // It may have begun before there was a strong set.
	o.config.StrongSet = o.isPlainVerify() && (!resumed || stored.Corpus.Strong > 0)
	// A spec that fails from the start should leave no run folder behind.
	first := bench.ListConfig{Source: bench.Generated(generator, 1, o.split)}
	err = bench.List(o.Context(), first, func([]puzzle.Case) error { return nil })
	if _, unsplittable := errors.AsType[*puzzle.Error](err); unsplittable {
		return fmt.Errorf("--split: %w", err)
	}
	return err
}

// isPlainVerify reports whether the run only verifies, and no flag says which puzzles it takes.
func (o *verifyOptions) isPlainVerify() bool {
	return o.config.Rounds == 0 && o.given() == "" && !o.split
}

// resumed returns the run that this one goes on with, if there is one. If its folder is damaged, the run will say how.
func (o *verifyOptions) resumed() (results.Run, bool) {
	store := o.config.Store
	if o.tasks > 0 {
		store.Dir = campaign{dir: store.Dir}.plan()
	}
	return store.Resumed()
}

// countAll returns the number of puzzles over all shards, or 0 if that is not known.
func (o *verifyOptions) countAll(ctx context.Context) int64 {
	if o.files != nil {
		return o.files.Count(ctx)
	}
	return o.config.Source.Describe().Count
}

func (o *verifyOptions) runHere() error {
	config, verb := o.config, "verifying"
	if config.Rounds > 0 {
		verb = "timing"
		for _, entry := range config.Solvers {
			// Solutions that were named one by one are timed even if they fail, and those of a folder are not.
			if entry.BuiltIn() == "" && !slices.Contains(o.values, entry.Value) {
				config.SkipFailed = append(config.SkipFailed, entry.Name)
			}
		}
	}
	if workers := config.Limits.Workers; o.countOwn() == 0 && workers > runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(workers) // Then solvers wait in the kernel, which says for how long.
	}
	resumed, _, _ := results.Progress(config.Store.Dir) // If the folder is damaged, the run will say how.
	shard, shards := int64(max(config.Shard.Index, 1)), int64(max(config.Shard.Count, 1))
	count := func(ctx context.Context) int64 { return (o.countAll(ctx) + shards - shard) / shards }
	stop := o.showProgress(task{verb: verb, count: count, resumed: resumed, limit: config.For})
	config.Progress = o.done.Store
	summary, err := bench.Run(o.Context(), config)
	stop()
	if summary != nil && summary.Reason == results.TimeUp && !o.Flags().Changed("for") {
		advice := "Give -n to choose how many."
		if config.StrongSet {
			advice = "Give --for to allow more time."
		}
		o.note("Stopped taking puzzles after %v, with %d done. %s", config.For, summary.Puzzles, advice)
	}
	return o.conclude(summary, err)
}
