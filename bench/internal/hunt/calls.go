package hunt

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A call is one outcome of a solver.
type call struct {
	runner.Checked
	name    string
	earlier []puzzle.Puzzle // that the same instance had
}

// call runs the solver on the cases, up to its first failure, and records that.
func (t *track) call(ctx context.Context, cases []puzzle.Case) ([]call, error) {
	calls := make([]call, len(cases))
	var next atomic.Int64
	err := pool.Each(ctx, t.Workers, t.runners, func(ctx context.Context, _ int, r *runner.Runner) error {
		for i := int(next.Add(1) - 1); i < len(cases); i = int(next.Add(1) - 1) {
			r.Sanitizers = t.Options.Sanitizers && t.called+i < runner.SanitizerPass
			earlier := r.Given()
			checked, err := r.Check(ctx, cases[i].Puzzle)
			if err != nil {
				return err
			}
			calls[i] = call{checked, cases[i].Name(), earlier}
			if checked.Verdict.Failed() {
				next.Store(int64(len(cases)))
			}
		}
		return nil
	})
	t.called += len(cases)
	calls = slices.DeleteFunc(calls, func(c call) bool { return c.Puzzle == puzzle.Puzzle{} })
	if i := slices.IndexFunc(calls, func(c call) bool { return c.Verdict.Failed() }); i >= 0 {
		calls = calls[:i+1]
	}
	return calls, cmp.Or(t.record(calls...), err)
}

// record adds some calls to the run, in which each puzzle goes to one solver. A failure ends the track.
func (t *track) record(calls ...call) error {
	now := t.clock()
	r := &results.Range{First: t.tried, Count: int64(len(calls)), Step: 1, Elapsed: now - t.recorded}
	t.tried, t.recorded = t.tried+r.Count, now
	var counter runner.Counter
	for i, c := range calls {
		counter.Add(&c.Outcome)
		r.Digest += xxhash.Sum64String(c.Puzzle.String())
		if c.Right == nil || !c.Verdict.Answered() {
			r.Unchecked++
		}
		if c.Verdict == results.Timeout {
			t.waited += t.Options.Timeout
			t.timedOut = []results.Find{{Name: c.name, Puzzle: c.Puzzle, Time: t.Options.Timeout, TimedOut: true}}
		}
		if c.Verdict.Failed() {
			r.Failures = append(r.Failures, results.Failure{
				Solver: t.Solvers[t.solver].Name, Index: r.Index(i), Name: c.name, Earlier: c.earlier,
				Evidence: c.Evidence(),
			})
			t.failed = true
			t.close()
		}
	}
	r.Tallies = make([]results.Tally, len(t.Solvers))
	counter.AddTo(&r.Tallies[t.solver])
	return t.Recorder.Add(results.Record{Range: r})
}

func (t *track) close() {
	var group sync.WaitGroup
	for _, r := range t.runners {
		group.Go(r.Close)
	}
	group.Wait()
}

// timeAgain has the runners time the finds again. A failure ends the track.
func (t *track) timeAgain(ctx context.Context, finds []*find) error {
	checked := make([]runner.Checked, len(finds))
	for i, f := range finds {
		outcome := runner.Outcome{Answer: f.answer, Time: f.Time}
		checked[i] = runner.Checked{Outcome: outcome, Puzzle: f.Puzzle, Right: &runner.Ruling{Answer: f.answer}}
	}
	err := pool.Each(ctx, t.Workers, t.runners, func(ctx context.Context, worker int, r *runner.Runner) error {
		from, to := worker*len(finds)/t.Workers, (worker+1)*len(finds)/t.Workers
		return r.Retime(ctx, checked[from:to])
	})
	for i := 0; i < len(finds) && err == nil; i++ {
		f := finds[i]
		if checked[i].Verdict.Failed() {
			return t.record(call{Checked: checked[i], name: f.Name})
		}
		if f.Time < runner.SteadyTime {
			f.Calls += runner.RetimePasses
		}
		f.Time, f.confirmed = max(1, checked[i].Worked()), true
	}
	return err
}
