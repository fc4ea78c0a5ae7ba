package results

import (
	"slices"

	"github.com/keymaze/keymaze/results/internal/text"
)

func (c *Comparison) warnings() []string {
	var w warnings
	before, now := c.Old.Run, c.New.Run
	if c.Old.Puzzles != c.New.Puzzles && min(c.Old.Puzzles, c.New.Puzzles) > 0 { // With none, -n is not the cause.
		w.addf("The old run took %s and the new one %s, so times are compared on those that both took. "+
			"Give both the same -n.",
			text.Plural(c.Old.Puzzles, "puzzle"), text.Count(c.New.Puzzles))
	}
	if before.Timeout != now.Timeout || before.MemoryLimit != now.MemoryLimit {
		w.addf("The limits differ, which can change verdicts. Give both runs the same --timeout and --memory-limit.")
	}
	c.warnOfSolvers(&w)
	if !c.timed() {
		w.addf("A run of verify has no times, so only failures are compared. Use bench for both.")
		return w
	}
	if slices.Contains(c.Edited, c.Options.Control) {
		w.addf("The control has changed too, so a slowdown that it shares does not show.")
	}
	c.warnOfMachines(&w)
	c.warnOfRatios(&w)
	return w
}

func (c *Comparison) warnOfSolvers(w *warnings) {
	_, removed, _ := diffSolvers(c.New.Run.Solvers, c.Old.Run.named())
	w.about(removed, "%s "+text.Verb(len(removed), "is", "are")+" only in the old run.")
	if c.Old.Puzzles != c.New.Puzzles {
		return
	}
	declining := c.names(func(c Change) bool { return c.New.Verdicts[Unsupported] > c.Old.Verdicts[Unsupported] })
	w.about(declining, "%s "+text.Verb(len(declining), "declines", "decline")+" more puzzles as unsupported.")
	w.about(c.names(func(c Change) bool { return c.New.Tried() < c.Old.Tried() && c.New.err() == nil }),
		"%s had time for fewer puzzles than before. Give both runs the same -n.")
}

func (c *Comparison) warnOfMachines(w *warnings) {
	before, now := c.Old.Run, c.New.Run
	remedy := "Run both on one machine, or name an unchanged solver with --control."
	if c.Options.Control != "" {
		remedy = "The control takes out only what all solvers feel alike."
	}
	if !before.Machine.SameAs(now.Machine) {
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
	w.about(c.names(func(s Change) bool { return c.judged(s) && s.HasInterval() && s.InDoubt(c.Options.MaxSlowdown) }),
		"%s may be slower than allowed, but the interval is too wide to tell. Use more puzzles (-n), or -j 1.")
	w.about(c.names(func(s Change) bool { return c.judged(s) && s.Typical == nil }),
		"No puzzle has a time of %s in both runs, so only failures are compared there.")
	w.about(c.names(func(s Change) bool { return s.Typical != nil && !s.HasInterval() }),
		"There is too little for an interval, so no slowdown of %s can count. Use more puzzles (-n) or more --rounds.")
	timed := len(c.names(func(s Change) bool { return s.Typical != nil }))
	slower := len(c.names(func(s Change) bool { return s.Typical.Clear() && s.Typical.Value > 1 }))
	faster := len(c.names(func(s Change) bool { return s.Typical.Clear() && s.Typical.Value < 1 }))
	if c.Options.Control == "" && timed > 1 && max(slower, faster) == timed {
		w.addf("All solvers moved together, which points to the machine more than to the code. " +
			"Name an unchanged solver with --control.")
	}
}
