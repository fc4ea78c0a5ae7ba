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

// A find is a puzzle with its time.
type find struct {
	results.Find
	answer int
	niche  features.Vector
	// confirmed says that the time is no longer that of one short call, which may be noise.
	confirmed bool
}

func sortSlowestFirst(finds []*find) {
	slices.SortStableFunc(finds, func(a, b *find) int { return cmp.Compare(b.Time, a.Time) })
}

// admit offers the slowest few of a turn to the population.
func (t *track) admit(ctx context.Context, calls []call, sampled bool) error {
	const most, part = 8, 8
	var finds []*find
	for _, c := range calls {
		if c.Verdict == results.OK {
			first := results.Find{Name: c.name, Puzzle: c.Puzzle, Time: max(1, c.Worked()), Calls: 1}
			finds = append(finds, &find{Find: first, answer: c.Answer})
		}
	}
	rivals := t.ranked
	if sampled {
		rivals = t.samples
	}
	// One that seems near the record of its rivals is timed again, or noise would set records that no puzzle can
	// beat. If its time falls, the next takes its place.
	settled := func(f *find) bool { return f.confirmed || len(rivals) > 0 && f.Time < rivals[0].Time*9/10 }
	slowest := finds[:min(most, (len(finds)+part-1)/part)]
	for {
		sortSlowestFirst(finds)
		doubtful := slices.DeleteFunc(slices.Clone(slowest), settled)
		if len(doubtful) == 0 {
			break
		}
		if err := t.timeAgain(ctx, doubtful); err != nil || t.failed {
			return err
		}
	}
	for _, f := range slowest {
		f.niche = nicheFor(ctx, f)
		t.offer(f, sampled)
	}
	t.noteMilestone()
	return nil
}

// nicheFor returns the number of binary digits in a few features.
func nicheFor(ctx context.Context, f *find) features.Vector {
	n := features.Of(ctx, f.Puzzle,
		features.Queue, features.Ring, features.ShortRoutes, features.Lag, features.FreeKeys)
	n[features.Steps] = max(f.answer, 0) // which a probe may need long to find again
	for i, value := range n {
		n[i] = bits.Len(uint(value))
	}
	return n
}

func (t *track) offer(f *find, sampled bool) {
	if sampled {
		t.samples = append(t.samples, f)
		sortSlowestFirst(t.samples)
		t.samples = t.samples[:min(len(t.samples), samplesKept)]
	}
	switch i := slices.IndexFunc(t.ranked, func(elite *find) bool { return elite.niche == f.niche }); {
	case i < 0:
		t.ranked = append(t.ranked, f)
	case f.Time > t.ranked[i].Time:
		t.ranked[i] = f
	}
	sortSlowestFirst(t.ranked)
}

func (t *track) noteMilestone() {
	if len(t.ranked) == 0 {
		return
	}
	next := results.Milestone{Elapsed: t.clock() - t.began, Slowest: t.ranked[0].Time}
	if len(t.samples) > 0 {
		next.WorstSample = t.samples[0].Time
	}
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
	var finalists, fresh []*find
	for n := 1; n <= slowestKept && t.timeToRetime(t.finalists(n)) <= allowed; n++ {
		finalists = t.finalists(n)
	}
	for _, f := range finalists {
		again := *f
		if f.Time < runner.SteadyTime {
			again.Time, again.Calls = runner.SteadyTime-1, 0
		}
		fresh = append(fresh, &again)
	}
	if err := t.timeAgain(ctx, fresh); err != nil || t.failed {
		return err
	}
	for i, f := range fresh {
		*finalists[i] = *f
	}
	sortSlowestFirst(t.ranked)
	sortSlowestFirst(t.samples)
	t.noteMilestone()
	return nil
}

func (t *track) timeToRetime(finds []*find) (total time.Duration) {
	for _, f := range finds {
		total += runner.RetimePasses * f.Time / time.Duration(min(t.Workers, len(finds)))
	}
	return total
}

// found leaves out the times that were never confirmed.
func (t *track) found() results.Hunt {
	h := results.Hunt{Samples: t.sampled, History: slices.Clip(t.history), Slowest: slices.Clone(t.timedOut)}
	for _, f := range t.finalists(slowestKept) {
		if f.confirmed && len(h.Slowest) < slowestKept {
			h.Slowest = append(h.Slowest, f.Find)
		}
	}
	if len(t.samples) > 0 {
		h.WorstSample = new(t.samples[0].Find)
	}
	return h
}
