package grade

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/bench/internal/failure"
	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

const (
	// A shrunk puzzle of more than smallCells may still be most of the test that it came from.
	smallCells = 150
	// There are so few puzzles of up to tinyCells that a mirror image gives nothing away.
	tinyCells = 16
)

// example explains a failure, and keeps of that only what gives no test away.
func (g *grading) example(ctx context.Context, solver *runner.Solver, failed results.Failure) (*results.Shrunk, error) {
	shrunk, err := failure.Explain(ctx, solver, failed, failure.Config{Options: g.Limits.Options(), Counted: true})
	if err != nil {
		return nil, err
	}
	diagnosis := shrunk.Diagnosis
	var candidates []results.Shrunk
	large := func(p puzzle.Puzzle) bool { return len(p.Cells()) > smallCells }
	if !shrunk.Flaky && !large(shrunk.Puzzle) && !slices.ContainsFunc(shrunk.Earlier, large) {
		candidates = append(candidates, *shrunk)
	}
	if skill := diagnosis.Skill; skill != nil { // Its puzzle may be a test, so it is kept only as a candidate.
		candidates = append(candidates, results.Shrunk{Evidence: skill.Evidence})
		skill.Evidence = results.Evidence{}
		if diagnosis.Cause == "" { // The puzzle should show what the advice is about.
			slices.Reverse(candidates)
		}
	}
	example := &results.Shrunk{Flaky: shrunk.Flaky, Diagnosis: diagnosis}
	for _, candidate := range candidates {
		if example.Puzzle != (puzzle.Puzzle{}) {
			break
		}
		if err := g.showAgain(ctx, solver, &candidate, example); err != nil {
			return nil, err
		}
	}
	if example.Puzzle != shrunk.Puzzle {
		diagnosis.Facts = nil
	}
	example.Detail, example.Warnings = forAuthor(example.Detail), forAuthor(solver.Warnings)
	return example, nil
}

// showAgain sets an example to a failure, if that repeats on puzzles that are no tests. It takes a new instance,
// since one that has seen a test can quote it in an error.
func (g *grading) showAgain(ctx context.Context, solver *runner.Solver, failed, example *results.Shrunk) error {
	r := runner.New(solver, g.Limits.Options())
	defer r.Close()
	var earlier []puzzle.Puzzle
	for _, p := range failed.Earlier {
		forms := g.publicForms(p)
		if len(forms) == 0 {
			return nil
		}
		earlier = append(earlier, forms[0])
	}
	for _, p := range g.publicForms(failed.Puzzle) {
		evidence := failed.Evidence
		if evidence.Verdict == results.Timeout && p == failed.Puzzle && earlier == nil {
			evidence.Detail, evidence.Printed = "", "" // That spares waiting for it again.
			example.Evidence = evidence
			return nil
		}
		r.Close()
		for _, before := range earlier {
			if _, err := r.Solve(ctx, before); err != nil {
				return err
			}
		}
		last, err := r.Check(ctx, p)
		if err != nil {
			return err
		}
		if last.Verdict.Failed() {
			example.Evidence, example.Earlier = last.Evidence(), earlier
			return nil
		}
	}
	return nil
}

// publicForms returns a puzzle if it is no test. For a tiny test, it returns look-alikes that are none.
func (g *grading) publicForms(p puzzle.Puzzle) (forms []puzzle.Puzzle) {
	isTest := func(p puzzle.Puzzle) bool {
		return slices.ContainsFunc(g.tests, func(test puzzle.Case) bool { return test.Puzzle == p })
	}
	if !isTest(p) {
		return []puzzle.Puzzle{p}
	}
	if len(p.Cells()) > tinyCells {
		return nil
	}
	walled, _ := puzzle.New(p.Cols(), p.Cells()+strings.Repeat("#", p.Cols())) // Walls keep it a puzzle.
	forms = append(forms, walled)
	for turn := range mutate.Turns {
		forms = append(forms, mutate.Turned(p, turn))
	}
	return slices.DeleteFunc(forms, isTest)
}

// absolutePath matches a path of two names or more. Its groups are the character before it, and its last name
// in the form of Unix or of Windows.
var absolutePath = regexp.MustCompile(strings.ReplaceAll(
	`(^|[^\w.)\]/*])(?:(?:file://)?(?:/(NAME)){2,}|[A-Za-z]:(?:[/\\]{1,2}(NAME)){2,})`, "NAME", `[^\s/\\"':,;()<>]+`))

// forAuthor returns what a compiler or a solution has said, without this machine's folders and without the
// advice that is meant for the teacher.
func forAuthor(message string) string {
	message = strings.ReplaceAll(message, " If you trust it, add --no-sandbox.", "")
	const separator = string(filepath.Separator)
	home, _ := os.UserHomeDir()
	cache, _ := os.UserCacheDir()
	current, _ := os.Getwd()
	folders := []string{home, cache, current, os.TempDir()}
	slices.SortFunc(folders, func(a, b string) int { return len(b) - len(a) })
	for _, folder := range folders {
		if strings.Count(folder, separator) > 1 { // It may hold spaces, which would end a match.
			message = strings.ReplaceAll(message, folder, "/…/…")
		}
	}
	return absolutePath.ReplaceAllString(message, "$1…/$2$3")
}
