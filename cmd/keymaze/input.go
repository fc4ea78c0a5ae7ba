package main

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/cmd/keymaze/internal/slurm"
	"github.com/keymaze/keymaze/gen/corpus"
	"github.com/keymaze/keymaze/solvers/external"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

const puzzlesHelp = `The form of a file is told from its content. With no FILE, or for -, it reads standard input. In
place of a file you can give a puzzle's id, as reports print it, or FILE:LINE or FILE:ID.`

// openInput opens the named files and puzzles, or standard input if there are none.
func (c *console) openInput(names []string, split bool) (*corpus.Reader, error) {
	if len(names) == 0 {
		names = []string{corpus.Stdin}
	}
	in, err := corpus.OpenNames(c.Context(), c.InOrStdin(), names, bench.Find)
	if err != nil {
		return nil, err
	}
	if !in.Rereadable && isTerminal(c.InOrStdin()) {
		c.note("Paste puzzles, with a blank line after each. Ctrl-D ends.")
	}
	in.Split = split
	return in, nil
}

func whereIs(c *puzzle.Case) string {
	if c.ID == "" || c.File == "" {
		return c.Name()
	}
	return fmt.Sprintf("%s:%d: puzzle %q", c.File, c.Line, c.ID)
}

// explainMixUp replaces an error from reading the files as puzzles, if they look like solutions.
func (o *solverOptions) explainMixUp(files []string, err error) error {
	if err == nil || len(files) == 0 || !holdsSources(files[0]) || o.Context().Err() != nil {
		return err
	}
	example := func(value string) string { return o.CommandPath() + " --solver " + slurm.Quote(value) }
	first := files[0]
	switch {
	case !external.IsSource(first):
		return fmt.Errorf("%s holds solutions, not puzzles. To run them all, type: %s", first, example(first))
	case len(o.values) == 0 && len(files) == 1:
		return fmt.Errorf("%s is a solution, not puzzles. To run it, type: %s", first, example(first))
	}
	form := ""
	if slices.ContainsFunc(o.values, func(value string) bool { return strings.HasPrefix(value, "contest:") }) {
		form = "contest:"
	}
	return fmt.Errorf("%s is a solution, not puzzles. Put --solver before each file, or name their folder: %s",
		first, example(form+commonFolder(slices.Concat(files, o.values))))
}

// holdsSources reports whether a path is a source file, or a folder with one.
func holdsSources(root string) (found bool) {
	_ = filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error { // What cannot be read holds none.
		if err == nil && external.IsSource(path) {
			found = true
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// commonFolder returns the deepest folder that holds all the source files among paths, of which the
// first is one.
func commonFolder(paths []string) string {
	dir := filepath.Dir(paths[0])
	for _, path := range paths {
		if !external.IsSource(path) {
			continue
		}
		for dir != filepath.Dir(dir) && !strings.Contains(path, dir+string(filepath.Separator)) {
			dir = filepath.Dir(dir)
		}
	}
	return dir
}
