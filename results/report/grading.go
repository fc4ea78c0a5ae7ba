package report

import (
	"fmt"
	"strings"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/block"
	"github.com/keymaze/keymaze/results/internal/text"
)

// gradingDocument is the report of a run that gives marks.
func gradingDocument(s *results.Summary) block.Block {
	const mostBars, mostOnTerminal = 8, 30
	marks, tests := marksOf(s), s.Run.Grading.Tests
	graded := where(marks, mark.graded)
	var failedTests []string
	for _, m := range graded {
		failedTests = append(failedTests, text.Each(m.Failed, func(test int) string { return tests[test] })...)
	}
	everyone := block.Section("Marks", markTable(marks))
	if len(marks) > mostOnTerminal {
		everyone = block.On(block.Files, everyone)
	}
	headline := block.Heading(1, gradingConclusion(graded))
	scope := fmt.Sprintf("%s, %s: %s.",
		text.Plural(len(marks), "submission"), text.Plural(len(tests), "test"), s.Run.Corpus.Description)
	return block.Group{
		block.On(block.Files, headline),
		block.Say(scope).In(block.Muted),
		block.On(block.Files, statuses(marks)),
		block.Section("Groups", groupTable(marks, 3)),
		block.Columns{
			block.Section("The spread of marks", spread(graded)),
			block.Section("The hardest tests", commonest(failedTests, mostBars, " failed")),
			block.Section("The commonest causes", commonest(causes(graded), mostBars, "")),
			block.Section("The first skill lacking", commonest(skills(graded), mostBars, "")),
		},
		everyone,
		block.On(block.Terminal, headline, statuses(marks)),
		aboutTheRun(s),
	}
}

func gradingConclusion(graded []mark) string {
	if len(graded) == 0 {
		return "Nobody was graded."
	}
	total := 0.0
	for _, m := range graded {
		total += m.share()
	}
	points := graded[0].points
	return fmt.Sprintf("%s of %s passed every test. The mean mark is %s of %s.",
		text.Count(len(where(graded, mark.passesAll))), text.Count(len(graded)),
		decimal(points*total/float64(len(graded)), 2), decimal(points, 2))
}

// statuses names those who have no mark from the tests.
func statuses(marks []mark) (notes block.List) {
	for _, status := range [][2]string{
		{results.DidNotBuild, "Did not build"}, {results.NoSolution, "No solution"}, {results.NotGraded, "Not graded"},
	} {
		if those := where(marks, func(m mark) bool { return m.Status == status[0] }); those != nil {
			names := text.Each(those, func(m mark) string { return m.Solver })
			notes = append(notes, fmt.Sprintf("%s: %s.", status[1], text.Few(names)))
		}
	}
	return notes
}

// spread has a bar for full marks, and one for each tenth below.
func spread(graded []mark) (bars block.Bars) {
	const tenths = 10
	if len(graded) == 0 {
		return nil
	}
	from := func(tenth int) string { return decimal(graded[0].points*float64(tenth)/tenths, 2) }
	for tenth := tenths; tenth >= 0; tenth-- {
		label := from(tenth)
		if tenth < tenths {
			label += " to under " + from(tenth+1)
		}
		n := len(where(graded, func(m mark) bool { return m.passed*tenths/m.tests == tenth }))
		bars = append(bars, block.Bar{Label: label, Value: float64(n), Text: text.Count(n)})
	}
	return bars
}

func markTable(marks []mark) block.Table {
	t := block.Table{Main: true}
	for _, m := range marks {
		why := m.cause
		if why == "" && m.skill != "" {
			why = "lacks " + m.skill
		}
		if why != "" && m.note() != "" {
			why += ". "
		}
		t.AddRow(block.Row{Failed: m.Status != results.Graded})
		t.Add(block.Name, "author", m.Solver)
		t.Add(block.Number, "mark", m.value())
		t.Add(block.Words, "remark", strings.TrimSpace(why+m.note()))
	}
	return t
}
