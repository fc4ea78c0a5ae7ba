package scheduler

import (
	"errors"
	"maps"
	"math"
	"slices"
	"sync/atomic"

	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
)

// A party is one that can fail in a run: a solver, or the corpus's own answers.
type party struct {
	*runner.Solver
	index int
	// An excused party is not dropped for a failure. A revision is dropped only for a time-out.
	excused, revision bool

	// These only save work. Workers change them in any order, so the tallier decides what counts.
	last, lastSanitized bound // the last position at which the solver, and its sanitizers, are needed
	fault               atomic.Pointer[error]
	hasShare            bool
	timeLeft            atomic.Int64 // of its share, in nanoseconds, over all workers

	// These are the tallier's.
	dropped   bool
	failures  []results.Failure // that are recorded in full, by index
	ahead     []results.Failure // seen on puzzles that were not due to be counted
	sanitized bool              // its sanitizers have made their one report
	announced bool
}

// A bound is a position that only falls.
type bound struct{ atomic.Int64 }

func (b *bound) lower(position int64) {
	for old := b.Load(); position < old; old = b.Load() {
		b.CompareAndSwap(old, position)
	}
}

// addParty goes on from what is recorded already.
func (s *scheduler) addParty(solver *runner.Solver, recorded results.SolverSummary) *party {
	p := &party{Solver: solver, index: len(s.parties), failures: slices.Clone(recorded.Failures)}
	p.excused = solver.Joined || s.KeepGoing && !slices.Contains(s.SkipFailed, solver.Name)
	// A history shows which commit was slow even if an earlier one is wrong. One that hangs would take all its time.
	p.revision = s.KeepGoing && solver.Commit != ""
	p.last.Store(math.MaxInt64)
	p.lastSanitized.Store(runner.SanitizerPass - 1)
	// A failure that was only seen ahead is met again, so that the counts are those of an unbroken run.
	p.sanitized = slices.ContainsFunc(p.failures, func(f results.Failure) bool {
		return f.ShortPass && f.Index < s.Feed.Index(s.next)
	})
	stopped := slices.ContainsFunc(slices.Collect(maps.Keys(recorded.Verdicts)), p.stopsAt)
	if stopped || recorded.Fault != "" || solver.Err != nil {
		p.drop()
	}
	s.parties = append(s.parties, p)
	return p
}

// stopsAt reports whether a verdict spares the party the rest of the run.
func (p *party) stopsAt(verdict results.Verdict) bool {
	return verdict.Failed() && !p.excused && (!p.revision || verdict == results.Timeout)
}

func (p *party) drop() {
	p.dropped = true
	p.last.lower(-1)
}

func (p *party) dropForFault(r *results.Range, fault error) {
	r.Tallies[p.index].Fault = fault.Error()
	p.drop()
}

// underTest reports whether the party is a named solver that is still running.
func (p *party) underTest() bool { return !p.Joined && !p.dropped }

// noteFault stops the solver before a position, if an error is the machine's.
func (p *party) noteFault(err error, position int64) {
	if errors.Is(err, solvers.ErrMachine) {
		p.fault.CompareAndSwap(nil, &err)
		p.last.lower(position - 1)
	}
}

// needed returns how many of count puzzles, from a position on, a solver has to take.
func (s *scheduler) needed(p *party, position int64, count int) int {
	last := min(p.last.Load(), position+int64(count)-1)
	if p.hasShare && p.timeLeft.Load() <= 0 {
		last = min(last, s.least-1)
	}
	return int(max(last-position+1, 0))
}
