package suite

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/bench/internal/features"
	"github.com/keymaze/keymaze/bench/internal/mistakes"
	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

const (
	shortCorpus = 2000
	leastSample = 400
	mostNiches  = 1200
)

// A Shortlist keeps the likeliest tests of a corpus of any length, in bounded memory: a random sample, the
// highest of each feature, and the first of each niche. It keeps all of a short corpus.
type Shortlist struct {
	sampleSize, workers int
	random              *rand.Rand
	// kept holds the puzzles that have been screened, and pending those that came after them.
	kept, pending []*listed
	records       features.Vector
	holders       [features.Count]*listed // of the records
}

// A listed puzzle has a random lot, by which the sample is drawn. Of its features, it has those that are
// records, and those that place it in its niche.
type listed struct {
	puzzle.Case
	values features.Vector
	lot    int
}

// A niche is a puzzle's number of keys, and the number of binary digits in each of some cheap features.
type niche [1 + len(cheap)]int

var cheap = [...]features.Feature{
	features.Wide, features.Tall, features.Tiny, features.Chain, features.Steps, features.Queue,
}

func (l *listed) niche() niche {
	n := niche{l.Puzzle.Keys()}
	for i, f := range cheap {
		n[1+i] = bits.Len(uint(l.values[f]))
	}
	return n
}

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
		if len(s.pending) > shortCorpus {
			s.screen(ctx)
		}
	}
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

// screen measures the pending puzzles, and drops all that are no longer among the likeliest.
func (s *Shortlist) screen(ctx context.Context) {
	const together = 250 // The higher the records, the less there is to measure, so they are raised often.
	for some := range slices.Chunk(s.pending, together) {
		// It fails only if the context ends, which the caller will see.
		_ = pool.Each(ctx, s.workers, some, s.measure)
		for _, l := range some {
			for f, value := range l.values {
				if value > s.records[f] {
					s.records[f], s.holders[f] = value, l
				}
			}
		}
	}
	all := slices.Concat(s.kept, s.pending)
	var lots []int
	for _, l := range all {
		lots = append(lots, l.lot)
	}
	slices.Sort(lots)
	lastLot := lots[min(s.sampleSize, len(lots))-1]

	niches := map[niche]bool{}
	s.kept, s.pending = nil, nil
	for _, l := range all {
		n := l.niche()
		first := !niches[n] && len(niches) < mostNiches
		if first {
			niches[n] = true
		}
		if first || l.lot <= lastLot || slices.Contains(s.holders[:], l) {
			s.kept = append(s.kept, l)
		}
	}
}

// measure asks of most features only whether they are records, which is far quicker than to find their values.
func (s *Shortlist) measure(ctx context.Context, _ int, l *listed) error {
	probe := features.NewProbe(l.Puzzle)
	defer probe.Close()
	for f := range features.Count {
		if l.mayPass(f, s.records[f]) {
			l.values[f] = probe.Measure(ctx, f, s.records[f]+1)
		}
	}
	return nil
}

// mayPass guesses whether a feature is worth measuring, from those before it. Most need a search of their own,
// which is spared once their record breaks every known mistake.
func (l *listed) mayPass(f features.Feature, record int) bool {
	switch f {
	case features.LateQueue:
		return 2*l.values[features.Queue] > record
	case features.LateRing, features.KeyBeam, features.QueueBeam, features.Overwrite:
		return 2*l.values[features.Ring] > record
	}
	unbroken := func(limit int) bool { return limit >= record }
	return f <= features.Ring || slices.ContainsFunc(mistakes.Limits[f], unbroken)
}
