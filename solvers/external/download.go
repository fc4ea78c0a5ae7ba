package external

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/command"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
	"github.com/keymaze/keymaze/solvers/external/internal/submission"
)

// memberMark stands between a download and the path of one solution in it.
const memberMark = "#"

// read returns the authors of a folder, a zip, a file of samples or a document. It also returns all of their
// solutions, in the order of their paths.
func (o Options) read(
	ctx context.Context, prefix, path, groupBy string,
) (authors []submission.Author, all []submission.Candidate, err error) {
	if submission.Holds(path) && !o.NoSandbox && child.Unable() != nil { // It holds other people's code.
		return nil, nil, fmt.Errorf("the solutions in %s cannot be confined on this system: %w\n"+
			"To run them with all your rights, add --no-sandbox", path, child.Unable())
	}
	scratch, err := child.MkdirTemp()
	if err != nil {
		return nil, nil, err
	}
	authors, err = submission.Read(ctx, path, submission.Options{
		Scratch: scratch, Whole: prefix == contestPrefix, Language: o.Language, GroupBy: groupBy, LeftOut: o.LeftOut,
	})
	if err != nil {
		return nil, nil, err
	}
	for _, author := range authors {
		all = append(all, author.Candidates...)
	}
	unread := slices.IndexFunc(all, func(c submission.Candidate) bool { return submission.IsDamage(c.Err) })
	// A reply without code does not count, or it would hide that --language is needed for all the others.
	hasCode := func(c submission.Candidate) bool {
		return c.Err == nil || !submission.IsDamage(c.Err) && !submission.IsSamples(path)
	}
	switch {
	case all == nil:
		return nil, nil, fmt.Errorf("%s holds no solutions: nothing in it is a solution in a known language", path)
	case unread >= 0 && !slices.ContainsFunc(all, hasCode):
		return nil, nil, fmt.Errorf("%s holds no solutions: %s: %w", path, all[unread].Path, all[unread].Err)
	case !submission.IsSamples(path):
		slices.SortStableFunc(all, func(a, b submission.Candidate) int {
			return slices.Compare(strings.Split(a.Path, "/"), strings.Split(b.Path, "/"))
		})
	}
	return authors, all, nil
}

// downloadTargets returns a target for each solution in a folder, a zip or a file of samples.
func (o Options) downloadTargets(ctx context.Context, prefix, path string) (targets []*target, err error) {
	_, candidates, err := o.read(ctx, prefix, path, "")
	for _, c := range candidates {
		value := prefix + c.Entry
		if c.Copied || c.Err == nil && c.IsShadowed() { // One with an error may be a pipe, which would block.
			value = prefix + path + memberMark + c.Path
		}
		if form, _ := cutPrefix(value); form != prefix {
			value = "./" + value // Its name begins like another form.
		}
		targets = append(targets, &target{
			name:        submission.Stem(c.Path),
			longerNames: []string{c.Path, strings.ToValidUTF8(filepath.ToSlash(value), "?")},
			value:       value,
			build: func(ctx context.Context, name string) (solvers.Entry, error) {
				return o.candidateEntry(ctx, name, prefix, c), context.Cause(ctx)
			},
		})
	}
	return targets, err
}

// cutMember splits DOWNLOAD#PATH, unless that is the name of a file.
func cutMember(value string) (download, member string, ok bool) {
	for i := range value {
		if strings.HasPrefix(value[i:], memberMark) && submission.Holds(value[:i]) && !paths.IsFile(value) {
			return value[:i], value[i+len(memberMark):], true
		}
	}
	return value, "", false
}

// memberTarget returns the target of one solution in a download, or with no member, of that in a document.
func (o Options) memberTarget(ctx context.Context, prefix, path, member string) (*target, error) {
	o.LeftOut, o.LoadTimeout = nil, 0
	_, candidates, err := o.read(ctx, prefix, path, "")
	if err != nil {
		return nil, err
	}
	member = cmp.Or(member, candidates[0].Path)
	i := slices.IndexFunc(candidates, func(c submission.Candidate) bool { return c.Path == member })
	if i < 0 {
		return nil, fmt.Errorf("%s holds no solution %q", path, member)
	}
	build := func(ctx context.Context, name string) (solvers.Entry, error) {
		entry := o.candidateEntry(ctx, name, prefix, candidates[i])
		return entry, entry.Err
	}
	return &target{name: submission.Stem(filepath.Base(member)), build: build}, nil
}

// candidateEntry builds one solution of a download. If that fails, the entry says why.
func (o Options) candidateEntry(ctx context.Context, name, prefix string, c submission.Candidate) solvers.Entry {
	err := fmt.Errorf("%s: %w", c.Shown, c.Err)
	if c.Err == nil {
		var entry solvers.Entry
		if entry, err = o.solutionEntry(ctx, name, prefix, c.Solution); err == nil {
			return entry
		}
	}
	if !c.Copied {
		c.Digest = command.Fingerprint(nil, []string{c.Entry})
	}
	return unbuilt(c.Shown, c.Digest, err)
}
