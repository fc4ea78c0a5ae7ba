package report

import (
	"cmp"
	"io"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/block"
	"github.com/keymaze/keymaze/results/internal/text"
)

// PrintComparison writes how each solver changed, and whether that is a regression.
func PrintComparison(w io.Writer, c *results.Comparison) error {
	return write(w, block.ToTerminal(block.Group{
		block.Paragraph{Label: "old: ", Text: c.Old.Dir + ": " + scope(c.Old)},
		block.Paragraph{Label: "new: ", Text: c.New.Dir + ": " + scope(c.New)},
		changesTable(c),
		block.List(judgement(c)), block.Gap,
		block.List(changeNotes(c)),
		warnings(c.Warnings),
	}, false))
}

func changesTable(c *results.Comparison) (t block.Table) {
	for _, change := range c.Changes {
		old := cmp.Or(change.Old, &solverSummary{})
		t.AddRow(block.Row{})
		t.Add(block.Name, "solver", name(change.New.Name))
		t.Add(block.Words, "verdicts", verdictList(*change.New))
		if c.Old.Run.Rounds > 0 && c.New.Run.Rounds > 0 {
			t.Add(block.Spare, "old median", duration(old.Median))
			addTimes(&t, change.New.Median, change.Shift, "old")
		} else {
			t.Add(block.Words, "old verdicts", verdictList(*old))
		}
	}
	return t
}

func judgement(c *results.Comparison) (said sentences) {
	limit, timed := c.Options.MaxSlowdown, false
	for _, change := range c.Changes {
		p := change.New
		timed = timed || change.Typical != nil && !p.Joined && p.Name != c.Options.Control
		if change.Regressed && change.NewFailure {
			said.addf("Regression: %s has a new failure (%s).", name(p.Name), verdictList(*p))
		}
		if change.Regressed && change.TooSlow {
			said = append(said, tooSlow(p.Name, change.Shift, limit))
		}
	}
	if said == nil && timed {
		said.addf("No regression: no new failure, and no slowdown whose interval clears %s.", text.Percent(limit))
	} else if said == nil {
		said.addf("No regression: no new failure.")
	}
	return said
}

// changeNotes names each clear change of a time, and all else that differs between the runs' solvers.
func changeNotes(c *results.Comparison) (notes sentences) {
	kinds := newGroups[string]()
	for _, change := range c.Changes {
		p := *change.New
		notes.addShift(name(p.Name), change.Shift, 1)
		switch {
		case p.Joined:
			kinds.add("Only joined as a cross-check, and not judged", p.Name)
		case change.Old == nil:
			kinds.add("Added since the old run", p.Name)
		case hasFailed(p) && !change.NewFailure:
			kinds.add("Still failing", p.Name)
		case !hasFailed(p) && hasFailed(*change.Old):
			kinds.add("Failing no more", p.Name)
		}
	}
	for _, kind := range kinds.keys {
		notes.addf("%s: %s.", kind, text.List(kinds.members[kind]))
	}
	if c.Edited != nil {
		notes.addf("Changed since the old run: %s.", text.Few(c.Edited))
	}
	if c.Options.Control != "" {
		notes.addf("The change of %s is taken to be the machine's, and is taken out of the other ratios.",
			name(c.Options.Control))
	}
	return notes
}
