package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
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

// A Submission is what one student handed in, or one sample.
type Submission struct {
	// ID is the course system's, or the sample's own. It may be empty, as may Group.
	Author, ID, Group string
	// File is where the chosen solution lies in the download.
	File string
	// Notes are sentences for the teacher, such as how the choice was made.
	Notes []string
	// Digest is equal for submissions that are built from the same files with the same flags.
	Digest string
	// Sandbox lists what its sandbox will confine, or is "none".
	Sandbox string

	// Missing says why there is no solution.
	Missing error
	// Damaged says that Missing is about a file or a line that cannot be read, or whose language is not known.
	Damaged bool
	// Build is set if Missing is not. If building fails, the entry's Err says why. Messages name the files as
	// their author does.
	Build func(context.Context) solvers.Entry
}

// Submissions returns a submission for each author in [contest:]PATH, which is a folder, a zip or a file of
// samples. GroupBy is "", "folder" or a member of the samples.
func (o Options) Submissions(ctx context.Context, value, groupBy string) ([]Submission, error) {
	path := strings.TrimPrefix(value, contestPrefix)
	prefix := strings.TrimSuffix(value, path)
	if _, err := os.Stat(path); err != nil {
		return nil, err
	} else if !submission.Holds(path) {
		return nil, fmt.Errorf("%s is not a folder, a .zip or a .jsonl file of samples", path)
	}
	authors, _, err := o.read(ctx, prefix, path, groupBy)
	var all []Submission
	o.cppFiles = new(int)
	for _, author := range authors {
		if author.Candidates != nil && cppName().MatchString(author.Candidates[0].Entry) {
			*o.cppFiles++
		}
		all = append(all, o.submissionOf(prefix, author))
	}
	return all, err
}

func (o Options) submissionOf(prefix string, author submission.Author) Submission {
	s := Submission{Author: author.Name, ID: author.ID, Group: author.Group, Notes: author.Notes, Sandbox: "none"}
	if !o.NoSandbox {
		s.Sandbox = child.Enforced()
	}
	if author.Candidates == nil {
		s.Missing = errors.New("nothing was handed in")
		if author.Others != nil {
			const shown = 5
			names := strings.Join(author.Others[:min(len(author.Others), shown)], ", ")
			s.Missing = fmt.Errorf("there is no code in a known language in %s", names)
		}
		return s
	}
	c := author.Candidates[0]
	s.File = c.Path
	s.Digest = fmt.Sprintf("%s%s %q", prefix, c.Digest, o.buildOptions(author.Name, c.Entry, false).Flags)
	if o.Sanitize {
		s.Digest += " sanitized"
	}
	if c.Err != nil {
		s.Missing, s.Damaged = fmt.Errorf("%s: %w", c.Name, c.Err), submission.IsDamage(c.Err)
		return s
	}
	c.Shown = c.Name
	s.Build = func(ctx context.Context) solvers.Entry {
		entry := o.candidateEntry(ctx, author.Name, prefix, c)
		entry.Name = author.Name
		return entry
	}
	return s
}
