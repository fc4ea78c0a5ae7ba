package results

import (
	"fmt"
	"strings"

	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/results/internal/text"
)

// differences is an error that lists the ways in which the settings are not those that were expected.
type differences []difference

// A difference has the setting "" if no one setting would mend it.
type difference struct{ setting, message string }

// settingErrorf returns an error that a change of one setting would mend.
func settingErrorf(setting, format string, args ...any) error {
	return differences{{setting, fmt.Sprintf(format, args...)}}
}

func (d *differences) addf(format string, args ...any) {
	*d = append(*d, difference{"", fmt.Sprintf(format, args...)})
}

// check adds a difference if got is not want.
func (d *differences) check(setting, what string, got, want any) {
	if got != want {
		*d = append(*d, difference{setting, fmt.Sprintf("%s is %v, not %v", what, got, want)})
	}
}

func (d differences) Error() string {
	return text.Line(strings.Join(text.Each(d, func(d difference) string { return d.message }), "; "))
}

// Settings names the settings that differ.
func (d differences) Settings() (names []string) {
	for _, difference := range d {
		if difference.setting != "" {
			names = append(names, difference.setting)
		}
	}
	return names
}

// differences compares all that decides verdicts, except the shard. Workers and machines may differ.
func (r Run) differences(want Run) differences {
	d := r.Corpus.differences(want.Corpus)
	d.check("", "the mode", r.mode(), want.mode())
	if r.mode() == want.mode() {
		d.check("rounds", "the number of rounds", r.Rounds, want.Rounds)
		d.check("keep going", "going on after a failure", r.KeepGoing, want.KeepGoing)
	}
	if r.Grading != nil && want.Grading != nil {
		d.check("points", "the full mark", r.Grading.Points, want.Grading.Points)
	}
	d.check("timeout", "the time limit", r.Timeout, want.Timeout)
	d.check("memory limit", "the memory limit in bytes", r.MemoryLimit, want.MemoryLimit)
	ofSolvers := solverDifferences(r.Solvers, want.Solvers)
	if r.Sandbox != "" && want.Sandbox != "" && ofSolvers == nil {
		// Older runs do not say, and the nodes of a cluster may differ in how much they confine.
		d.check("no sandbox", "running without a sandbox", r.Sandbox == "none", want.Sandbox == "none")
	}
	d.check("max slowdown", "the allowed slowdown", r.allowedSlowdown(), want.allowedSlowdown())
	return append(d, ofSolvers...)
}

// mend takes from a later run the solvers that only a fault of the machine kept from being built for this one.
// It reports whether there are any.
func (r *Run) mend(later Run) (mended bool) {
	for i, solver := range later.Solvers[:min(len(later.Solvers), len(r.Solvers))] {
		if r.Solvers[i].Fault != "" && solver.Fault == "" && asStored(solver.Name) == asStored(r.Solvers[i].Name) {
			r.Solvers[i], r.Sandbox, mended = solver, later.Sandbox, true
		}
	}
	return mended
}

// solverDifferences names the solvers that were added, removed or changed.
func solverDifferences(got, want []Solver) (d differences) {
	added, removed, changed := diffSolvers(got, want)
	say := func(names []string, one, several string) {
		if len(names) == 1 {
			d.addf("solver %s %s", names[0], one)
		} else if len(names) > 1 {
			d.addf("solvers %s %s", text.Few(names), several)
		}
	}
	say(added, "was added", "were added")
	say(removed, "was removed", "were removed")
	say(changed, "has changed", "have changed")
	if len(changed) > 0 && len(added)+len(removed) == 0 {
		d = append(d, buildDifference(got, want)...)
	}
	if d != nil {
		return d
	}
	var unbuilt []string
	for i, solver := range got {
		d.check("solver", fmt.Sprint("solver ", i+1), asStored(solver.label()), asStored(want[i].label()))
		if d != nil {
			return d
		}
		if (solver.BuildError == "") != (want[i].BuildError == "") {
			unbuilt = append(unbuilt, solver.Name)
		}
	}
	say(unbuilt, "was built for only one of the two", "were built for only one of the two")
	return d
}

// buildDifference names the first solver that has changed by its flags or toolchain, of two lists of one length.
func buildDifference(got, want []Solver) (d differences) {
	for i := 0; i < len(got) && d == nil; i++ {
		switch now, was := got[i], want[i]; {
		case now.Name != was.Name:
		case asStored(now.Flags) != asStored(was.Flags):
			d.addf("solver %s is built with the flags %q, not %q", now.Name, now.Flags, was.Flags)
		case !now.sameAs(was) && now.Toolchain != was.Toolchain && now.Toolchain != "" && was.Toolchain != "":
			d.addf("solver %s is built by %s, not %s", now.Name, now.Toolchain, was.Toolchain)
		}
	}
	return d
}

// diffSolvers pairs solvers by name.
func diffSolvers(now, before []Solver) (added, removed, changed []string) {
	unpaired := map[string]Solver{}
	for _, solver := range before {
		unpaired[asStored(solver.Name)] = solver
	}
	for _, solver := range now {
		if earlier, ok := unpaired[asStored(solver.Name)]; !ok {
			added = append(added, solver.label())
		} else if !solver.sameAs(earlier) {
			changed = append(changed, solver.label())
		}
		delete(unpaired, asStored(solver.Name))
	}
	for _, solver := range before {
		if _, ok := unpaired[asStored(solver.Name)]; ok {
			removed = append(removed, solver.label())
		}
	}
	return added, removed, changed
}

// sameAs reports whether two solvers are the same code. The runs of earlier releases have only fingerprints.
func (s Solver) sameAs(other Solver) bool {
	sameBuild := s.Identity == other.Identity || s.Identity == "" || other.Identity == ""
	return sameBuild && asStored(s.Fingerprint) == asStored(other.Fingerprint)
}

func (s Solver) label() string {
	if s.Joined {
		return s.Name + " (joined)"
	}
	return s.Name
}

func (c Corpus) differences(want Corpus) (d differences) {
	d.check("", "the generator version", c.Generator, want.Generator)
	d.check("seed", "the seed", c.Seed, want.Seed)
	d.check("split", "splitting for four robots", c.Split, want.Split)
	d.check("sweep", "the sweep", describeSweep(c.Sweep), describeSweep(want.Sweep))
	switch {
	case c.Identity == want.Identity:
	case c.Description == want.Description:
		d.addf(`the corpus "%s" holds other puzzles`, c.Description)
	default:
		d.addf(`the corpus is "%s", not "%s"`, c.Description, want.Description)
	}
	d.check("count", "the count of puzzles", c.describeCount(), want.describeCount())
	return d
}

func (c Corpus) describeCount() string {
	if c.Count == 0 {
		return "unlimited"
	}
	return fmt.Sprint(c.Count)
}

func describeSweep(s gen.Sweep) string {
	if len(s.Values) == 0 {
		return "none"
	}
	return fmt.Sprintf("%s=%v", s.Parameter, s.Values)
}

func (r Run) allowedSlowdown() string {
	if r.MaxSlowdown == nil {
		return "any"
	}
	return text.Percent(*r.MaxSlowdown)
}

func (r Run) mode() string {
	if r.Grading != nil {
		return "grade"
	}
	if r.Rounds == 0 {
		return "verify"
	}
	return "bench"
}
