package aoc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A program is an instance of an aoc: solver. See solvers/external/internal/aoc for the methods.
type program interface {
	solvers.Solver
	solvers.MemoryReporter
	io.Closer
	Waited() time.Duration
	Misreading() interface{ Check(right int) error }
	AnsweredBoth() bool
	TakeSplit(split bool)
	OwnVaults() []puzzle.Case
	ReadFrom(file string)
}

// adapted returns an aoc: solver whose instances have passed through adapt.
func adapted(entry solvers.Entry, adapt func(program) solvers.Solver) solvers.Entry {
	create := entry.New
	entry.New = func(ctx context.Context, limits solvers.Limits) (solvers.Solver, error) {
		solver, err := create(ctx, limits)
		if err != nil {
			return nil, err
		}
		if instance, ok := solver.(program); ok {
			return adapt(instance), nil
		}
		if closer, ok := solver.(io.Closer); ok {
			err = closer.Close()
		}
		return nil, errors.Join(fmt.Errorf("%s is not an aoc: solver", entry.Name), err)
	}
	return entry
}

// A prober tries one program on vaults.
type prober struct {
	*runner.Runner
	// program is the latest instance, which may have been closed.
	program program
	// ownFile, if set, is the file that new instances are to read.
	ownFile string
	split   bool
	timeout time.Duration
	profile Profile
}

func newProber(ctx context.Context, entry solvers.Entry, split bool, limits bench.Limits) (*prober, error) {
	p := &prober{split: split, timeout: cmp.Or(limits.Timeout, Timeout)}
	entry = adapted(entry, func(instance program) solvers.Solver {
		if p.program = instance; p.ownFile != "" {
			instance.ReadFrom(p.ownFile)
		}
		return instance
	})
	options := runner.Options{Timeout: p.timeout, Memory: cmp.Or(limits.Memory, Memory)}
	p.Runner = runner.New(runner.NewSolver(entry), options)
	if _, err := entry.New(ctx, solvers.Limits{Memory: options.Memory}); err != nil {
		return nil, err
	}
	return p, p.program.Close()
}

// A tally counts how a program did on some vaults. An answer that was misread is right, but not answered.
type tally struct {
	tried, answered, right, otherPart int
	// varied says that the answers differ, and costly that a failure took much time or memory.
	varied, costly bool
}

// constant reports whether several vaults all got the same answer. No two of the probes should.
func (t tally) constant() bool { return t.tried > 1 && t.answered == t.tried && !t.varied }

// works reports whether the program reads the vaults and can be right.
func (t tally) works() bool { return t.right > 0 && !t.constant() }

func (t tally) allOtherPart() bool { return t.tried > 1 && t.otherPart == t.tried }

// tryAll tries a vault of each size. It stops at one that cost much and got no answer, or once the
// program has shown that it reads them and can be right.
func (p *prober) tryAll(ctx context.Context, sizes []size) (t tally, err error) {
	for i, s := range sizes {
		c, err := Vaults{}.draw(ctx, s.spec(), int64(i))
		if err != nil {
			return tally{}, err
		}
		p.Timeout = p.timeout
		if s != fullSize {
			p.Timeout = min(p.timeout, smallTimeout)
		}
		rightBefore := t.right
		if err := p.try(ctx, c.Puzzle, &t); err != nil {
			return tally{}, err
		}
		if t.costly || t.right > rightBefore && (s == fullSize || i > 0) {
			break
		}
	}
	return t, nil
}

// try runs the program on one unsplit vault, and adds the result to a tally.
func (p *prober) try(ctx context.Context, whole puzzle.Puzzle, t *tally) error {
	asked, other := whole, whole
	split, err := whole.Split()
	switch {
	case p.split && err != nil:
		return err
	case p.split:
		asked = split
	case err == nil:
		other = split
	}
	t.tried++
	got, err := p.Check(ctx, asked)
	switch {
	case err != nil:
		return err
	case errors.As(got.Err, new(interface{ Setup() })):
		return got.Err
	case got.Verdict == results.Malformed && p.program.Misreading() != nil:
		t.right++ // It printed the right answer, though another number was read.
		return nil
	case !got.Verdict.Answered():
		t.costly = got.Worked() >= min(p.Timeout, slowFailure) || got.Verdict == results.Memory
		return nil
	}
	t.answered++
	t.varied = t.varied || t.answered > 1 && got.Answer != p.profile.Answer
	p.profile.Answer = got.Answer
	p.profile.BothParts = p.profile.BothParts || p.program.AnsweredBoth()
	if got.Verdict == results.OK && got.Right != nil {
		t.right++
		return nil
	}
	otherRight, err := p.Referee().RuleQuickly(ctx, other)
	if otherRight != nil && otherRight.Answer == got.Answer {
		t.otherPart++
	}
	return err
}
