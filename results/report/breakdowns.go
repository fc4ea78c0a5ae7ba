package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/block"
	"github.com/keymaze/keymaze/results/internal/plots"
	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/results/internal/timing"
)

// breakdowns says where each solver wins. A terminal gets only the table of a sweep or of the families.
func breakdowns(s *results.Summary) block.Block {
	all := s.Breakdowns
	if all == nil || !slices.ContainsFunc(s.Solvers, func(p solverSummary) bool { return p.Rank > 0 }) {
		return nil
	}
	full := block.Group{
		block.On(block.Page, block.Heading(2, "Where each solver wins")),
		block.Say("Each time is the geometric mean over the puzzles of its row.").In(block.Muted),
	}
	for _, b := range all {
		said := block.Say(changes(s, b).String())
		full = append(full, block.Heading(3, breakdownTitle(b)), said, breakdownTable(s, b))
	}
	var brief block.Group
	if b := all[0]; !many(s) && (b.Sweep || b.By == "family") {
		brief = block.Group{block.Heading(3, breakdownTitle(b)+" (geometric mean of the times):"), breakdownTable(s, b)}
	}
	brief = append(brief, block.Gap, block.List(changes(s, all...)))
	if isHistory(s) {
		brief = nil
	}
	return block.Group{block.On(block.Files, full), block.On(block.Terminal, brief)}
}

func breakdownTitle(b timing.Breakdown) string {
	if b.Sweep {
		return "Sweep over " + b.By
	}
	return "By " + b.By
}

func breakdownTable(s *results.Summary, b timing.Breakdown) (t block.Table) {
	shown := where(plots.Featured(s), func(i int) bool { return s.Solvers[i].Rank > 0 })
	for _, g := range b.Groups {
		t.AddRow(block.Row{})
		t.Add(block.Name, b.By, g.Label)
		t.Add(block.Number, "puzzles", text.Count(g.Puzzles))
		for _, i := range shown {
			t.Add(block.Spare, text.Clip(s.Solvers[i].Name, 30), duration(g.Times[i]))
		}
		if s.Lead != nil {
			t.Add(block.Words, "fastest", fastestIn(s, g))
		}
	}
	return t
}

func fastestIn(s *results.Summary, g timing.Group) string {
	names := winners(s, g)
	switch {
	case g.Lead != nil && g.Lead.Clear:
		return fmt.Sprintf("%s, by %s×", g.Lead.Fastest, text.Number(g.Lead.Ratio.Value))
	case many(s) && len(names) > 2:
		return "unclear: " + text.Count(len(names)) + " tie"
	case len(names) > 1:
		return "unclear: " + strings.Join(names, ", ")
	}
	return cmp.Or(strings.Join(names, ""), none)
}

// winners names the solvers that share the first rank in a group.
func winners(s *results.Summary, g timing.Group) (names []string) {
	for i, rank := range g.Ranks {
		if rank == 1 {
			names = append(names, s.Solvers[i].Name)
		}
	}
	return names
}

// changes says where the winner changes, and where solvers cross.
func changes(s *results.Summary, breakdowns ...timing.Breakdown) sentences {
	var said, crossed sentences
	var steady []string
	for _, b := range breakdowns {
		if s.Lead == nil || len(b.Groups) < 2 {
			continue
		}
		if claims := victories(s, b); claims != nil {
			said.addf("The winner changes with %s: %s.", b.By, strings.Join(claims, "; "))
		} else {
			steady = append(steady, b.By)
		}
		crossed = append(crossed, crossings(b)...)
	}
	if steady != nil {
		said.addf("By %s, no solver clearly beats %s anywhere.", text.List(steady), name(s.Lead.Fastest))
	}
	return append(said, crossed...)
}

// victories lists the groups of each solver that wins any, or nothing if the fastest solver wins all.
// A tie goes to the solver that is faster over the whole run.
func victories(s *results.Summary, b timing.Breakdown) []string {
	order := append([]string{s.Lead.Fastest}, text.Each(ranked(s), func(p solverSummary) string { return p.Name })...)
	won := newGroups[string]()
	for _, g := range b.Groups {
		first := winners(s, g)
		best := slices.IndexFunc(order, func(solver string) bool { return slices.Contains(first, solver) })
		if best >= 0 {
			won.add(order[best], text.Clip(g.Label, 32))
		}
	}
	if slices.Equal(won.keys, order[:1]) {
		return nil
	}
	claim := func(solver string) string { return name(solver) + " at " + text.List(won.members[solver]) }
	return text.Each(won.keys, claim)
}

// crossings has a sentence for each solver that is overtaken.
func crossings(b timing.Breakdown) (said sentences) {
	rivals := newGroups[string]()
	for _, c := range b.Crossings {
		rivals.add(c.Below, fmt.Sprintf("by %s between %.6g and %.6g", name(c.Above), c.From, c.To))
	}
	for _, solver := range rivals.keys {
		said.addf("With rising %s, %s is overtaken %s.", b.By, name(solver), strings.Join(rivals.members[solver], ", "))
	}
	return said
}
