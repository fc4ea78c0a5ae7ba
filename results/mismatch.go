package results

import (
	"fmt"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/results/internal/text"
)

// String returns the shard as --shard takes it, or "none" for the whole run.
func (s Shard) String() string {
	if s.Count == 0 {
		return "none"
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// A mismatch lists the ways in which a run is not the one that was expected.
type mismatch []string

func (m *mismatch) check(what string, got, want any) {
	if got != want {
		*m = append(*m, fmt.Sprintf("%s is %v, not %v", what, got, want))
	}
}

func (m mismatch) String() string { return text.Line(strings.Join(m, "; ")) }

// corpus compares all but the count.
func (m *mismatch) corpus(got, want Corpus) {
	m.check("the generator version", got.Generator, want.Generator)
	m.check("the seed", got.Seed, want.Seed)
	m.check("--split", got.Split, want.Split)
	m.check("the sweep", got.Sweep.describe(), want.Sweep.describe())
	switch {
	case got.Identity == want.Identity:
	case got.Description == want.Description:
		*m = append(*m, fmt.Sprintf("the corpus %q holds other puzzles", got.Description))
	default:
		*m = append(*m, fmt.Sprintf("the corpus is %q, not %q", got.Description, want.Description))
	}
}

func (s Sweep) describe() string {
	if len(s.Values) == 0 {
		return "none"
	}
	return fmt.Sprintf("%s=%v", s.Parameter, s.Values)
}

func (m *mismatch) count(got, want Corpus) {
	describe := func(count int64) string {
		if count == 0 {
			return "unlimited"
		}
		return fmt.Sprint(count)
	}
	m.check("the count of puzzles (-n)", describe(got.Count), describe(want.Count))
}

// run compares all that decides verdicts, but for the shard. Workers and machines may differ.
func (m *mismatch) run(got, want Run) {
	m.corpus(got.Corpus, want.Corpus)
	m.count(got.Corpus, want.Corpus)
	if m.check("the mode", got.mode(), want.mode()); got.mode() == want.mode() {
		m.check("--rounds", got.Rounds, want.Rounds)
		m.check("--keep-going", got.KeepGoing, want.KeepGoing)
	}
	m.check("--timeout", got.Timeout, want.Timeout)
	m.check("--memory-limit (in bytes)", got.MemoryLimit, want.MemoryLimit)

	if !slices.EqualFunc(got.Solvers, want.Solvers, func(a, b Solver) bool { return sameText(a.Name, b.Name) && a.Joined == b.Joined }) {
		*m = append(*m, fmt.Sprintf("the solvers are %s, not %s", got.solverList(), want.solverList()))
		return
	}
	for i, solver := range got.Solvers {
		if !sameText(solver.Fingerprint, want.Solvers[i].Fingerprint) {
			*m = append(*m, fmt.Sprintf("solver %s has changed", solver.Name))
		}
	}
}

func (r Run) mode() string {
	if r.Rounds == 0 {
		return "verify"
	}
	return "bench"
}

func (r Run) solverList() string {
	var names []string
	for _, solver := range r.Solvers {
		if solver.Joined {
			solver.Name += " (joined)"
		}
		names = append(names, solver.Name)
	}
	return "[" + strings.Join(names, ", ") + "]"
}
