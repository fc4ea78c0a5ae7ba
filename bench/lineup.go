package bench

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
)

func defaultSolvers() []solvers.Entry {
	return []solvers.Entry{builtIn("bfs"), builtIn("bitbfs"), builtIn("dijkstra"), builtIn("auto")}
}

var builtIn = runner.BuiltIn

// lineUp checks the solvers that were named for a run, and wraps them.
func lineUp(named []solvers.Entry) (lineup []*runner.Solver, err error) {
	taken := map[string]bool{}
	for _, entry := range named {
		switch {
		case entry.Name == "" || entry.New == nil:
			return nil, errors.New("a solver needs a name and a constructor")
		case taken[entry.Name]:
			value := cmp.Or(strings.TrimPrefix(entry.Value, entry.Name+"="), entry.Name)
			return nil, fmt.Errorf("two solvers are named %q: give each its own name, as in a=%s", entry.Name, value)
		}
		taken[entry.Name] = true
		lineup = append(lineup, runner.NewSolver(entry))
	}
	return lineup, nil
}

// addCheckers adds built-in solvers to a run of one solver, or of none that is built in.
func (r *run) addCheckers() {
	if len(r.Solvers) > 1 && slices.ContainsFunc(r.Solvers, func(e solvers.Entry) bool { return e.BuiltIn() != "" }) {
		return
	}
	names := runner.Checkers(r.Solvers[0], r.Source.mayBeLarge())
	// A run goes on with the checker that it began with.
	isAuto := func(s results.Solver) bool { return s.Joined && s.Fingerprint == builtIn("auto").Fingerprint }
	if stored, resumed := r.Store.Resumed(); resumed && slices.ContainsFunc(stored.Solvers, isAuto) {
		names = []string{"auto"}
	}
	for _, name := range names {
		entry := builtIn(name)
		for slices.ContainsFunc(r.lineup, func(s *runner.Solver) bool { return s.Name == entry.Name }) {
			entry.Name += "-builtin"
		}
		r.lineup = append(r.lineup, runner.Join(entry))
	}
}
