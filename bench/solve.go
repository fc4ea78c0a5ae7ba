package bench

import (
	"context"

	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/bench/internal/seat"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A SolveConfig describes a call of [Solve].
type SolveConfig struct {
	Source Source
	Solver solvers.Entry
	Limits Limits
	// Routes asks for routes. Where the solver gives none, auto finds one.
	Routes bool
}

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

// Solve passes one solver's answers to emit, a batch at a time and in the order of the source.
// If the source fails, the answers before the failure come first.
func Solve(ctx context.Context, config SolveConfig, emit func([]Answer) error) error {
	feed, err := config.Source.part(results.Shard{})
	if err != nil {
		return err
	}
	limits := config.Limits.withDefaults()
	options := limits.seatOptions()
	options.Routes = config.Routes
	contender := &seat.Contender{Entry: config.Solver}
	return pool.Run(ctx, pool.Job[[]Answer]{
		Feed:      feed,
		Workers:   limits.Workers,
		NewWorker: func() pool.Worker[[]Answer] { return soloist{seat.New(contender, options), quickReferee(limits)} },
		Emit:      emit,
	})
}

// A soloist is the worker that runs one solver.
type soloist struct {
	*seat.Seat
	router referee
}

func (s soloist) Work(ctx context.Context, batch pool.Batch) ([]Answer, int, error) {
	outcomes, err := s.Pass(ctx, batch.Cases, untimedTurn)
	if err != nil {
		return nil, 0, err
	}
	answers := make([]Answer, len(outcomes))
	for i := range outcomes {
		outcome, answer := &outcomes[i], &answers[i]
		answer.Case, answer.Verdict, answer.Moves, answer.Err = &batch.Cases[i], outcome.Verdict, outcome.Answer, outcome.Err
		if s.Routes && outcome.Verdict == results.OK && outcome.Answer >= 0 {
			if answer.Route, answer.Routed, err = s.route(ctx, answer.Case.Puzzle, outcome); err != nil {
				return nil, 0, err
			}
		}
	}
	return answers, len(answers), nil
}

// route returns a route that bears out the answer, if there is one.
func (s soloist) route(ctx context.Context, p puzzle.Puzzle, outcome *seat.Outcome) (route string, found bool, err error) {
	if outcome.Routed && routeHolds(p, outcome.Answer, outcome.Route) {
		return outcome.Route, true, nil
	}
	right, err := s.router.rule(ctx, p)
	if right == nil || right.answer != outcome.Answer {
		return "", false, err
	}
	return right.route, true, nil
}
