package hunt

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/bench/internal/features"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Open rooms and mazes reach an extreme in different ways, so the share of walls makes the niches.
const niches = 4

func nicheOf(p puzzle.Puzzle) int {
	return min(niches-1, 8*strings.Count(p.Cells(), string(puzzle.Wall))/len(p.Cells()))
}

// An Archive holds, for each feature, the puzzle with the highest value in each niche. What it finds
// depends on its seed and on the calls made, and not on the number of workers.
type Archive struct {
	Space   Space
	Seed    uint64
	Workers int

	elites [features.Count][niches]*Measured
	climbs uint64
}

// Offer keeps each puzzle wherever it is at least as high as the elite.
func (a *Archive) Offer(puzzles ...*Measured) {
	for _, m := range puzzles {
		niche := nicheOf(m.Puzzle)
		for f, value := range m.Features {
			elite := &a.elites[f][niche]
			if value > 0 && (*elite == nil || value >= (*elite).Features[f]) {
				*elite = m
			}
		}
	}
}

// Ranked returns the elites of a feature, highest first.
func (a *Archive) Ranked(f features.Feature) []*Measured {
	elites := slices.DeleteFunc(slices.Clone(a.elites[f][:]), func(m *Measured) bool { return m == nil })
	slices.SortStableFunc(elites, func(a, b *Measured) int { return b.Features[f] - a.Features[f] })
	return elites
}

// An Aim is a feature to raise from one of its elites. With several features, a climb starts from the best puzzle of
// the first, and raises the others in turn while it holds those before.
type Aim []features.Feature

// Aims returns the features that are worth raising. The generator reaches the extremes of shape by itself.
func (a *Archive) Aims() (aims []Aim) {
	for f := features.FreeKeys; f < features.Count; f++ {
		if len(a.Ranked(f)) > 0 {
			aims = append(aims, Aim{f})
		}
	}
	return aims
}

// Climb makes a climb of so many steps for each aim. It offers the results to the archive, and returns them.
func (a *Archive) Climb(ctx context.Context, aims []Aim, steps int) ([]*Measured, error) {
	found, err := parallel(ctx, a.Workers, aims, func(i int, aim Aim) *Measured {
		random := rand.New(rand.NewPCG(a.Seed, a.climbs+uint64(i)))
		if len(aim) == 1 {
			return a.anneal(ctx, random, a.origin(random, aim[0]), nil, aim[0], steps)
		}
		m := a.Ranked(aim[0])[0]
		for next := 1; next < len(aim); next++ {
			m = a.anneal(ctx, random, m, aim[:next], aim[next], steps)
		}
		return m
	})
	a.climbs += uint64(len(found))
	a.Offer(found...)
	return found, err
}

// origin returns where a climb starts. Some features can be no higher than the widest level of a search, so half
// of their climbs start from the puzzle where that is widest.
func (a *Archive) origin(random *rand.Rand, f features.Feature) *Measured {
	bounded := f == features.KeyBeam || f == features.QueueBeam || f == features.Overwrite
	if widest := a.Ranked(features.Ring); bounded && len(widest) > 0 && random.IntN(2) == 0 {
		return widest[0]
	}
	return a.pick(random, f)
}

// pick returns an elite of a feature. It skips those below half of the best, which cannot catch up.
func (a *Archive) pick(random *rand.Rand, f features.Feature) *Measured {
	elites := a.Ranked(f)
	least := elites[0].Features[f] / 2
	return favourFirst(random, slices.DeleteFunc(elites, func(m *Measured) bool { return m.Features[f] < least }))
}

// favourFirst picks from the first eighth of a list half of the time.
func favourFirst[T any](random *rand.Rand, list []T) T {
	u := random.Float64()
	return list[int(u*u*u*float64(len(list)))]
}

// anneal raises f by simulated annealing, and lets none of the held features fall by more than
// 1%. It returns the last puzzle with the highest value, so even on a plateau a climb ends somewhere new.
func (a *Archive) anneal(
	ctx context.Context, random *rand.Rand, from *Measured, held []features.Feature, f features.Feature, steps int,
) *Measured {
	// The first step may lose up to value/coolness. Short runs anneal at a low temperature.
	const hottest, long = 50, 4000
	coolness := int64(hottest << random.IntN(3) * max(1, long/steps))
	change := a.Space.changer(ctx, random, from.Puzzle)
	at, value := from.Puzzle, from.Features[f]
	best, highest := at, value
	for left := steps; left > 0 && ctx.Err() == nil; left-- {
		heat := int64(value) * int64(left) / int64(steps)
		floor := value - int(random.Int64N(heat+coolness)/coolness)
		next := change(at)
		probe := features.NewProbe(next)
		falls := func(h features.Feature) bool {
			least := from.Features[h] - from.Features[h]/100
			return probe.Measure(ctx, h, least) < least
		}
		if !slices.ContainsFunc(held, falls) {
			if measured := probe.Measure(ctx, f, floor); measured >= floor {
				at, value = next, measured
			}
		}
		probe.Close()
		if value >= highest {
			best, highest = at, value
		}
	}
	if best == from.Puzzle {
		return from
	}
	return &Measured{named(f.String(), best), features.Of(ctx, best)}
}
