package bench

import (
	"time"

	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/bench/internal/seat"
	"github.com/keymaze/keymaze/results"
)

// A tallier turns sheets into records. It sees them in the order of the corpus, so what it counts
// and whom it drops does not depend on which worker was quicker.
type tallier struct {
	lineup     []*contender
	feed       pool.Feed
	running    []bool // by solver: not dropped
	named      int    // how many of the running did not join
	statedKept int64
	last       time.Time
}

// newTallier goes on from what is recorded already.
func newTallier(lineup []*contender, feed pool.Feed, recorded *results.Summary) *tallier {
	t := &tallier{lineup: lineup, feed: feed, statedKept: int64(len(recorded.Stated.Failures)), last: time.Now()}
	for solver, c := range lineup {
		failures := len(recorded.Solvers[solver].Failures)
		c.kept.Store(int64(failures))
		if failures > 0 {
			c.failedAt(-1)
		}
		running := failures == 0 || !c.droppable
		t.running = append(t.running, running)
		if running && !c.joined {
			t.named++
		}
	}
	return t
}

// counter is a results.Tally without the map, which is too slow to touch for every puzzle.
type counter struct {
	verdicts  [results.Unsupported + 1]int64
	answerSum int64
}

func (c *counter) add(outcome *seat.Outcome) {
	c.verdicts[outcome.Verdict]++
	if outcome.Verdict.Answered() {
		c.answerSum += int64(outcome.Answer)
	}
}

func (c *counter) tally(peakMemory int64) results.Tally {
	tally := results.Tally{AnswerSum: c.answerSum, PeakMemory: peakMemory}
	for verdict, n := range c.verdicts {
		if n == 0 {
			continue
		}
		if tally.Verdicts == nil {
			tally.Verdicts = map[results.Verdict]int64{}
		}
		tally.Verdicts[results.Verdict(verdict)] = n
	}
	return tally
}

// tally counts a sheet's puzzles, up to the one on which the last named solver is dropped.
func (t *tallier) tally(s *sheet) *results.Range {
	now := time.Now()
	r := &results.Range{First: t.feed.Index(s.Position), Step: t.feed.Step, Elapsed: now.Sub(t.last), Batch: s.timed}
	t.last = now
	counters := make([]counter, len(t.lineup))
	var stated counter
	for i := 0; i < len(s.Cases) && t.named > 0; i++ {
		r.Count++
		r.Digest += s.digests[i]
		p := s.poll(i, t.running)
		if p.split {
			r.Disagreements++
		}
		if p.parties < 2 || p.split && s.rulings[i] == nil {
			r.Unchecked++
		}
		if s.Cases[i].Stated && p.parties > 1 {
			outcome := s.stated(i)
			if stated.add(&outcome); outcome.Verdict.Failed() && t.statedKept < results.MaxFailures {
				t.statedKept++
				r.Failures = append(r.Failures, t.failure(results.StatedAnswer, s, i, outcome))
			}
		}
		for solver, running := range t.running {
			if outcome := &s.outcomes[solver][i]; running {
				if counters[solver].add(outcome); outcome.Verdict.Failed() {
					t.fail(r, s, i, solver)
				}
			}
		}
	}
	for solver := range counters {
		r.Tallies = append(r.Tallies, counters[solver].tally(s.peaks[solver]))
	}
	r.Stated = stated.tally(0)
	return r
}

func (t *tallier) fail(r *results.Range, s *sheet, i, solver int) {
	c := t.lineup[solver]
	if c.kept.Load() < results.MaxFailures {
		c.kept.Add(1)
		r.Failures = append(r.Failures, t.failure(c.Name, s, i, s.outcomes[solver][i]))
	}
	if c.droppable {
		t.running[solver] = false
		t.named--
	}
}

func (t *tallier) failure(party string, s *sheet, i int, outcome seat.Outcome) results.Failure {
	return results.Failure{
		Solver:   party,
		Index:    t.feed.Index(s.Position + int64(i)),
		Name:     s.Cases[i].Name(),
		Evidence: evidence(s.Cases[i].Puzzle, outcome, s.rulings[i]),
	}
}
