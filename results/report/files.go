package report

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/atomicfile"
	"github.com/keymaze/keymaze/results/internal/block"
	"github.com/keymaze/keymaze/results/internal/plots"
	"github.com/keymaze/keymaze/results/internal/text"
)

// derived holds the files of a report, by their paths within the run folder.
type derived map[string]func(io.Writer) error

func (files derived) addText(path, contents string) {
	files[path] = func(w io.Writer) error { return write(w, contents) }
}

// summaryFiles returns the files that need nothing but the summary.
func summaryFiles(s *results.Summary) derived {
	files := derived{"summary.json": func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(s)
	}}
	blocks := document(s, nil)
	files.addText("summary.csv", block.ToCSV(figuresTable(s)))
	files.addText("summary.md", block.ToMarkdown(blocks))
	files.addText("summary.tex", block.ToLaTeX(blocks))
	if s.Run.Grading != nil {
		addMarkFiles(files, s)
		return files
	}
	addFailureFiles(files, s)
	addOutlierFiles(files, s)
	addSlowestFiles(files, s)
	return files
}

// fileStems returns the name of each party's files, less their suffixes.
func fileStems(parties []solverSummary, suffixes ...string) []string {
	return text.FileNames(text.Each(parties, func(p solverSummary) string { return p.Name }), suffixes...)
}

// pathIn returns the path of a run's file from the working directory. It never looks like a flag.
func pathIn(s *results.Summary, file string) string {
	path := filepath.Join(s.Dir, file)
	if strings.HasPrefix(path, "-") {
		return "." + string(filepath.Separator) + path
	}
	return path
}

// write makes the files concurrently, and then removes the plots and the page that are not among them.
func (files derived) write(ctx context.Context, dir string) error {
	var group errgroup.Group
	group.SetLimit(8) // a PNG takes some megabytes while it is drawn
	for name, fill := range files {
		group.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			path := filepath.Join(dir, name)
			if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
				return err
			}
			return atomicfile.Write(path, fill)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return files.removeStale(dir)
}

func (files derived) removeStale(dir string) error {
	names := []string{pageFile}
	for _, name := range plots.Names {
		names = append(names, plotFile(name, ".svg"), plotFile(name, ".png"), plotFile(name, ".pdf"))
	}
	for _, folder := range []string{".", plotsFolder, failuresFolder, slowestFolder, outliersFolder} {
		atomicfile.RemoveLeftovers(filepath.Join(dir, folder))
	}
	err := remove(dir, slices.DeleteFunc(names, func(name string) bool { return files[name] != nil })...)
	_ = os.Remove(filepath.Join(dir, plotsFolder)) // which works only if nothing is left in it
	return err
}

func remove(dir string, names ...string) error {
	for _, name := range names {
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func write(w io.Writer, contents string) error {
	_, err := io.WriteString(w, contents)
	return err
}
