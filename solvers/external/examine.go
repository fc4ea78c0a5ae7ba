package external

import (
	"context"
	"sync"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/judge"
	"github.com/keymaze/keymaze/solvers/external/internal/sanitizer"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// examiner returns an entry's Examine. Sanitized may be nil.
func examiner(plain, sanitized constructor) func(context.Context, solvers.Limits, puzzle.Puzzle) (string, string) {
	return func(ctx context.Context, limits solvers.Limits, p puzzle.Puzzle) (printed, report string) {
		var running sync.WaitGroup
		running.Go(func() { printed, _ = solveOnce(ctx, plain, limits, p) })
		if sanitized != nil {
			_, err := solveOnce(ctx, sanitized, limits, p)
			report = sanitizer.ReportIn(err)
		}
		running.Wait()
		return printed, report
	}
}

// solveOnce returns what a new instance prints on a puzzle, and how it fails.
func solveOnce(ctx context.Context, create constructor, limits solvers.Limits, p puzzle.Puzzle) (string, error) {
	solver, err := create(ctx, limits)
	if err != nil {
		return "", err
	}
	s := solver.(instance)
	s.KeepAll(judge.Unbuffered)
	_, err = s.Solve(ctx, p)
	_ = s.Close() // Only then has all of its standard error come.
	return s.Printed(), err
}
