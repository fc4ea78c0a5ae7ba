package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/bench/internal/seat"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A ListConfig describes a call of [List].
type ListConfig struct {
	Source Source
	Limits Limits
	// Answers states each puzzle's answer, on which auto and a plainer solver must agree.
	Answers bool
}

// ErrUnconfirmed says that two solvers did not both reach the same answer to a puzzle.
var ErrUnconfirmed = errors.New("no cross-checked answer")

// List passes the source's puzzles to emit, a batch at a time and in order.
func List(ctx context.Context, config ListConfig, emit func([]puzzle.Case) error) error {
	feed, err := config.Source.part(results.Shard{})
	if err != nil {
		return err
	}
	limits := config.Limits.withDefaults()
	return pool.Run(ctx, pool.Job[[]puzzle.Case]{
		Feed:    feed,
		Workers: limits.Workers,
		Emit:    emit,
		NewWorker: func() pool.Worker[[]puzzle.Case] {
			if !config.Answers {
				return lister{}
			}
			return answerer{
				Seat:    seat.New(&seat.Contender{Entry: builtIn("auto")}, limits.seatOptions()),
				witness: newReferee(limits, "bfs", "dijkstra", "astar"),
			}
		},
	})
}

type lister struct{}

func (lister) Work(_ context.Context, batch pool.Batch) ([]puzzle.Case, int, error) {
	return batch.Cases, len(batch.Cases), nil
}

func (lister) Close() {}

// An answerer is the worker that adds answers.
type answerer struct {
	*seat.Seat
	witness referee
}

func (a answerer) Work(ctx context.Context, batch pool.Batch) ([]puzzle.Case, int, error) {
	outcomes, err := a.Pass(ctx, batch.Cases, untimedTurn)
	if err != nil {
		return nil, 0, err
	}
	cases := slices.Clone(batch.Cases[:len(outcomes)])
	for i, outcome := range outcomes {
		c := &cases[i]
		if outcome.Verdict != results.OK {
			return nil, 0, fmt.Errorf("%s: %w: auto: %v: %w", c.Name(), ErrUnconfirmed, outcome.Verdict, outcome.Err)
		}
		switch right, err := a.witness.rule(ctx, c.Puzzle); {
		case err != nil:
			return nil, 0, err
		case right == nil:
			return nil, 0, fmt.Errorf("%s: %w: only auto solves it within the limits", c.Name(), ErrUnconfirmed)
		case right.answer != outcome.Answer:
			return nil, 0, fmt.Errorf("%s: %w: auto says %d, but %s says %d", c.Name(), ErrUnconfirmed, outcome.Answer, right.referee, right.answer)
		}
		c.Answer, c.Stated = outcome.Answer, true
	}
	return cases, len(cases), nil
}
