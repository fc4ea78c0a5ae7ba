package report

import (
	"cmp"
	"encoding/json"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/block"
	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// The files of a finding differ in their suffixes.
const (
	smallestSuffix = ".txt"
	originalSuffix = ".original.txt"
	evidenceSuffix = ".evidence.txt"
	caseSuffix     = ".jsonl" // for a stated answer, which a plain grid cannot hold
)

var findingSuffixes = []string{smallestSuffix, originalSuffix, evidenceSuffix, caseSuffix}

// A finding is one party's first failure, or that it did not build.
type finding struct {
	// Shrunk is the smallest form that is known. If the failure was not shrunk, it has only the original's evidence.
	results.Shrunk
	isShrunk bool
	original results.Failure
	why      results.Diagnosis
	party    solverSummary
	// rules are those of the site that the solver was written for, if any.
	rules puzzle.Rules
	// stem is the path of its files within the run folder, less their suffixes.
	stem string
	run  *results.Summary
}

func findings(s *results.Summary) (failed, unbuilt []finding) {
	all := parties(s)
	for i, stem := range fileStems(all, findingSuffixes...) {
		p := all[i]
		f := finding{party: p, stem: filepath.Join(failuresFolder, stem), run: s}
		if p.BuildError != "" {
			unbuilt = append(unbuilt, f)
		}
		if len(p.Failures) == 0 {
			continue
		}
		f.original, f.Evidence = p.Failures[0], p.Failures[0].Evidence
		if p.Shrunk != nil && p.Shrunk.Index == f.original.Index {
			f.Shrunk, f.isShrunk = *p.Shrunk, true
		}
		f.why = *cmp.Or(f.Diagnosis, &results.Diagnosis{})
		if i < len(s.Run.Solvers) {
			f.rules = s.Run.Solvers[i].Rules
		}
		failed = append(failed, f)
	}
	return failed, unbuilt
}

func (f finding) stated() bool { return f.party.Name == results.StatedAnswer }

// sequence returns the puzzles that show a failure, in order. Most failures need one.
func sequence(s results.Shrunk) []puzzle.Puzzle { return append(slices.Clip(s.Earlier), s.Puzzle) }

// asGiven returns a puzzle as a solver must be given it. An Advent of Code program splits its own vault.
func asGiven(p puzzle.Puzzle, rules puzzle.Rules) puzzle.Puzzle {
	if whole, ok := p.Unsplit(); ok && rules == puzzle.AoC {
		return whole
	}
	return p
}

// unsplit reports whether the puzzle is shown and saved unsplit, and so stands for its part 2.
func (f finding) unsplit() bool { return asGiven(f.Puzzle, f.rules) != f.Puzzle }

func gridFile(p puzzle.Puzzle, rules puzzle.Rules) string { return asGiven(p, rules).String() + "\n" }

func (f finding) path(suffix string) string { return pathIn(f.run, f.stem+suffix) }

// command is empty if there is no folder, or the run was started from Go.
func (f finding) command() string {
	switch program := f.run.Run.Command; {
	case f.run.Dir == "":
	case f.stated() && len(program) > 0:
		return text.Shell(program[0], "verify", f.path(caseSuffix))
	case len(f.Reproduce) > 0:
		words := slices.Clone(f.Reproduce)
		if f.unsplit() {
			words = append(words, "--split")
		}
		return text.Shell(append(words, f.path(smallestSuffix))...)
	}
	return ""
}

func addFailureFiles(files derived, s *results.Summary) {
	failed, unbuilt := findings(s)
	for _, f := range failed {
		f.addFiles(files)
	}
	for _, f := range unbuilt {
		message := strings.Join(text.Lines(f.party.BuildError), "\n")
		files.addText(f.stem+evidenceSuffix, text.Line(f.party.Name)+" did not build or load:\n\n"+message+"\n")
	}
}

func (f finding) addFiles(files derived) {
	grids := text.Each(sequence(f.Shrunk), func(p puzzle.Puzzle) string { return gridFile(p, f.rules) })
	files.addText(f.stem+smallestSuffix, strings.Join(grids, "\n"))
	files.addText(f.stem+originalSuffix, gridFile(f.original.Puzzle, f.rules))
	files[f.stem+evidenceSuffix] = func(w io.Writer) error {
		original := block.Say("On the original puzzle: " + outcome(f.original.Evidence))
		return write(w, block.ToText(block.Group{f.evidence(true), original}))
	}
	if f.stated() {
		files[f.stem+caseSuffix] = func(w io.Writer) error {
			return json.NewEncoder(w).Encode(struct {
				ID     string        `json:"id,omitempty"`
				Grid   puzzle.Puzzle `json:"grid"`
				Answer *int          `json:"answer"`
			}{f.original.Name, f.Puzzle, f.Got})
		}
	}
}
