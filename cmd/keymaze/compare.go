package main

import (
	"github.com/spf13/cobra"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/report"
)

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
