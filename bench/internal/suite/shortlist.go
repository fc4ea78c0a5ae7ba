package suite

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/bench/internal/features"
	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// screened are the features that are cheap enough to measure on every puzzle of a large corpus.
var screened = [...]features.Feature{
	features.Wide, features.Tall, features.Tiny, features.Chain, features.Steps, features.Queue,
}

// A niche is a puzzle's number of keys, and the number of binary digits in each screened feature.
type niche [1 + len(screened)]int

// A listed puzzle has its screened features, and a random lot by which the sample is drawn.
type listed struct {
	puzzle.Case
	values [len(screened)]int
	lot    int
}

func (l *listed) niche() niche {
	n := niche{l.Puzzle.Keys()}
	for i, value := range l.values {
		n[1+i] = bits.Len(uint(value))
	}
	return n
}

// A Shortlist keeps the likeliest tests of a corpus of any length, in bounded memory: a random sample, the
// highest few of each screened feature, and the first of each niche. It keeps all of a short corpus.
type Shortlist struct {
	sampleSize, workers int
	random              *rand.Rand
	// kept holds the puzzles that have been screened, and pending those that came after them.
	kept, pending []*listed
}

const (
	shortCorpus = 2000
	leastSample = 400
	keptHighest = 40
	mostNiches  = 1200
)

// NewShortlist returns an empty shortlist for a suite of so many tests.
func NewShortlist(tests, workers int, seed uint64) *Shortlist {
	return &Shortlist{sampleSize: max(leastSample, 2*tests), workers: workers, random: rand.New(rand.NewPCG(seed, 0))}
}

// Add offers the next puzzles.
func (s *Shortlist) Add(ctx context.Context, cases []puzzle.Case) {
	for _, c := range cases {
		// A puzzle shares its memory with those that were read beside it.
		c.Puzzle, _ = puzzle.New(c.Puzzle.Cols(), strings.Clone(c.Puzzle.Cells()))
		s.pending = append(s.pending, &listed{Case: c, lot: s.random.Int()})
	}
	if len(s.pending) > shortCorpus {
		s.screen(ctx)
	}
}

// screen measures the pending puzzles, and drops all that are no longer among the likeliest.
func (s *Shortlist) screen(ctx context.Context) {
	// It fails only if the context ends, which the caller will see.
	_ = pool.Each(ctx, s.workers, s.pending, func(ctx context.Context, _ int, l *listed) error {
		probe := features.NewProbe(l.Puzzle)
		defer probe.Close()
		for i, f := range screened {
			l.values[i] = probe.Measure(ctx, f, 0)
		}
		return nil
	})
	all := slices.Concat(s.kept, s.pending)

	keep, niches := map[*listed]bool{}, map[niche]bool{}
	keepHighest := func(n int, value func(*listed) int) {
		ranked := slices.SortedStableFunc(slices.Values(all), func(a, b *listed) int { return value(b) - value(a) })
		for _, l := range ranked[:min(n, len(ranked))] {
			keep[l] = true
		}
	}
	keepHighest(s.sampleSize, func(l *listed) int { return l.lot })
	for i := range screened {
		keepHighest(keptHighest, func(l *listed) int { return l.values[i] })
	}
	for _, l := range all {
		if n := l.niche(); !niches[n] && len(niches) < mostNiches {
			niches[n], keep[l] = true, true
		}
	}
	s.kept, s.pending = slices.DeleteFunc(all, func(l *listed) bool { return !keep[l] }), nil
}

// Cases returns the puzzles that were kept, in the order of the corpus.
func (s *Shortlist) Cases(ctx context.Context) (cases []puzzle.Case) {
	if s.kept != nil {
		s.screen(ctx)
	}
	for _, l := range slices.Concat(s.kept, s.pending) {
		cases = append(cases, l.Case)
	}
	return cases
}
