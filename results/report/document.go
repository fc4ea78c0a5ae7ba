package report

import (
	"fmt"
	"slices"
	"time"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/block"
	"github.com/keymaze/keymaze/results/internal/machine"
	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// document is a run's report, section by section. A section that does not apply to the run is nil.
func document(s *results.Summary, figures block.Columns) block.Block {
	if s.Run.Grading != nil {
		return gradingDocument(s)
	}
	return block.Group{
		overview(s),
		block.On(block.Terminal, breakdowns(s)), // A terminal ends with what matters most, and a page starts with it.
		warnings(s.Warnings),
		failures(s),
		losses(s),
		block.On(block.Page, block.Section("Plots", figures)),
		block.On(block.Markdown|block.Page, breakdowns(s)),
		slowestPuzzles(s),
		aboutTheRun(s),
	}
}

// overview is the conclusion and the main table, with its notes.
func overview(s *results.Summary) block.Block {
	headline, table := block.Heading(1, conclusion(s)), mainTable(s)
	table.Main = true
	if s.Err() != nil {
		headline = headline.In(block.Alarm)
	}
	return block.Group{
		block.On(block.Files, headline),
		block.On(block.Markdown|block.LaTeX, block.Say(scope(s)+", on "+s.Run.Machine.String()+".")),
		block.On(block.Page, block.Say(scope(s)).In(block.Muted), theRules()),
		block.On(block.Terminal, block.Say(scope(s))),
		block.Say(unfinished(s)).In(block.Warning),
		block.On(block.Page, leaderboard(s)),
		table,
		block.On(block.Terminal, headline),
		block.List(notes(s)),
	}
}

// scope says what the run took.
func scope(s *results.Summary) string {
	line := text.Plural(s.Puzzles, "puzzle")
	if s.Run.Corpus.Description != "" {
		line += " (" + s.Run.Corpus.Description + ")"
	}
	if s.Run.Shard.Count > 0 {
		line += ", shard " + s.Run.Shard.String()
	}
	if s.Run.Merged > 0 {
		line += ", merged from " + text.Plural(s.Run.Merged, "shard")
	}
	if s.Run.Rounds > 0 {
		line += ", " + text.Plural(s.Run.Rounds, "round")
	}
	if s.Elapsed > 0 {
		line += ", in " + text.Duration(float64(s.Elapsed))
	}
	return line
}

// unfinished is empty for a complete run.
func unfinished(s *results.Summary) string {
	if s.Complete {
		return ""
	}
	done := text.Plural(s.Puzzles, "puzzle")
	if count := s.Run.Corpus.Count; count > 0 && s.Run.Shard.Count == 0 {
		done = text.Count(s.Puzzles) + " of " + text.Plural(count, "puzzle")
	}
	sentence := "This run is unfinished: it covers " + done + " so far."
	if s.Dir != "" && s.Run.Corpus.Identity != "" {
		sentence += " The same command with --resume and this folder as --out goes on with it."
	}
	return sentence
}

// The page's example of a puzzle, with its shortest route.
var exampleGrid = []string{"a..#b.B.c", ".#.#.####", "..@.A####"}

const exampleRoute = "UULLDDRRRRUURRRR"

func theRules() block.Block {
	example, _ := puzzle.Parse(exampleGrid...) // A test holds that it is valid.
	return block.Columns{
		block.Drawing{Puzzle: example, Route: exampleRoute},
		block.Group{
			block.Say("From @, collect every key (a, b, c) in the fewest moves."),
			block.Say("Walls block you, and so does a lock (A, B) without its key."),
		},
	}
}

func leaderboard(s *results.Summary) block.Block {
	if !many(s) || isHunt(s) || isHistory(s) {
		return nil
	}
	bar := "the share of the puzzles that a solver passed, if it took them all"
	if s.Run.Rounds > 0 {
		bar = "a solver's speed as a share of the fastest that you named"
	}
	help := fmt.Sprintf("The table scrolls through all %s. A bar is %s.", text.Plural(len(s.Solvers), "solver"), bar)
	return block.Section("Leaderboard", block.Say(help).In(block.Muted))
}

func warnings(sentences []string) block.Block {
	section := block.Group{block.Gap}
	for _, sentence := range sentences {
		section = append(section, block.Paragraph{Label: "warning: ", Text: sentence}.In(block.Warning))
	}
	return section
}

func aboutTheRun(s *results.Summary) block.Block {
	run := s.Run
	var facts block.Facts
	add := func(name, format string, args ...any) {
		facts = append(facts, [2]string{name, fmt.Sprintf(format, args...)})
	}
	for _, m := range slices.Concat([]machine.Machine{run.Machine}, run.OtherMachines) {
		if m.Memory > 0 {
			add("Machine", "%s, %s", m, text.Bytes(m.Memory))
		} else {
			add("Machine", "%s", m)
		}
	}
	if m := run.Machine; m.ClockCost > 0 {
		add("Clock", "%s a reading, in steps of %s", m.ClockCost, m.ClockStep)
	}
	add("Workers", "%d", run.Workers)
	add("Limits", "%s and %s for one solver on one puzzle", run.Timeout, text.Bytes(run.MemoryLimit))
	build := run.Build
	add("Build", "keymaze %s, commit %s, %s, vector path %s", build.Version, build.Commit, build.Go, build.Vector)
	add("Started", "%s UTC", run.Started.UTC().Format(time.DateTime))
	command := block.Verbatim("To repeat it", text.Shell(repeatCommand(s)...))
	return block.On(block.Page, block.Section("The run", facts, command))
}

// repeatCommand gives -n to a run that only the default time limit cut short, since it would stop
// somewhere else the next time.
func repeatCommand(s *results.Summary) []string {
	words := s.Run.Command
	// With -n, a plain verify would no longer count the strong set among its puzzles.
	bounded := slices.Contains(words, "-n") || slices.Contains(words, "--for") || s.Run.Corpus.Strong > 0
	if s.Reason == results.TimeUp && s.Run.Corpus.Generator != 0 && len(words) > 0 && s.Puzzles > 0 && !bounded {
		return slices.Concat(words, []string{"-n", fmt.Sprint(s.Puzzles)})
	}
	return words
}
