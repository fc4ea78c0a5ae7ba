package bench

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// An Answer is what a solver made of one puzzle. Nothing has cross-checked it.
type Answer struct {
	Case    *puzzle.Case
	Verdict results.Verdict
	// Moves is the answer if the verdict is ok. Otherwise Err says what happened.
	Moves int
	Err   error
	// Route, if Routed, takes every key in exactly Moves moves.
	Route  string
	Routed bool
}

// Solve passes one solver's answers to emit, a batch at a time and in the order of the source. If the source
// fails, the answers before the failure come first. Emit must not keep them or their cases, which are used again.
//
// If routes are asked for and the solver gives none, a built-in one finds them.
func Solve(
	ctx context.Context, source Source, solver solvers.Entry, limits Limits, routes bool, emit func([]Answer) error,
) error {
	solve := func(ctx context.Context, r *runner.Runner, cases []puzzle.Case) ([]runner.Outcome, error) {
		r.Routes = routes
		outcomes, err := r.SolveSome(ctx, cases, solveTurn)
		for i := 0; err == nil && routes && i < len(outcomes); i++ {
			err = r.FindRoute(ctx, cases[i].Puzzle, &outcomes[i])
		}
		return outcomes, err
	}
	return solveInOrder(ctx, source, solver, limits, solve, emit)
}

// solveTurn is how long a worker keeps starting puzzles of a batch, before it hands the rest back.
const solveTurn = 100 * time.Millisecond

// solveInOrder spreads a source over workers that have a runner each. Solve returns the outcomes of the first
// cases of a batch, at least one.
func solveInOrder(
	ctx context.Context, source Source, entry solvers.Entry, limits Limits,
	solve func(context.Context, *runner.Runner, []puzzle.Case) ([]runner.Outcome, error), emit func([]Answer) error,
) error {
	solver, limits := runner.NewSolver(entry), limits.WithDefaults(1)
	runners := make([]*runner.Runner, limits.Workers)
	for i := range runners {
		runners[i] = runner.New(solver, runner.Options{Timeout: limits.Timeout, Memory: limits.Memory, Untimed: true})
		defer runners[i].Close()
	}
	type solved struct {
		pool.Batch
		outcomes []runner.Outcome
	}
	var answers []Answer
	return pool.Run(ctx, pool.Job[solved]{
		Feed: source.feed, Workers: limits.Workers,
		Work: func(ctx context.Context, batch pool.Batch) (solved, int, error) {
			outcomes, err := solve(ctx, runners[batch.Worker], batch.Cases)
			batch.Cases = batch.Cases[:len(outcomes)]
			return solved{batch, outcomes}, len(outcomes), err
		},
		Emit: func(s solved) error {
			if solver.BuiltIn() != "" { // Another's call may have been abandoned, and still be reading the cases.
				defer s.Recycle()
				defer runner.Recycle(s.outcomes)
			}
			answers = answers[:0]
			for i := range s.outcomes {
				o := &s.outcomes[i]
				answers = append(answers, Answer{&s.Cases[i], o.Verdict, o.Answer, o.Err, o.Route, o.Routed})
			}
			return emit(answers)
		},
	})
}

// A ListConfig describes a call of [List].
type ListConfig struct {
	Source Source
	Limits Limits
	// Answers states each puzzle's answer, on which auto and a plainer solver must agree.
	Answers bool
	// Replaced, if set, is told of each case whose own answer is not the one that was found, before it is emitted.
	Replaced func(stated puzzle.Case, right int)
}

// ErrUnconfirmed says that two solvers did not both reach the same answer to a puzzle.
var ErrUnconfirmed = errors.New("no cross-checked answer")

// List passes the source's puzzles to emit, a batch at a time and in order.
func List(ctx context.Context, config ListConfig, emit func([]puzzle.Case) error) error {
	if !config.Answers {
		return pool.Run(ctx, pool.Job[[]puzzle.Case]{
			Feed: config.Source.feed, Workers: config.Limits.WithDefaults(1).Workers, Emit: emit,
			Work: func(_ context.Context, b pool.Batch) ([]puzzle.Case, int, error) {
				return b.Cases, len(b.Cases), nil
			},
		})
	}
	return solveInOrder(ctx, config.Source, builtIn("auto"), config.Limits, confirmed, func(answers []Answer) error {
		cases := make([]puzzle.Case, len(answers))
		for i, a := range answers {
			if a.Case.Stated && a.Case.Answer != a.Moves && config.Replaced != nil {
				config.Replaced(*a.Case, a.Moves)
			}
			cases[i] = *a.Case
			cases[i].Answer, cases[i].Stated = a.Moves, true
		}
		return emit(cases)
	})
}

// confirmed returns as many outcomes as auto finds in a turn, and its referee confirms in another.
func confirmed(ctx context.Context, r *runner.Runner, cases []puzzle.Case) ([]runner.Outcome, error) {
	outcomes, err := r.SolveSome(ctx, cases, solveTurn)
	began := time.Now()
	for i, outcome := range outcomes {
		c := &cases[i]
		if outcome.Verdict != results.OK {
			return nil, fmt.Errorf("%s: %w: auto: %v: %w", c.Name(), ErrUnconfirmed, outcome.Verdict, outcome.Err)
		}
		switch right, err := r.Referee().Rule(ctx, c.Puzzle); {
		case err != nil:
			return nil, err
		case right == nil:
			return nil, fmt.Errorf("%s: %w: only auto solves it within the limits", c.Name(), ErrUnconfirmed)
		case right.Answer != outcome.Answer:
			return nil, fmt.Errorf("%s: %w: auto says %d, but %s says %d",
				c.Name(), ErrUnconfirmed, outcome.Answer, right.Referee, right.Answer)
		case time.Since(began) > 2*solveTurn:
			return outcomes[:i+1], nil
		}
	}
	return outcomes, err
}
