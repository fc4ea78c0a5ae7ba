// Package report derives tables, plots and a page from the records of a run, and prints its summary.
package report

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"path/filepath"
	"sync"
	"time"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/atomicfile"
	"github.com/keymaze/keymaze/results/internal/block"
	"github.com/keymaze/keymaze/results/internal/plots"
)

const (
	timesFile      = "times.csv"
	benchFile      = "bench.txt"
	pageFile       = "report.html"
	plotsFolder    = "plots"
	failuresFolder = "failures"
	slowestFolder  = "slowest"
)

// Print writes a run's tables, its conclusion and each failure, in 80 columns except for lines that
// are meant to be copied. It uses escape codes only if colour is true. The files that it names are
// those that [Write] makes.
func Print(w io.Writer, s *results.Summary, colour bool) error {
	return write(w, block.ToTerminal(document(s, nil), colour))
}

// Write loads the records in a run folder and builds every derived file from them, each of which
// appears whole or not at all. The run may be unfinished. The same records give the same files.
// If only the writing fails, the summary comes with the error.
func Write(ctx context.Context, dir string) (*results.Summary, error) {
	s, files, err := loadWithPictures(ctx, dir)
	if err != nil {
		return s, err
	}
	return s, files.write(ctx, dir)
}

// loadWithPictures is load with the plots and the page among the files.
func loadWithPictures(ctx context.Context, dir string) (*results.Summary, derived, error) {
	var data plots.Data
	s, files, err := load(ctx, dir, data.Add)
	if err != nil {
		return s, nil, err
	}
	figures := data.Figures(s)
	for _, f := range figures {
		files[plotFile(f.Name, ".svg")] = func(w io.Writer) error { return write(w, f.SVG().File) }
		files[plotFile(f.Name, ".png")] = f.PNG
		files[plotFile(f.Name, ".pdf")] = f.PDF
	}
	files[pageFile] = func(w io.Writer) error {
		return write(w, block.ToPage("keymaze: "+scope(s), document(s, plotsOnPage(s, figures))))
	}
	return s, files, nil
}

func plotFile(name, extension string) string { return filepath.Join(plotsFolder, name+extension) }

// Finish is [Write] for a run that has just ended, perhaps by a signal. Once the context has ended, somebody
// is waiting, so it leaves out the plots and the page. If the records then take over half a second to read, it
// writes only what follows from the summary, and returns [context.DeadlineExceeded]. No file is left out of date.
func Finish(ctx context.Context, s *results.Summary) (*results.Summary, error) {
	if ctx.Err() == nil {
		if written, err := Write(ctx, s.Dir); err == nil || ctx.Err() == nil {
			return written, err
		}
	}
	return writeBrief(context.WithoutCancel(ctx), s, 500*time.Millisecond)
}

func writeBrief(ctx context.Context, s *results.Summary, grace time.Duration) (*results.Summary, error) {
	reading, cancel := context.WithTimeout(ctx, grace)
	defer cancel()
	loaded, files, err := load(reading, s.Dir, func(results.Run, *results.Range) {})
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return s, cmp.Or(remove(s.Dir, timesFile, benchFile), summaryFiles(s).write(ctx, s.Dir), err)
	case err != nil:
		return loaded, err
	}
	return loaded, files.write(ctx, s.Dir)
}

var errNoTimes = errors.New("the run has no times")

// load reads the records once. It writes the table of times on the way, passes each batch to visit,
// and returns the other files that every report has.
func load(ctx context.Context, dir string, visit func(results.Run, *results.Range)) (*results.Summary, derived, error) {
	var s *results.Summary
	var samples benchSamples
	err := atomicfile.Write(filepath.Join(dir, timesFile), func(w io.Writer) (err error) {
		batches := 0
		s, err = eachBatch(ctx, dir, func(run results.Run, r *results.Range) {
			samples.add(r.Batch)
			visit(run, r)
			_ = csv.NewWriter(w).WriteAll(timesRows(run, r, batches)) // The file keeps its first error.
			batches++
		})
		if err == nil && batches == 0 {
			return errNoTimes
		}
		return err
	})
	if err != nil && !errors.Is(err, errNoTimes) {
		var loadErr error
		s, loadErr = results.Load(ctx, dir, nil) // A run that cannot be written to can still be shown.
		if loadErr != nil || s.Run.Rounds > 0 {
			return s, nil, cmp.Or(loadErr, err)
		}
	}
	files := summaryFiles(s)
	if s.Run.Rounds > 0 {
		files.addText(benchFile, samples.file(s))
	}
	return s, files, nil
}

// eachBatch loads a run, and calls visit for its timed ranges in order. The calls run beside the
// loading, which takes about as long as they do.
func eachBatch(ctx context.Context, dir string, visit func(results.Run, *results.Range)) (*results.Summary, error) {
	var previous sync.WaitGroup
	defer previous.Wait()
	return results.Load(ctx, dir, func(run results.Run, record results.Record) error {
		if r := record.Range; r != nil && r.Batch != nil {
			previous.Wait()
			previous.Go(func() { visit(run, r) })
		}
		return nil
	})
}
