package report

import (
	"fmt"
	"strings"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/block"
	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// failureWords say what a solution did on a test.
var failureWords = map[results.Verdict]string{
	results.Wrong: "gave a wrong answer", results.Timeout: "ran out of time", results.Memory: "ran out of memory",
	results.Crash: "crashed", results.Malformed: "did not give a whole number", results.Unsupported: "did not run",
}

// letter is the feedback that can be sent to a mark's author.
func (m mark) letter() block.Block {
	facts := block.List{"Author: " + m.Author}
	if m.File != "" {
		facts = append(facts, "File: "+m.File)
	}
	if m.graded() {
		facts = append(facts, "Mark: "+m.value()+" of "+decimal(m.points, 2))
	}
	var result block.Block
	switch m.Status {
	case results.NotGraded:
		result = block.Say("This has not been graded yet, through no fault of yours.")
	case results.NoSolution:
		result = block.Code{Title: "No solution was found", Text: m.Reason}
	case results.DidNotBuild:
		result = block.Code{Title: "Your solution could not be built or loaded, so it took no test", Text: m.Reason}
	default:
		result = block.Say(m.testsInWords())
	}
	return block.Group{facts, block.Gap, result, block.List(m.Notes), block.Gap, example(m.Example), advice(m.Example)}
}

func (m mark) testsInWords() string {
	var failures []string
	for _, verdict := range allVerdicts {
		if n := m.Verdicts[verdict]; n > 0 && verdict != results.OK {
			failures = append(failures, fmt.Sprintf("%s on %s", failureWords[verdict], text.Count(n)))
		}
	}
	words := fmt.Sprintf("Your solution passed %s of %s.", text.Count(m.passed), text.Plural(m.tests, "test"))
	if failures != nil {
		words += " It " + text.List(failures) + "."
	}
	return words
}

// example shows a small puzzle on which a solution fails.
func example(e *results.Shrunk) block.Block {
	switch {
	case e == nil:
		return nil
	case e.Flaky && e.Puzzle == puzzle.Puzzle{}:
		return block.Say("It did not fail in the same way when it was run again. Look for chance, for memory that " +
			"is read before it is set, and for state that is kept from one test to the next.")
	case e.Puzzle == puzzle.Puzzle{}:
		return block.Say("No small puzzle was found on which it fails, and the tests themselves are not shown.")
	}
	title, listsTitle := "Here is a puzzle on which it fails", "As a list"
	if len(e.Earlier) > 0 {
		title = "It keeps something from one call to the next, and then fails on this one"
		listsTitle = "As lists, to run in this order"
	}
	did := failureWords[e.Verdict]
	if e.Got != nil {
		did = fmt.Sprint("answered ", *e.Got)
	}
	answers := "Your solution " + did + "."
	if e.Expected != nil {
		answers = fmt.Sprintf("The right answer is %d. %s", *e.Expected, answers)
	}
	section := block.Group{
		inOrder(e.Earlier, "Give it this puzzle first", "Then this one"),
		block.Verbatim(title, e.Puzzle.String()), block.Gap,
		block.Verbatim(listsTitle, judgeLists(*e)), block.Gap,
		block.Say(answers), block.Code{Text: e.Detail}, block.Gap,
	}
	if e.Route != "" {
		section = append(section, block.Drawing{Title: "A shortest route", Puzzle: e.Puzzle, Route: e.Route})
	}
	return section
}

// advice gives the cause of a failure, and the first skill that the solution lacks.
func advice(e *results.Shrunk) block.Block {
	if e == nil || e.Diagnosis == nil {
		return nil
	}
	d := e.Diagnosis
	section := block.Group{block.Say(strings.Join(d.Facts, " ")), block.Gap}
	if d.Cause != "" {
		section = append(section, block.Say(fmt.Sprintf("Likely cause: %s. %s", d.Cause, d.Explanation)), block.Gap)
	}
	if skill := d.Skill; skill != nil {
		words := fmt.Sprintf("The first skill that it lacks: %s. %s", skill.Name, demand(skill))
		if skill.Has != nil {
			words += " It has these simpler ones: " + text.List(skill.Has) + "."
		}
		section = append(section, block.Say(words), block.Gap)
	}
	return append(section, block.Code{Title: "The compiler warned", Text: e.Warnings})
}
