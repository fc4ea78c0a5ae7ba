package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/block"
	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// maxEarlierShown is the most earlier puzzles that are shown. The file has them all.
const maxEarlierShown = 3

// evidence is what the terminal, the page and the finding's file all show.
func (f finding) evidence(withGrid bool) block.Block {
	grids := block.Group{block.Say("At " + size(f.Puzzle) + ", the grid is too large to show here."), block.Gap}
	var route, list, skill block.Block
	if withGrid {
		grids = f.grids(maxEarlierShown)
	}
	if withGrid && f.Route != "" {
		route = block.Drawing{Title: "The right route, from " + f.Referee, Puzzle: f.Puzzle, Route: f.Route}
	}
	if withGrid && f.rules != puzzle.AoC {
		list = block.Code{Title: "For the judge", Text: judgeLists(f.Shrunk), Copy: len(f.Earlier) <= maxEarlierShown}
	}
	if f.why.Cause == "" {
		skill = f.lackingSkill()
	}
	return block.Group{
		block.Heading(3, f.title()).In(block.Alarm),
		block.Say(f.history().String()),
		block.On(block.Terminal, block.Gap, grids, block.Say(outcome(f.Evidence)).In(block.Strong)),
		block.On(block.Page, f.drawings()),
		f.clues(),
		block.On(block.Terminal, route),
		block.Gap, list,
		skill, // It may show another puzzle, so it follows all that is about the first.
		block.Verbatim("To reproduce", f.command()),
	}
}

func size(p puzzle.Puzzle) string { return fmt.Sprintf("%dx%d", p.Rows(), p.Cols()) }

func (f finding) title() string {
	where := text.Clip(text.PuzzleName(f.original.Name, f.original.Index), 80)
	if f.stated() {
		return "The corpus states a false answer for " + where
	}
	return fmt.Sprintf("%s failed (%s) on %s", name(f.original.Solver), f.original.Verdict, where)
}

// history says how the puzzle that is shown came from the one in the title, and how the solver's site sees it.
func (f finding) history() (said sentences) {
	if failures := f.party.Failed(); failures > 1 {
		said.addf("It is the first of %s.", text.Plural(failures, "failure"))
	}
	switch {
	case !f.isShrunk && !f.stated() && !f.run.Complete:
		said.addf("It is not shrunk yet, since the run is unfinished.")
	case f.Flaky:
		said.addf("The failure is flaky: it did not repeat every time, " +
			"so the puzzle is not shrunk. Look for chance, memory that is never set, or a race.")
	case f.Earlier != nil:
		said.addf("It keeps state from one puzzle to the next: " +
			"it is right on the last puzzle below alone, and fails on it after what comes first.")
	case size(f.Puzzle) != size(f.original.Puzzle):
		said.addf("Shrunk from %s to %s.", size(f.original.Puzzle), size(f.Puzzle))
	case f.Puzzle != f.original.Puzzle:
		said.addf("The puzzle was simplified, at the same size.")
	}
	if f.OutOfTime {
		said.addf("Shrinking stopped at its limit, so a smaller puzzle may exist.")
	}
	if f.unsplit() {
		said.addf("This is part 2. The vault is saved unsplit, as the program takes it.")
	}
	sites := map[puzzle.Rules]string{puzzle.LeetCode: "on LeetCode", puzzle.AoC: "in Advent of Code"}
	if site, ok := sites[f.rules]; ok {
		if err := f.rules.Check(f.Puzzle); err != nil {
			said.addf("This puzzle is not legal %s: %v. A solution that is right there may fail on it.", site, err)
		}
	}
	return said
}

// outcome reads like "expected 8, got 6".
func outcome(e results.Evidence) string {
	got := "got " + e.Verdict.String()
	if e.Got != nil {
		got = fmt.Sprint("got ", *e.Got)
	}
	if e.Expected == nil {
		return got + "; no referee could solve the puzzle"
	}
	return fmt.Sprintf("expected %d, %s", *e.Expected, got)
}

// gist is the outcome, or the solver's own error where that tells more.
func gist(e results.Evidence) string {
	if e.Got == nil && e.Detail != "" {
		return text.Gist(e.Detail)
	}
	return outcome(e)
}

