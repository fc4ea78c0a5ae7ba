package external

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/command"
	"github.com/keymaze/keymaze/solvers/external/internal/judge"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
	"github.com/keymaze/keymaze/solvers/external/internal/revision"
)

// cutRevision splits FILE@REV, unless a file has that very name. Either part may hold more of @.
func cutRevision(prefix, value string) (path, rev string, found bool) {
	if _, err := os.Lstat(value); err == nil || prefix == execPrefix || prefix == pipePrefix {
		return "", "", false
	}
	for at := range value {
		if value[at] != '@' || !judge.IsSource(value[:at]) {
			continue
		}
		if words, _ := command.Split(value[:at]); prefix != aocPrefix || len(words) == 1 || paths.IsFile(value[:at]) {
			return value[:at], value[at+1:], true
		}
	}
	return "", "", false
}

// revisionTargets returns a target for a file at one commit, or for each commit of a range that changed its files.
// The name may be empty.
func (o Options) revisionTargets(ctx context.Context, name, prefix, path, rev string) (targets []*target, _ error) {
	options := o.buildOptions(cmp.Or(name, paths.Stem(path)+"@"+rev), path, prefix != "")
	versions, err := revision.Versions(ctx, path, rev, options)
	if err != nil {
		return nil, fmt.Errorf("%s@%s: %w", path, rev, err)
	}
	for _, v := range versions {
		t := &target{name: cmp.Or(name, paths.Stem(path)+"@"+rev), value: prefix + path + "@" + v.Short}
		if revision.IsRange(rev) {
			t.name = cmp.Or(name, paths.Stem(path)) + "@" + v.Short
		}
		t.build = func(ctx context.Context, name string) (solvers.Entry, error) {
			entry, err := o.versionEntry(ctx, name, prefix, path, v)
			if err != nil {
				entry = unbuilt(path, v.Hash, err)
			}
			// The flags may name the copies, whose paths mean nothing to the user.
			moved, given := shellquote.Join(v.Flags...), shellquote.Join(options.Flags...)
			entry.Flags = strings.Replace(entry.Flags, moved, given, 1)
			entry.Commit, entry.Subject, entry.Skip = v.Hash, v.Subject, v.Skip
			return entry, context.Cause(ctx)
		}
		targets = append(targets, t)
	}
	return targets, nil
}

func (o Options) versionEntry(
	ctx context.Context, name, prefix, path string, v revision.Version,
) (solvers.Entry, error) {
	if v.Err != nil {
		return solvers.Entry{}, v.Err
	}
	o.Flags = map[string][]string{name: v.Flags}
	if prefix != aocPrefix {
		return o.solutionEntry(ctx, name, prefix, judge.Solution{Entry: v.Entry, Shown: path})
	}
	t, err := o.aocTarget(v.Entry)
	if err != nil {
		return solvers.Entry{}, err
	}
	return t.build(ctx, name)
}
