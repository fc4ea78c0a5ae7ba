package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/aoc"
	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/judge"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Cleanup removes the private folders in which aoc: programs ran, after which their entries are of no
// more use. Without it they are removed as this process ends, except on Windows.
func Cleanup() error { return child.RemoveTemp() }

func (o Options) aocTarget(line string) (*target, error) {
	words := []string{line}
	if !paths.IsFile(line) { // A file's name may have spaces.
		var err error
		words, err = splitCommand(line)
		if err != nil {
			return nil, fmt.Errorf("%s%s: %w", aocPrefix, line, err)
		}
	}
	source := judge.IsSource(words[0]) && paths.IsFile(words[0])
	switch {
	case paths.IsFolder(words[0]):
		return nil, fmt.Errorf("%s%s: that is a folder; go there, and give the command that runs the program, "+
			"as in 'aoc:cargo run --release'", aocPrefix, line)
	case slices.Contains(words, "<"):
		return nil, fmt.Errorf("%s%s: no shell runs the command; leave out < and its file, "+
			"since the vault comes on standard input anyway", aocPrefix, line)
	case len(words) > 1 && isMissingSource(words[1]): // Its interpreter's complaint would pass for a missing input.
		return nil, fmt.Errorf("%s%s: there is no file %s", aocPrefix, line, words[1])
	case source && len(words) == 1:
		words = append(words, aoc.Placeholder)
	}
	if !source {
		if _, err := findProgram(words[0]); err != nil {
			return nil, fmt.Errorf("%s%s: %w", aocPrefix, line, err)
		}
	}
	return &target{name: aocName(words), build: func(ctx context.Context, name string) (solvers.Entry, error) {
		var built *aoc.Build
		if source {
			var err error
			built, err = aoc.NewBuild(ctx, words[0], o.buildOptions(name, words[0], true))
			if err != nil {
				return solvers.Entry{}, err
			}
		}
		return o.aocEntry(ctx, line, words, built)
	}}, nil
}

func isMissingSource(word string) bool {
	_, err := os.Stat(word)
	return judge.IsSource(word) && !strings.HasPrefix(word, "-") && errors.Is(err, os.ErrNotExist)
}

// aocName takes a name from the first argument that is a file and no input, or else from the program.
func aocName(words []string) string {
	for _, word := range words[1:] {
		if paths.IsFile(word) && !aoc.IsInput(word) {
			return paths.Stem(word)
		}
	}
	return paths.Stem(words[0])
}

func (o Options) aocEntry(
	ctx context.Context, line string, words []string, built *aoc.Build,
) (solvers.Entry, error) {
	program, err := aoc.NewProgram(ctx, words, built, o.InputFiles)
	if err != nil {
		return solvers.Entry{}, err
	}
	entry := solvers.Entry{
		Description: aocPrefix + line, Overhead: startUp, Rules: puzzle.AoC, New: aocInstances(program),
	}

	// The fingerprint covers the command, the files that it names, and the source files below the folder.
	settings, files := slices.Concat(words, o.InputFiles), slices.Concat(words, program.Sources())
	if built != nil {
		settings = append(settings, built.Fingerprint())
		entry.Origin = built.Origin()
	} else if path, err := exec.LookPath(words[0]); err == nil {
		files[0] = path
	}
	entry.Fingerprint = aocPrefix + fingerprint(settings, files)
	return entry, nil
}

// An aocSolver is an instance of an Advent of Code program, with the means to start its processes.
type aocSolver struct {
	supervisor
	*aoc.Instance
}

func (s *aocSolver) Close() error { return errors.Join(s.supervisor.Close(), s.Instance.Close()) }

// run starts the program's latest build.
func (s *aocSolver) run(ctx context.Context, input []byte, output io.Writer) (*child.Process, error) {
	if next := s.Command(s.memory); next.Args[0] != s.command.Args[0] {
		s.command.Args, s.command.Sandbox = next.Args, next.Sandbox
		_ = s.launcher.Close() // The next start makes a sandbox for the new build.
	}
	return s.runOnce(ctx, input, output)
}

func aocInstances(program *aoc.Program) constructor {
	return func(ctx context.Context, limits solvers.Limits) (solvers.Solver, error) {
		instance, err := program.NewInstance(ctx)
		if err != nil {
			return nil, err
		}
		s := &aocSolver{newSupervisor(instance.Command(memoryLimit(limits)), limits), instance}
		s.restore = instance.Restore
		s.Excerpt = lastLines
		s.Run = s.run
		return s, nil
	}
}
