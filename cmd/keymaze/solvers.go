package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/keymaze/keymaze/solvers"
)

func newSolvers() *cobra.Command {
	return &cobra.Command{
		Use:     "solvers",
		Short:   "List the built-in solvers",
		Example: "  keymaze solvers",
		Args:    takes(cobra.NoArgs, "no arguments"),
		RunE: func(command *cobra.Command, _ []string) error {
			var list strings.Builder
			for _, entry := range solvers.Catalogue() {
				fmt.Fprintf(&list, "%-10s %s\n", entry.Name, entry.Description)
			}
			_, err := io.WriteString(command.OutOrStdout(), list.String())
			return err
		},
	}
}

func completeSolvers(command *cobra.Command) {
	var names []string
	for _, entry := range solvers.Catalogue() {
		names = append(names, cobra.CompletionWithDesc(entry.Name, entry.Description))
	}
	complete(command, "solver", names...)
}
