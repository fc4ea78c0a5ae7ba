package results

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/keymaze/keymaze/results/internal/journal"
	"github.com/keymaze/keymaze/results/internal/stats"
	"github.com/keymaze/keymaze/results/internal/timing"
	"github.com/keymaze/keymaze/results/internal/work"
)

// maxCounts bounds the counts of work that are kept, which grow with the number of shards.
const maxCounts = 4000

var errOneKind = errors.New("a record must hold exactly one of range, shrunk, work, mark and end")

// An aggregator checks records and adds them up, in flat memory.
type aggregator struct {
	run Run
	// total holds the counts of all ranges, as if they were one.
	total Range
	// solvers is in the order of the run's. byName also has the stated answers.
	solvers []*party
	byName  map[string]*party
	// shards follows each shard, by its first index. Only a merged run has more than one.
	shards   map[int64]shardProgress
	end      *End
	work     []work.Count
	replayed journal.Extent

	batches   int64
	whole     *timing.Sample
	groupings []*timing.Grouping
	// sampling says that the batches have all their grids, so that work can be counted on a fair sample.
	sampling bool
}

// A party is a solver or the stated answers. Its summary has only what is kept as it is recorded, such as failures.
type party struct {
	SolverSummary
	times  stats.Distribution
	jitter stats.Cluster
	// previous compares it with solvers before it, by their place in the run.
	previous map[int]*timing.Pair
	// sample holds the puzzles on which its work will be counted, if it is built in.
	sample *work.Sample
}

type shardProgress struct {
	puzzles int64
	elapsed time.Duration
}

func newAggregator(run Run) *aggregator {
	a := &aggregator{
		run: run, total: Range{Tallies: make([]Tally, len(run.Solvers))}, shards: map[int64]shardProgress{},
		byName: map[string]*party{StatedAnswer: {SolverSummary: SolverSummary{Name: StatedAnswer}}},
		whole:  timing.NewSample(len(run.Solvers)), groupings: timing.Groupings(run.Corpus.Sweep),
	}
	for _, s := range run.Solvers {
		p := &party{previous: map[int]*timing.Pair{}, SolverSummary: SolverSummary{
			Name: s.Name, Joined: s.Joined, BuildError: s.BuildError, Commit: s.Commit, Subject: s.Subject,
			Tally: Tally{Fault: s.Fault},
		}}
		a.solvers, a.byName[asStored(s.Name)] = append(a.solvers, p), p
	}
	return a
}

// party finds a solver by name, or returns nil.
func (a *aggregator) party(name string) *party { return a.byName[asStored(name)] }

// add takes the next record, or refuses it and stays as it was.
func (a *aggregator) add(record Record) error {
	switch record {
	case Record{}:
		return errOneKind
	case Record{Range: record.Range}:
		if err := a.check(record.Range); err != nil {
			return err
		}
		a.addRange(record.Range)
	case Record{Shrunk: record.Shrunk}:
		party := a.party(record.Shrunk.Solver)
		if party == nil {
			return fmt.Errorf("a shrunk failure of the unknown solver %q", record.Shrunk.Solver)
		}
		if party.Shrunk == nil || record.Shrunk.Index <= party.Shrunk.Index {
			party.Shrunk = record.Shrunk
		}
	case Record{Work: record.Work}:
		counts := record.Work.Counts
		a.work = append(a.work, counts[:min(len(counts), maxCounts-len(a.work))]...)
	case Record{Mark: record.Mark}:
		return a.addMark(record.Mark)
	case Record{End: record.End}:
		if record.End.Puzzles != a.total.Count {
			return fmt.Errorf("the run ends after %d puzzles, but the records hold %d",
				record.End.Puzzles, a.total.Count)
		}
		a.end = new(*record.End)
	default:
		return errOneKind
	}
	return nil
}

