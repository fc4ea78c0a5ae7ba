package external

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/judge"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
)

// A constructor is an entry's New.
type constructor = func(context.Context, solvers.Limits) (solvers.Solver, error)

// solutionEntry builds a solution, as a whole program under the contest prefix and otherwise as the judge does.
func (o Options) solutionEntry(ctx context.Context, name, prefix string, s judge.Solution) (solvers.Entry, error) {
	if prefix != contestPrefix {
		return o.fileEntry(ctx, name, s)
	}
	options := o.buildOptions(name, s.Entry, true)
	options.Bare = o.ForPackage
	entry, program, err := o.buildEntry(ctx, s, options, o.contestInstances)
	if err != nil {
		return solvers.Entry{}, err
	}
	entry.Description = program.Language() + " program " + cmp.Or(s.Shown, s.Entry)
	entry.Fingerprint, entry.Overhead = contestPrefix+program.Fingerprint(), startUp
	entry.Program = program.Files()
	return entry, nil
}

// buildOptions says how to build the file of the solver of that name.
func (o Options) buildOptions(name, path string, whole bool) judge.Options {
	flags := o.Flags[name]
	if judge.IsCompiled(path) {
		flags = slices.Concat(o.Flags[""], flags)
	}
	many := o.cppFiles != nil && *o.cppFiles > judge.HeaderCost
	return judge.Options{Whole: whole, Flags: flags, Sanitize: o.Sanitize, NoSandbox: o.NoSandbox, Many: many}
}

// cppName matches a value of --solver that names a C++ file, perhaps in a download or at a revision.
var cppName = lazy.Regexp(`(?i)\.(cpp|cc|cxx)($|@)`)

// buildEntry builds a file, and returns all of its entry but the description and the fingerprint's prefix.
func (o Options) buildEntry(
	ctx context.Context, s judge.Solution, options judge.Options, instances func(*judge.Program) constructor,
) (solvers.Entry, *judge.Program, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var sanitized *judge.Program
	var secondErr error
	var building sync.WaitGroup
	if o.SanitizerPass && !o.Sanitize && judge.CanSanitize(s.Entry) {
		second := options
		second.Sanitize = true
		building.Go(func() { sanitized, secondErr = judge.Build(ctx, s, second) })
	}
	program, err := judge.Build(ctx, s, options)
	if err != nil {
		cancel()
	}
	building.Wait()
	// The run goes on without sanitizers if the toolchain lacks them or the user's flags clash with them.
	if err == nil && errors.Is(secondErr, solvers.ErrMachine) && !errors.Is(secondErr, judge.ErrNoToolchain) {
		err = secondErr
	}
	if err != nil {
		return solvers.Entry{}, nil, err
	}
	entry := solvers.Entry{New: instances(program), Origin: program.Origin()}
	if sanitized != nil {
		entry.Sanitized = sanitizedInstances(instances(sanitized), instances(sanitized.Terse()))
		entry.Examine = examiner(entry.New, instances(sanitized))
	}
	return entry, program, nil
}
