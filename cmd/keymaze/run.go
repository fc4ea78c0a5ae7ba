package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/pflag"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/gen/corpus"
	"github.com/keymaze/keymaze/results"
)

// runOptions are what verify, bench, hunt and suite share: solvers, and puzzles from files or the generator.
type runOptions struct {
	solverOptions
	genFlags
	files *corpus.Reader
}

func (o *runOptions) register(solverUsage, count string) {
	o.registerSolver(solverUsage)
	o.genFlags.register(o.Command, count)
	o.registerSplitAndLimits()
}

func (o *runOptions) registerShrink() {
	o.Flags().Var(value(&o.config.Shrink, parseShrink, "DURATION", ""), "shrink",
		fmt.Sprintf("time to shrink each solver's failure, or 0 for none (default at least %v)", bench.DefaultShrink))
}

func (o *solverOptions) registerStore(usage string) {
	o.Flags().StringVar(&o.config.Store.Dir, "out", "",
		"the run folder `DIR`, missing or empty unless --resume is given "+usage)
	o.Flags().BoolVar(&o.config.Store.Resume, "resume", false, "go on with the run in --out, or start it")
}

// chooseFolder gives the run a folder, unless --out did.
func (o *solverOptions) chooseFolder() error {
	store := &o.config.Store
	if store.Dir == "" && store.Resume {
		return errors.New("--resume needs --out, to name the run folder")
	}
	store.Dir = cmp.Or(store.Dir, filepath.Join("results", "runs", time.Now().Format("2006-01-02_15-04-05.000")))
	return nil
}

// readFiles makes the files the source of the run, until closeFiles is called. Only the allowed ones of the
// generator's flags may go with them.
func (o *runOptions) readFiles(names []string, allowed ...string) (err error) {
	if o.files, err = o.openInput(names, o.split); err != nil {
		return err
	}
	o.config.Source = bench.Stream(o.files)
	switch flag := o.given(allowed...); {
	case flag != "":
		err = fmt.Errorf("--%s is for generated puzzles, and cannot go with files", flag)
	case !o.files.Rereadable && (o.config.Store.Resume || o.Flags().Changed("slurm")):
		err = errors.New("--resume and --slurm read the corpus again, which standard input and pipes cannot do: " +
			"save it to a file")
	default:
		err = o.files.Check() // A file that is bad from the start should leave no run folder behind.
	}
	return o.explainMixUp(names, err)
}

func (o *runOptions) closeFiles() {
	if o.files != nil {
		o.files.Close()
	}
}

// prepare builds and probes the solvers of a run on some files or, with none, on generated puzzles.
func (o *runOptions) prepare(files []string) error {
	if err := o.buildSolvers(); err != nil {
		return err
	}
	o.config.Command, o.config.Reproduce = o.repeatCommand(files), o.reproduce()
	o.config.Began, o.config.Failed, o.config.Explaining = started, o.announcer(), o.explainer()
	return o.probeAoC(o.spec.Robots > 1 || o.splitsForAoC(files), len(files) == 0)
}

// timeForFurther is what a default time grows by with the user's own solvers, so that each gets a fair test.
func (o *runOptions) timeForFurther() time.Duration {
	const eachOther = 2 * time.Second
	return time.Duration(max(o.countOwn()-1, 0)) * eachOther
}

// repeatCommand returns the command line without the flags that say where it ran, or in which parts.
func (c *console) repeatCommand(files []string) []string {
	words := append([]string{c.Root().Name(), c.Name()}, typed(c.Flags(), func(name string) bool {
		return !slices.Contains([]string{"out", "resume", "shard", "slurm", "sbatch"}, name)
	})...)
	looksLikeFlag := func(name string) bool { return name != corpus.Stdin && strings.HasPrefix(name, "-") }
	if slices.ContainsFunc(files, looksLikeFlag) {
		words = append(words, "--")
	}
	return append(words, files...)
}

// typed returns the flags that were given and that keep accepts, as words of a command line.
func typed(flags *pflag.FlagSet, keep func(name string) bool) (words []string) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if !flag.Changed || !keep(flag.Name) {
			return
		}
		name := "--" + flag.Name
		if flag.Shorthand != "" {
			name = "-" + flag.Shorthand
		}
		switch list, isList := flag.Value.(pflag.SliceValue); {
		case isList:
			for _, item := range list.GetSlice() {
				words = append(words, name, item)
			}
		case flag.NoOptDefVal == "":
			words = append(words, name, flag.Value.String())
		case flag.Value.String() == "true":
			words = append(words, name)
		}
	})
	return words
}

// announcer returns a function that shows a failure at once, since the report must wait for shrinking. Of many
// failures it shows only the first few.
func (c *console) announcer() func(results.Failure) {
	left := 5
	return func(failure results.Failure) {
		if left > 0 && failure.Solver != results.StatedAnswer {
			left--
			c.note("%s", announcement(failure))
		}
	}
}

func announcement(f results.Failure) string {
	line := fmt.Sprintf("%s failed (%v) on %s, %dx%d",
		f.Solver, f.Verdict, cmp.Or(f.Name, "a puzzle"), f.Puzzle.Rows(), f.Puzzle.Cols())
	if f.Got != nil && f.Expected != nil {
		line += fmt.Sprintf(": expected %d, got %d", *f.Expected, *f.Got)
	}
	return line
}

// explainer returns a function that shows how far the work on the failures has come.
func (c *console) explainer() func(solver, doing string) {
	const longestName = 20
	var calls atomic.Int64
	return func(solver, doing string) {
		name := strconv.Quote(fmt.Sprintf("%.*s", longestName, solver)) // A name may hold codes for the terminal.
		c.status.Store(new(fmt.Sprintf("%s: %s, call %d", name[1:len(name)-1], doing, calls.Add(1))))
	}
}

// conclude reports on a run, and on what it shows about aoc: programs.
func (o *runOptions) conclude(summary *results.Summary, runErr error) error {
	err := o.finish(summary, runErr)
	if err == nil || errors.Is(err, errFinding) {
		return cmp.Or(o.concludeAoC(summary), err)
	}
	return err
}

// pointToFolder names the run folder, if it was made.
func (o *runOptions) pointToFolder() {
	if page := filepath.Join(o.config.Store.Dir, "report.html"); exists(page) {
		o.note("The run is saved. Its report is %s", page)
	} else if exists(o.config.Store.Dir) {
		o.note("The run is saved in %s", o.config.Store.Dir)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
