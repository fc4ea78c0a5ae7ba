package scheduler

import (
	"slices"

	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Result is a batch, with every solver's outcome on each of its puzzles.
type Result struct {
	pool.Batch
	// Done is how many of the puzzles are finished. The rest come again in a later batch.
	Done    int
	Parts   []Part           // by solver
	Rulings []*runner.Ruling // by puzzle; nil where none was needed, or none could be had
	// Digests and Keys describe the finished puzzles. Workers find them, so that it scales.
	Digests []uint64
	Keys    []int
}

// A Part is one solver's part of a result.
type Part struct {
	Outcomes []runner.Outcome
	Timings  results.Timings
	// Tally has all but the counts of the outcomes, which depend on the batches before this one.
	Tally results.Tally

	given     []puzzle.Puzzle // to its instance before the batch
	outOfTime bool            // its turn ended before the batch did
}

func newResult(batch pool.Batch, solvers int) *Result {
	n := len(batch.Cases)
	return &Result{Batch: batch, Done: n, Parts: make([]Part, solvers), Rulings: make([]*runner.Ruling, n)}
}

func (r *Result) describe(feed *pool.Feed) {
	r.Digests, r.Keys = make([]uint64, r.Done), make([]int, r.Done)
	for i := range r.Done {
		r.Digests[i] = pool.Digest(r.Cases[i].Puzzle, feed.Index(r.Position+int64(i)))
		r.Keys[i] = r.Cases[i].Puzzle.Keys()
	}
}

// skipRest gives every solver an outcome for every puzzle.
func (r *Result) skipRest() {
	for solver := range r.Parts {
		part := &r.Parts[solver]
		part.Outcomes = slices.Grow(part.Outcomes, len(r.Cases)-len(part.Outcomes))
		for len(part.Outcomes) < len(r.Cases) {
			part.Outcomes = append(part.Outcomes, runner.Outcome{Verdict: results.Unsupported, Skipped: true})
		}
	}
}

// Outcome returns a solver's outcome on puzzle i. The index after the last solver's is for the case's own answer.
func (r *Result) Outcome(who, i int) runner.Outcome {
	if who < len(r.Parts) {
		return r.Parts[who].Outcomes[i]
	}
	stated := runner.Outcome{Answer: r.Cases[i].Answer}
	if r.Cases[i].Stated {
		stated.Judge(r.Rulings[i])
	}
	return stated
}

// Failure describes a failed [Result.Outcome], but for the solver's name and the index. The earlier puzzles
// are right only if it is the solver's first failure.
func (r *Result) Failure(who, i int) results.Failure {
	c, outcome := &r.Cases[i], r.Outcome(who, i)
	f := results.Failure{
		Name: c.Name(), ShortPass: outcome.Sanitized,
		Evidence: runner.Checked{Outcome: outcome, Puzzle: c.Puzzle, Right: r.Rulings[i]}.Evidence(),
	}
	if who < len(r.Parts) {
		f.Earlier = r.Parts[who].given
		for _, c := range r.Cases[:i] {
			f.Earlier = append(f.Earlier, c.Puzzle)
		}
		f.Earlier = f.Earlier[max(len(f.Earlier)-runner.MaxGiven, 0):]
	}
	return f
}

// Recycle lets later results overwrite this one's outcomes.
func (r *Result) Recycle() {
	for _, part := range r.Parts {
		runner.Recycle(part.Outcomes)
	}
}
