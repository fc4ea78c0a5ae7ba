package main

import (
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/report"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

type explainOptions struct {
	solverOptions
	image string
	json  bool
}

func newExplain() *cobra.Command {
	var o explainOptions
	o.Command = &cobra.Command{
		Use:   "explain [FILE | ID]",
		Short: "Show how solvers search one puzzle, and why one is faster",
		Long: `For each solver it gives the answer and the time. For a built-in one it also counts the work, and
draws the search. The exit code is 1 if a solver of yours fails, or if no solver answers.

` + puzzlesHelp,
		Example: `  keymaze explain g1-maze-30x30-k6-8kq0c3v1ft
  keymaze explain strong-3 --solver mine.cpp --solver bfs
  keymaze explain day18.txt --split --image searches.png`,
		Args: takes(cobra.MaximumNArgs(1), "one file or id"),
		RunE: o.run,
	}
	o.registerSolver(severalSolvers)
	o.registerSplitAndLimits()
	o.Flags().BoolVar(&o.json, "json", false, "print a line of JSON for each solver, and no drawings")
	o.Flags().Var(value(&o.image, parseImage, "FILE", ""), "image", "draw the searches in this .svg or .png")
	return o.Command
}

func (o *explainOptions) run(_ *cobra.Command, names []string) error {
	c, err := o.firstPuzzle(names)
	if err != nil {
		return o.explainMixUp(names, err)
	}
	if err := o.buildSolvers(); err != nil {
		return err
	}
	if c.Puzzle.Robots() > 1 {
		if err := o.probeAoC(true, false); err != nil {
			return err
		}
	}
	e, err := bench.Explain(o.Context(), c, o.config.Solvers, o.config.Limits)
	if err != nil {
		return err
	}
	if stdout := o.OutOrStdout(); o.json {
		err = writeSearches(stdout, e.Searches)
	} else {
		err = report.PrintExplanation(stdout, e, terminalWidth(stdout), wantsColour(stdout))
	}
	if err == nil && o.image != "" {
		err = saveImage(o.image, c.Puzzle, e.Route, e.Counts()...)
	}
	// That a built-in solver gives up is a part of the explanation.
	failed := func(s results.Search) bool { return s.Failed && (s.Answer != nil || s.Counts == nil) }
	answered := func(s results.Search) bool { return s.Answer != nil }
	if err == nil && (slices.ContainsFunc(e.Searches, failed) || !slices.ContainsFunc(e.Searches, answered)) {
		return errFinding
	}
	return err
}

func (o *explainOptions) firstPuzzle(names []string) (puzzle.Case, error) {
	in, err := o.openInput(names, o.split)
	if err != nil {
		return puzzle.Case{}, err
	}
	defer in.Close()
	first, err := in.Next()
	if errors.Is(err, io.EOF) {
		return first, errors.New("there is no puzzle to explain")
	}
	if err == nil && in.Rereadable {
		if second, err := in.Next(); err == nil {
			second.ID = "" // An id alone would not name its file.
			o.note("This is the first puzzle of several. For the next, name %s.", second.Name())
		}
	}
	return first, err
}

func writeSearches(w io.Writer, searches []results.Search) error {
	encoder := json.NewEncoder(w)
	for _, search := range searches {
		line := struct {
			results.Search
			Work         *int64 `json:"work,omitempty"`
			Unit         string `json:"unit,omitempty"`
			PeakFrontier *int   `json:"peak_frontier,omitempty"`
		}{Search: search}
		if c := search.Counts; c != nil {
			line.Work, line.Unit, line.PeakFrontier = &c.Work, c.Unit, &c.PeakFrontier
		}
		if err := encoder.Encode(line); err != nil {
			return err
		}
	}
	return nil
}
