package results

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/results/internal/timing"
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
	// Edited names the solvers whose fingerprints differ between the runs.
	Edited []string
	// Warnings are sentences for people.
	Warnings []string
}

// A Change is how one solver changed.
type Change struct {
	// Old is nil for a solver that only the new run has.
	Old, New *SolverSummary
	// The shift is net of the control's, except for the control itself.
	timing.Shift
	// TooSlow says that the whole interval of either ratio lies above the allowed slowdown.
	TooSlow bool
	// NewFailure says that the solver fails on a puzzle on which it did not, or builds no more.
	NewFailure bool
	// Regressed says that it got worse in either way. One that only joined the run never counts.
	Regressed bool
}

// Regressed reports whether any solver got worse.
func (c *Comparison) Regressed() bool {
	return slices.ContainsFunc(c.Changes, func(change Change) bool { return change.Regressed })
}

// Compare pairs two complete runs by solver name and puzzle. It fails if their corpora differ.
// Of runs without times it compares the failures alone. It also fails if it finds no regression
// only because there was nothing to judge by.
func Compare(ctx context.Context, oldDir, newDir string, options CompareOptions) (*Comparison, error) {
	if options.MaxSlowdown < 0 || math.IsNaN(options.MaxSlowdown) {
		return nil, errors.New("the allowed slowdown must be 0 or more")
	}
	c, times := &Comparison{Options: options}, changes{}
	var err error
	if c.Old, err = times.load(ctx, oldDir, options.Control, (*timing.Change).AddOld); err != nil {
		return nil, err
	}
	if c.New, err = times.load(ctx, newDir, options.Control, (*timing.Change).AddNew); err != nil {
		return nil, err
	}
	c.judge(times)
	if err := cmp.Or(c.checkRuns(), c.checkSolvers(), c.checkEvidence()); err != nil {
		return nil, fmt.Errorf("cannot compare %s with %s: %w", text.Line(oldDir), text.Line(newDir), err)
	}
	c.Warnings = c.warnings()
	return c, nil
}

// changes has the times of each solver in both runs, by its name.
type changes map[string]*timing.Change

func (c changes) of(solver string) *timing.Change {
	c[solver] = cmp.Or(c[solver], &timing.Change{})
	return c[solver]
}

type addBatch func(c *timing.Change, times, control *timing.Times, place func(i int) int)

// load loads a run, and adds its batches to each solver's change.
func (c changes) load(ctx context.Context, dir, control string, add addBatch) (*Summary, error) {
	return Load(ctx, dir, func(run Run, record Record) error {
		r := record.Range
		if r == nil || r.Batch == nil {
			return nil
		}
		times := r.Batch.times()
		at := slices.IndexFunc(run.Solvers, func(s Solver) bool { return s.Name == control })
		place := func(i int) int { return int(r.Index(i) / int64(max(1, run.Shard.Count))) }
		for i, solver := range run.Solvers {
			var over *timing.Times
			if at >= 0 && at != i {
				over = times[at]
			}
			add(c.of(solver.Name), times[i], over, place)
		}
		return nil
	})
}

func (c *Comparison) judge(times changes) {
	_, _, c.Edited = diffSolvers(c.New.Run.named(), c.Old.Run.named())
	before := map[string]*SolverSummary{}
	for i, solver := range c.Old.Solvers {
		before[solver.Name] = &c.Old.Solvers[i]
	}
	for i, solver := range c.New.Solvers {
		change := Change{Old: before[solver.Name], New: &c.New.Solvers[i]}
		change.Shift = times.of(solver.Name).Shift(&times.of(c.Options.Control).Pair)
		change.TooSlow = solver.Name != c.Options.Control && change.Exceeds(c.Options.MaxSlowdown)
		change.NewFailure = c.failsAnew(change)
		change.Regressed = (change.TooSlow || change.NewFailure) && !solver.Joined
		c.Changes = append(c.Changes, change)
	}
}

// names returns the solvers of both runs whose change meets a condition.
func (c *Comparison) names(condition func(Change) bool) (names []string) {
	for _, change := range c.Changes {
		if change.Old != nil && condition(change) {
			names = append(names, change.New.Name)
		}
	}
	return names
}

// judged reports whether the comparison is about that solver.
func (c *Comparison) judged(change Change) bool {
	return !change.New.Joined && change.New.Name != c.Options.Control
}

func (c *Comparison) timed() bool { return c.Old.Run.Rounds > 0 && c.New.Run.Rounds > 0 }

