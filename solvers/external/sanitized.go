package external

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/judge"
	"github.com/keymaze/keymaze/solvers/external/internal/sanitizer"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// addSanitized gives an entry its build with sanitizers.
func addSanitized(entry *solvers.Entry, newSolver protocol, program *judge.Program) {
	// The shadow memory, and the padding around each allocation, need room of their own.
	roomy := func(memory int64) child.Command { return program.Command(memory + solvers.DefaultMemory) }
	entry.Examine = examiner(entry.New, instances(newSolver, roomy))
	var reported atomic.Bool
	entry.Sanitized = instances(func(ctx context.Context, l *child.Launcher) (instance, error) {
		// After one full report they are terse, since shrinking needs dozens and reads none.
		l.Env = slices.Concat(l.Env, sanitizer.Env(reported.Load()))
		s, err := newSolver(ctx, l)
		return &sanitizedSolver{s, &reported}, err
	}, roomy)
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
