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
