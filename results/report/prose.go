package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/text"
)

// The sentences here serve the terminal, Markdown and the page alike. None is escaped yet.

// name keeps a long name from swamping a sentence.
func name(solver string) string { return text.Clip(solver, 48) }

func namesOf(solvers []solverSummary, keep func(solverSummary) bool) (names []string) {
	for _, solver := range solvers {
		if keep(solver) {
			names = append(names, name(solver.Name))
		}
	}
	return names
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
		line += ", merged from " + text.Plural(int64(s.Run.Merged), "shard")
	}
	if s.Run.Rounds > 0 {
		line += ", " + text.Plural(int64(s.Run.Rounds), "round")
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

// conclusion says who failed, and who won or that all agree.
func conclusion(s *results.Summary) string {
	var sentences []string
	if failed := namesOf(s.Solvers, hasFailed); failed != nil {
		sentences = append(sentences, text.List(failed)+" failed.")
	}
	if hasFailed(s.Stated) {
		sentences = append(sentences, "The corpus states "+text.Plural(s.Stated.Failed(), "false answer")+".")
	}
	switch {
	case s.Puzzles == 0 && !s.Complete:
		return "Nothing was checked yet."
	case s.Puzzles == 0:
		return "Nothing was checked: there were no puzzles."
	case sentences != nil:
	case s.Disagreements > 0:
		sentences = append(sentences, "The solvers disagree on "+text.Plural(s.Disagreements, "puzzle")+", which no referee could settle.")
	case s.Unchecked >= s.Puzzles:
		sentences = append(sentences, "Nothing was checked: no puzzle got two answers.")
	case s.Lead == nil:
		sentences = append(sentences, "All answers agree on "+text.Plural(s.Puzzles-s.Unchecked, "puzzle")+".")
	}
	if s.Lead != nil {
		sentences = append(sentences, victory(*s.Lead))
	}
	return strings.Join(sentences, " ")
}

func victory(lead results.Lead) string {
	fastest, next, r := name(lead.Fastest), name(lead.Next), lead.Ratio
	value, interval := text.Number(r.Value), "too little was measured for an interval"
	if r.Low != nil {
		var low, high string
		value, low, high = text.Interval(r.Value, *r.Low, *r.High)
		interval = "95% interval " + low + " to " + high
	}
	if lead.Clear {
		return fmt.Sprintf("%s is the fastest: %s× as fast as %s (%s).", fastest, value, next, interval)
	}
	return fmt.Sprintf("There is no clear difference between the fastest, %s and %s: a ratio of %s (%s).", fastest, next, value, interval)
}

// notes says what a reader must know to read the main table rightly.
func notes(s *results.Summary) []string {
	var notes []string
	addf := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	if total := totals(s); total != "" {
		addf("%s", total)
	}
	var peaks []string
	for _, p := range s.Solvers {
		if p.Overhead != "" {
			addf("* The times of %s include %s overhead.", name(p.Name), p.Overhead)
		}
		if r := p.Ratio; r != nil && r.Puzzles < s.Puzzles && p.Name != s.Baseline {
			addf("The ratio of %s is over the %s that it and %s both solved.", name(p.Name), text.Plural(r.Puzzles, "puzzle"), name(s.Baseline))
		}
		if p.Joined {
			addf("%s joined the run as a cross-check.", name(p.Name))
		}
		if p.PeakMemory > 0 {
			peaks = append(peaks, name(p.Name)+" "+text.Bytes(p.PeakMemory))
		}
	}
	if failed := namesOf(s.Solvers, func(p solverSummary) bool { return hasFailed(p) && !p.Joined }); failed != nil && !s.Run.KeepGoing {
		addf("A solver is stopped at its first failure; --keep-going counts them all.")
	}
	if s.Run.Rounds > 0 && anyTimeout(s) {
		addf("PAR-2 is the mean with each time-out counted as twice the limit of %s.", s.Run.Timeout)
	}
	if peaks != nil {
		addf("Peak memory: %s.", strings.Join(peaks, ", "))
	}
	if s.Mixed && s.Run.Rounds == 0 { // a timed run has a warning
		addf("The run was spread over %d different machines.", 1+len(s.Run.OtherMachines))
	}
	if s.Reason == results.TimeUp {
		addf("The run stopped taking puzzles when its time was up, after %s.", text.Plural(s.Puzzles, "puzzle"))
	}
	return notes
}

// totals gives the other view of the lead: a ratio weighs all puzzles alike, a total the slow ones most.
func totals(s *results.Summary) string {
	whole := slices.DeleteFunc(ranked(s), func(p solverSummary) bool { return p.Rank == 0 || p.Timed < s.Puzzles })
	if len(whole) < 2 {
		return ""
	}
	var items []string
	for _, p := range whole {
		items = append(items, name(p.Name)+" "+text.Duration(p.Total))
	}
	return "Total time for one pass: " + strings.Join(items, ", ") + "."
}
