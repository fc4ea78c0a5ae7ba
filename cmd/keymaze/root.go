package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/solvers"
)

func newRoot() *cobra.Command {
	build := bench.ThisBuild()
	root := &cobra.Command{
		Use:   "keymaze",
		Short: `Generate, solve, cross-check and time "shortest path to get all keys" puzzles`,
		Long: `Generate, solve, cross-check and time "shortest path to get all keys" puzzles
(LeetCode 864, and Advent of Code 2019 day 18).

Exit codes: 0 all is well; 1 a finding, such as a wrong answer, a limit or a slowdown;
2 bad usage, bad input or an I/O error; 130 or 143 stopped by a signal, with finished work saved.`,
		Example: `  echo '["@.a..","###.#","b.A.B"]' | keymaze solve
  keymaze verify --solver mine.cpp
  keymaze bench --solver mine.cpp --solver theirs.py
  keymaze hunt --solver mine.cpp
  keymaze gen -n 1000 --answers -o corpus.jsonl`,
		Version: fmt.Sprintf("%s (commit %s, %s, vector path %s)",
			build.Version, build.Commit, build.Go, build.Vector),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(*cobra.Command, []string) error { return checkVectorPath(build.Vector) },
	}
	root.SetVersionTemplate("keymaze {{.Version}}\n")
	root.SetFlagErrorFunc(withHelpHint)
	root.AddCommand(newGen(), newConvert(), newSolve(), newExplain(), newVerify(), newBench(), newGrade(),
		newHunt(), newSuite(), newReport(), newCompare(), newMerge(), newSolvers())
	for _, command := range root.Commands() {
		command.Flags().SortFlags = false
		command.SetHelpFunc(printHelp)
	}
	return root
}

func newSolvers() *cobra.Command {
	return &cobra.Command{
		Use:     "solvers",
		Short:   "List the built-in solvers",
		Example: "  keymaze solvers",
		Args:    takes(cobra.NoArgs, "no arguments"),
		RunE: func(command *cobra.Command, _ []string) error {
			list := bufio.NewWriter(command.OutOrStdout())
			for _, entry := range solvers.Catalogue() {
				fmt.Fprintf(list, "%-10s %s\n", entry.Name, entry.Description)
			}
			return list.Flush()
		},
	}
}

// checkVectorPath refuses a KEYMAZE_VECTOR that had no effect, lest times be credited to the wrong path.
func checkVectorPath(inUse string) error {
	wanted := os.Getenv("KEYMAZE_VECTOR")
	if wanted == "" || strings.EqualFold(wanted, inUse) {
		return nil
	}
	return fmt.Errorf("KEYMAZE_VECTOR=%q is no vector path of this build and processor, whose highest is %s: "+
		"from the lowest, they are purego, avx2 and avx512 on amd64, and purego and neon on arm64", wanted, inUse)
}

func init() { cobra.EnableCommandSorting = false }
