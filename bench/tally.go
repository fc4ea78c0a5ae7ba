package bench

import (
	"cmp"
	"slices"

	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/bench/internal/scheduler"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A tallier turns results into records. It sees them in the order of the corpus, so what it counts
// and whom it drops does not depend on which worker was quicker.
type tallier struct {
	run       *run
	scheduler *scheduler.Scheduler
	// parties has the solvers, and then the corpus's own answers.
	parties []party
	running []bool // by solver: not dropped
	next    int64  // the position of the first puzzle that is not counted
	repeats repeatFinder
}

// A party is what the tallier knows of one that can fail.
type party struct {
	name      string
	kept      []int64           // the indexes of its failures that are recorded in full
	ahead     []results.Failure // seen on puzzles that were not due to be counted
	sanitized bool              // its sanitizers have made their one report
}

// newTallier goes on from what is recorded already.
func newTallier(r *run, s *scheduler.Scheduler, recorded *results.Summary) *tallier {
	t := &tallier{run: r, scheduler: s, next: recorded.Puzzles}
	stated := recorded.Stated
	stated.Name = results.StatedAnswer
	for _, solver := range append(slices.Clip(recorded.Solvers), stated) {
		p := party{name: solver.Name}
		for _, failure := range solver.Failures {
			p.kept, p.sanitized = append(p.kept, failure.Index), p.sanitized || failure.ShortPass
		}
		t.parties = append(t.parties, p)
	}
	t.running = slices.Repeat([]bool{true}, len(recorded.Solvers))
	for solver, s := range recorded.Solvers {
		t.parties[solver].name = r.participants.all[solver].Name
		stopped := slices.ContainsFunc(s.Failures, func(f results.Failure) bool { return r.stops(solver, f.Verdict) })
		if stopped || s.Fault != "" || r.participants.all[solver].Err != nil {
			t.drop(solver)
		}
	}
	return t
}

func (t *tallier) drop(solver int) {
	t.scheduler.Drop(solver)
	t.running[solver] = false
}

// anyLeft reports whether a named solver is still running.
func (t *tallier) anyLeft() bool { return slices.Contains(t.running[:t.run.participants.named], true) }

// taken reports whether a named solver that is still running was given puzzle i.
func (t *tallier) taken(batch *scheduler.Result, i int) bool {
	for solver, running := range t.running[:t.run.participants.named] {
		if running && !batch.Parts[solver].Outcomes[i].Skipped {
			return true
		}
	}
	return false
}

// tally counts a batch's puzzles, for as long as a named solver takes them. A timed batch counts whole.
func (t *tallier) tally(batch *scheduler.Result) *results.Range {
	r, stated := t.run.newRange(t.next), len(t.running)
	counters := make([]runner.Counter, len(t.parties))
	if t.run.Rounds > 0 {
		r.Batch = t.timedBatch(batch)
	}
	for i := 0; i < batch.Done && (t.run.Rounds > 0 || t.taken(batch, i)); i++ {
		r.Count++
		r.Digest += batch.Digests[i]
		r.Coverage.Add(t.repeats.cover(batch.Cases[i].Puzzle, batch.Keys[i]))
		for solver := range t.running {
			// A worker that was ahead did not know that the sanitizers had made their first report.
			if t.parties[solver].sanitized && batch.Outcome(solver, i).Sanitized {
				o := &batch.Parts[solver].Outcomes[i]
				o.Verdict, o.Err, o.Sanitized = results.OK, nil, false
				o.Judge(batch.Rulings[i])
			}
		}
		agreement := batch.Agreement(i, t.running)
		if agreement.Differ {
			r.Disagreements++
		}
		if agreement.Answers < 2 || agreement.Differ && batch.Rulings[i] == nil {
			r.Unchecked++
		}
		if batch.Cases[i].Stated && agreement.Answers > 1 {
			t.count(r, &counters[stated], batch, stated, i)
		}
		for solver, running := range t.running {
			if outcome := &batch.Parts[solver].Outcomes[i]; running && outcome.Verdict == results.OK {
				counters[solver].Add(outcome)
			} else if running && !outcome.Skipped {
				t.count(r, &counters[solver], batch, solver, i)
			}
		}
	}
	t.next += r.Count
	t.lookAhead(batch, int(r.Count))

	counters[stated].AddTo(&r.Stated)
	for solver, part := range batch.Parts {
		tally := &r.Tallies[solver]
		*tally = part.Tally
		counters[solver].AddTo(tally)
		if err := t.scheduler.FaultBy(solver, t.next); err != nil && t.running[solver] {
			tally.Fault = err.Error()
			t.drop(solver)
		}
		if t.run.Rounds > 0 {
			tally.SlowestTime = 0 // The rounds give a better figure than the last one alone.
		}
	}
	return r
}

// count counts a party's outcome on puzzle i. It records the first failures in full.
func (t *tallier) count(r *results.Range, c *runner.Counter, batch *scheduler.Result, who, i int) {
	p := &t.parties[who]
	outcome := batch.Outcome(who, i)
	c.Add(&outcome)
	if !outcome.Verdict.Failed() {
		return
	}
	p.sanitized = p.sanitized || outcome.Sanitized
	if p.keep(r.Index(i)) {
		r.Failures = append(r.Failures, t.failure(batch, who, i))
	}
	if t.run.stops(who, outcome.Verdict) {
		t.drop(who)
	}
}

// keep reports whether a failure is to be recorded in full: it is not yet, and is among the first.
func (p *party) keep(index int64) bool {
	at, found := slices.BinarySearch(p.kept, index)
	if found || at >= results.MaxFailures {
		return false
	}
	p.kept = slices.Insert(p.kept, at, index)
	return true
}

func (t *tallier) failure(batch *scheduler.Result, who, i int) results.Failure {
	failure := batch.Failure(who, i)
	failure.Solver, failure.Index = t.parties[who].name, t.run.feed.Index(batch.Position+int64(i))
	if len(t.parties[who].kept) > 1 {
		failure.Earlier = nil // Only the first failure is shrunk.
	}
	return failure
}

// lookAhead notes the failures on a batch's puzzles from some index on, which are not due to be counted.
func (t *tallier) lookAhead(batch *scheduler.Result, from int) {
	for who := range t.parties {
		p := &t.parties[who]
		for i := from; i < len(batch.Cases) && len(p.kept)+len(p.ahead) < results.MaxFailures; i++ {
			// A false stated answer is no finding of a run that its solvers' failures end before it.
			if batch.Outcome(who, i).Verdict.Failed() && t.anyLeft() {
				p.ahead = append(p.ahead, t.failure(batch, who, i))
			}
		}
	}
}

// rest returns a range of no puzzles, with the failures that were seen and never counted. So a run that ends
// early reports them all the same.
func (t *tallier) rest() *results.Range {
	r, anyLeft := t.run.newRange(t.next), t.anyLeft()
	for who := range t.parties {
		p := &t.parties[who]
		slices.SortStableFunc(p.ahead, func(a, b results.Failure) int { return cmp.Compare(a.Index, b.Index) })
		for _, failure := range p.ahead {
			isRunning := who == len(t.running) || t.running[who]
			isSecondReport := failure.ShortPass && p.sanitized
			if anyLeft && isRunning && !isSecondReport && p.keep(failure.Index) {
				p.sanitized = p.sanitized || failure.ShortPass
				if t.run.addUncounted(r, who, failure) {
					t.drop(who)
				}
			}
		}
	}
	return r
}

func (t *tallier) timedBatch(batch *scheduler.Result) *results.Batch {
	n := batch.Done
	b := &results.Batch{
		Names: make([]string, n), Families: make([]string, n), Puzzles: make([]puzzle.Puzzle, n),
		Rows: make([]int, n), Cols: make([]int, n), Keys: batch.Keys,
	}
	for i := range n {
		c, p := &batch.Cases[i], batch.Cases[i].Puzzle
		b.Names[i], b.Families[i], b.Puzzles[i] = c.Name(), c.Family, p
		b.Rows[i], b.Cols[i] = p.Rows(), p.Cols()
	}
	for solver, part := range batch.Parts {
		if !t.running[solver] { // A worker that was ahead may have timed it.
			part.Timings.Verdicts = slices.Repeat([]results.Verdict{results.Unsupported}, n)
		}
		b.Timings = append(b.Timings, part.Timings)
	}
	return b
}
