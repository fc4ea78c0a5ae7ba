package runner

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// independent names the built-in solvers that share no search code with a solver, those with the least to get
// wrong first. All of them give routes.
func independent(of solvers.Entry) []string {
	names := []string{"bfs", "dijkstra", "astar"}
	if of.BuiltIn() == "" {
		return append(names, "auto")
	}
	// auto uses some of these too, but only on puzzles that are too large for its own method.
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(of.BuiltIn(), name) })
}

// Checkers names the built-in solvers to run beside a solver, as a check on all its answers. If the puzzles may be
// larger than LeetCode's, dijkstra and astar get a second, since they take vaults and robots that bfs cannot.
func Checkers(of solvers.Entry, large bool) []string {
	switch name := of.BuiltIn(); {
	case name == "":
		return []string{"auto"}
	case large && (name == "dijkstra" || name == "astar"):
		return independent(of)
	}
	return independent(of)[:1]
}

// A Ruling is a puzzle's answer, with the route by which a referee proved that it can be reached.
// A case's own answer has neither.
type Ruling struct {
	Answer         int
	Route, Referee string
}

// A Referee finds right answers with built-in solvers. It needs no closing.
type Referee struct {
	options      Options
	plain, quick []string
	runners      map[string]*Runner
}

// NewReferee returns the referee for a solver, or for any that is not built in if given the zero Entry.
func NewReferee(of solvers.Entry, limits Options) *Referee {
	const leastTimeout = 10 * time.Second // A tight limit is meant for the solver under test.
	options := Options{Timeout: max(limits.Timeout, leastTimeout), Memory: limits.Memory, Routes: true, Untimed: true}
	return &Referee{options: options, plain: independent(of), quick: Checkers(of, true), runners: map[string]*Runner{}}
}

// Rule asks the solvers with the least to get wrong. It returns nil if the puzzle is too much for all.
func (r *Referee) Rule(ctx context.Context, p puzzle.Puzzle) (*Ruling, error) {
	return r.ask(ctx, r.plain, p)
}

// RuleQuickly is like [Referee.Rule], but asks the fastest solver.
func (r *Referee) RuleQuickly(ctx context.Context, p puzzle.Puzzle) (*Ruling, error) {
	return r.ask(ctx, r.quick, p)
}

func (r *Referee) ask(ctx context.Context, names []string, p puzzle.Puzzle) (*Ruling, error) {
	for _, name := range names {
		if r.runners[name] == nil {
			r.runners[name] = New(NewSolver(BuiltIn(name)), r.options)
		}
		o, err := r.runners[name].Solve(ctx, p)
		if err != nil {
			return nil, err
		}
		if o.Verdict == results.OK && (o.Answer == puzzle.Unsolvable || o.routeHolds(p)) {
			return &Ruling{o.Answer, o.Route, name}, nil
		}
	}
	return nil, nil
}

// routeHolds reports whether the outcome has a route that takes every key in as many moves as it answers.
func (o *Outcome) routeHolds(p puzzle.Puzzle) bool {
	if !o.Routed || o.Answer < 0 {
		return false
	}
	moves, err := p.CheckRoute(o.Route)
	return err == nil && moves == o.Answer
}

// FindRoute gives an outcome a route that bears out its answer, if there is one, and otherwise none.
func (r *Runner) FindRoute(ctx context.Context, p puzzle.Puzzle, o *Outcome) error {
	if o.routeHolds(p) {
		return nil
	}
	o.Route, o.Routed = "", false
	if o.Verdict != results.OK || o.Answer < 0 {
		return nil
	}
	right, err := r.Referee().ask(ctx, []string{"auto"}, p) // A route is replayed, so it needs no independence.
	if right != nil && right.Answer == o.Answer {
		o.Route, o.Routed = right.Route, true
	}
	return err
}

// Referee returns the referee for the runner's solver.
func (r *Runner) Referee() *Referee {
	if r.referee == nil {
		r.referee = NewReferee(r.solver.Entry, r.Options)
	}
	return r.referee
}

// A Checked is an outcome that has been held to the right answer.
type Checked struct {
	Outcome
	Puzzle puzzle.Puzzle
	// Right is nil if the puzzle is too much for the referee. An answer is then ok, but nothing has confirmed it.
	Right *Ruling
	// Name is the case's, and Earlier holds what the instance had been given before it, unless it was timed again.
	Name    string
	Earlier []puzzle.Puzzle
	// Calls is how often the puzzle was timed.
	Calls int
}

// Failure describes the outcome as a solver's failure on the puzzle that has some index in its run.
func (c Checked) Failure(solver string, index int64) results.Failure {
	return results.Failure{Solver: solver, Index: index, Name: c.Name, Earlier: c.Earlier, Evidence: c.Evidence()}
}

// Evidence describes the outcome.
func (c Checked) Evidence() results.Evidence {
	e := results.Evidence{Puzzle: c.Puzzle, Verdict: c.Verdict}
	if c.Verdict.Answered() {
		e.Got = &c.Answer
	}
	if c.Err != nil {
		e.Detail = c.Err.Error()
	}
	if c.Right != nil {
		e.Expected, e.Route, e.Referee = &c.Right.Answer, c.Right.Route, c.Right.Referee
	}
	return e
}

// Check solves one puzzle, and holds the answer to the referee's.
func (r *Runner) Check(ctx context.Context, p puzzle.Puzzle) (Checked, error) {
	return r.CheckCase(ctx, puzzle.Case{Puzzle: p})
}

// CheckCase is like [Runner.Check], but trusts the case's own answer if it has one.
func (r *Runner) CheckCase(ctx context.Context, c puzzle.Case) (Checked, error) {
	earlier := r.Given()
	outcome, err := r.Solve(ctx, c.Puzzle)
	right := &Ruling{Answer: c.Answer}
	if err == nil && !c.Stated {
		right, err = r.Referee().RuleQuickly(ctx, c.Puzzle)
	}
	outcome.Judge(right)
	return Checked{outcome, c.Puzzle, right, c.Name(), earlier, 1}, err
}
