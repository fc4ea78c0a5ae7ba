package external

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/submission"
)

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
