package hunt

import (
	"github.com/cespare/xxhash/v2"

	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
)

// record adds some outcomes to the run, in which each puzzle goes to one solver. A failure ends the track.
func (t *track) record(outcomes ...runner.Checked) error {
	now := t.clock()
	r := &results.Range{First: t.tried, Count: int64(len(outcomes)), Step: 1, Elapsed: now - t.recorded}
	t.tried, t.recorded = t.tried+r.Count, now
	var counter runner.Counter
	for i, c := range outcomes {
		counter.Add(&c.Outcome)
		r.Digest += xxhash.Sum64String(c.Puzzle.String())
		if c.Right == nil || !c.Verdict.Answered() {
			r.Unchecked++
		}
		if c.Verdict == results.Timeout {
			t.waited += t.Options.Timeout
			t.timedOut = []results.Find{{Name: c.Name, Puzzle: c.Puzzle, Time: t.Options.Timeout, TimedOut: true}}
		}
		if c.Verdict.Failed() {
			r.Failures = append(r.Failures, c.Failure(t.Solvers[t.solver].Name, r.Index(i)))
			t.failed = true
			t.runners.Close()
		}
	}
	r.Tallies = make([]results.Tally, len(t.Solvers))
	counter.AddTo(&r.Tallies[t.solver])
	return t.Recorder.Add(results.Record{Range: r})
}

// tell saves what has been found, and reports it.
func (s *search) tell() error {
	var found []results.Hunt
	for _, t := range s.tracks {
		found = append(found, t.found())
	}
	s.told = s.elapsed()
	err := s.Recorder.SaveHunt(found)
	if err == nil && s.Progress != nil {
		s.Progress(s.tried, s.Recorder.Summary().Solvers)
	}
	return err
}
