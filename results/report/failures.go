package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/block"
	"github.com/keymaze/keymaze/results/internal/text"
)

// maxInFull is the most findings that are each shown in full. More get a line each, in groups.
const maxInFull = 4

// failures leaves the details of many findings to their files, if the run has a folder.
func failures(s *results.Summary) block.Block {
	failed, unbuilt := findings(s)
	if failed == nil && unbuilt == nil {
		return nil
	}
	section := block.Group{block.On(block.Page, block.Heading(2, "Failures"))}
	brief := unbuilt // those that get only a line
	if len(failed) > maxInFull && s.Dir != "" {
		section, brief = append(section, groupedFailures(failed)), failed
	} else {
		for _, f := range failed {
			section = append(section, f.section(), block.On(block.Page, f.laterFailures()))
		}
	}
	if unbuilt != nil {
		section = append(section, unbuiltSection(s, unbuilt))
	}
	if brief != nil && s.Dir != "" {
		file := block.Verbatim("Each has its details in a file like this one", brief[0].path(evidenceSuffix))
		section = append(section, block.On(block.Terminal, block.Gap, file))
	}
	return block.On(block.Terminal|block.Page, section)
}

// groupedFailures groups findings by their cause, or else their skill, or else their verdict.
// The largest group is first.
func groupedFailures(failed []finding) (section block.Group) {
	kinds := newGroups[finding]()
	for _, f := range failed {
		switch {
		case f.party.Cause != "":
			kinds.add("like the known mistake "+f.party.Cause, f)
		case f.why.Skill != nil:
			kinds.add("on the skill "+f.why.Skill.Name, f)
		default:
			kinds.add("("+f.original.Verdict.String()+")", f)
		}
	}
	slices.SortStableFunc(kinds.keys, func(a, b string) int { return len(kinds.members[b]) - len(kinds.members[a]) })
	for _, kind := range kinds.keys {
		var folds block.Folds
		for _, f := range kinds.members[kind] {
			folds = append(folds, f.fold(size(f.Puzzle)+": "+gist(f.Evidence), f.section()))
		}
		why := kinds.members[kind][0].why
		advice := why.Explanation
		if why.Cause == "" && why.Skill != nil {
			advice = demand(why.Skill)
		}
		title := block.Heading(3, fmt.Sprintf("%d failed %s:", len(folds), kind)).In(block.Alarm)
		section = append(section, title, block.Say(advice), folds)
	}
	return section
}

// fold gives a finding one line. It names the file of evidence if that cannot be told from the solver's name.
func (f finding) fold(what string, body block.Block) block.Fold {
	fold := block.Fold{Label: f.party.Name, Text: what, Body: body}
	if file := filepath.Base(f.stem); file != strings.NewReplacer("/", "_", "@", "_").Replace(f.party.Name) {
		fold.Note = "in " + file + evidenceSuffix
	}
	return fold
}

func unbuiltSection(s *results.Summary, unbuilt []finding) block.Block {
	section := block.Group{block.Heading(3, text.Count(len(unbuilt))+" did not build or load:").In(block.Alarm)}
	var folds block.Folds
	for _, f := range unbuilt {
		if message := f.party.BuildError; s.Dir == "" {
			section = append(section, block.Code{Title: name(f.party.Name), Text: message})
		} else {
			folds = append(folds, f.fold(text.Gist(message), block.Code{Text: message}))
		}
	}
	return append(section, folds)
}

// section shows a finding in full.
func (f finding) section() block.Block {
	const maxPrintedSide = 45 // of a grid that is shown as text, where a file also holds it
	small := max(f.Puzzle.Rows(), f.Puzzle.Cols()) <= maxPrintedSide
	section := block.Group{f.evidence(small || f.run.Dir == "")}
	if f.run.Dir != "" && f.command() == "" {
		section = append(section, block.On(block.Terminal, block.Verbatim("Saved as", f.path(smallestSuffix))))
	}
	file := block.Say("The evidence is in " + f.stem + evidenceSuffix + ".").In(block.Muted)
	return append(section, block.On(block.Page, file))
}

func (f finding) laterFailures() block.Block {
	var later block.Gallery
	for _, other := range f.party.Failures[1:] {
		later.Drawings = append(later.Drawings, drawingOf(text.PuzzleName(other.Name, other.Index), other.Evidence))
	}
	if later.Drawings == nil {
		return nil
	}
	return block.Folds{{Text: fmt.Sprintf("Later failures (%d)", len(later.Drawings)), Body: later}}
}
