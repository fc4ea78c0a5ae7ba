package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external"
)

const solverHelp = `A SOLVER is a built-in name (see "keymaze solvers"), all, or one of these. NAME= before a single
solver names it.
  FILE           a solution as submitted to the judge, or one in a .md or .ipynb file
  DIR            every such solution in a folder; also ARCHIVE.zip and SAMPLES.jsonl
  contest:FILE   a whole program that reads ROWS COLUMNS and the rows; also contest:DIR
  aoc:COMMAND    an Advent of Code program, as you run it in this folder; also aoc:FILE
  exec:COMMAND   a program that is started for each puzzle
  pipe:COMMAND   a program that answers puzzle after puzzle`

const severalSolvers = "a `SOLVER` to run; may be repeated (default bfs, bitbfs, dijkstra and auto)"

// solverOptions are what the commands that run solvers share.
type solverOptions struct {
	console
	// values are those of --solver, and buildFlags those of --flags.
	values, buildFlags []string
	build              external.Options
	leftOut            []string
	// config has the limits, and the solvers once they are built.
	config bench.Config
	split  bool
	aoc    aocCheck
}

// registerSolver adds --solver with its usage, and the flags that say how its values are built and run.
func (o *solverOptions) registerSolver(usage string) {
	o.Flags().StringArrayVar(&o.values, "solver", nil, usage)
	o.Flags().StringArrayVar(&o.build.InputFiles, "input-file", nil,
		"the `NAME` of a file from which an aoc: program reads its vault; may be repeated")
	o.registerSourceFlags()
	var names []string
	for _, entry := range solvers.Catalogue() {
		names = append(names, cobra.CompletionWithDesc(entry.Name, entry.Description))
	}
	complete(o.Command, "solver", names...)
}

// registerSourceFlags adds the flags that say how source code is read, built and run.
func (o *solverOptions) registerSourceFlags() {
	f := o.Flags()
	f.StringVar(&o.build.Language, "language", "", "the language `NAME` of samples that do not state their own")
	f.BoolVar(&o.build.NoSandbox, "no-sandbox", false,
		"let source files and their compilers use your files, environment and network")
	f.StringArrayVar(&o.buildFlags, "flags", nil,
		"more `'[NAME=]FLAGS'` for the compiler of one solver, or of every compiled file; may be repeated")
	f.BoolVar(&o.build.Sanitize, "sanitize", false,
		"build C and C++ with the address and undefined-behaviour sanitizers, and the library's assertions")
}

func (o *solverOptions) registerSplitAndLimits() {
	o.Flags().BoolVar(&o.split, "split", false, "turn the single start into four robots, with walls between them")
	registerLimits(o.Flags(), &o.config.Limits)
}

func registerLimits(f *pflag.FlagSet, limits *bench.Limits) {
	const maxWorkers = 4096
	f.VarP(value(&limits.Workers, between(1, maxWorkers), "N", ""), "workers", "j",
		"how many workers (default all cores, as far as memory allows)")
	f.Var(value(&limits.Timeout, parseDuration, "DURATION", bench.DefaultTimeout.String()), "timeout",
		"for one solver on one puzzle")
	f.Var(value(&limits.Memory, parseMemory, "SIZE", fmt.Sprint(solvers.DefaultMemory>>30, "GiB")), "memory-limit",
		"for one solver on one puzzle")
}

// prepareBuild completes the options that the flags give.
func (o *solverOptions) prepareBuild() (err error) {
	const leastLoadTimeout = 5 * time.Second // A tight time-out is meant for puzzles.
	o.build.Workers, o.build.LoadTimeout = o.config.Limits.Workers, max(o.config.Limits.Timeout, leastLoadTimeout)
	o.build.LeftOut = func(path string) { o.leftOut = append(o.leftOut, path) }
	o.build.Flags, err = parseFlags(o.buildFlags)
	return err
}

// buildSolvers builds the named solvers, or else some defaults, under a progress bar. It raises the limits that
// were not given if there is an aoc: program.
func (o *solverOptions) buildSolvers(defaults ...string) (err error) {
	if err := o.prepareBuild(); err != nil {
		return err
	}
	o.build.SanitizerPass = o.Name() == "verify" || o.Name() == "hunt"
	o.build.Progress = func(done, total int) {
		o.total.Store(int64(total))
		o.done.Store(int64(done))
	}
	values := o.values
	if values == nil {
		values = defaults
	}
	stop := o.showProgress(task{verb: "building", unit: "files"})
	o.config.Solvers, err = o.build.Resolve(o.Context(), values...)
	stop()
	o.noteLeftOut()
	switch {
	case err != nil:
		return err
	case o.hasAoC():
		o.relaxForAoC()
	case o.build.InputFiles != nil:
		return errors.New("--input-file is for an aoc: solver, and there is none")
	}
	return o.checkBuildFlags()
}

// noteLeftOut names files that were not run, since one may be a solution with the wrong extension.
func (o *solverOptions) noteLeftOut() {
	const most = 10
	if n := len(o.leftOut); n > most {
		o.note("Left out, as in no known language: %s and %d more", strings.Join(o.leftOut[:most], ", "), n-most)
	} else if n > 0 {
		o.note("Left out, as in no known language: %s", strings.Join(o.leftOut, ", "))
	}
}

// countOwn returns how many solvers are not built in.
func (o *solverOptions) countOwn() (own int) {
	for _, entry := range o.config.Solvers {
		if entry.BuiltIn() == "" && entry.Err == nil {
			own++
		}
	}
	return own
}
