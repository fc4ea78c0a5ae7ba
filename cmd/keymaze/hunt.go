package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/keymaze/keymaze/bench"
)

type huntOptions struct{ searchOptions }

func newHunt() *cobra.Command {
	var o huntOptions
	command := &cobra.Command{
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
		RunE: o.run,
	}
	o.register(command, "10000", "the most samples to try as they are generated")
	registerShrink(command, &o.search.Shrink)
	command.Flags().StringVar(&o.search.Store.Dir, "out", "",
		"the run folder `DIR`, missing or empty (default results/runs/<time>)")
	return command
}

func (o *huntOptions) run(command *cobra.Command, files []string) error {
	switch {
	case o.solvers.values == nil:
		return withHelpHint(command, errors.New("hunt needs a solver, as in: keymaze hunt --solver mine.cpp"))
	case len(files) > 0 && o.counted():
		return errors.New("--count is for generated puzzles, and cannot go with files")
	case o.search.Store.Dir != "" && holdsRun(o.search.Store.Dir):
		return fmt.Errorf("%s already holds a run, and is never overwritten: choose another folder. "+
			"To go on from its finds, name it as a FILE", o.search.Store.Dir)
	}
	closeFiles, err := o.open(command, files, o.count)
	if err != nil {
		return err
	}
	defer closeFiles()
	if o.search.Store.Dir == "" {
		o.search.Store.Dir = newRunFolder()
	}
	o.search.Command = repeatCommand(command, files)
	o.search.Reproduce = o.solvers.reproduce(command, o.search.Solvers)

	bar := o.watch(command, "hunting")
	o.search.Explaining, o.search.Began = explainer(bar), started
	summary, huntErr := bench.Hunt(command.Context(), o.search)
	bar.stop()
	if summary == nil {
		return huntErr
	}
	defer pointToFolder(command, o.search.Store.Dir)
	summary, huntErr = withReport(command, summary, huntErr)
	verdict := printSummary(command, summary)
	if huntErr != nil {
		return huntErr
	}
	return cmp.Or(o.aoc.conclude(o.search.Solvers, summary), verdict)
}
