package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/text"
)

// notes says what a reader must know to read the main table rightly.
func notes(s *results.Summary) []string {
	if isHunt(s) {
		return huntNotes(s)
	}
	var notes sentences
	if !isHistory(s) {
		noteRanking(&notes, s)
	}
	noteSolvers(&notes, s)
	failed := func(p solverSummary) bool { return p.Failed() > 0 && !p.Joined }
	cutShort := func(p solverSummary) bool { return stopped(s, p) || outOfTime(s, p) }
	switch {
	case many(s) && s.Run.Rounds == 0 && slices.ContainsFunc(s.Solvers, cutShort):
		notes.addf("A solver that was stopped at its first failure, or ran out of time, has no share passed. " +
			"For marks, give --keep-going, and -n or files.")
	case !s.Run.KeepGoing && slices.ContainsFunc(s.Solvers, failed):
		notes.addf("A solver is stopped at its first failure; --keep-going counts them all.")
	}
	notes.addWho(s, "%s failed on the strong set, which is a check before the run's own puzzles.",
		func(p solverSummary) bool { return len(p.Failures) > 0 && p.Failures[0].Index == results.BeforeRun })
	if s.Run.KeepGoing {
		notes.addWho(s, "The sanitizers stopped at their first report on %s, so more puzzles may fail than are "+
			"counted. To count them all, give --sanitize.", failedShortPass)
	}
	if s.Run.Rounds > 0 && slices.ContainsFunc(s.Solvers, timedOut) {
		notes.addf("PAR-2 is the mean with each time-out counted as twice the limit of %s.", s.Run.Timeout)
	}
	if s.Mixed && s.Run.Rounds == 0 { // a timed run has a warning
		notes.addf("The run was spread over %d different machines.", 1+len(s.Run.OtherMachines))
	}
	if s.Reason == results.TimeUp {
		notes.addf("The run stopped taking puzzles when its time was up, after %s.", text.Plural(s.Puzzles, "puzzle"))
	}
	if c := s.Coverage; c != (results.Coverage{}) && (s.Reason == results.TimeUp || !s.Complete) {
		notes.addf("It covered grids of %s, %s and %s.",
			span(c.Rows, "row"), span(c.Cols, "column"), span(c.Keys, "key"))
	}
	return notes
}

// span reads like "1 to 4 keys".
func span(bounds [2]int, noun string) string {
	return between(bounds[0], bounds[1]) + " " + text.Verb(bounds[1], noun, noun+"s")
}

// noteRanking has a few sentences for each solver, or among many a few for all.
func noteRanking(notes *sentences, s *results.Summary) {
	all := ranked(s)
	if many(s) {
		if s.Baseline != "" {
			notes.addf("Each ratio is to the time of %s, on the puzzles that both solved. Ranks allow for the number "+
				"of solvers, so two may share one though their intervals are apart.", name(s.Baseline))
		}
		if others := where(all, isContender); all[0].Joined && len(others) > 0 { // The conclusion names none of them.
			best := namesOf(others, func(p solverSummary) bool { return p.Rank == others[0].Rank })
			notes.addf("Of those that you named, %s %s the best rank.",
				who(s, best), text.Verb(len(best), "has", "share"))
		}
		return
	}
	var totals []string // A ratio weighs all puzzles alike, and a total the slow ones most.
	for _, p := range all {
		if p.Rank > 0 && p.Timed == s.Puzzles {
			totals = append(totals, name(p.Name)+" "+text.Duration(p.Total))
		}
		if r := p.Ratio; r != nil && r.Puzzles < s.Puzzles && p.Name != s.Baseline {
			notes.addf("The ratio of %s is over the %s that it and %s both solved.",
				name(p.Name), text.Plural(r.Puzzles, "puzzle"), name(s.Baseline))
		}
	}
	if len(totals) > 1 {
		notes.addf("Total time for one pass: %s.", strings.Join(totals, ", "))
	}
}

// noteSolvers gives the overheads, who joined, and the memory.
func noteSolvers(notes *sentences, s *results.Summary) {
	overheads := map[string][]string{}
	var peaks []string
	for _, p := range s.Solvers {
		if p.Overhead != "" {
			overheads[p.Overhead] = append(overheads[p.Overhead], name(p.Name))
		}
		if p.PeakMemory > 0 {
			peaks = append(peaks, name(p.Name)+" "+text.Bytes(p.PeakMemory))
		}
	}
	for _, overhead := range slices.Sorted(maps.Keys(overheads)) {
		notes.addf("* The times of %s include %s overhead.", who(s, overheads[overhead]), overhead)
	}
	if joined := namesOf(s.Solvers, hasJoined); joined != nil {
		notes.addf("%s joined the run as a cross-check.", text.List(joined))
	}
	if peaks != nil && many(s) {
		byMemory := func(a, b solverSummary) int { return cmp.Compare(a.PeakMemory, b.PeakMemory) }
		top := slices.MaxFunc(s.Solvers, byMemory)
		notes.addf("Peak memory: at most %s, by %s.", text.Bytes(top.PeakMemory), name(top.Name))
	} else if peaks != nil {
		notes.addf("Peak memory: %s.", strings.Join(peaks, ", "))
	}
}
