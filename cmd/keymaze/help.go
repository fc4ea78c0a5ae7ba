package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func withHelpHint(command *cobra.Command, err error) error {
	help := command.CommandPath() + " --help"
	return fmt.Errorf("%w\nSee %q.", err, help) //nolint:revive,staticcheck // It is a whole message.
}

// takes checks the number of a command's arguments, and names them if it is wrong.
func takes(check cobra.PositionalArgs, what string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if check(command, args) != nil {
			got := strings.ReplaceAll(fmt.Sprintf("%q", args), `\\`, `\`) // They may be paths on Windows.
			return withHelpHint(command, fmt.Errorf("%s takes %s, but got %s", command.Name(), what, got))
		}
		return nil
	}
}

// flagGroups are the sections of a command's help, with their flags. A flag that none names is in the first.
var flagGroups = []struct{ title, flags string }{
	{"Common flags", ""},
	{"Which puzzles", "seed preset family robots walls solvable min-steps exhaustive sweep id"},
	{"Building and running your solvers", "flags sanitize language input-file no-sandbox"},
	{"Limits", "workers timeout memory-limit shrink"},
	{"Long runs", "resume shard slurm sbatch"},
}

// printHelp shows a command's examples and common flags first, and its details last.
func printHelp(command *cobra.Command, _ []string) {
	const width = 100
	groupOf := map[string]int{}
	for i, group := range flagGroups {
		for name := range strings.FieldsSeq(group.flags) {
			groupOf[name] = i
		}
	}
	sets := make([]pflag.FlagSet, len(flagGroups))
	command.Flags().VisitAll(func(flag *pflag.Flag) { sets[groupOf[flag.Name]].AddFlag(flag) })

	w := command.OutOrStdout()
	fmt.Fprintf(w, "%s.\n\nUsage:\n  %s\n\nExamples:\n%s\n", command.Short, command.UseLine(), command.Example)
	for i, group := range flagGroups {
		if sets[i].HasAvailableFlags() {
			fmt.Fprintf(w, "\n%s:\n%s", group.title, sets[i].FlagUsagesWrapped(width))
		}
	}
	if command.Long != "" {
		fmt.Fprintf(w, "\n%s\n", command.Long)
	}
}

// complete offers a flag's values to the shell.
func complete(command *cobra.Command, flag string, values ...string) {
	err := command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveDefault))
	if err != nil {
		panic(err)
	}
}
