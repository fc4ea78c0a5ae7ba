package results

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"
)

const slowestKept = 3

// A ledger checks records and adds them up. Without its timetable, its memory is flat.
type ledger struct {
	run Run
	// total holds the counts of all ranges, as if they were one.
	total Range
	// parties holds the failures and slowest puzzles of each solver, then of the stated answers.
	parties []SolverSummary
	// lanes follows each shard, by its first index. Only a merged run has more than one.
	lanes map[int64]lane
	end   *End
	// times is nil unless statistics are wanted.
	times *timetable
	// damagedEnd describes a last line that was whole but unreadable.
	damagedEnd string
}

type lane struct {
	puzzles int64
	elapsed time.Duration
}

func newLedger(run Run, statistics bool) *ledger {
	l := &ledger{run: run, lanes: map[int64]lane{}}
	l.total.Tallies = make([]Tally, len(run.Solvers))
	for _, solver := range run.Solvers {
		l.parties = append(l.parties, SolverSummary{Name: solver.Name, Joined: solver.Joined})
	}
	l.parties = append(l.parties, SolverSummary{Name: StatedAnswer})
	if statistics && run.Rounds > 0 {
		l.times = newTimetable(run)
	}
	return l
}

// party finds a solver by name, or returns nil.
func (l *ledger) party(name string) *SolverSummary {
	for i := range l.parties {
		if party := &l.parties[i]; sameText(party.Name, name) {
			return party
		}
	}
	return nil
}

// sameText compares strings as JSON stores them, with each invalid byte replaced.
func sameText(a, b string) bool { return a == b || slices.Equal([]rune(a), []rune(b)) }

// add takes the next record, or refuses it and stays as it was. It keeps none of its memory.
func (l *ledger) add(record Record) error {
	switch {
	case record.Range != nil && record.Shrunk == nil && record.End == nil:
		if err := l.check(record.Range); err != nil {
			return err
		}
		l.addRange(record.Range)
	case record.Shrunk != nil && record.Range == nil && record.End == nil:
		party := l.party(record.Shrunk.Solver)
		if party == nil {
			return fmt.Errorf("a shrunk failure of the unknown solver %q", record.Shrunk.Solver)
		}
		if party.Shrunk == nil || record.Shrunk.Index <= party.Shrunk.Index {
			shrunk := *record.Shrunk
			shrunk.Evidence, shrunk.Reproduce = shrunk.clone(), slices.Clone(shrunk.Reproduce)
			party.Shrunk = &shrunk
		}
	case record.End != nil && record.Range == nil && record.Shrunk == nil:
		if record.End.Puzzles != l.total.Count {
			return fmt.Errorf("the run ends after %d puzzles, but the records hold %d", record.End.Puzzles, l.total.Count)
		}
		l.end = new(*record.End)
	default:
		return errors.New("a record must hold exactly one of range, shrunk and end")
	}
	return nil
}

func (l *ledger) check(r *Range) error {
	step := l.run.step()
	start := int64(max(0, l.run.Shard.Index-1))
	if l.run.Merged > 0 {
		start = max(0, r.First) % step
	}
	switch next := start + l.lanes[start].puzzles*step; {
	case r.Step != step || r.Count < 0:
		return fmt.Errorf("a range of %d puzzles in steps of %d, in a run with steps of %d", r.Count, r.Step, step)
	case r.First != next:
		return fmt.Errorf("a range begins at puzzle %d, not %d: a record is missing or repeated", r.First, next)
	case len(r.Tallies) != len(l.run.Solvers):
		return fmt.Errorf("a range has %d tallies for %d solvers", len(r.Tallies), len(l.run.Solvers))
	case r.Batch != nil && !r.Batch.fits(int(r.Count), l.run):
		return errors.New("a batch's columns do not match its puzzles, solvers and rounds")
	}
	for _, failure := range r.Failures {
		if l.party(failure.Solver) == nil {
			return fmt.Errorf("a failure of the unknown solver %q", failure.Solver)
		}
	}
	return nil
}

func (b *Batch) fits(n int, run Run) bool {
	fits := run.Rounds > 0 && len(b.Timings) == len(run.Solvers) && (len(b.Puzzles) == n || len(b.Puzzles) == 0) &&
		len(b.Names) == n && len(b.Families) == n && len(b.Rows) == n && len(b.Cols) == n && len(b.Keys) == n
	for _, t := range b.Timings {
		fits = fits && len(t.Verdicts) == n && len(t.Answers) == n && len(t.Rounds) == run.Rounds
		for _, round := range t.Rounds {
			fits = fits && len(round) == n
		}
	}
	return fits
}

