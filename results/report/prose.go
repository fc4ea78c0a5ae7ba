package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/results/internal/timing"
)

type sentences []string

func (said *sentences) addf(format string, args ...any) {
	*said = append(*said, fmt.Sprintf(format, args...))
}

func (said sentences) String() string { return strings.Join(said, " ") }

// name keeps a long name from swamping a sentence.
func name(solver string) string { return text.Clip(solver, 48) }

func namesOf(solvers []solverSummary, condition func(solverSummary) bool) []string {
	return text.Each(where(solvers, condition), func(p solverSummary) string { return name(p.Name) })
}

// who names a few solvers, and only counts those of many.
func who(s *results.Summary, names []string) string {
	if many(s) && len(names) > 2 {
		return text.Plural(len(names), "solver")
	}
	return text.List(names)
}

// addWho adds a sentence about the solvers that meet a condition, if any does.
func (said *sentences) addWho(s *results.Summary, format string, condition func(solverSummary) bool) {
	if names := namesOf(s.Solvers, condition); names != nil {
		said.addf(format, who(s, names))
	}
}

func (said *sentences) addFailures(s *results.Summary) {
	said.addWho(s, "%s failed.", hasFailures)
	said.addWho(s, "%s did not build or load.", func(p solverSummary) bool { return p.BuildError != "" })
}

// conclusion says who failed, and who won or that all agree.
func conclusion(s *results.Summary) string {
	if isHunt(s) {
		return huntConclusion(s)
	}
	var said sentences
	named := namedSolvers(s)
	if many(s) && !isHistory(s) && s.Puzzles > 0 && s.Unchecked == 0 && slices.ContainsFunc(s.Solvers, hasFailed) {
		passedAll := func(p solverSummary) bool { return !hasFailed(p) && p.Verdicts[results.OK] == s.Puzzles }
		said.addf("%d of %s passed every puzzle.", len(where(named, passedAll)), text.Plural(len(named), "solver"))
	}
	said.addFailures(s)
	said.addWho(s, "A fault of the machine kept %s from being checked.",
		func(p solverSummary) bool { return p.Fault != "" })
	if hasFailed(s.Stated) {
		said.addf("The corpus states %s.", text.Plural(s.Stated.Failed(), "false answer"))
	}
	shortfall := shortfall(s)
	switch {
	case s.Puzzles == 0 && !s.Complete && !slices.ContainsFunc(s.Solvers, hasFailures):
		said.addf("Nothing was checked yet.")
	case s.Puzzles == 0 && s.Err() == nil:
		said.addf("This shard is empty: the corpus has fewer than %s.", text.Plural(s.Run.Shard.Index, "puzzle"))
	case said != nil:
	case s.Puzzles == 0:
		said.addf("Nothing was checked: there were no puzzles.")
	case s.Disagreements > 0:
		said.addf("The solvers disagree on %s, which no referee could settle.", text.Plural(s.Disagreements, "puzzle"))
	case s.Unchecked >= s.Puzzles:
		said.addf("Nothing was checked: no puzzle got two answers.")
	case s.Lead == nil && shortfall != "":
		said.addf("No answer was found wrong.")
	case s.Lead == nil:
		said.addf("All answers agree on %s.", text.Plural(s.Puzzles-s.Unchecked, "puzzle"))
	}
	switch {
	case isHistory(s):
		said = append(said, historyConclusion(s)...)
	case len(named) == 1 && len(s.Solvers) > 1:
		said = append(concludeAlone(s, named[0]), said...)
	case s.Lead != nil:
		said = append(said, describeLead(*s.Lead))
	}
	return strings.TrimSpace(said.String() + " " + shortfall)
}

// shortfall says on how many puzzles those solvers were checked that neither failed nor had time for all.
func shortfall(s *results.Summary) string {
	var names []string
	var checked []int64
	for _, p := range s.Solvers {
		if outOfTime(s, p) && !hasFailed(p) {
			names, checked = append(names, name(p.Name)), append(checked, p.Verdicts[results.OK])
		}
	}
	if names == nil {
		return ""
	}
	return fmt.Sprintf("%s ran out of time, and %s checked on only %s of the %s.",
		who(s, names), text.Verb(len(names), "was", "were"),
		between(slices.Min(checked), slices.Max(checked)), text.Plural(s.Puzzles, "puzzle"))
}

// between reads like "3 to 12", or "3".
func between[N int | int64](least, most N) string {
	if least == most {
		return text.Count(least)
	}
	return text.Count(least) + " to " + text.Count(most)
}

func describeLead(lead timing.Lead) string {
	fastest, next := name(lead.Fastest), name(lead.Next)
	speed := lead.Ratio.Inverse().Against(next)
	if lead.Clear {
		return fmt.Sprintf("%s is the fastest: %s.", fastest, speed)
	}
	return fmt.Sprintf("There is no clear difference between the fastest, %s and %s: %s is %s.",
		fastest, next, fastest, speed)
}

// concludeAlone says how the user's one solver did, where all others only joined the run to check it.
func concludeAlone(s *results.Summary, p solverSummary) (said sentences) {
	subject, answered := "It", p.Verdicts[results.OK]
	switch {
	case hasFailed(p) || p.Fault != "" || answered == 0:
		return nil
	case s.Complete && answered == s.Puzzles && s.Unchecked+s.Disagreements == 0:
		said.addf("%s passed.", name(p.Name))
	case p.Verdicts[results.Unsupported] > 0:
		said.addf("%s answered %s of %s.", name(p.Name), text.Count(answered), text.Plural(s.Puzzles, "puzzle"))
	default:
		subject = name(p.Name)
	}
	// It is the baseline, and is compared with the fastest of those that joined it.
	others := where(ranked(s), func(o solverSummary) bool { return o.Joined && o.Rank > 0 && o.Ratio != nil })
	if others == nil || p.Name != s.Baseline {
		return said
	}
	r := others[0].Ratio
	speed := r.Inverse().Against(name(others[0].Name))
	if !r.Clear() {
		speed += ", which is no clear difference"
	}
	said.addf("%s is %s.", subject, speed)
	return said
}
