package results

import (
	"cmp"
	"time"

	"github.com/keymaze/keymaze/results/internal/work"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Record is one line of records.jsonl. All that is known of a range of puzzles is on one line,
// so a run that is killed has either recorded a puzzle or not. Exactly one field is set.
type Record struct {
	Range  *Range       `json:"range,omitempty"`
	Shrunk *Shrunk      `json:"shrunk,omitempty"`
	Work   *work.Record `json:"work,omitempty"`
	Mark   *Mark        `json:"mark,omitempty"`
	// End is the last record of a complete run.
	End *End `json:"end,omitempty"`
}

// A Range is the outcome of Count puzzles: those with index First, First+Step and so on.
// Each range of a shard begins where the one before it ended.
type Range struct {
	First int64 `json:"first"`
	Count int64 `json:"count"`
	Step  int64 `json:"step"`
	// Elapsed is the wall time since the range before it.
	Elapsed time.Duration `json:"elapsed_ns"`
	// Digest adds up a hash of each puzzle with its index, so it is the same however a run is cut.
	Digest uint64 `json:"digest,string"`

	// Disagreements counts puzzles that got two different answers, and Unchecked those whose
	// answer nothing confirmed.
	Disagreements int64    `json:"disagreements,omitempty"`
	Unchecked     int64    `json:"unchecked,omitempty"`
	Coverage      Coverage `json:"coverage,omitzero"`

	// Tallies has one entry for each of the run's solvers. Stated is for the corpus's own answers.
	Tallies  []Tally   `json:"tallies"`
	Stated   Tally     `json:"stated,omitzero"`
	Failures []Failure `json:"failures,omitempty"`

	// Batch is set in a timed run, where each range is one batch.
	Batch *Batch `json:"batch,omitempty"`
}

// Index returns the index in the corpus of the range's puzzle i.
func (r *Range) Index(i int) int64 { return r.First + int64(i)*r.Step }

// addCounts makes r also count the puzzles of next, which follow its own.
func (r *Range) addCounts(next *Range) {
	r.Count += next.Count
	r.Elapsed += next.Elapsed
	r.Digest += next.Digest
	r.Disagreements += next.Disagreements
	r.Unchecked += next.Unchecked
	r.Coverage.Add(next.Coverage)
	r.Stated.add(next.Stated)
	for i, tally := range next.Tallies {
		r.Tallies[i].add(tally)
	}
}

// Coverage says what some puzzles were like. It is zero where that was not recorded.
type Coverage struct {
	// Rows, Cols and Keys each hold the least and the most.
	Rows [2]int `json:"rows"`
	Cols [2]int `json:"cols"`
	Keys [2]int `json:"keys"`
	// Compared counts the puzzles that were looked up among those before them, and Repeats those found.
	Compared int64 `json:"compared,omitempty"`
	Repeats  int64 `json:"repeats,omitempty"`
}

// Add makes c cover the puzzles of other too.
func (c *Coverage) Add(other Coverage) {
	if *c == (Coverage{}) {
		*c = other
	} else if other != (Coverage{}) {
		span := func(a, b [2]int) [2]int { return [2]int{min(a[0], b[0]), max(a[1], b[1])} }
		c.Rows, c.Cols, c.Keys = span(c.Rows, other.Rows), span(c.Cols, other.Cols), span(c.Keys, other.Keys)
		c.Compared += other.Compared
		c.Repeats += other.Repeats
	}
}

// A Tally counts how one solver did. It leaves out puzzles after the solver was dropped, or had
// used up its time.
type Tally struct {
	Verdicts  map[Verdict]int64 `json:"verdicts"`
	AnswerSum int64             `json:"answer_sum"`
	// PeakMemory is in bytes, and 0 for a solver that does not report it.
	PeakMemory int64 `json:"peak_memory_bytes,omitempty"`
	// Spent is how much of its own time allowance the solver used, if it has one.
	Spent time.Duration `json:"spent_ns,omitempty"`
	// SlowestTime is the longest that a puzzle with the verdict ok took, and 0 if that is not known.
	SlowestTime time.Duration `json:"slowest_ns,omitempty"`
	// Remembered counts the puzzles that were timed only when new, since the solver remembers answers.
	// Overruled counts those for which its own clock was not believed.
	Remembered int64 `json:"remembered,omitempty"`
	Overruled  int64 `json:"overruled,omitempty"`
	// Fault is the fault of the machine that kept the solver from all later puzzles. It is no verdict.
	Fault string `json:"machine_fault,omitempty"`
}

// failed counts the verdicts that are failures.
func (t Tally) failed() (failed int64) {
	for verdict, n := range t.Verdicts {
		if verdict.Failed() {
			failed += n
		}
	}
	return failed
}

func (t *Tally) add(other Tally) {
	for verdict, n := range other.Verdicts {
		if n == 0 {
			continue
		}
		if t.Verdicts == nil {
			t.Verdicts = map[Verdict]int64{}
		}
		t.Verdicts[verdict] += n
	}
	t.AnswerSum += other.AnswerSum
	t.PeakMemory = max(t.PeakMemory, other.PeakMemory)
	t.Spent += other.Spent
	t.SlowestTime = max(t.SlowestTime, other.SlowestTime)
	t.Remembered += other.Remembered
	t.Overruled += other.Overruled
	t.Fault = cmp.Or(t.Fault, other.Fault)
}

// StatedAnswer stands in place of a solver's name when the corpus's own answer is at fault.
const StatedAnswer = "stated-answer"

// MaxFailures is how many of each solver's failures are kept in full: those with the lowest index.
const MaxFailures = 100

// BeforeRun is the index of a failure on a puzzle of the strong set that is not among the run's own.
const BeforeRun = -1

// A Failure is the evidence against one solver on one puzzle.
type Failure struct {
	Solver string `json:"solver"`
	// Index and Name say which puzzle of the corpus it is.
	Index int64  `json:"index"`
	Name  string `json:"name,omitempty"`
	// ShortPass says that a second build, with sanitizers, found it. That build got no further puzzles.
	ShortPass bool `json:"short_pass,omitempty"`
	// Earlier holds the last puzzles that the same instance of the solver had before this one, oldest
	// first, if they are known. They are not stored.
	Earlier []puzzle.Puzzle `json:"-"`
	Evidence
}

// Evidence shows what a solver did with a puzzle, and what is right.
type Evidence struct {
	Puzzle  puzzle.Puzzle `json:"grid,omitzero"`
	Verdict Verdict       `json:"verdict"`
	// Got is the solver's answer, and Expected the right one, where there is one.
	Got      *int `json:"got,omitempty"`
	Expected *int `json:"expected,omitempty"`
	// Route is the route by which Referee proved Expected. It has been replayed on the grid.
	Route   string `json:"route,omitempty"`
	Referee string `json:"referee,omitempty"`
	// Detail is the solver's error, with the tail of its standard error or its stack.
	Detail string `json:"detail,omitempty"`
	// Printed is the end of what the solver printed on the puzzle, and Warnings are its compiler's.
	// Only a shrunk failure has them.
	Printed  string `json:"printed,omitempty"`
	Warnings string `json:"compiler_warnings,omitempty"`
}

// Shrunk is the smallest puzzle found on which a solver fails as it did on its first failure.
type Shrunk struct {
	Solver string `json:"solver"`
	// Index is that of the failure that was shrunk.
	Index int64 `json:"index"`
	Evidence
	// Earlier is set if the solver keeps state between puzzles. It is right on the puzzle alone, and
	// fails when one instance is given these first, in order.
	Earlier []puzzle.Puzzle `json:"earlier,omitempty"`
	// Flaky says that the failure did not repeat; the evidence is then the original's.
	Flaky bool `json:"flaky,omitempty"`
	// OutOfTime says that the time for shrinking ran out, so a smaller puzzle may exist.
	OutOfTime bool `json:"out_of_time,omitempty"`
	// Reproduce is the command, word by word, that shows the failure again when the file that
	// holds the puzzle is added as its last word. It is empty for a run started from Go.
	Reproduce []string `json:"reproduce,omitempty"`
	// Diagnosis says why the solver fails, as far as that is known.
	Diagnosis *Diagnosis `json:"diagnosis,omitempty"`
}

// An End says why a run is complete.
type End struct {
	Reason string `json:"reason"`
	// Puzzles is the total of the ranges before it. [Recorder.Add] sets it.
	Puzzles int64 `json:"puzzles"`
	// Allowed is the time that the run had, if that is why it ended.
	Allowed time.Duration `json:"allowed_ns,omitempty"`
	// Elapsed is how long the user has waited for the run, with building and shrinking, if that is known.
	Elapsed time.Duration `json:"elapsed_ns,omitempty"`
}

// The reasons for which a run takes no more puzzles.
const (
	CorpusDone  = "corpus"  // every puzzle was taken
	TimeUp      = "time"    // the time for taking puzzles ran out
	SolversGone = "solvers" // no named solver was left to run
)
