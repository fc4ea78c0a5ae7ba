package hunt

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A source is where a turn's candidates come from.
type source int

const (
	fromElites source = iota
	fromSamples
	fromMutants
	sources
)

// A track is the search for one solver.
type track struct {
	*search
	solver  int
	runners *runner.Group
	spent   [sources]time.Duration
	calls   int // of each worker in a turn
	failed  bool

	strong, elites []puzzle.Case // not yet tried
	sampled        int64

	// The population is the slowest puzzle of each niche. It is ranked slowest first, and so are the samples.
	ranked, samples []*find
	timedOut        []results.Find // at most one
	history         []results.Milestone
}

func (t *track) total() time.Duration {
	return t.spent[fromElites] + t.spent[fromSamples] + t.spent[fromMutants]
}

// nextSource gives up to half of the solver's time to the strong puzzles, so that a slow one meets the
// extremes. It shares the rest equally among the sources that have candidates.
func (t *track) nextSource() source {
	if len(t.strong) > 0 && t.total() < t.For/time.Duration(2*len(t.running())) {
		return fromElites
	}
	next := fromMutants
	if len(t.strong)+len(t.elites) > 0 && t.spent[fromElites] < t.spent[next] {
		next = fromElites
	}
	if t.sampled < t.Samples && t.spent[fromSamples] <= t.spent[next] {
		next = fromSamples
	}
	return next
}

func (t *track) takeTurn(ctx context.Context) error {
	const mostCalls = 128
	from, began := t.nextSource(), t.clock()
	defer func() { t.spent[from] += max(t.clock()-began, time.Microsecond) }()
	if len(t.ranked) > 0 { // The first few puzzles may be no guide to the next, so a turn grows by steps.
		t.calls = max(1, min(int(turn/t.ranked[0].took()), 2*t.calls, mostCalls))
	}
	inTime, cancel := t.untilLate(ctx)
	defer cancel()
	cases, err := t.candidates(inTime, from, t.calls*t.Workers)
	if err != nil {
		return err
	}
	// A call is never cut off before its time-out, or a hang would pass.
	outcomes, err := t.runners.Check(ctx, cases, func() bool { return inTime.Err() != nil })
	if from == fromSamples {
		t.sampled += int64(len(outcomes))
	}
	if err := cmp.Or(t.record(outcomes...), err); err != nil || t.failed {
		return err
	}
	return t.admit(inTime, outcomes, from == fromSamples)
}

func (t *track) candidates(ctx context.Context, from source, n int) (cases []puzzle.Case, err error) {
	switch {
	case from == fromSamples:
		// It strides through them: the first ones of a generator are small, and would flatter the search.
		stride := int64(7919) // a prime
		if t.Samples%stride == 0 {
			stride = 1
		}
		cases = make([]puzzle.Case, min(int64(n), t.Samples-t.sampled))
		for i := 0; i < len(cases) && err == nil; i++ {
			cases[i], err = t.Sample(ctx, (t.sampled+int64(i))*stride%t.Samples)
		}
	case from == fromMutants:
		for range n {
			cases = append(cases, t.mutant(ctx))
		}
	case len(t.strong) > 0:
		n = min(n, len(t.strong))
		cases, t.strong = t.strong[:n], t.strong[n:]
	default: // The latest have climbed highest.
		rest := max(0, len(t.elites)-n)
		cases, t.elites = slices.Clone(t.elites[rest:]), t.elites[:rest]
	}
	return cases, err
}

// mutant makes several changes at once, since the effect of one is mostly lost in the noise of a time.
func (t *track) mutant(ctx context.Context) puzzle.Case {
	p := t.anyElite()
	if len(t.ranked) > 0 && t.random.IntN(3) > 0 {
		p = favourFirst(t.random, t.ranked).Puzzle
	} else if turned := mutate.Turned(p, t.random.IntN(mutate.Turns)); t.Space.Holds(ctx, turned) {
		p = turned // A solver that prunes may be right or wrong by the order of its directions.
	}
	change := t.Space.changer(ctx, t.random, p)
	for range 1 << t.random.IntN(4) {
		p = change(p)
	}
	return named("time", p)
}
