package hunt

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"time"

	"github.com/keymaze/keymaze/bench/internal/features"
	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
)

const (
	slowestKept = 10
	samplesKept = 3 // one may turn out to have been noise
)

// A find is a puzzle with the least time that the solver has taken on it.
type find struct {
	runner.Checked
	niche features.Vector
}

func (f *find) took() time.Duration { return max(1, f.Worked()) }

// confirmed reports whether the time is more than that of one short call, which may be noise.
func (f *find) confirmed() bool { return f.Calls > 1 || f.took() >= runner.SteadyTime }

func (f *find) stored() results.Find {
	return results.Find{Name: f.Name, Puzzle: f.Puzzle, Time: f.took(), Calls: f.Calls}
}

func sortSlowestFirst(finds []*find) {
	slices.SortStableFunc(finds, func(a, b *find) int { return cmp.Compare(b.took(), a.took()) })
}

// recordOf returns the time of the first of some ranked finds, or 0.
func recordOf(finds []*find) time.Duration {
	if len(finds) == 0 {
		return 0
	}
	return finds[0].took()
}

// admit offers the slowest few of a turn to the population.
func (t *track) admit(ctx context.Context, outcomes []runner.Checked, sampled bool) error {
	const most, part = 8, 8
	var finds []*find
	for _, c := range outcomes {
		if c.Verdict == results.OK {
			finds = append(finds, &find{Checked: c})
		}
	}
	rivals := t.ranked
	if sampled {
		rivals = t.samples
	}
	// One that seems near the record of its rivals is timed again, or noise would set records that no puzzle can
	// beat. If its time falls, the next takes its place.
	settled := func(f *find) bool { return f.confirmed() || f.took() < recordOf(rivals)*9/10 }
	slowest := finds[:min(most, (len(finds)+part-1)/part)]
	for {
		sortSlowestFirst(finds)
		doubtful := slices.DeleteFunc(slices.Clone(slowest), settled)
		if len(doubtful) == 0 {
			break
		}
		if err := t.timeAgain(ctx, doubtful, false); err != nil || t.failed {
			return err
		}
	}
	for _, f := range slowest {
		f.niche = nicheFor(ctx, f)
		t.offer(f, sampled)
	}
	t.rank()
	return nil
}

// timeAgain lowers the times of some finds to the least of a few more calls. Afresh, it drops their earlier times.
// A failure ends the track, and leaves the finds as they were.
func (t *track) timeAgain(ctx context.Context, finds []*find, afresh bool) error {
	again := make([]runner.Checked, len(finds))
	for i, f := range finds {
		again[i] = f.Checked
		if afresh && f.took() < runner.SteadyTime {
			again[i].Outcome, again[i].Calls = runner.Outcome{Answer: f.Answer, Time: runner.SteadyTime - 1}, 0
		}
	}
	if err := t.runners.Retime(ctx, again); err != nil {
		return err
	}
	if i := slices.IndexFunc(again, func(c runner.Checked) bool { return c.Verdict.Failed() }); i >= 0 {
		return t.record(again[i])
	}
	for i, f := range finds {
		f.Checked = again[i]
	}
	return nil
}

// nicheFor returns the number of binary digits in a few features.
func nicheFor(ctx context.Context, f *find) features.Vector {
	n := features.Of(ctx, f.Puzzle,
		features.Queue, features.Ring, features.ShortRoutes, features.Lag, features.FreeKeys)
	n[features.Steps] = max(f.Answer, 0) // which a probe may need long to find again
	for i, value := range n {
		n[i] = bits.Len(uint(value))
	}
	return n
}

func (t *track) offer(f *find, sampled bool) {
	if sampled {
		t.samples = append(t.samples, f)
	}
	switch i := slices.IndexFunc(t.ranked, func(elite *find) bool { return elite.niche == f.niche }); {
	case i < 0:
		t.ranked = append(t.ranked, f)
	case f.took() > t.ranked[i].took():
		t.ranked[i] = f
	}
}

// rank sorts the population and the samples, and notes any change of their records.
func (t *track) rank() {
	if len(t.ranked) == 0 {
		return
	}
	sortSlowestFirst(t.ranked)
	sortSlowestFirst(t.samples)
	t.samples = t.samples[:min(len(t.samples), samplesKept)]
	elapsed := t.clock() - t.began
	next := results.Milestone{Elapsed: elapsed, Slowest: recordOf(t.ranked), WorstSample: recordOf(t.samples)}
	last := len(t.history) - 1
	if last < 0 || t.history[last].Slowest != next.Slowest || t.history[last].WorstSample != next.WorstSample {
		t.history = append(t.history, next)
	}
}

// finalists returns up to n of the slowest puzzles and of the slowest samples, each once.
func (t *track) finalists(n int) []*find {
	finds := slices.Clone(t.samples[:min(len(t.samples), n)])
	for _, f := range t.ranked[:min(len(t.ranked), n)] {
		if !slices.ContainsFunc(finds, func(other *find) bool { return other.Puzzle == f.Puzzle }) {
			finds = append(finds, f)
		}
	}
	sortSlowestFirst(finds)
	return finds
}

// retime times as many finalists as the time allows, side by side. Their earlier times are dropped, since those
// won by luck in part, and the machine may have changed its pace.
func (t *track) retime(ctx context.Context, allowed time.Duration) error {
	var finalists []*find
	for n := 1; n <= slowestKept && t.timeToRetime(t.finalists(n)) <= allowed; n++ {
		finalists = t.finalists(n)
	}
	err := t.timeAgain(ctx, finalists, true)
	t.rank()
	return err
}

func (t *track) timeToRetime(finds []*find) (total time.Duration) {
	for _, f := range finds {
		total += runner.RetimePasses * f.took() / time.Duration(min(t.Workers, len(finds)))
	}
	return total
}

// found leaves out the times that were never confirmed.
func (t *track) found() results.Hunt {
	h := results.Hunt{Samples: t.sampled, History: slices.Clip(t.history), Slowest: slices.Clone(t.timedOut)}
	for _, f := range t.finalists(slowestKept) {
		if f.confirmed() && len(h.Slowest) < slowestKept {
			h.Slowest = append(h.Slowest, f.stored())
		}
	}
	if len(t.samples) > 0 {
		h.WorstSample = new(t.samples[0].stored())
	}
	return h
}
