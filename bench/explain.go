package bench

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Explain runs solvers on one puzzle, one at a time, and counts the work of those that are built in. They default
// to those of [Run], and bfs-hash joins if the puzzle has too many states for bfs to begin.
func Explain(ctx context.Context, c puzzle.Case, entries []solvers.Entry, limits Limits) (*results.Explanation, error) {
	options := limits.WithDefaults(1).Options()
	right, err := runner.NewReferee(solvers.Entry{}, options).RuleQuickly(ctx, c.Puzzle)
	if err != nil {
		return nil, err
	}
	e := &results.Explanation{Case: c}
	if right != nil {
		e.Answer, e.Route = &right.Answer, right.Route
	}
	named := len(entries) > 0
	if !named {
		entries = defaultSolvers()
	}
	for i := 0; i < len(entries); i++ {
		search, err := explainSolver(ctx, c.Puzzle, entries[i], options, e.Answer)
		if err != nil {
			return nil, err
		}
		// Two files, such as ann/a.py and bob/a.py, may have one name.
		namesake := func(o solvers.Entry) bool { return o.Name == search.Solver && o.Value != entries[i].Value }
		if slices.ContainsFunc(entries, namesake) {
			search.Solver = cmp.Or(entries[i].Value, search.Solver)
		}
		e.Searches = append(e.Searches, search)
		if !named && search.Solver == "bfs" && search.Answer == nil && search.Counts.Work == 0 {
			entries = slices.Insert(entries, i+1, builtIn("bfs-hash"))
		}
	}
	return e, nil
}

// explainSolver asks the solver's own referee only if its answer is not the expected one, which may be nil.
func explainSolver(
	ctx context.Context, p puzzle.Puzzle, entry solvers.Entry, options runner.Options, expected *int,
) (search results.Search, err error) {
	search.Solver = entry.Name
	if entry.Err != nil && !errors.Is(entry.Err, solvers.ErrMachine) {
		search.Verdict, search.Failed, search.Detail = results.DidNotBuild, true, entry.Err.Error()
		return search, nil
	}
	r := runner.New(runner.NewSolver(entry), options)
	defer r.Close()
	once := []runner.Checked{{Puzzle: p}}
	outcome := &once[0].Outcome
	if entry.BuiltIn() != "" {
		search.Counts, *outcome, err = count(ctx, p, entry, options)
	}
	// Counting slows a search, so it is timed apart. One that gave up would only do so again.
	if err == nil && outcome.Verdict == results.OK {
		*outcome, err = r.Solve(ctx, p)
	}
	if err == nil {
		err = r.Retime(ctx, once)
	}
	if err == nil && outcome.Verdict == results.OK && expected != nil && outcome.Answer != *expected {
		var right *runner.Ruling
		right, err = r.Referee().Rule(ctx, p)
		outcome.Judge(right)
	}
	evidence := once[0].Evidence()
	search.Answer, search.Detail, search.Time = evidence.Got, evidence.Detail, outcome.Worked()
	search.Verdict, search.Failed = evidence.Verdict.String(), evidence.Verdict.Failed()
	if !outcome.SelfTimed {
		search.Overhead = entry.Overhead
	}
	return search, err
}

// count returns a built-in solver's counts, up to its answer or to where a limit stopped it.
func count(
	ctx context.Context, p puzzle.Puzzle, entry solvers.Entry, options runner.Options,
) (*solvers.Counts, runner.Outcome, error) {
	finished := make(chan solvers.Counts, 1) // After a time-out, the call may still be ending.
	counting := solvers.FromFunc(entry.Name, func(ctx context.Context, p puzzle.Puzzle) (int, error) {
		counts := solvers.Count(ctx, entry.BuiltIn(), solvers.Limits{Memory: options.Memory}, p)
		finished <- counts
		return counts.Answer, counts.Err
	})
	outcome, err := runner.New(runner.NewSolver(counting), options).Solve(ctx, p)
	if err != nil || outcome.Verdict == results.Crash {
		return &solvers.Counts{}, outcome, err
	}
	return new(<-finished), outcome, nil
}