func (l *ledger) addRange(r *Range) {
	l.end = nil // an end counts only if no range follows it
	l.total.addCounts(r)
	before := l.lanes[r.First%r.Step]
	l.lanes[r.First%r.Step] = lane{before.puzzles + r.Count, before.elapsed + r.Elapsed}
	for _, failure := range r.Failures {
		party := l.party(failure.Solver)
		if at := party.placeFor(failure.Index); at < MaxFailures {
			failure.Evidence = failure.clone()
			party.Failures = insertCapped(party.Failures, at, failure, MaxFailures)
		}
	}
	if r.Batch == nil {
		return
	}
	for solver := range r.Batch.Timings {
		l.parties[solver].noteSlowest(r, &r.Batch.Timings[solver])
	}
	if l.times != nil {
		l.times.add(r)
	}
}

// addCounts makes r also count the puzzles of next, which follow its own.
func (r *Range) addCounts(next *Range) {
	r.Count += next.Count
	r.Elapsed += next.Elapsed
	r.Digest += next.Digest
	r.Disagreements += next.Disagreements
	r.Unchecked += next.Unchecked
	r.Stated.add(next.Stated)
	for i, tally := range next.Tallies {
		r.Tallies[i].add(tally)
	}
}

// placeFor returns where a failure on the puzzle with that index belongs among those kept.
func (s *SolverSummary) placeFor(index int64) int {
	at, _ := slices.BinarySearchFunc(s.Failures, index, func(f Failure, index int64) int { return cmp.Compare(f.Index, index) })
	return at
}

func (s *SolverSummary) noteSlowest(r *Range, timings *Timings) {
	for i := range timings.Verdicts {
		if len(s.Slowest) == slowestKept && timings.surelyUnder(i, int64(s.Slowest[slowestKept-1].Time)) {
			continue
		}
		ns, ok := timings.Time(i)
		at := 0
		for at < len(s.Slowest) && s.Slowest[at].Time >= ns {
			at++
		}
		if ok && at < slowestKept {
			slow := Slow{Index: r.Index(i), Name: r.Batch.Names[i], Time: ns}
			if len(r.Batch.Puzzles) > 0 {
				slow.Puzzle = r.Batch.Puzzles[i]
			}
			s.Slowest = insertCapped(s.Slowest, at, slow, slowestKept)
		}
	}
}

// surelyUnder spares nearly every puzzle the sorting of its rounds: its time is within a limit
// if more than a quarter of the rounds are.
func (t *Timings) surelyUnder(i int, limit int64) bool {
	for _, round := range t.Rounds[:len(t.Rounds)/4+1] {
		if round[i] > limit {
			return false
		}
	}
	return true
}

func insertCapped[T any](list []T, at int, item T, limit int) []T {
	return slices.Insert(list[:min(len(list), limit-1)], at, item)
}

func (e Evidence) clone() Evidence {
	if e.Got != nil {
		e.Got = new(*e.Got)
	}
	if e.Expected != nil {
		e.Expected = new(*e.Expected)
	}
	return e
}

// summary returns what has been added so far, in memory that later records do not change.
func (l *ledger) summary(dir string) *Summary {
	s := &Summary{
		Format: Format, Run: l.run, Dir: dir, Mixed: len(l.run.OtherMachines) > 0,
		Puzzles: l.total.Count, Disagreements: l.total.Disagreements, Unchecked: l.total.Unchecked, Digest: l.total.Digest,
	}
	if l.end != nil {
		s.Complete, s.Reason, s.Allowed = true, l.end.Reason, l.end.Allowed
	}
	for _, lane := range l.lanes {
		s.Elapsed = max(s.Elapsed, lane.elapsed)
	}
	for i, tally := range l.total.Tallies {
		s.Solvers = append(s.Solvers, l.parties[i].with(tally))
	}
	if stated := l.parties[len(s.Solvers)]; len(l.total.Stated.Verdicts)+len(stated.Failures) > 0 {
		s.Stated = stated.with(l.total.Stated)
	}
	if l.times != nil {
		l.times.summarize(s)
	}
	s.Warnings = l.warnings(s)
	return s
}

func (s SolverSummary) with(tally Tally) SolverSummary {
	s.Verdicts = map[Verdict]int64{}
	maps.Copy(s.Verdicts, tally.Verdicts)
	s.AnswerSum, s.PeakMemory = tally.AnswerSum, tally.PeakMemory
	s.Failures, s.Slowest = slices.Clone(s.Failures), slices.Clone(s.Slowest)
	return s
}
