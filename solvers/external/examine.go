package external

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/judge"
	"github.com/keymaze/keymaze/solvers/external/internal/sanitizer"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// An instance is what New returns for every form of external solver. See [child.Launcher] for the methods.
type instance interface {
	solvers.Solver
	io.Closer
	Waited() time.Duration
	KeepAll(env []string)
	Printed() string
}

// examiner returns an entry's Examine. Sanitized may be nil.
func examiner(plain, sanitized constructor) func(context.Context, solvers.Limits, puzzle.Puzzle) (string, string) {
	return func(ctx context.Context, limits solvers.Limits, p puzzle.Puzzle) (printed, report string) {
		var running sync.WaitGroup
		running.Go(func() { printed, _ = solveOnce(ctx, plain, limits, p) })
		if sanitized != nil {
			_, err := solveOnce(ctx, sanitized, withSanitizerRoom(limits), p)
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

// sanitizedInstances makes terse instances once there has been one full report, since shrinking
// needs dozens of reports and reads none.
func sanitizedInstances(full, terse constructor) constructor {
	var reported atomic.Bool
	return func(ctx context.Context, limits solvers.Limits) (solvers.Solver, error) {
		create := full
		if reported.Load() {
			create = terse
		}
		s, err := create(ctx, withSanitizerRoom(limits))
		if err != nil {
			return nil, err
		}
		return &sanitizedSolver{s.(instance), &reported}, nil
	}
}

// withSanitizerRoom allows for the shadow memory and the padding around each allocation.
func withSanitizerRoom(limits solvers.Limits) solvers.Limits {
	return solvers.Limits{Memory: child.MemoryOf(limits) + solvers.DefaultMemory}
}

// A sanitizedSolver fails only by a sanitizer's report. Whatever else goes wrong is unsupported.
type sanitizedSolver struct {
	instance
	reported *atomic.Bool
}

func (s *sanitizedSolver) Solve(ctx context.Context, p puzzle.Puzzle) (int, error) {
	answer, err := s.instance.Solve(ctx, p)
	report := sanitizer.ReportIn(err)
	switch {
	case err == nil || errors.Is(err, solvers.ErrMachine):
		return answer, err
	case report == "" || errors.Is(err, solvers.ErrMemory) || sanitizer.IsStackOverflow(report):
		return 0, solvers.ErrUnsupported // Sanitizers need more of both the heap and the stack.
	}
	s.reported.Store(true)
	return 0, errors.New(report)
}
