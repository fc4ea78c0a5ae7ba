package results

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/keymaze/keymaze/results/internal/text"
)

// CompareOptions says how [Compare] judges.
type CompareOptions struct {
	// MaxSlowdown is the fraction by which a solver may be slower, such as 0.1. With 0, every clear
	// slowdown counts.
	MaxSlowdown float64
	// Control names a solver that is known to be unchanged. Its change is taken to be the machine's,
	// and is taken out of the others.
	Control string
}

// A Comparison is how the solvers changed from one run to another on the same puzzles.
type Comparison struct {
	Old, New *Summary
	Options  CompareOptions
	// Changes has an entry for each solver of the new run.
	Changes []Change
	// Warnings are sentences for people.
	Warnings []string
}

// A Change is how one solver changed.
type Change struct {
	// Old is nil for a solver that only the new run has.
	Old, New *SolverSummary
	// Ratio is the new time over the old, and nil if no puzzle has both. It is net of the control's,
	// except for the control itself.
	Ratio *Ratio
	// TooSlow says that the whole interval lies above the allowed slowdown.
	TooSlow bool
	// NewFailure says that the solver fails on a puzzle on which it did not.
	NewFailure bool
}

// Regressed reports whether the solver got worse. One that only joined the run never counts.
func (c Change) Regressed() bool { return (c.TooSlow || c.NewFailure) && !c.New.Joined }

// Regressed reports whether any solver got worse.
func (c *Comparison) Regressed() bool { return slices.ContainsFunc(c.Changes, Change.Regressed) }

// Compare pairs two complete runs by solver name and puzzle. It fails if their corpora differ.
// Of runs without times it compares the failures alone.
func Compare(ctx context.Context, oldDir, newDir string, options CompareOptions) (*Comparison, error) {
	if options.MaxSlowdown < 0 || math.IsNaN(options.MaxSlowdown) {
		return nil, errors.New("the allowed slowdown must be 0 or more")
	}
	c := &Comparison{Options: options}
	times := pairing{control: options.Control}
	var err error
	if c.Old, err = Load(ctx, oldDir, times.keepOld); err != nil {
		return nil, err
	}
	if c.New, err = Load(ctx, newDir, times.pairNew); err != nil {
		return nil, err
	}
	if err := c.check(); err != nil {
		return nil, fmt.Errorf("cannot compare %s with %s: %w", text.Line(oldDir), text.Line(newDir), err)
	}
	for i := range c.New.Solvers {
		solver := &c.New.Solvers[i]
		change := Change{Old: c.Old.solver(solver.Name), New: solver, Ratio: times.ratio(i)}
		if r := change.Ratio; r != nil && r.Clear() && solver.Name != options.Control {
			change.TooSlow = *r.Low > 1+options.MaxSlowdown
		}
		change.NewFailure = c.failsAnew(change)
		c.Changes = append(c.Changes, change)
	}
	c.Warnings = c.warnings()
	return c, nil
}

func (s *Summary) solver(name string) *SolverSummary {
	for i := range s.Solvers {
		if s.Solvers[i].Name == name {
			return &s.Solvers[i]
		}
	}
	return nil
}

func (c *Comparison) check() error {
	for _, s := range []*Summary{c.Old, c.New} {
		if !s.Complete {
			return fmt.Errorf("the run in %s is unfinished: go on with --resume", text.Line(s.Dir))
		}
	}
	if m := c.corpusMismatch(); m != nil {
		return fmt.Errorf("the corpora differ: in the new run %s", m)
	}
	if c.Old.Puzzles == 0 || c.New.Puzzles == 0 {
		return errors.New("a run has no puzzles")
	}
	if !slices.ContainsFunc(c.New.Solvers, func(s SolverSummary) bool { return !s.Joined && c.Old.solver(s.Name) != nil }) {
		return fmt.Errorf("solvers are paired by name, and %s and %s share none: name them alike, as in --solver mine=FILE",
			text.Line(c.Old.Run.solverList()), text.Line(c.New.Run.solverList()))
	}
	for _, s := range []*Summary{c.Old, c.New} {
		if control := s.solver(c.Options.Control); c.Options.Control != "" && (control == nil || control.Timed == 0) {
			return fmt.Errorf("the control %q has no times in %s", c.Options.Control, text.Line(s.Dir))
		}
	}
	return nil
}

// corpusMismatch trusts the puzzles themselves before what the runs say of them. Runs of one corpus
// may differ in length, as one can run out of time or solvers.
func (c *Comparison) corpusMismatch() (m mismatch) {
	if c.New.Puzzles == c.Old.Puzzles && c.New.Digest == c.Old.Digest {
		return nil
	}
	got, want := c.New.Run, c.Old.Run
	m.corpus(got.Corpus, want.Corpus)
	m.count(got.Corpus, want.Corpus)
	m.check("the shard", got.Shard, want.Shard)
	shorter := c.Old
	if c.New.Puzzles < c.Old.Puzzles {
		shorter = c.New
	}
	if m == nil && (got.Corpus.Identity == "" || c.New.Puzzles == c.Old.Puzzles || shorter.Reason == CorpusDone) {
		m = mismatch{"the puzzles are not the same"}
	}
	return m
}

