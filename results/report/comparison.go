package report

import (
	"cmp"
	"io"
	"strings"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/block"
	"github.com/keymaze/keymaze/results/internal/text"
)

// PrintComparison writes how each solver changed, and whether that is a regression.
func PrintComparison(w io.Writer, c *results.Comparison) error {
	var notes sentences
	if added := where(c.Changes, func(c results.Change) bool { return c.Old == nil && !c.New.Joined }); added != nil {
		names := text.Each(added, func(c results.Change) string { return c.New.Name })
		notes.addf("Added since the old run: %s.", text.Few(names))
	}
	if c.Edited != nil {
		notes.addf("Changed since the old run: %s.", text.Few(c.Edited))
	}
	if c.Options.Control != "" {
		notes.addf("The change of %s is taken to be the machine's, and is taken out of the other ratios.",
			name(c.Options.Control))
	}
	return write(w, block.ToTerminal(block.Group{
		block.Paragraph{Label: "old: ", Text: c.Old.Dir + ": " + scope(c.Old)},
		block.Paragraph{Label: "new: ", Text: c.New.Dir + ": " + scope(c.New)},
		changesTable(c),
		block.Heading(1, judgement(c)),
		block.List(notes),
		warnings(c.Warnings),
	}, false))
}

func changesTable(c *results.Comparison) (t block.Table) {
	for _, change := range c.Changes {
		old := cmp.Or(change.Old, &solverSummary{})
		t.AddRow(block.Row{Failed: change.Regressed})
		t.Add(block.Name, "solver", name(change.New.Name))
		if c.Old.Run.Rounds > 0 && c.New.Run.Rounds > 0 {
			t.Add(block.Spare, "old median", duration(old.Median))
			t.Add(block.Spare, "new median", duration(change.New.Median))
			t.Add(block.Number, "new time / old", ratioCell(change.Typical))
			t.Add(block.Spare, "total time / old", ratioCell(change.InTotal))
		} else {
			t.Add(block.Words, "old verdicts", verdictList(*old))
			t.Add(block.Words, "new verdicts", verdictList(*change.New))
		}
		t.Add(block.Words, "change", describeChange(change, c.Options))
	}
	return t
}

func describeChange(change results.Change, options results.CompareOptions) string {
	var remarks []string
	switch r := change.Typical; {
	case change.Old == nil:
		remarks = append(remarks, "only in the new run")
	case r == nil:
	case !r.Clear():
		remarks = append(remarks, "no clear difference")
	case r.Value < 1:
		remarks = append(remarks, text.Percent(1-r.Value)+" less time")
	default:
		remarks = append(remarks, inWords(r.Value))
	}
	if limit := options.MaxSlowdown; remarks != nil && change.InTotal.Exceeds(limit) && !change.Typical.Exceeds(limit) {
		remarks[0] += " on the typical puzzle"
		remarks = append(remarks, inWords(change.InTotal.Value)+" in total")
	}
	switch {
	case change.New.BuildError != "":
		remarks = append(remarks, "does not build")
	case change.NewFailure:
		remarks = append(remarks, "new failure")
	case hasFailed(*change.New):
		remarks = append(remarks, "still fails")
	case change.Old != nil && hasFailed(*change.Old):
		remarks = append(remarks, "fails no more")
	}
	switch {
	case change.Regressed:
		remarks = append(remarks, "REGRESSION")
	case change.New.Name == options.Control:
		remarks = append(remarks, "control")
	case change.New.Joined:
		remarks = append(remarks, "only joined")
	}
	return orNone(remarks != nil, strings.Join(remarks, ", "))
}

func judgement(c *results.Comparison) string {
	limit := text.Percent(c.Options.MaxSlowdown)
	var faults []string
	timed := false
	for _, change := range c.Changes {
		judged := !change.New.Joined && change.New.Name != c.Options.Control
		timed = timed || judged && change.Typical != nil
		if change.Regressed && change.NewFailure {
			faults = append(faults, name(change.New.Name)+" has a new failure ("+verdictList(*change.New)+")")
		}
		if change.Regressed && change.TooSlow {
			faults = append(faults, tooSlow(change.New.Name, change.Shift, c.Options.MaxSlowdown))
		}
	}
	switch {
	case text.Many(len(faults)):
		return "Regression: " + strings.Join(faults[:3], "; ") + "; and " + text.Count(len(faults)-3) + " more."
	case faults != nil:
		return "Regression: " + strings.Join(faults, "; ") + "."
	case timed:
		return "No regression: no new failure, and no slowdown whose interval clears " + limit + "."
	}
	return "No regression: no new failure."
}
