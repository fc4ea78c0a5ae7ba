package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/results"
)

// searchOptions are those of hunt and suite.
type searchOptions struct {
	runOptions
	output outputFlags
}

func newHunt() *cobra.Command {
	var o searchOptions
	o.Command = &cobra.Command{
		Use:   "hunt --solver SOLVER [FILE...]",
		Short: "Search for puzzles that break a solver, or slow it most",
		Long: `Search for a puzzle on which each solver fails, and for those that take it longest. A failure is
shrunk as in verify. The run folder keeps the finds, even after Ctrl-C.

The search starts from generated samples, or from the files. A FILE may be the folder of an earlier
hunt. Every puzzle keeps the rules that its sample met, and stays within --size, --keys and --robots.

` + solverHelp,
		Example: `  keymaze hunt --solver mine.cpp
  keymaze hunt --solver mine.cpp --for 5m --out longer results/runs/2026-12-25_10-30-00.000
  keymaze hunt --solver contest:submissions --size 5..20
  keymaze hunt --solver 'aoc:python3 day18.py' --split`,
		RunE: o.hunt,
	}
	o.register("10000", "the most samples to try as they are generated")
	o.registerShrink()
	o.Flags().StringVar(&o.config.Store.Dir, "out", "",
		"the run folder `DIR`, missing or empty (default results/runs/<time>)")
	return o.Command
}

func newSuite() *cobra.Command {
	var o searchOptions
	o.Command = &cobra.Command{
		Use:   "suite [FILE...]",
		Short: "Choose the few tests that break the most",
		Long: `The tests come with their answers, strongest first, so that any first part is a strong set too.

With no solver, they aim at known mistakes and at every extreme. Without --seed they are the same for
everyone. Each seed gives private tests that are as strong. Given files, suite chooses among their puzzles.

With solvers, suite also hunts for puzzles that break them. It says which test breaks which solver,
which solvers survive, and what time limit to set.

` + solverHelp,
		Example: `  keymaze suite -o tests.jsonl
  keymaze suite --seed 52817 -o private.jsonl
  keymaze suite corpus.jsonl -n 10
  keymaze suite --solver contest:submissions --format kattis -o keys`,
		RunE: o.suite,
	}
	o.register("40", "the most tests")
	o.output.register(o.Command)
	seed := o.Flag("seed")
	seed.Usage, seed.DefValue = "draw private tests from this seed, in place of the public ones", ""
	return o.Command
}

func (o *searchOptions) register(count, countUsage string) {
	o.runOptions.register("a `SOLVER` to hunt; may be repeated", count)
	o.Flag("count").Usage = countUsage
	o.Flags().Var(value(&o.config.For, parseDuration, "DURATION", ""), "for",
		fmt.Sprintf("how long to hunt (default %v, and 2s more for each further solver)", bench.DefaultHunt))
}

func (o *searchOptions) hunt(_ *cobra.Command, files []string) error {
	switch dir := o.config.Store.Dir; {
	case o.values == nil:
		return withHelpHint(o.Command, errors.New("hunt needs a solver, as in: keymaze hunt --solver mine.cpp"))
	case len(files) > 0 && o.counted():
		return errors.New("--count is for generated puzzles, and cannot go with files")
	case dir != "" && holdsRun(dir):
		return fmt.Errorf("%s already holds a run, and is never overwritten: choose another folder. "+
			"To go on from its finds, name it as a FILE", dir)
	}
	defer o.closeFiles()
	if err := o.open(files, o.count); err != nil {
		return err
	}
	if err := o.chooseFolder(); err != nil {
		return err
	}
	stop := o.showProgress(task{verb: "hunting", limit: o.config.For})
	summary, err := bench.Hunt(o.Context(), o.search())
	stop()
	if summary != nil {
		defer o.pointToFolder()
	}
	return o.conclude(summary, err)
}

