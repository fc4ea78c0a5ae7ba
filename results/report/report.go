// Package report derives tables, plots and a page from the records of a run, and prints its summary.
package report

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/atomicfile"
)

const (
	timesFile      = "times.csv"
	benchFile      = "bench.txt"
	pageFile       = "report.html"
	plotsFolder    = "plots"
	failuresFolder = "failures"
)

// Write loads the records in a run folder and builds every derived file from them, each of which
// appears whole or not at all. The run may be unfinished. The same records give the same files.
func Write(dir string) (*results.Summary, error) { return WriteBrief(dir) }

// WriteBrief is [Write] without the plots and the page, which take most of its time. It removes
// those of an earlier call, since they would be out of date.
func WriteBrief(dir string) (*results.Summary, error) {
	s, files, err := load(dir, nil)
	if err != nil {
		return nil, err
	}
	return s, files.write(dir)
}

// derived holds the files of a report, by their paths within the run folder.
type derived map[string]func(io.Writer) error

// load reads the records once. It writes the table of times on the way, passes each batch to visit
// unless that is nil, and returns the other files that every report has.
func load(dir string, visit func(results.Run, *results.Range)) (*results.Summary, derived, error) {
	times := timesTable{path: filepath.Join(dir, timesFile)}
	defer times.discard()
	var samples benchSamples
	s, err := results.Load(dir, func(run results.Run, record results.Record) error {
		if record.Range == nil || record.Range.Batch == nil {
			return nil
		}
		if samples.add(record.Range.Batch); visit != nil {
			visit(run, record.Range)
		}
		return times.add(run, record.Range)
	})
	if err == nil {
		err = times.commit()
	}
	if err != nil {
		return nil, nil, err
	}
	files := derived{
		"summary.json": func(w io.Writer) error { return writeJSON(w, s) },
		"summary.csv":  func(w io.Writer) error { return writeCSV(w, s) },
		"summary.md":   func(w io.Writer) error { return writeMarkdown(w, s) },
	}
	if s.Run.Rounds > 0 {
		files[benchFile] = func(w io.Writer) error { return samples.write(w, s) }
	}
	for _, f := range findings(s) {
		f.addFiles(files)
	}
	return s, files, nil
}

func writeJSON(w io.Writer, s *results.Summary) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(s)
}

// write makes the files concurrently, and then removes the plots and the page that are not among them.
func (files derived) write(dir string) error {
	var group errgroup.Group
	for name, fill := range files {
		group.Go(func() error {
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
	for _, name := range []string{pageFile} {
		if files[name] == nil {
			if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	return nil
}
