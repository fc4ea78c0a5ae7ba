// Package external runs a user's program as a [solvers.Solver], and reads the values of --solver.
//
// What it builds from source files runs in a sandbox. Commands run with the user's own rights.
package external

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/judge"
)

// Options say how solvers are built and run.
type Options struct {
	// Workers is how many files are built at once. It defaults to all cores.
	Workers int
	// LoadTimeout bounds the top-level code of each file of a folder. It defaults to the 30 s that a
	// file has by itself, which is also the most.
	LoadTimeout time.Duration
	// InputFiles are paths from which an aoc: program reads its puzzle, beside the files that hold a vault.
	InputFiles []string
	// ForPackage treats a contest: program as the checker of a problem package does. It is built with nothing
	// supplied, timed by its CPU time, and held to all that it prints, not to its last line.
	ForPackage bool

	// Flags are for the compiler or interpreter of a source file, by the name of its solver. Those under
	// "" come first, and are for every compiled file.
	Flags map[string][]string
	// Sanitize builds C and C++ with sanitizers.
	Sanitize bool
	// SanitizerPass builds them a second time, for [solvers.Entry.Sanitized], if the toolchain can.
	SanitizerPass bool
	// Language is that of samples and Markdown that do not state their own, such as "python".
	Language string
	// NoSandbox runs source files and their compilers with the user's rights, folder and environment.
	NoSandbox bool

	// Progress, if set, is told how many of the solvers are ready, by one goroutine at a time.
	Progress func(done, total int)
	// LeftOut, if set, is told of each file of a folder or a zip that is neither litter nor code.
	LeftOut func(path string)

	// cppFiles counts the C++ files that are to be built, once all values have been read.
	cppFiles *int
}

// Resolve returns the solvers that the values name, and builds their files in parallel. A value is one of:
//
//	all                  every built-in solver
//	[NAME=]BUILT-IN      one of them
//	[NAME=]FILE          a solution as submitted to the judge
//	DOWNLOAD             every such solution in a folder, a zip or a file of samples
//	[NAME=]DOWNLOAD#PATH one of those
//	[NAME=]contest:FILE  a whole program that reads "ROWS COLUMNS" and the rows
//	contest:DOWNLOAD     every such program in a download
//	[NAME=]aoc:FILE      a whole Advent of Code program in one source file
//	[NAME=]aoc:COMMAND   any other Advent of Code program
//	[NAME=]exec:COMMAND  a program that is started for each puzzle
//	[NAME=]pipe:COMMAND  a program that answers puzzle after puzzle
//
// A file is built, or found in the cache, and started once, so that whatever keeps it from running
// is an error here and not a verdict later. For a file of a folder, that error is the entry's Err.
func (o Options) Resolve(ctx context.Context, values ...string) ([]solvers.Entry, error) {
	o.cppFiles = new(int)
	var targets []*target
	for _, value := range values {
		found, err := o.parse(ctx, value)
		if err != nil {
			return nil, err
		}
		targets = append(targets, found...)
	}
	settleNames(targets)
	for _, t := range targets {
		if cppName().MatchString(t.value) {
			*o.cppFiles++
		}
	}

	entries := make([]solvers.Entry, len(targets))
	var counting sync.Mutex
	done := 0
	advance := func(steps int) {
		counting.Lock()
		defer counting.Unlock()
		if done += steps; o.Progress != nil {
			o.Progress(done, len(targets))
		}
	}
	advance(0)
	group, building := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(max(o.Workers, 0), runtime.GOMAXPROCS(0)))
	for i, t := range targets {
		group.Go(func() (err error) {
			if building.Err() != nil {
				return context.Cause(building)
			}
			defer advance(1)
			entries[i], err = t.build(building, t.name)
			if errors.Is(err, solvers.ErrMachine) && len(targets) > 1 { // The others can still be checked.
				entries[i], err = unbuilt(t.value, "", err), nil
			}
			entries[i].Name, entries[i].Value = t.name, t.value
			if entries[i].Examine == nil && entries[i].BuiltIn() == "" {
				entries[i].Examine = examiner(entries[i].New, nil)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return entries, nil
}

// IsSource reports whether a path has the extension of a language that can be built.
func IsSource(path string) bool { return judge.IsSource(path) }

// Cleanup removes the private folders in which aoc: programs ran, after which their entries are of no
// more use. Without it they are removed as this process ends, except on Windows.
func Cleanup() error { return child.RemoveTemp() }
