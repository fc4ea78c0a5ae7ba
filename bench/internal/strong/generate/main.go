// Generate writes the strong set to the file that it is given. It counts its work, so the same source
// gives the same set on any machine. It takes some minutes of one core.
package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"

	"github.com/keymaze/keymaze/bench/internal/features"
	"github.com/keymaze/keymaze/bench/internal/hunt"
	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/bench/internal/strong"
	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: generate FILE")
	}
	if err := generate(context.Background(), runtime.GOMAXPROCS(0), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func generate(ctx context.Context, workers int, path string) error {
	const size, enough = 60, 10
	candidates, err := search(ctx, workers)
	if err != nil {
		return err
	}
	candidates = hunt.ExtremesFirst(candidates, size)
	known, err := hunt.Mistakes(ctx, workers, candidates, enough)
	if err != nil {
		return err
	}
	var set []puzzle.Puzzle
	for _, i := range hunt.Cover(append(known, hunt.Extremes(candidates)...), len(candidates), size) {
		set = append(set, candidates[i].Puzzle)
	}
	// Which states a full queue loses depends on the order in which a solution tries the directions.
	for turn := 1; turn < mutate.Turns; turn++ {
		for _, f := range []features.Feature{features.QueueBeam, features.Overwrite} {
			byValue := func(a, b *hunt.Measured) int { return a.Features[f] - b.Features[f] }
			set = append(set, mutate.Turned(slices.MaxFunc(candidates, byValue).Puzzle, turn))
		}
	}

	var file bytes.Buffer
	for i, p := range set {
		if err := json.NewEncoder(&file).Encode(strong.Line{ID: fmt.Sprint("strong-", i+1), Grid: p}); err != nil {
			return err
		}
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}

const (
	rounds = 2
	// usualSteps is the length of a climb, but for the features in steps.
	usualSteps = 6000
	// A short climb anneals at a low temperature, and so finishes what a long one found.
	finishingSteps = 1000
)

// steps holds the features that go on rising for long, and those that are slow to measure or soon done.
var steps = map[features.Feature]int{
	features.Ring: 200_000, features.LateRing: 40_000, features.Frontier: 100_000, features.Steps: 20_000,
	features.Queue: 30_000, features.KeyBeam: 15_000, features.QueueBeam: 15_000, features.Overwrite: 15_000,
	features.Labels: 6000, features.Unsolvable: 2000, features.SetsPerCell: 1000, features.Dominance: 2000,
	features.FreeKeys: 100, features.Chain: 100,
}

// groups are features of which one puzzle can have the extremes, so that twenty have them all.
var groups = []hunt.Aim{
	{features.TourBeam, features.SetsPerSize, features.Nearest, features.Dominance},
	{features.SetsPerSize, features.Dominance, features.Nearest, features.TourBeam},
	{features.ShortRoutes, features.OpenRoutes, features.ExtremeRoutes, features.EqualRoutes},
	{features.ExtremeRoutes, features.EqualRoutes, features.ShortRoutes, features.OpenRoutes},
	{features.Queue, features.LateQueue},
	{features.Steps, features.Leg},
	{features.Lag, features.Detour},
	{features.Detour, features.Box},
	{features.Ring, features.QueueBeam},
	{features.Ring, features.Overwrite},
}

// search returns the samples, and the end of every climb.
func search(ctx context.Context, workers int) ([]*hunt.Measured, error) {
	cases, err := sample(ctx)
	if err != nil {
		return nil, err
	}
	candidates, err := hunt.Measure(ctx, workers, cases)
	if err != nil {
		return nil, err
	}
	archive := hunt.Archive{Seed: 1, Workers: workers}
	archive.Offer(candidates...)
	for round := range rounds {
		for _, aim := range archive.Aims() {
			f := aim[0]
			for _, length := range []int{cmp.Or(steps[f], usualSteps), finishingSteps} {
				found, err := archive.Climb(ctx, []hunt.Aim{aim, aim}, length)
				if err != nil {
					return nil, err
				}
				candidates = append(candidates, found...)
			}
			log.Printf("round %d: %v is %d", round+1, f, archive.Ranked(f)[0].Features[f])
		}
	}
	combined, err := archive.Climb(ctx, groups, 2*usualSteps)
	return append(candidates, combined...), err
}

// sample returns puzzles of the default mix, and some with the longest answers that it can be asked for.
func sample(ctx context.Context) (cases []puzzle.Case, err error) {
	for _, part := range []struct {
		spec  gen.Spec
		count int64
	}{{gen.Spec{Seed: 864}, 1000}, {gen.Spec{Seed: 864, MinSteps: 3000}, 10}} {
		generator, err := gen.New(part.spec)
		if err != nil {
			return nil, err
		}
		for i := range part.count {
			c, err := generator.At(ctx, i)
			if err != nil {
				return nil, err
			}
			cases = append(cases, c)
		}
	}
	return cases, nil
}
