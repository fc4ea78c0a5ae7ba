package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/aoc"
	"github.com/keymaze/keymaze/solvers/external/internal/judge"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
	"github.com/keymaze/keymaze/solvers/external/internal/submission"
)

const (
	execPrefix    = "exec:"
	pipePrefix    = "pipe:"
	contestPrefix = "contest:"
	aocPrefix     = aoc.Prefix
)

// A target is one solver that a value names, before it is built.
type target struct {
	name string
	// longerNames are what a file of a folder is called if its name clashes, in order.
	longerNames []string
	// value names this solver alone.
	value string
	build func(ctx context.Context, name string) (solvers.Entry, error)
}

// parse returns the targets of a value.
func (o Options) parse(ctx context.Context, value string) ([]*target, error) {
	name, rest, named := cutName(value)
	if named && name == "" {
		return nil, fmt.Errorf("solver %q has no name before the =", value)
	}
	prefix, path := cutPrefix(rest)
	_, builtIn := solvers.Lookup(rest)
	download := !builtIn && (prefix == "" || prefix == contestPrefix) && submission.Holds(path)
	switch {
	case named && (download || rest == "all"):
		return nil, fmt.Errorf("solver %q: %s is several solvers, and cannot take one name", value, rest)
	case rest == "all":
		var all []*target
		for _, entry := range solvers.Catalogue() {
			all = append(all, ready(entry))
		}
		return all, nil
	case download:
		return o.downloadTargets(ctx, prefix, path)
	}
	if file, rev, ok := cutRevision(prefix, path); ok {
		return o.revisionTargets(ctx, name, prefix, file, rev)
	}
	t, err := o.singleTarget(ctx, prefix, path)
	if err != nil {
		return nil, err
	}
	t.name, t.value = cmp.Or(name, t.name), value
	return []*target{t}, nil
}

// cutName splits NAME=REST. An = within a command or a path splits nothing.
func cutName(value string) (name, rest string, named bool) {
	name, rest, named = strings.Cut(value, "=")
	if prefix, _ := cutPrefix(value); !named || prefix != "" || paths.IsFile(value) || paths.IsFolder(value) {
		return "", value, false
	}
	return name, rest, true
}

// cutPrefix splits off the prefix that gives a solver's form, which is "" for a file or a built-in name.
func cutPrefix(value string) (prefix, rest string) {
	for _, prefix := range []string{execPrefix, pipePrefix, contestPrefix, aocPrefix} {
		if rest, ok := strings.CutPrefix(value, prefix); ok {
			return prefix, rest
		}
	}
	return "", value
}

func (o Options) singleTarget(ctx context.Context, prefix, rest string) (*target, error) {
	switch prefix {
	case aocPrefix:
		return o.aocTarget(rest)
	case execPrefix, pipePrefix:
		return commandTarget(prefix, rest)
	}
	if entry, ok := solvers.Lookup(rest); ok && prefix == "" {
		return ready(entry), nil
	}
	if path, member, ok := cutMember(rest); ok || submission.IsDocument(rest) && paths.IsFile(rest) {
		return o.memberTarget(ctx, prefix, path, member)
	}
	_, err := os.Stat(rest)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && strings.ContainsAny(rest, "*?"):
		return nil, fmt.Errorf("%s: no such file; for all the solutions in a folder, name the folder", rest)
	case missing && prefix == contestPrefix:
		return nil, fmt.Errorf("%s%s: no such file or folder", prefix, rest)
	case missing && strings.ContainsAny(rest, `./\`):
		return nil, fmt.Errorf("%s: no such file", rest)
	case missing:
		return nil, unknownSolver(rest)
	case err != nil:
		return nil, err
	}
	o.LoadTimeout = 0
	build := func(ctx context.Context, name string) (solvers.Entry, error) {
		return o.solutionEntry(ctx, name, prefix, judge.Solution{Entry: rest})
	}
	return &target{name: paths.Stem(rest), build: build}, nil
}

// ready returns the target of a solver that needs no building.
func ready(entry solvers.Entry) *target {
	build := func(context.Context, string) (solvers.Entry, error) { return entry, nil }
	return &target{name: entry.Name, value: entry.Name, build: build}
}

func unknownSolver(name string) error {
	var known []string
	for _, entry := range solvers.Catalogue() {
		known = append(known, entry.Name)
	}
	return fmt.Errorf("unknown solver %q: give one of %s, all, a source file, a folder, a zip, "+
		"contest:FILE, aoc:COMMAND, exec:COMMAND or pipe:COMMAND", name, strings.Join(known, ", "))
}

// statedAnswer is the name that a run keeps for the answers in a corpus.
const statedAnswer = "stated-answer"

// settleNames gives longer names to the files of folders, for as long as that can end a clash.
func settleNames(targets []*target) {
	for {
		uses := map[string]int{statedAnswer: 1}
		for _, t := range targets {
			uses[t.name]++
		}
		clashing := slices.DeleteFunc(slices.Clone(targets), func(t *target) bool {
			return uses[t.name] == 1 || len(t.longerNames) == 0
		})
		if len(clashing) == 0 {
			return
		}
		for _, t := range clashing {
			t.name, t.longerNames = t.longerNames[0], t.longerNames[1:]
		}
	}
}

// unbuilt returns the entry of a solution that did not build or load, given a digest of its source.
func unbuilt(shown, digest string, err error) solvers.Entry {
	return solvers.Entry{
		Err: err, Description: shown, Fingerprint: "unbuilt:" + digest,
		New: func(context.Context, solvers.Limits) (solvers.Solver, error) { return nil, err },
	}
}
