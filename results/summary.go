package results

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/keymaze/keymaze/results/internal/outlier"
	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/results/internal/timing"
	"github.com/keymaze/keymaze/results/internal/work"
)

// A Summary is what the records of a run add up to. It is stored as summary.json.
// The same records always give the same summary.
type Summary struct {
	Format int `json:"format"`
	// Complete is false for a run that was interrupted, or is still going.
	Complete bool   `json:"complete"`
	Reason   string `json:"reason,omitempty"`
	// Allowed is the time that the run had, if that is why it ended.
	Allowed time.Duration `json:"allowed_ns,omitempty"`

	Puzzles       int64 `json:"puzzles"`
	Disagreements int64 `json:"disagreements"`
	Unchecked     int64 `json:"unchecked"`
	// Elapsed is the wall time of the run, or of its longest shard. PuzzleTime is the part in which it took puzzles.
	Elapsed    time.Duration `json:"elapsed_ns"`
	PuzzleTime time.Duration `json:"-"`
	// Digest is equal for two runs that took the same puzzles.
	Digest   uint64   `json:"digest,string"`
	Coverage Coverage `json:"coverage,omitzero"`

	// Solvers is in the order of the run's. Stated is for the corpus's own answers.
	Solvers []SolverSummary `json:"solvers"`
	Stated  SolverSummary   `json:"stated,omitzero"`

	// Baseline names the solver that ratios are taken against: the first that has times, or among
	// more than ten solvers the first with the most times.
	Baseline string `json:"baseline,omitempty"`
	// Lead is nil unless two solvers have a rank and a puzzle in common.
	Lead       *timing.Lead       `json:"lead,omitempty"`
	Breakdowns []timing.Breakdown `json:"breakdowns,omitempty"`
	// Mixed says that the absolute times come from different machines. The ratios hold.
	Mixed bool `json:"mixed_machines"`
	// Warnings are sentences for people, each with its remedy.
	Warnings []string `json:"warnings,omitempty"`

	// Work is what the built-in solvers did on a sample of the puzzles.
	Work []work.Count `json:"-"`

	Run Run `json:"run"`
	// Dir is the run folder, and "" if there is none.
	Dir string `json:"-"`
}

// A SolverSummary is how one solver did over a run.
type SolverSummary struct {
	Name   string `json:"name"`
	Joined bool   `json:"joined,omitempty"`
	Tally
	// BuildError says why the solver did not build or load. It then has no verdicts.
	BuildError string `json:"build_error,omitempty"`

	// Timed counts the puzzles that have a time: those that were ok in a timed run. The times
	// that follow are over those puzzles, in nanoseconds.
	Timed  int64   `json:"timed,omitempty"`
	Mean   float64 `json:"mean_ns,omitempty"`
	Median float64 `json:"median_ns,omitempty"`
	P99    float64 `json:"p99_ns,omitempty"`
	Total  float64 `json:"total_ns,omitempty"`
	// PAR2 is the mean with each time-out counted as twice the limit.
	PAR2 float64 `json:"par2_ns,omitempty"`
	// Overhead names what the times include beside the search, such as "start-up".
	Overhead string `json:"overhead,omitempty"`

	// Ratio is against the baseline, and nil if no puzzle has a time from both.
	Ratio *timing.Ratio `json:"ratio"`
	// Rank is 1 for the fastest, and shared by solvers with no clear difference. It is 0 for a
	// solver that failed or has no times.
	Rank int `json:"rank,omitempty"`
	// Slowest holds the puzzles that took it longest, and Losses those on which it did worst against
	// Rival. That is the baseline, and for the baseline the next solver with times.
	Slowest outlier.List `json:"slowest,omitempty"`
	Rival   string       `json:"rival,omitempty"`
	Losses  outlier.List `json:"losses,omitempty"`

	// Commit and Subject are as in [Solver].
	Commit  string `json:"commit,omitempty"`
	Subject string `json:"subject,omitempty"`
	// Previous is the last solver before this one that has times, for a revision or in a run with an allowed
	// slowdown. The shift is from that one.
	Previous string `json:"previous,omitempty"`
	timing.Shift
	// Broke says that a revision fails where the one before it did not, and Mended the opposite.
	Broke  bool `json:"broke,omitempty"`
	Mended bool `json:"mended,omitempty"`
	// TooSlow says that the whole interval of either ratio lies above the allowed slowdown.
	TooSlow bool `json:"too_slow,omitempty"`

	// Failures holds the first [MaxFailures], by index.
	Failures []Failure `json:"failures,omitempty"`
	Shrunk   *Shrunk   `json:"shrunk,omitempty"`
	// Cause names the known mistake that the solver's answers match, if any does.
	Cause string `json:"cause,omitempty"`
	// Skill names the first basic skill that a failing solver lacks, if it lacks any.
	Skill string `json:"skill,omitempty"`

	// Hunt is set if the run is a hunt.
	Hunt *Hunt `json:"hunt,omitempty"`
	// Mark is set if the run gives marks.
	Mark *Mark `json:"mark,omitempty"`
}

