package scheduler

import (
	"cmp"
	"slices"
	"time"

	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A tallier turns batches into records. It sees them in the order of the corpus, so what it counts
// and whom it drops does not depend on which worker was quicker.
type tallier struct {
	next      int64     // the position of the first puzzle that is not counted
	lastRange time.Time // when the time that no range has counted began
	// seen has the digests of the first puzzles, of which so many were compared with those before them.
	seen     map[uint64]bool
	compared int
}

// anyLeft reports whether a named solver is still running.
func (s *scheduler) anyLeft() bool { return slices.ContainsFunc(s.parties, (*party).underTest) }

// newRange returns a range of no puzzles yet, which has the time since the last one.
func (s *scheduler) newRange() *results.Range {
	now := time.Now()
	elapsed := now.Sub(s.lastRange)
	s.lastRange = now
	return &results.Range{
		First: s.Feed.Index(s.next), Step: s.Feed.Step, Elapsed: elapsed,
		Tallies: make([]results.Tally, len(s.Solvers)),
	}
}

// emit records a batch's puzzles, for as long as a named solver takes them. A timed batch counts whole.
func (s *scheduler) emit(b *batch) error {
	r := s.newRange()
	if s.Rounds > 0 {
		r.Batch = b.timed()
	}
	for i := 0; i < b.done && (s.Rounds > 0 || b.taken(i)); i++ {
		s.countPuzzle(r, b, i)
	}
	s.next += r.Count
	s.lookAhead(b, int(r.Count))

	b.stated.counts.AddTo(&r.Stated)
	for _, p := range b.parts {
		p.counts.AddTo(&p.tally)
		if s.Rounds > 0 {
			p.tally.SlowestTime = 0 // The rounds give a better figure than the last one alone.
		}
		r.Tallies[p.index] = p.tally
		if fault := p.fault.Load(); fault != nil && p.last.Load() < s.next && !p.dropped {
			p.dropForFault(r, *fault)
		}
		runner.Recycle(p.outcomes)
	}
	if err := s.Record(results.Record{Range: r}); err != nil {
		return err
	}
	s.progress(s.next)
	switch {
	case !s.anyLeft():
		return errSolversGone
	case r.Count < int64(b.done):
		return pool.ErrDeadline // Every solver has had its share of the time.
	}
	return nil
}

// taken reports whether a named solver that is still running was given puzzle i.
func (b *batch) taken(i int) bool {
	return slices.ContainsFunc(b.parts, func(p *part) bool { return p.underTest() && !p.outcomes[i].Skipped })
}

func (s *scheduler) countPuzzle(r *results.Range, b *batch, i int) {
	r.Count++
	r.Digest += b.digests[i]
	r.Coverage.Add(s.cover(b.Cases[i].Puzzle, b.keys[i]))
	for _, p := range b.parts {
		// A worker that was ahead did not know that the sanitizers had made their first report.
		if o := &p.outcomes[i]; p.sanitized && o.Sanitized {
			o.Verdict, o.Err, o.Sanitized = results.OK, nil, false
			o.Judge(b.rulings[i])
		}
	}
	a := b.agreement(i, false)
	if a.differ {
		r.Disagreements++
	}
	if a.answers < 2 || a.differ && b.rulings[i] == nil {
		r.Unchecked++
	}
	if b.Cases[i].Stated && a.answers > 1 {
		stated := b.outcome(b.stated, i)
		s.count(r, b, b.stated, i, &stated)
	}
	for _, p := range b.parts {
		if o := &p.outcomes[i]; !p.dropped && !o.Skipped {
			s.count(r, b, p, i, o)
		}
	}
}

// cover returns the coverage of the next puzzle, which has that many keys.
func (t *tallier) cover(p puzzle.Puzzle, keys int) results.Coverage {
	const maxCompared = 1 << 16 // A tiny space of puzzles shows long before.
	c := results.Coverage{Rows: [2]int{p.Rows(), p.Rows()}, Cols: [2]int{p.Cols(), p.Cols()}, Keys: [2]int{keys, keys}}
	if t.compared == maxCompared {
		return c
	}
	hash := digest(p, 0)
	if t.seen[hash] {
		c.Repeats = 1
	}
	t.seen[hash], c.Compared = true, 1
	t.compared++
	return c
}

// count counts a party's outcome on puzzle i.
func (s *scheduler) count(r *results.Range, b *batch, p *part, i int, o *runner.Outcome) {
	p.counts.Add(o)
	if !o.Verdict.Failed() {
		return
	}
	s.keep(r, p.party, s.failure(b, p, i))
	p.sanitized = p.sanitized || o.Sanitized
	if p.stopsAt(o.Verdict) {
		p.drop()
	}
}

// failure describes a party's failure on puzzle i.
func (s *scheduler) failure(b *batch, p *part, i int) results.Failure {
	c := runner.Checked{Outcome: b.outcome(p, i), Puzzle: b.Cases[i].Puzzle, Right: cmp.Or(b.rulings[i], p.ruling)}
	f := c.Failure(p.Name, s.Feed.Index(b.position(i)))
	f.Name, f.ShortPass = b.Cases[i].Name(), c.Sanitized
	// Only the first failure is shrunk, and only up to it has one instance had all the puzzles.
	if p != b.stated && len(p.failures) == 0 {
		f.Earlier = p.given
		for _, c := range b.Cases[:i] {
			f.Earlier = append(f.Earlier, c.Puzzle)
		}
		f.Earlier = f.Earlier[max(len(f.Earlier)-runner.MaxGiven, 0):]
	}
	return f
}

// keep adds a failure to a range if it is new and among the party's first, and reports whether it did.
func (s *scheduler) keep(r *results.Range, p *party, f results.Failure) bool {
	at, found := slices.BinarySearchFunc(p.failures, f, byIndex)
	if found || at >= results.MaxFailures {
		return false
	}
	p.failures, r.Failures = slices.Insert(p.failures, at, f), append(r.Failures, f)
	if s.Failed != nil && !p.announced {
		p.announced = true
		s.Failed(f)
	}
	return true
}

func byIndex(a, b results.Failure) int { return cmp.Compare(a.Index, b.Index) }

// lookAhead notes the failures on a batch's puzzles from some index on, which are not due to be counted.
func (s *scheduler) lookAhead(b *batch, from int) {
	for _, p := range slices.Concat(b.parts, []*part{b.stated}) {
		for i := from; i < len(b.Cases) && len(p.failures)+len(p.ahead) < results.MaxFailures; i++ {
			if b.outcome(p, i).Verdict.Failed() {
				p.ahead = append(p.ahead, s.failure(b, p, i))
			}
		}
	}
}

// rest returns a range of no puzzles, with the failures that were seen and never counted. So a run that ends
// early reports them all the same. If it was interrupted, they are counted when it is resumed.
func (s *scheduler) rest(interrupted bool) *results.Range {
	r := s.newRange()
	if !s.anyLeft() {
		return r // A false stated answer is no finding of a run that its solvers' failures end before it.
	}
	for _, p := range s.parties {
		slices.SortStableFunc(p.ahead, byIndex)
		for _, f := range p.ahead {
			s.addUncounted(r, p, f, !interrupted)
		}
	}
	return r
}

// addUncounted adds to a range a failure on a puzzle outside it. If that is final and stops the solver, it is the
// solver's last verdict. Otherwise the solver's counts stay those of the run's puzzles.
func (s *scheduler) addUncounted(r *results.Range, p *party, f results.Failure, final bool) {
	isSecondReport := f.ShortPass && p.sanitized
	if p.dropped || isSecondReport || !s.keep(r, p, f) {
		return
	}
	p.sanitized = p.sanitized || f.ShortPass
	if final && p.stopsAt(f.Verdict) {
		r.Tallies[p.index].Verdicts = map[results.Verdict]int64{f.Verdict: 1}
		p.drop()
	}
}

// recordIfNews records a range of no puzzles if it holds a failure or a fault. Otherwise its time goes to the next.
func (s *scheduler) recordIfNews(r *results.Range) error {
	if len(r.Failures) > 0 || slices.ContainsFunc(r.Tallies, func(t results.Tally) bool { return t.Fault != "" }) {
		return s.Record(results.Record{Range: r})
	}
	s.lastRange = s.lastRange.Add(-r.Elapsed)
	return nil
}

// timed returns the finished puzzles with their times.
func (b *batch) timed() *results.Batch {
	n := b.done
	t := &results.Batch{
		Names: make([]string, n), Families: make([]string, n), Puzzles: make([]puzzle.Puzzle, n),
		Rows: make([]int, n), Cols: make([]int, n), Keys: b.keys,
	}
	for i := range n {
		c, p := &b.Cases[i], b.Cases[i].Puzzle
		t.Names[i], t.Families[i], t.Puzzles[i] = c.Name(), c.Family, p
		t.Rows[i], t.Cols[i] = p.Rows(), p.Cols()
	}
	for _, p := range b.parts {
		if p.dropped { // A worker that was ahead may have timed it.
			p.timings.Verdicts = slices.Repeat([]results.Verdict{results.Unsupported}, n)
		}
		t.Timings = append(t.Timings, p.timings)
	}
	return t
}