// failsAnew works from the failures that are kept in full, and past those from the counts.
func (c *Comparison) failsAnew(change Change) bool {
	before, now := change.Old, change.New
	if before == nil || len(before.Failures) == 0 {
		return now.Failed() > 0
	}
	known := int64(math.MaxInt64) // the index up to which all of the old failures are listed
	switch old := c.Old.Run; {
	case !old.KeepGoing || before.Failed() > int64(len(before.Failures)) || c.Old.Reason != CorpusDone && old.Merged > 0:
		known = before.Failures[len(before.Failures)-1].Index
	case c.Old.Reason != CorpusDone:
		known = int64(max(0, old.Shard.Index-1)) + (c.Old.Puzzles-1)*old.step()
	}
	for _, failure := range now.Failures {
		if failure.Index <= known && !slices.ContainsFunc(before.Failures, func(f Failure) bool { return f.Index == failure.Index }) {
			return true
		}
	}
	return c.Old.Run.KeepGoing && c.Old.Puzzles >= c.New.Puzzles && now.Failed() > before.Failed()
}

func (c *Comparison) warnings() []string {
	var w warnings
	before, now := c.Old.Run, c.New.Run
	if c.Old.Puzzles != c.New.Puzzles {
		w.addf("The old run took %s and the new one %s, so times are compared on those that both took. Give both the same -n.",
			text.Plural(c.Old.Puzzles, "puzzle"), text.Count(c.New.Puzzles))
	}
	if before.Timeout != now.Timeout || before.MemoryLimit != now.MemoryLimit {
		w.addf("The limits differ, which can change verdicts. Give both runs the same --timeout and --memory-limit.")
	}
	for _, solver := range c.Old.Solvers {
		switch later := c.New.solver(solver.Name); {
		case later == nil && !solver.Joined:
			w.addf("%s is only in the old run.", solver.Name)
		case later != nil && c.Old.Puzzles == c.New.Puzzles && later.Verdicts[Unsupported] > solver.Verdicts[Unsupported]:
			w.addf("%s declines more puzzles as unsupported: %s, up from %s.",
				solver.Name, text.Count(later.Verdicts[Unsupported]), text.Count(solver.Verdicts[Unsupported]))
		}
	}
	if before.Rounds == 0 || now.Rounds == 0 {
		w.addf("A run of verify has no times, so only failures are compared. Use bench for both.")
		return w
	}
	c.warnOfMachines(&w)
	c.warnOfRatios(&w)
	return w
}

func (c *Comparison) warnOfMachines(w *warnings) {
	before, now := c.Old.Run, c.New.Run
	remedy := "Run both on one machine, or name an unchanged solver with --control."
	if c.Options.Control != "" {
		remedy = "The control takes out only what all solvers feel alike."
	}
	if !before.Machine.sameAs(now.Machine) {
		w.addf("The machines differ: the old run was on %s, the new one on %s. %s", before.Machine, now.Machine, remedy)
	} else if c.Old.Mixed || c.New.Mixed {
		w.addf("The machines differ within a run, whose times are mixed. %s", remedy)
	}
	if before.Workers != now.Workers {
		w.addf("The old run had %s and the new one %d. Workers disturb each other: give both the same -j.",
			text.Plural(int64(before.Workers), "worker"), now.Workers)
	}
}

func (c *Comparison) warnOfRatios(w *warnings) {
	var ratios []*Ratio
	var unsure, suspect []string
	for _, change := range c.Changes {
		r, name := change.Ratio, change.New.Name
		switch {
		case r == nil:
			continue
		case r.Low == nil:
			unsure = append(unsure, name)
		case r.Value > 1+max(c.Options.MaxSlowdown, noiseFloor) && !change.TooSlow && !change.New.Joined && name != c.Options.Control:
			suspect = append(suspect, name)
		}
		ratios = append(ratios, r)
	}
	if suspect != nil {
		w.addf("%s may be slower than allowed, but the interval is too wide to tell. Use more puzzles (-n), or -j 1.", text.List(suspect))
	}
	if unsure != nil {
		w.addf("There is too little for an interval, so no slowdown of %s can count. Use more puzzles (-n) or more --rounds.", text.List(unsure))
	}
	apart := func(r *Ratio) bool { return !r.Clear() || cmp.Compare(r.Value, 1) != cmp.Compare(ratios[0].Value, 1) }
	if c.Options.Control == "" && len(ratios) > 1 && !slices.ContainsFunc(ratios, apart) {
		w.addf("All solvers moved together, which points to the machine more than to the code. Name an unchanged solver with --control.")
	}
}
