// Package external runs a user's program as a [solvers.Solver], and reads the values of --solver.
//
// Programs run with the user's own rights. The limits contain mistakes, and are no sandbox.
package external

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/keymaze/keymaze/solvers"
)

const (
	execPrefix = "exec:"
	pipePrefix = "pipe:"
)

// Resolve returns the solvers that a value names. It is one of:
//
//	all                  every built-in solver
//	[NAME=]BUILT-IN      one of them
//	[NAME=]FILE          a solution as submitted to the judge
//	[NAME=]exec:COMMAND  a program that is started for each puzzle
//	[NAME=]pipe:COMMAND  a program that answers puzzle after puzzle
//
// A file is built, or found in the cache, and started once, so that whatever keeps it from running
// is an error here and not a verdict later.
func Resolve(ctx context.Context, value string) ([]solvers.Entry, error) {
	if value == "all" {
		return solvers.Catalogue(), nil
	}
	name, target, named := cutName(value)
	switch {
	case named && name == "":
		return nil, fmt.Errorf("solver %q has no name before the =", value)
	case named && target == "all":
		return nil, fmt.Errorf("solver %q: all is several solvers, and cannot take one name", value)
	}
	entry, err := resolveTarget(ctx, target)
	if err != nil {
		return nil, err
	}
	if named {
		entry.Name = name
	}
	return []solvers.Entry{entry}, nil
}

// cutName splits NAME=TARGET. An = within a command or a file's path splits nothing.
func cutName(value string) (name, target string, named bool) {
	name, target, named = strings.Cut(value, "=")
	if !named || strings.HasPrefix(value, execPrefix) || strings.HasPrefix(value, pipePrefix) || isFile(value) {
		return "", value, false
	}
	return name, target, true
}

func resolveTarget(ctx context.Context, target string) (solvers.Entry, error) {
	if line, ok := strings.CutPrefix(target, execPrefix); ok {
		return execEntry(line)
	}
	if line, ok := strings.CutPrefix(target, pipePrefix); ok {
		return pipeEntry(line)
	}
	if entry, ok := solvers.Lookup(target); ok {
		return entry, nil
	}
	info, err := os.Stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist) && strings.ContainsAny(target, `./\`):
		return solvers.Entry{}, fmt.Errorf("%s: no such file", target)
	case errors.Is(err, fs.ErrNotExist):
		return solvers.Entry{}, fmt.Errorf("unknown solver %q: give one of %s, all, a source file, exec:COMMAND or pipe:COMMAND",
			target, strings.Join(builtInNames(), ", "))
	case err != nil:
		return solvers.Entry{}, err
	case info.IsDir():
		return solvers.Entry{}, fmt.Errorf("%s is a folder: name the solution's file", target)
	}
	return fileEntry(ctx, target)
}

func builtInNames() []string {
	var names []string
	for _, entry := range solvers.Catalogue() {
		names = append(names, entry.Name)
	}
	return names
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// stem returns a file's name without its folder and extension, unless that would leave nothing.
func stem(path string) string {
	base := filepath.Base(path)
	if name := strings.TrimSuffix(base, filepath.Ext(base)); name != "" {
		return name
	}
	return base
}

func memoryLimit(limits solvers.Limits) int64 {
	if limits.Memory <= 0 {
		return solvers.DefaultMemory
	}
	return limits.Memory
}
