package results

import (
	"time"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// An Explanation is what several solvers did on one puzzle.
type Explanation struct {
	Case puzzle.Case
	// Answer is a referee's, with its Route. It is nil if the puzzle was too much for the referee.
	Answer   *int
	Route    string
	Searches []Search
}

// Counts returns those of the searches that have any.
func (e *Explanation) Counts() (all []solvers.Counts) {
	for _, s := range e.Searches {
		if s.Counts != nil {
			all = append(all, *s.Counts)
		}
	}
	return all
}

// A Search is what one solver did on the puzzle of an [Explanation]. As JSON it is a line of explain --json.
type Search struct {
	Solver string `json:"solver"`
	// Answer is nil unless the verdict is ok or wrong.
	Answer *int `json:"answer"`
	// Verdict is the name of a [Verdict], or [DidNotBuild]. Failed says that it counts against the solver.
	Verdict string        `json:"verdict"`
	Failed  bool          `json:"-"`
	Detail  string        `json:"detail,omitempty"`
	Time    time.Duration `json:"time_ns"`
	// Overhead names what the time includes beside the search, such as "start-up".
	Overhead string `json:"overhead,omitempty"`
	// Counts is nil for a solver that is not built in.
	Counts *solvers.Counts `json:"-"`
}
