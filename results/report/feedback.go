package report

import (
	"cmp"
	"fmt"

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
	letter := block.Group{facts, block.Gap, result, block.List(m.Notes), block.Gap}
	if m.Example == nil {
		return letter
	}
	f := finding{Shrunk: *m.Example, why: *cmp.Or(m.Example.Diagnosis, &results.Diagnosis{})}
	return append(letter, f.example(), f.clues(), f.lackingSkill())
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

// example shows an author the small puzzle on which a solution fails.
func (f finding) example() block.Block {
	lead := "Here is a puzzle on which it fails:"
	switch none := (puzzle.Puzzle{}); {
	case f.Puzzle == none && f.Flaky:
		return block.Say("It did not fail in the same way when it was run again. Look for chance, for memory that " +
			"is read before it is set, and for state that is kept from one test to the next.")
	case f.Puzzle == none:
		return block.Say("No small puzzle was found on which it fails, and the tests themselves are not shown.")
	case f.Earlier != nil:
		lead = "It keeps something from one call to the next. Given these puzzles in order, it fails on the last."
	}
	var answers sentences
	if f.Expected != nil {
		answers.addf("The right answer is %d.", *f.Expected)
	}
	if f.Got != nil {
		answers.addf("Your solution answered %d.", *f.Got)
	} else {
		answers.addf("Your solution %s.", failureWords[f.Verdict])
	}
	var route block.Block
	if f.Route != "" {
		route = block.Drawing{Title: "A shortest route", Puzzle: f.Puzzle, Route: f.Route}
	}
	return block.Group{
		block.Say(lead), block.Gap, f.grids(len(f.Earlier)),
		block.Verbatim("As a list of rows", judgeLists(f.Shrunk)), block.Gap,
		route, block.Gap, block.Say(answers.String()),
	}
}
