package bench

import (
	"context"

	"github.com/keymaze/keymaze/bench/internal/seat"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A ruling is a puzzle's answer, with the route that proves it can be reached.
type ruling struct {
	answer         int
	route, referee string
}

// A referee is built-in solvers, to be asked in order until one gives a ruling.
type referee struct {
	names []string
	seats []*seat.Seat
}

// plainReferee settles disagreements. It prefers the solvers with the least to get wrong.
func plainReferee(limits Limits) referee {
	return newReferee(limits, "bfs", "dijkstra", "astar", "auto")
}

// quickReferee finds the route for an answer that nobody disputes.
func quickReferee(limits Limits) referee { return newReferee(limits, "auto") }

func newReferee(limits Limits, names ...string) referee {
	options := limits.seatOptions()
	options.Routes = true
	// A tight time-out is meant for the solvers under test.
	options.Timeout = max(options.Timeout, DefaultTimeout)
	r := referee{names: names}
	for _, name := range names {
		r.seats = append(r.seats, seat.New(&seat.Contender{Entry: builtIn(name)}, options))
	}
	return r
}

// rule returns nil if the puzzle is too much for all of the referee's solvers.
func (r referee) rule(ctx context.Context, p puzzle.Puzzle) (*ruling, error) {
	for i, s := range r.seats {
		outcome, err := s.Solve(ctx, p)
		if err != nil {
			return nil, err
		}
		if outcome.Verdict == results.OK && routeHolds(p, outcome.Answer, outcome.Route) {
			return &ruling{outcome.Answer, outcome.Route, r.names[i]}, nil
		}
	}
	return nil, nil
}

func routeHolds(p puzzle.Puzzle, answer int, route string) bool {
	if answer == puzzle.Unsolvable {
		return true
	}
	steps, err := p.Replay(route)
	return err == nil && len(steps) == answer
}

// evidence describes a failed outcome. The ruling may be nil.
func evidence(p puzzle.Puzzle, outcome seat.Outcome, right *ruling) results.Evidence {
	e := results.Evidence{Puzzle: p, Verdict: outcome.Verdict}
	if outcome.Verdict.Answered() {
		e.Got = &outcome.Answer
	}
	if outcome.Err != nil {
		e.Detail = outcome.Err.Error()
	}
	if right != nil {
		e.Expected, e.Route, e.Referee = &right.answer, right.route, right.referee
	}
	return e
}

func builtIn(name string) solvers.Entry {
	entry, ok := solvers.Lookup(name)
	if !ok {
		panic("bench: the catalogue has no solver " + name)
	}
	return entry
}