func (c *Comparison) checkRuns() error {
	for _, s := range []*Summary{c.Old, c.New} {
		if s.Solvers[0].Hunt != nil {
			return fmt.Errorf("%s holds a hunt, and no two hunts try the same puzzles", text.Line(s.Dir))
		}
		if !s.Complete {
			return settingErrorf("resume", "the run in %s is unfinished: resume it first", s.Dir)
		}
	}
	if m := c.corpusMismatch(); m != nil {
		return fmt.Errorf("the corpora differ: in the new run %w", m)
	}
	// A run whose solvers all failed the check before it has no puzzles, but has their failures.
	isEmpty := func(s *Summary) bool { return s.Puzzles == 0 && s.Reason != SolversGone }
	if isEmpty(c.Old) || isEmpty(c.New) {
		return errors.New("a run has no puzzles")
	}
	return nil
}

func (c *Comparison) checkSolvers() error {
	if c.names(c.judged) == nil {
		list := func(s *Summary) string { return text.Few(text.Each(s.Run.Solvers, Solver.label)) }
		butControl := ""
		if c.names(func(change Change) bool { return !change.New.Joined }) != nil {
			butControl = " but the control"
		}
		return settingErrorf("solver", "solvers are paired by name, and [%s] and [%s] share none%s: name them alike",
			list(c.Old), list(c.New), butControl)
	}
	isTimedControl := func(s SolverSummary) bool { return s.Name == c.Options.Control && s.Timed > 0 }
	for _, s := range []*Summary{c.Old, c.New} {
		if c.Options.Control != "" && !slices.ContainsFunc(s.Solvers, isTimedControl) {
			return fmt.Errorf("the control %q has no times in %s", c.Options.Control, text.Line(s.Dir))
		}
	}
	return nil
}

// checkEvidence fails if no regression was found, and none could have been.
func (c *Comparison) checkEvidence() error {
	answered := func(s Change) bool { return c.judged(s) && s.New.Verdicts[OK] > 0 }
	measured := func(s Change) bool {
		mended := s.Old.Timed == 0 && s.Old.err() != nil // It had no time to be slower than.
		return answered(s) && (mended || s.Typical != nil)
	}
	silent := c.names(func(s Change) bool { return c.judged(s) && !answered(s) && s.Old.Verdicts[OK] > 0 })
	switch {
	case c.Regressed():
	case slices.Equal(c.Edited, []string{c.Options.Control}):
		return fmt.Errorf("the control %q is the only solver that changed: name one that did not", c.Options.Control)
	case silent != nil:
		return fmt.Errorf("%s solved puzzles in the old run, but none in the new", text.Line(text.Few(silent)))
	case c.names(answered) == nil:
		return errors.New("no solver to be judged solved a puzzle in the new run")
	case c.New.Unchecked >= c.New.Puzzles:
		return errors.New("nothing was checked in the new run: no puzzle got two answers")
	case c.timed() && c.names(measured) == nil:
		return errors.New("no slowdown could show, since no puzzle has times in both runs")
	}
	return nil
}

// named returns the solvers that did not only join the run.
func (r Run) named() []Solver {
	return slices.DeleteFunc(slices.Clone(r.Solvers), func(s Solver) bool { return s.Joined })
}

// corpusMismatch trusts the puzzles themselves before what the runs say of them. Runs of one corpus
// may differ in length, as one can run out of time or solvers.
func (c *Comparison) corpusMismatch() differences {
	if c.New.Puzzles == c.Old.Puzzles && c.New.Digest == c.Old.Digest {
		return nil
	}
	got, want := c.New.Run, c.Old.Run
	m := got.Corpus.differences(want.Corpus)
	m.check("shard", "the shard", got.Shard, want.Shard)
	shorter := c.Old
	if c.New.Puzzles < c.Old.Puzzles {
		shorter = c.New
	}
	if m == nil && (got.Corpus.Identity == "" || c.New.Puzzles == c.Old.Puzzles || shorter.Reason == CorpusDone) {
		m.addf("the puzzles are not the same")
	}
	return m
}

// failsAnew works from the failures that are kept in full, and past those from the counts.
func (c *Comparison) failsAnew(change Change) bool {
	before, now := change.Old, change.New
	if before != nil && before.BuildError != "" {
		return false // It could not have been worse.
	}
	if before == nil || len(before.Failures) == 0 || now.BuildError != "" {
		return now.err() != nil
	}
	known := int64(math.MaxInt64) // the index up to which all of the old failures are listed
	unlisted := before.Failed() > int64(len(before.Failures))
	switch old := c.Old.Run; {
	case !old.KeepGoing || unlisted || before.Tried() < c.Old.Puzzles || c.Old.Reason != CorpusDone && old.Merged > 0:
		known = before.Failures[len(before.Failures)-1].Index
	case c.Old.Reason != CorpusDone:
		known = int64(max(0, old.Shard.Index-1)) + (c.Old.Puzzles-1)*old.step()
	}
	for _, failure := range now.Failures {
		same := func(f Failure) bool { return f.Index == failure.Index }
		if failure.Index <= known && !slices.ContainsFunc(before.Failures, same) {
			return true
		}
	}
	return c.Old.Run.KeepGoing && before.Tried() >= now.Tried() && now.Failed() > before.Failed()
}