func (a *aggregator) check(r *Range) error {
	step := a.run.step()
	start := int64(max(0, a.run.Shard.Index-1))
	if a.run.Merged > 0 {
		start = max(0, r.First) % step
	}
	switch next := start + a.shards[start].puzzles*step; {
	case r.Step != step || r.Count < 0:
		return fmt.Errorf("a range of %d puzzles in steps of %d, in a run with steps of %d", r.Count, r.Step, step)
	case r.First != next:
		return fmt.Errorf("a range begins at puzzle %d, not %d: a record is missing or repeated", r.First, next)
	case len(r.Tallies) != len(a.run.Solvers):
		return fmt.Errorf("a range has %d tallies for %d solvers", len(r.Tallies), len(a.run.Solvers))
	case r.Batch != nil && !r.Batch.fits(int(r.Count), a.run):
		return errors.New("a batch's columns do not match its puzzles, solvers and rounds")
	}
	for _, failure := range r.Failures {
		if a.party(failure.Solver) == nil {
			return fmt.Errorf("a failure of the unknown solver %q", failure.Solver)
		}
	}
	return nil
}

func (a *aggregator) addRange(r *Range) {
	a.end = nil // an end counts only if no range follows it
	a.total.addCounts(r)
	before := a.shards[r.First%r.Step]
	a.shards[r.First%r.Step] = shardProgress{before.puzzles + r.Count, before.elapsed + r.Elapsed}
	for _, failure := range r.Failures {
		party := a.party(failure.Solver)
		if at := party.placeFor(failure.Index); at < MaxFailures {
			party.Failures = slices.Insert(party.Failures[:min(len(party.Failures), MaxFailures-1)], at, failure)
		}
	}
	if r.Batch != nil {
		a.addBatch(r)
	}
}

// placeFor returns where a failure on the puzzle with that index belongs among those kept.
func (p *party) placeFor(index int64) int {
	return sort.Search(len(p.Failures), func(i int) bool { return p.Failures[i].Index >= index })
}

// summary returns what has been added so far, in memory that later records do not change.
func (a *aggregator) summary(dir string) *Summary {
	s := &Summary{
		Format: Format, Run: a.run, Dir: dir, Mixed: len(a.run.OtherMachines) > 0,
		Puzzles: a.total.Count, Digest: a.total.Digest, Work: slices.Clip(a.work),
		Disagreements: a.total.Disagreements, Unchecked: a.total.Unchecked, Coverage: a.total.Coverage,
	}
	for _, shard := range a.shards {
		s.PuzzleTime = max(s.PuzzleTime, shard.elapsed)
	}
	s.Elapsed = s.PuzzleTime
	if a.end != nil {
		s.Complete, s.Reason, s.Allowed = true, a.end.Reason, a.end.Allowed
		s.Elapsed = max(s.Elapsed, a.end.Elapsed)
	}
	for i, p := range a.solvers {
		s.Solvers = append(s.Solvers, p.summary(a.total.Tallies[i], a.run))
	}
	if stated := a.party(StatedAnswer); len(a.total.Stated.Verdicts)+len(stated.Failures) > 0 {
		s.Stated = stated.summary(a.total.Stated, Run{})
	}
	s.summarizeMarks()
	a.summarizeHistory(s)
	a.summarizeRanks(s)
	s.Warnings = a.warnings(s)
	return s
}

// summary returns all that is known of a party without comparing it with another.
func (p *party) summary(tally Tally, run Run) SolverSummary {
	s := p.SolverSummary
	s.Verdicts = map[Verdict]int64{}
	s.add(tally)
	s.Failures, s.Slowest, s.Losses = slices.Clone(s.Failures), slices.Clone(s.Slowest), slices.Clone(s.Losses)
	s.Cause, s.Skill = s.Shrunk.names()
	if s.Timed, s.Total = int64(p.times.N), p.times.Sum; s.Timed > 0 {
		s.Mean, s.Median, s.P99 = p.times.Mean(), p.times.Quantile(0.5), p.times.Quantile(0.99)
		s.SlowestTime = time.Duration(s.Slowest[0].Time)
	}
	if timeouts := s.Verdicts[Timeout]; run.Rounds > 0 && s.Timed+timeouts > 0 {
		s.PAR2 = (s.Total + 2*float64(timeouts)*float64(run.Timeout)) / float64(s.Timed+timeouts)
	}
	return s
}
