package results

import (
	"fmt"
	"math"

	"github.com/keymaze/keymaze/results/internal/stats"
	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/results/internal/timing"
)

// The thresholds of the warnings.
const (
	repeatShare  = 0.25 // of the puzzles; the tiniest of any mix repeat now and then
	smallBatch   = 32   // puzzles; a branch predictor can learn fewer
	learnable    = 1e6  // nanoseconds; a longer search has too many branches to learn
	clockShare   = 0.10 // of a solver's median
	noisyRounds  = 0.15 // by which a batch's median round exceeds its fastest
	wideInterval = 0.20 // from its low end to its high end
)

type warnings []string

func (w *warnings) addf(format string, args ...any) {
	*w = append(*w, text.Line(fmt.Sprintf(format, args...)))
}

// about adds a warning whose first argument is the names, unless there are none.
func (w *warnings) about(names []string, format string, args ...any) {
	if names != nil {
		w.addf(format, append([]any{text.Few(names)}, args...)...)
	}
}

func (a *aggregator) warnings(s *Summary) []string {
	var w warnings
	if a.replayed.Damage != "" {
		w.addf("The last record is left out (%s). --resume does that work again.", a.replayed.Damage)
	}
	if s.Run.Unlocked {
		w.addf("The file system has no locks, so nothing keeps a second writer out. " +
			"Run one command at a time on a folder.")
	}
	warnOfRepeats(&w, s)
	if s.Unchecked > answersLostToFaults(s) && s.Solvers[0].Hunt == nil {
		w.addf("%s of %s went unchecked, with fewer than two answers. "+
			"Add a solver that takes them, such as dijkstra, or raise the limits.",
			text.Count(s.Unchecked), text.Plural(s.Puzzles, "puzzle"))
	}
	if s.Baseline != "" {
		if s.Mixed {
			w.addf("Absolute times are mixed from %d different machines. "+
				"The ratios are paired on one machine each, so rely on those.", 1+len(s.Run.OtherMachines))
		}
		a.warnOfSize(&w, s)
		warnOfClocks(&w, s)
		a.warnOfNoise(&w, s)
	}
	return w
}

func warnOfRepeats(w *warnings, s *Summary) {
	c := s.Coverage
	if float64(c.Repeats) <= repeatShare*float64(c.Compared) {
		return
	}
	distinct, remedy := c.Compared-c.Repeats, "The copies check nothing new."
	if s.Run.Corpus.Generator != 0 {
		remedy = "Widen --size or --keys, or take each puzzle of a tiny space once with --exhaustive."
	}
	w.addf("Puzzles repeat: among %s of them, at most %s %s different. %s",
		text.Count(c.Compared), text.Count(distinct), text.Verb(int(distinct), "is", "are"), remedy)
}

// answersLostToFaults counts the missing answers that are failures to mend, and no reason to add a solver.
func answersLostToFaults(s *Summary) (lost int64) {
	for _, solver := range s.Solvers {
		if solver.Fault != "" {
			lost += s.Puzzles
		}
		lost += solver.Verdicts[Crash] + solver.Verdicts[Malformed]
		if !solver.Joined {
			lost += solver.Verdicts[Timeout] + solver.Verdicts[Memory]
		}
	}
	return lost
}

// solversWith names the solvers that have times and meet a condition, or counts them if they are many.
func solversWith(s *Summary, condition func(solver int) bool) (names []string) {
	for i, solver := range s.Solvers {
		if solver.Timed > 0 && condition(i) {
			names = append(names, solver.Name)
		}
	}
	if text.Many(len(names)) {
		return []string{text.Plural(len(names), "solver")}
	}
	return names
}

func (a *aggregator) warnOfSize(w *warnings, s *Summary) {
	quick := solversWith(s, func(i int) bool { return s.Solvers[i].Median < learnable })
	switch batches := a.batches; {
	case batches < stats.EnoughBatches && s.Run.Rounds > 1:
		w.addf("The corpus is too small to rotate through: times are optimistic, and intervals are taken " +
			"over rounds, so they hold for these puzzles only. Use more puzzles (-n).")
	case batches < stats.EnoughBatches:
		w.addf("One round of so few puzzles is too little for a sound interval, and times may be optimistic. " +
			"Use more puzzles (-n) or more --rounds.")
	case s.Puzzles < smallBatch*batches:
		w.about(quick, "Batches held about %[2]s, few enough for the processor to learn: times of %[1]s are "+
			"optimistic. Use more puzzles (-n), or time the slow solvers apart.",
			text.Plural(s.Puzzles/batches, "puzzle"))
	}
}

func warnOfClocks(w *warnings, s *Summary) {
	clock := float64(s.Run.Machine.ClockStep)
	w.about(solversWith(s, func(i int) bool { return clock > clockShare*s.Solvers[i].Median }),
		"The clock is good to about %[2]s, a large part of the times of %[1]s. Use larger puzzles (--size, --keys).",
		text.Duration(clock))
	w.about(solversWith(s, func(i int) bool { return 2*s.Solvers[i].Remembered > s.Solvers[i].Timed }),
		"Answers are remembered by %s, so only puzzles that were new are timed.")
	w.about(solversWith(s, func(i int) bool { return 2*s.Solvers[i].Overruled > s.Solvers[i].Timed }),
		"The times reported by %s differ from what keymaze saw, so they are measured from outside.")
}

func (a *aggregator) warnOfNoise(w *warnings, s *Summary) {
	remedy := "more --rounds"
	if s.Run.Workers > 1 {
		remedy = "-j 1 or more --rounds"
	}
	w.about(solversWith(s, func(i int) bool { return a.solvers[i].jitter.Mean() > math.Log1p(noisyRounds) }),
		"Noisy: rounds of %s over the same puzzles differ by more than %s. Quiet the machine, or try %s.",
		text.Percent(noisyRounds), remedy)
	w.about(solversWith(s, func(i int) bool { return vague(s.Solvers[i].Ratio) }),
		"The interval is wider than %[2]s for %[1]s. Use more puzzles (-n), or try %[3]s.",
		text.Percent(wideInterval), remedy)
}

// vague reports whether an interval is wide, also beside the difference that it measures.
func vague(r *timing.Ratio) bool {
	if r == nil || r.Low == nil {
		return false
	}
	return math.Log(*r.High / *r.Low) > max(math.Log1p(wideInterval), math.Abs(math.Log(r.Value))/2)
}
