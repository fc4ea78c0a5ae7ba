package aoc_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/bench/aoc"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// These are the released functions, methods and fields. A change to the type of one does not compile.
var (
	_ func(context.Context, solvers.Entry, bool, bench.Limits) (aoc.Profile, error) = aoc.Probe
	_ func(context.Context, solvers.Entry, bool, bench.Limits) (string, error)      = aoc.RightOnOwnInput
	_ func(solvers.Entry) solvers.Entry                                             = aoc.AtFullSize

	_ interface {
		Len() int64
		Source() (bench.Source, results.Corpus)
		At(context.Context, int64) (puzzle.Case, error)
	} = aoc.Vaults{Seed: uint64(0), Count: int64(0), Split: false, FullSize: false}

	_ = aoc.Profile{Kind: aoc.Kind(0), Answer: int(0), BothParts: false}
)

func TestReleasedConstants(t *testing.T) {
	const (
		timeout time.Duration = aoc.Timeout
		memory  int64         = aoc.Memory
	)
	if timeout != 2*time.Minute || memory != 4<<30 {
		t.Errorf("the limits are %v and %d bytes", timeout, memory)
	}
	kinds := []aoc.Kind{aoc.Ordinary, aoc.FullSizeOnly, aoc.IgnoresInput, aoc.OtherPart}
	if !slices.Equal(kinds, []aoc.Kind{0, 1, 2, 3}) {
		t.Errorf("the kinds are %v", kinds)
	}
}