func (o *searchOptions) suite(_ *cobra.Command, files []string) error {
	const mostTests, leastSamples = 10_000, 2000
	switch {
	case o.count > mostTests:
		return fmt.Errorf("-n %d: a suite has at most %d tests; gen makes any number", o.count, mostTests)
	case o.values == nil && o.Flags().Changed("for"):
		return errors.New("--for is the time to hunt solvers, so it needs --solver")
	}
	writer, err := o.output.create(&o.console)
	if err != nil {
		return err
	}
	defer writer.Abort()
	defer o.closeFiles()
	o.build.ForPackage = o.output.isPackage()
	if err := o.open(files, max(leastSamples, 2*o.count)); err != nil {
		return err
	}
	if limits := &o.config.Limits; o.output.timeLimit > 0 && !o.Flags().Changed("timeout") {
		// A solver must be seen to be well past the limit.
		limits.Timeout = max(limits.Timeout, bench.DefaultTimeout, 2*o.output.timeLimit)
	}
	stop := o.showProgress(task{verb: "choosing", limit: o.config.For})
	suite, err := bench.Suite(o.Context(), bench.SuiteConfig{
		Search: o.search(), Count: int(o.count), Private: o.Flags().Changed("seed"),
		SourceOnly: len(files) > 0 || o.picksFamilies(), // A changed puzzle would no longer be of its family.
		Format:     o.output.format, TimeLimit: o.output.timeLimit, Replaced: o.noteReplaced,
	})
	stop()
	if err != nil {
		return err
	}
	for _, test := range suite.Tests {
		if err := o.output.check(test); err != nil {
			return err
		}
		if err := writer.Write(test); err != nil {
			return err
		}
	}
	writer.TimeLimit, writer.Memory, writer.Submissions = suite.TimeLimit, o.config.Limits.Memory, suite.Submissions
	if err := writer.Close(); err != nil {
		return err
	}
	o.note("%s", suite.Report)
	if suite.Unsettled {
		return errFinding
	}
	return nil
}

// open builds the solvers, and sets the source to the files or else to so many generated samples.
func (o *searchOptions) open(names []string, samples int64) error {
	if err := o.prepare(names); err != nil {
		return err
	}
	o.config.For = cmp.Or(o.config.For, bench.DefaultHunt+o.timeForFurther())
	if len(names) == 0 {
		return o.generate(samples)
	}
	paths, err := withFinds(names)
	if err != nil {
		return err
	}
	return o.readFiles(paths, "count", "seed")
}

func (o *searchOptions) generate(samples int64) error {
	if o.hasAoC() {
		if vaults, asked := o.vaults(); asked {
			vaults.Count = samples
			o.config.Source, _ = vaults.Source()
			return nil
		}
	}
	generator, err := gen.New(o.spec)
	if err != nil {
		return err
	}
	if listed, exhaustive := generator.Len(); exhaustive {
		samples = listed
	}
	o.config.Source = bench.Generated(generator, samples, o.split)
	return nil
}

func holdsRun(dir string) bool { return exists(filepath.Join(dir, "run.json")) }

// withFinds replaces each run folder by the files of the puzzles that it found.
func withFinds(names []string) (paths []string, err error) {
	for _, name := range names {
		if !holdsRun(name) {
			paths = append(paths, name)
			continue
		}
		finds, _ := fs.Glob(os.DirFS(name), "*/*.txt") // The pattern is valid.
		finds = slices.DeleteFunc(finds, func(path string) bool { return strings.HasSuffix(path, ".evidence.txt") })
		if len(finds) == 0 {
			return nil, fmt.Errorf("%s is a run folder, but has no failures or slowest puzzles to start from", name)
		}
		for _, find := range finds {
			paths = append(paths, filepath.Join(name, find))
		}
	}
	return paths, nil
}

// search returns the search, which shows a line for each failure and each clear new record.
func (o *searchOptions) search() bench.Search {
	const quiet, mostSolvers = time.Second, 8
	search := bench.Search{Config: o.config, Bounded: o.shaped(), Seed: o.spec.Seed}
	began, failed, records := time.Now(), map[string]bool{}, map[string]time.Duration{}
	search.Found = func(tried int64, found []results.SolverSummary) {
		o.done.Store(tried)
		elapsed := time.Since(began)
		for _, solver := range found {
			switch slowest := solver.Hunt.Slowest; {
			case failed[solver.Name]:
			case len(solver.Failures) > 0:
				failed[solver.Name] = true
				o.note("%5.1f s  %s", elapsed.Seconds(), announcement(solver.Failures[0]))
			case elapsed < quiet:
			case len(found) <= mostSolvers && len(slowest) > 0 && slowest[0].Time > records[solver.Name]*5/4:
				records[solver.Name] = slowest[0].Time
				o.note("%5.1f s  %s: the slowest so far takes %s",
					elapsed.Seconds(), solver.Name, humanize.SIWithDigits(slowest[0].Time.Seconds(), 1, "s"))
			}
		}
	}
	return search
}