// grids shows the puzzles as text. If there are too many earlier ones, it only counts those.
func (f finding) grids(mostEarlier int) (grids block.Group) {
	shown, title := sequence(f.Shrunk), ""
	if n := len(f.Earlier); n > mostEarlier {
		grids = block.Group{block.Say("First come " + text.Plural(n, "puzzle") + " that are saved with this one.")}
		shown, title = shown[n:], "Then"
	} else if n > 0 {
		title = "First"
	}
	for _, p := range shown {
		grids, title = append(grids, block.Verbatim(title, asGiven(p, f.rules).String()), block.Gap), "Then"
	}
	return grids
}

// judgeLists is a failure's puzzles as LeetCode takes test cases. No cell needs escaping.
func judgeLists(s results.Shrunk) string {
	list := func(p puzzle.Puzzle) string { return `["` + strings.Join(p.Grid(), `","`) + `"]` }
	return strings.Join(text.Each(sequence(s), list), "\n")
}

func drawingOf(title string, e results.Evidence) block.Drawing {
	return block.Drawing{Title: title, Remark: outcome(e), Puzzle: e.Puzzle, Route: e.Route}
}

func (f finding) drawings() (g block.Gallery) {
	for i, p := range f.Earlier[:min(len(f.Earlier), maxEarlierShown)] {
		g.Drawings = append(g.Drawings, block.Drawing{Title: fmt.Sprint("Earlier puzzle ", i+1), Puzzle: p})
	}
	if f.Puzzle != f.original.Puzzle {
		g.Drawings = append(g.Drawings, drawingOf("The smallest found, "+size(f.Puzzle), f.Evidence))
	}
	g.Drawings = append(g.Drawings, drawingOf("The original, "+size(f.original.Puzzle), f.original.Evidence))
	return g
}

// clues is what helps the author to find the mistake.
func (f finding) clues() block.Block {
	return block.Group{
		block.Code{Text: f.Detail},
		block.Say(strings.Join(f.why.Facts, " ")),
		f.cause(),
		block.Gap, block.Code{Title: "It printed", Text: f.printedNews()},
		block.Gap, block.Code{Title: "The compiler warned", Text: f.Warnings},
	}
}

// printedNews returns what the solver printed, unless that is only its answer or is part of its error.
func (f finding) printedNews() string {
	shown := text.Lines(f.Detail)
	isNews := func(line string) bool { return strings.TrimSpace(line) != "" && !slices.Contains(shown, line) }
	onlyAnswer := f.Got != nil && strings.TrimSpace(f.Printed) == fmt.Sprint(*f.Got)
	if onlyAnswer || !slices.ContainsFunc(text.Lines(f.Printed), isNews) {
		return ""
	}
	return f.Printed
}

func (f finding) cause() block.Block {
	d := f.why
	switch {
	case d.Cause == "":
		return nil
	case d.Tried == 0: // Kept state is shown, not inferred.
		return block.Group{block.Heading(4, "Cause: "+d.Cause), block.Say(d.Explanation)}
	}
	share := "all"
	if d.Agreed < d.Tried {
		share = text.Count(d.Agreed) + " of"
	}
	return block.Group{
		block.Heading(4, "Likely cause: "+d.Cause),
		block.Say(fmt.Sprintf("%s That mistake predicts what it did on %s %s compared, %s among them.",
			d.Explanation, share, text.Plural(d.Tried, "puzzle"), text.Plural(d.Wrong, "failure"))),
	}
}

func demand(skill *results.Skill) string { return "A solution must " + skill.Description + "." }

// lackingSkill leaves out the skill's puzzle if that is already shown.
func (f finding) lackingSkill() block.Block {
	skill := f.why.Skill
	if skill == nil {
		return nil
	}
	section := block.Group{block.Heading(4, "The first skill that it lacks: "+skill.Name)}
	switch skill.Puzzle {
	case puzzle.Puzzle{}: // A mark does not keep it.
		section = append(section, block.Say(demand(skill)))
	case f.Puzzle:
		section = append(section, block.Say(demand(skill)+" The puzzle above needs only that and simpler skills."))
	default:
		section = append(section,
			block.Say(demand(skill)+" This puzzle needs only that and simpler skills:"), block.Gap,
			block.Verbatim("", asGiven(skill.Puzzle, f.rules).String()), block.Gap,
			block.Say(outcome(skill.Evidence)), block.Gap)
	}
	if skill.Has != nil {
		section = append(section, block.Say("It passed the puzzles for "+text.List(skill.Has)+"."))
	}
	return append(section, block.Gap)
}
