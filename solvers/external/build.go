package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/aoc"
	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/command"
	"github.com/keymaze/keymaze/solvers/external/internal/judge"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// An instance is what New returns for every form of external solver. See [child.Launcher] for the methods.
type instance interface {
	solvers.Solver
	io.Closer
	Waited() time.Duration
	KeepAll(env []string)
	Printed() string
}

// A constructor is an entry's New.
type constructor = func(context.Context, solvers.Limits) (solvers.Solver, error)

// A protocol makes the solver that gives puzzles to a launcher's program, and reads its answers.
type protocol func(context.Context, *child.Launcher) (instance, error)

// instances returns the constructor for a program, given its command under a memory limit.
func instances(newSolver protocol, commandFor func(memory int64) child.Command) constructor {
	return func(ctx context.Context, limits solvers.Limits) (solvers.Solver, error) {
		launcher := child.NewLauncher(commandFor(child.MemoryOf(limits)))
		solver, err := newSolver(ctx, launcher)
		if err != nil {
			return nil, errors.Join(err, launcher.Close())
		}
		return solver, nil
	}
}

// aocTarget returns the target of the command or the file after aoc:.
func (o Options) aocTarget(line string) (*target, error) {
	program, err := aoc.Parse(line)
	if err != nil {
		return nil, fmt.Errorf("%s%s: %w", aocPrefix, line, err)
	}
	return &target{name: program.Name(), build: func(ctx context.Context, name string) (solvers.Entry, error) {
		return program.Entry(ctx, o.buildOptions(name, program.Words[0], true), o.InputFiles)
	}}, nil
}

// commandTarget returns the target of the command after exec: or pipe:.
func commandTarget(prefix, line string) (*target, error) {
	words, err := command.Split(line)
	var program string
	if err == nil {
		program, err = command.Find(words[0])
	}
	if err != nil {
		return nil, fmt.Errorf("%s%s: %w", prefix, line, err)
	}
	newSolver, overhead := newExecSolver, child.StartUp
	if prefix == pipePrefix {
		newSolver, overhead = newPipeSolver, "pipe"
	}
	// In "python3 mine.py" it is the script that tells one solver from another.
	files := slices.DeleteFunc(slices.Clone(words[1:]), func(word string) bool { return !paths.IsFile(word) })
	files = append(files, program)
	return ready(solvers.Entry{
		Name: paths.Stem(files[0]), Description: prefix + line, Overhead: overhead,
		Fingerprint: prefix + command.Fingerprint(words, files),
		New: instances(newSolver, func(memory int64) child.Command {
			return child.Command{Args: slices.Concat([]string{program}, words[1:]), Memory: memory}
		}),
	}), nil
}

// solutionEntry builds a solution, as a whole program under the contest prefix and otherwise as the judge does.
func (o Options) solutionEntry(ctx context.Context, name, prefix string, s judge.Solution) (solvers.Entry, error) {
	options := o.buildOptions(name, s.Entry, prefix == contestPrefix)
	options.Bare = options.Whole && o.ForPackage
	program, sanitized, err := o.build(ctx, s, options)
	if err != nil {
		return solvers.Entry{}, err
	}
	path, newSolver := cmp.Or(s.Shown, s.Entry), newFileSolver
	entry := solvers.Entry{Origin: program.Origin()}
	if options.Whole {
		newSolver, entry.Program, entry.Overhead = o.newContestSolver, program.Files(), child.StartUp
		entry.Description, entry.Fingerprint = program.Language()+" program "+path, prefix+program.Fingerprint()
	} else {
		if err := o.tryLoading(ctx, path, program); err != nil {
			return solvers.Entry{}, err
		}
		entry.Rules = puzzle.LeetCode
		entry.Description, entry.Fingerprint = program.Language()+" solution "+path, "file:"+program.Fingerprint()
	}
	entry.New = instances(newSolver, program.Command)
	if sanitized != nil {
		addSanitized(&entry, newSolver, sanitized)
	}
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

// build builds a solution, and meanwhile the program for its sanitizer pass, if it is to have one.
func (o Options) build(
	ctx context.Context, s judge.Solution, options judge.Options,
) (program, sanitized *judge.Program, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var secondErr error
	var building sync.WaitGroup
	if o.SanitizerPass && !o.Sanitize && judge.CanSanitize(s.Entry) {
		second := options
		second.Sanitize = true
		building.Go(func() { sanitized, secondErr = judge.Build(ctx, s, second) })
	}
	program, err = judge.Build(ctx, s, options)
	if err != nil {
		cancel()
	}
	building.Wait()
	// The run goes on without sanitizers if the toolchain lacks them or the user's flags clash with them.
	if err == nil && errors.Is(secondErr, solvers.ErrMachine) && !errors.Is(secondErr, judge.ErrNoToolchain) {
		err = secondErr
	}
	return program, sanitized, err
}
