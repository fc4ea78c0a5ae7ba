package aoc

import (
	"context"
	"fmt"
	"time"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Kind is what a few vaults show of the puzzles that a program takes.
type Kind int

// The kinds.
const (
	// Ordinary is a program, right or wrong, that shows none of the following.
	Ordinary Kind = iota
	// FullSizeOnly fails on each small vault, and works on those of 81x81 with 26 keys.
	FullSizeOnly
	// IgnoresInput gives one answer to all vaults.
	IgnoresInput
	// OtherPart gives the answers to the part that was not asked for.
	OtherPart
)

// A Profile is what [Probe] found.
type Profile struct {
	Kind Kind
	// Answer is the last answer that the program gave.
	Answer int
	// BothParts says that it printed answers to both parts.
	BothParts bool
	// TakesSplit says that it answers part 2 only for a vault that is already split.
	TakesSplit bool
}

const (
	// smallTimeout keeps a program that hangs on small vaults from using up the time that full ones get.
	smallTimeout = 20 * time.Second
	// After a failure that took slowFailure, no more vaults of its class are tried.
	slowFailure = 5 * time.Second
)

var (
	smallProbes = []size{{13, 5}, {17, 7}, {21, 9}}
	fullProbes  = []size{fullSize, fullSize, fullSize}
)

// Probe tries an aoc: program on a few vaults of part 1, or with split of part 2. It fails if the program
// lacks a module or its input file. A program that takes only split vaults is given those from then on.
func Probe(ctx context.Context, entry solvers.Entry, split bool, limits bench.Limits) (Profile, error) {
	p, err := newProber(ctx, entry, split, limits)
	if err != nil {
		return Profile{}, err
	}
	defer p.Close()
	p.profile.Kind, err = p.classify(ctx)
	return p.profile, err
}

func (p *prober) classify(ctx context.Context) (Kind, error) {
	small, err := p.tryAll(ctx, smallProbes)
	if err != nil || small.works() {
		return Ordinary, err
	}
	if p.split {
		p.program.TakeSplit(true)
		presplit, err := p.tryAll(ctx, smallProbes)
		p.profile.TakesSplit = presplit.works()
		p.program.TakeSplit(p.profile.TakesSplit)
		if err != nil || p.profile.TakesSplit {
			return Ordinary, err
		}
	}
	if small.allOtherPart() {
		return OtherPart, nil
	}
	full, err := p.tryAll(ctx, fullProbes)
	switch {
	case err != nil || full.answered == 0:
		return Ordinary, err
	case full.constant():
		return IgnoresInput, nil
	case full.allOtherPart():
		return OtherPart, nil
	case small.answered > 0 && !small.constant() && full.right == 0:
		return Ordinary, nil
	}
	// The first runs may have failed only because the program was still being built.
	again, err := p.tryAll(ctx, smallProbes[len(smallProbes)-1:])
	if err != nil || again.answered > 0 && small.answered == 0 {
		return Ordinary, err
	}
	return FullSizeOnly, nil
}

// AtFullSize returns a solver for which only vaults of 81x81 with 26 keys are supported. A failure is
// then not shrunk to a vault on which the program fails for its size alone.
func AtFullSize(entry solvers.Entry) solvers.Entry {
	return adapted(entry, func(instance program) solvers.Solver { return fullSizeSolver{instance} })
}

type fullSizeSolver struct {
	program
}

func (s fullSizeSolver) Solve(ctx context.Context, p puzzle.Puzzle) (int, error) {
	if p.Rows() != fullSize.side || p.Cols() != fullSize.side || p.Keys() != fullSize.keys {
		return 0, fmt.Errorf("%w: it only handles vaults of 81x81 with 26 keys", solvers.ErrUnsupported)
	}
	return s.program.Solve(ctx, p)
}

// RightOnOwnInput returns the path of a vault of the user's that an aoc: program gets right, or "". It
// tries the largest few. One in another folder counts only if the program reads it from there.
func RightOnOwnInput(ctx context.Context, entry solvers.Entry, split bool, limits bench.Limits) (string, error) {
	p, err := newProber(ctx, entry, split, limits)
	if err != nil {
		return "", err
	}
	defer p.Close()
	const mostTried = 5
	vaults := p.program.OwnVaults()
	for _, own := range vaults[:min(len(vaults), mostTried)] {
		if own.Puzzle.Rows() < vaults[0].Puzzle.Rows() && puzzle.AoC.Check(own.Puzzle) != nil {
			continue // It is an example, and no input.
		}
		p.Close()
		p.ownFile = own.File
		// A vault that cannot be split or solved shows nothing, and nor does one that the program does not read.
		var t tally
		if err := p.try(ctx, own.Puzzle, &t); err == nil && t.answered > 0 && t.right > 0 {
			return own.File, nil
		}
	}
	return "", context.Cause(ctx)
}
