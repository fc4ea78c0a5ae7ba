package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/keymaze/keymaze/results"
)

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

func mergeAndReport(command *cobra.Command, out string, shards []string) error {
	if err := results.Merge(command.Context(), out, shards...); err != nil {
		return err
	}
	return writeReport(command, out)
}
