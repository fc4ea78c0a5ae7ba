package bench

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/bench/internal/scheduler"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
)

// participants are the solvers of a run: first the named ones, then any that join to check them.
type participants struct {
	all   []*runner.Solver
	named int
}

func newParticipants(named []solvers.Entry) (participants, error) {
	if len(named) == 0 {
		named = defaultSolvers()
	}
	p := participants{named: len(named)}
	taken := map[string]bool{}
	for _, entry := range named {
		switch {
		case entry.Name == "" || entry.New == nil:
			return p, errors.New("a solver needs a name and a constructor")
		case entry.Name == results.StatedAnswer:
			return p, fmt.Errorf("the name %q is kept for a corpus's own answers", entry.Name)
		case taken[entry.Name]:
			value := cmp.Or(strings.TrimPrefix(entry.Value, entry.Name+"="), entry.Name)
			return p, fmt.Errorf("two solvers are named %q: give each its own name, as in a=%s", entry.Name, value)
		}
		taken[entry.Name] = true
		p.all = append(p.all, runner.NewSolver(entry))
	}
	return p, nil
}

func (p participants) crowded() bool { return scheduler.Crowded(runner.CountOwn(p.all)) }

// alive returns how many solvers may hold memory at once in one worker.
func (p participants) alive() int {
	if p.crowded() {
		return 1
	}
	return max(runner.CountOwn(p.all), 1)
}

// addCheckers adds built-in solvers to a run of one solver, or of none that is built in.
func (p *participants) addCheckers(source Source, store results.Store) {
	if p.named > 1 && slices.ContainsFunc(p.all, func(s *runner.Solver) bool { return s.BuiltIn() != "" }) {
		return
	}
	names := runner.Checkers(p.all[0].Entry, source.mayBeLarge())
	// A run goes on with the checker that it began with. If its folder is damaged, resuming will say how.
	var stored results.Run
	data, _ := os.ReadFile(filepath.Join(store.Dir, "run.json"))
	isAuto := func(s results.Solver) bool { return s.Joined && s.Fingerprint == builtIn("auto").Fingerprint }
	if store.Resume && json.Unmarshal(data, &stored) == nil && slices.ContainsFunc(stored.Solvers, isAuto) {
		names = []string{"auto"}
	}
	for _, name := range names {
		entry := builtIn(name)
		for slices.ContainsFunc(p.all, func(s *runner.Solver) bool { return s.Name == entry.Name }) {
			entry.Name += "-builtin"
		}
		p.all = append(p.all, runner.NewSolver(entry))
	}
}

func defaultSolvers() []solvers.Entry {
	return []solvers.Entry{builtIn("bfs"), builtIn("bitbfs"), builtIn("dijkstra"), builtIn("auto")}
}

var builtIn = runner.BuiltIn