// Failed returns the number of puzzles on which the solver failed. It is not 0 if the solver failed only
// outside the run's counts: before the run, or ahead of where it ended.
func (s SolverSummary) Failed() int64 { return max(s.failed(), int64(len(s.Failures))) }

// Tried returns the number of puzzles on which the solver has a verdict. That is fewer than the run's
// if it did not build, was dropped at a failure, or used up its own time.
func (s SolverSummary) Tried() (tried int64) {
	for _, n := range s.Verdicts {
		tried += n
	}
	return tried
}

// Err returns nil if all is well, and otherwise the first finding: a solver that failed or did not
// build, a false stated answer, a disagreement, or that nothing was checked, in all or of one solver.
// An unfinished run is not a finding, and neither is an empty shard of a short corpus.
func (s *Summary) Err() error {
	if s.Run.Grading != nil { // A low mark is no finding.
		return nil
	}
	var failures []error
	for _, party := range append(slices.Clip(s.Solvers), s.Stated) {
		if err := party.err(); err != nil {
			failures = append(failures, err)
		}
	}
	switch {
	case len(failures) > 1:
		return fmt.Errorf("%w (and %s failed)", failures[0], text.Plural(len(failures)-1, "other"))
	case len(failures) == 1:
		return failures[0]
	case s.Disagreements > 0:
		return fmt.Errorf("the solvers disagree on %s", text.Plural(s.Disagreements, "puzzle"))
	case s.Puzzles == 0 && s.Reason == CorpusDone && s.Run.Shard.Index > 1:
		return nil
	case s.Puzzles == 0:
		return errors.New("nothing was checked: there were no puzzles")
	case s.Unchecked >= s.Puzzles:
		return errors.New("nothing was checked: no puzzle got two answers")
	}
	for _, solver := range s.Solvers {
		if s.Complete && !solver.Joined && solver.Fault == "" && solver.Tried() == 0 {
			return fmt.Errorf("nothing was checked of %s: it had no time for a puzzle", text.Line(solver.Name))
		}
	}
	return s.gateErr()
}

func (s SolverSummary) err() error {
	if s.BuildError != "" {
		return fmt.Errorf("%s did not build or load: %s", text.Line(s.Name), text.Gist(s.BuildError))
	}
	if len(s.Failures) == 0 {
		if failed := s.Failed(); failed > 0 {
			return fmt.Errorf("%s failed on %s", text.Line(s.Name), text.Plural(failed, "puzzle"))
		}
		return nil
	}
	f := s.Failures[0]
	finding := f.Verdict.String()
	if f.Got != nil && f.Expected != nil {
		finding += fmt.Sprintf(": expected %d, got %d", *f.Expected, *f.Got)
	}
	return fmt.Errorf("%s failed on %s (%s)", text.Line(s.Name), text.Line(text.PuzzleName(f.Name, f.Index)), finding)
}
