package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/keymaze/keymaze/cmd/keymaze/internal/slurm"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/report"
)

func newReport() *cobra.Command {
	return &cobra.Command{
		Use:   "report DIR",
		Short: "Rebuild a run's tables, plots and page from its records",
		Long: `Rebuild every derived file in a run folder from its records, and print the run's table again.
The exit code is 1 if the run had a finding.`,
		Example: "  keymaze report results/runs/2026-12-25_10-30-00.000",
		Args:    takes(cobra.ExactArgs(1), "one run folder"),
		RunE:    func(command *cobra.Command, args []string) error { return writeReport(command, args[0]) },
	}
}

func newMerge() *cobra.Command {
	var out string
	command := &cobra.Command{
		Use:   "merge DIR... --out DIR",
		Short: "Join the shards of a run, and report on the whole",
		Long: `Join the run folders that --shard made into that of the whole run. Missing, repeated, unfinished
and foreign shards are refused.`,
		Example: `  parallel keymaze verify -n 1e7 -j 1 --shard {}/8 --out parts/{} ::: $(seq 8)
  keymaze merge parts/* --out whole`,
		Args: takes(cobra.MinimumNArgs(1), "the run folders of the shards"),
		RunE: func(command *cobra.Command, shards []string) error {
			if out == "" {
				return errors.New("merge needs --out, to name the folder of the whole run")
			}
			return mergeAndReport(command, out, shards)
		},
	}
	command.Flags().StringVar(&out, "out", "", "the folder `DIR` for the whole run, which must be missing or empty")
	return command
}

func newCompare() *cobra.Command {
	var options results.CompareOptions
	command := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Fail if a solver became slower or wrong between two runs",
		Long: `Pair two run folders by solver name and puzzle. The exit code is 1 for a new failure, or for a
slowdown whose whole 95% interval is past --max-slowdown. It is 2 if the corpora differ, or if the
runs give nothing to judge by.`,
		Example: `  keymaze bench --solver mine=old.cpp --solver bfs -n 2000 --out old
  keymaze bench --solver mine=new.cpp --solver bfs -n 2000 --out new
  keymaze compare old new --max-slowdown 5% --control bfs`,
		Args: takes(cobra.ExactArgs(2), "two run folders"),
		RunE: func(command *cobra.Command, args []string) error {
			comparison, err := results.Compare(command.Context(), args[0], args[1], options)
			if err != nil {
				return err
			}
			err = report.PrintComparison(command.OutOrStdout(), comparison)
			if err == nil && comparison.Regressed() {
				return errFinding
			}
			return err
		},
	}
	f := command.Flags()
	f.Var(value(&options.MaxSlowdown, parseSlowdown, "PERCENT", "10%"), "max-slowdown",
		"how much slower a solver may become")
	f.StringVar(&options.Control, "control", "",
		"the `NAME` of an unchanged solver, whose drift is taken out of the others")
	return command
}

func mergeAndReport(command *cobra.Command, out string, shards []string) error {
	if err := results.Merge(command.Context(), out, shards...); err != nil {
		return err
	}
	return writeReport(command, out)
}

func writeReport(command *cobra.Command, dir string) error {
	summary, err := report.Write(command.Context(), dir)
	if errors.Is(err, fs.ErrNotExist) && exists(campaign{dir: dir}.plan()) {
		return fmt.Errorf("the Slurm run in %s is unfinished: go on with --resume, or report on one of its shards", dir)
	}
	if summary == nil {
		return err
	}
	printErr := printSummary(command, summary)
	if err != nil {
		return fmt.Errorf("the report could not be saved: %w", err)
	}
	return printErr
}

// finish prints a run that has just ended, if it began, and writes its report if it has a folder. It returns the error
// that matters most.
func (c *console) finish(summary *results.Summary, runErr error) error {
	if summary == nil {
		return runErr
	}
	if ctx := c.Context(); summary.Dir != "" {
		switch written, err := report.Finish(ctx, summary); {
		case err == nil:
			summary = written
		case errors.Is(err, context.DeadlineExceeded):
			c.note("The records are saved. For their report, run: keymaze report %s", slurm.Quote(summary.Dir))
			runErr = cmp.Or(runErr, context.Cause(ctx))
		case runErr == nil || ctx.Err() != nil:
			runErr = err
		}
	}
	return cmp.Or(runErr, printSummary(c.Command, summary))
}

// printSummary prints a run, and returns errFinding if something is wrong in it.
func printSummary(command *cobra.Command, summary *results.Summary) error {
	stdout := command.OutOrStdout()
	if err := report.Print(stdout, summary, wantsColour(stdout)); err != nil {
		return err
	}
	if summary.Err() != nil {
		return errFinding
	}
	return nil
}
