package main

import (
	"cmp"
	"context"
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

// searchOptions are what hunt and suite share.
type searchOptions struct {
	genFlags
	solvers solverFlags
	search  bench.Search
	aoc     aocCheck
	split   bool
}

func (o *searchOptions) register(command *cobra.Command, count, countUsage string) {
	o.solvers.register(command, "a `SOLVER` to hunt; may be repeated")
	o.genFlags.register(command, count)
	command.Flag("count").Usage = countUsage
	command.Flags().Var(value(&o.search.For, parseDuration, "DURATION", ""), "for",
		fmt.Sprintf("how long to hunt (default %v, and 2s more for each further solver)", bench.DefaultHunt))
	command.Flags().BoolVar(&o.split, "split", false, splitUsage)
	registerLimits(command, &o.search.Limits)
}

// open resolves the solvers, and sets the source to the files or else to so many generated samples.
// The caller must call the function that it returns.
func (o *searchOptions) open(command *cobra.Command, names []string, samples int64) (func(), error) {
	var err error
	o.search.Seed = o.spec.Seed
	o.search.Solvers, err = o.solvers.resolve(command, &o.search.Limits)
	if err != nil {
		return nil, err
	}
	o.search.For = cmp.Or(o.search.For, bench.DefaultHunt+timeForFurther(o.search.Solvers))
	if o.aoc, err = o.checkAoC(command, o.search.Solvers, o.search.Limits, o.split, names); err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return func() {}, o.generate(samples)
	}
	if flags := o.shaped(); flags != nil {
		return nil, fmt.Errorf("%s is for generated puzzles, and cannot go with files", flags[0])
	}
	paths, err := withFinds(names)
	if err != nil {
		return nil, err
	}
	files, err := openInput(command, paths)
	if err != nil {
		return nil, err
	}
	files.Split, o.search.Source = o.split, bench.Stream(files)
	if err := files.Check(); err != nil {
		files.Close()
		return nil, o.solvers.explainMixUp(command, names, err)
	}
	return func() { files.Close() }, nil
}

func (o *searchOptions) generate(samples int64) error {
	o.search.Bounded = o.shaped() != nil
	if hasAoC(o.search.Solvers) {
		if vaults, asked := o.vaults(&o.aoc); asked {
			vaults.Count = samples
			o.search.Source, _ = vaults.Source()
			return nil
		}
	}
	generator, err := gen.New(o.fullSpec())
	if err != nil {
		return err
	}
	if listed, exhaustive := generator.Len(); exhaustive {
		samples = listed
	}
	o.search.Source = bench.Generated(generator, samples, o.split)
	return nil
}

func holdsRun(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, runFile))
	return err == nil
}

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

// watch shows a bar, and a line for each failure and each clear new record.
func (o *searchOptions) watch(command *cobra.Command, verb string) *progress {
	const quiet, mostSolvers = time.Second, 8
	unknown := func(context.Context) int64 { return 0 }
	bar := startProgress(command.ErrOrStderr(), verb, 0, goal{count: unknown, limit: o.search.For})
	began, failed, records := time.Now(), map[string]bool{}, map[string]time.Duration{}
	o.search.Found = func(tried int64, found []results.SolverSummary) {
		bar.set(tried)
		elapsed := time.Since(began)
		for _, solver := range found {
			switch slowest := solver.Hunt.Slowest; {
			case failed[solver.Name]:
			case len(solver.Failures) > 0:
				failed[solver.Name] = true
				bar.note("%5.1f s  %s", elapsed.Seconds(), announcement(solver.Failures[0]))
			case elapsed < quiet:
			case len(found) <= mostSolvers && len(slowest) > 0 && slowest[0].Time > records[solver.Name]*5/4:
				records[solver.Name] = slowest[0].Time
				bar.note("%5.1f s  %s: the slowest so far takes %s",
					elapsed.Seconds(), solver.Name, humanize.SIWithDigits(slowest[0].Time.Seconds(), 1, "s"))
			}
		}
	}
	return bar
}
