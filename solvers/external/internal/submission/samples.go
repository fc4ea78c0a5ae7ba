package submission

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/keymaze/keymaze/solvers/external/internal/judge"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
)

// codeMembers are those that may hold a sample's code, in the order in which they are tried.
var codeMembers = []string{"solution", "completion", "code", "response"}

var (
	errDamagedLine  = damage{errors.New("it is damaged, and not one JSON object")}
	errNoCodeMember = damage{errors.New(`it has no member "solution", "completion", "code" or "response"`)}
)

// IsSamples reports whether a path has the extension of a file of samples.
func IsSamples(name string) bool { return hasExtension(name, ".jsonl") }

// A sample is the members of one line.
type sample map[string]json.RawMessage

// notANumber matches what Python writes for some floats, though it is not JSON. It also matches each string, so
// as to pass over it.
var notANumber = lazy.Regexp(`"(?:[^"\\]|\\.)*"|NaN|-?Infinity`)

// parseSample returns nil for a line that is damaged.
func parseSample(line []byte) (s sample) {
	if !json.Valid(line) {
		line = notANumber().ReplaceAllFunc(line, func(match []byte) []byte {
			if match[0] == '"' {
				return match
			}
			return []byte("null")
		})
	}
	if json.Unmarshal(line, &s) != nil {
		return nil
	}
	return s
}

func (s sample) hasCode() bool {
	return slices.ContainsFunc(codeMembers, func(member string) bool { return s[member] != nil })
}

// text returns a member that is a string, any other as it is written, and "" for one that is missing or null.
func (s sample) text(member string) string {
	var value string
	if json.Unmarshal(s[member], &value) != nil {
		return string(s[member])
	}
	return value
}

// readSamples returns an author for each line that is not blank. It keeps no code in memory.
func (r *reader) readSamples() ([]Author, error) {
	in, err := os.Open(r.download)
	if err != nil {
		return nil, err
	}
	defer func() { _ = in.Close() }()
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxFileSize)
	var authors []Author
	number, samples, grouped := 1, 0, 0
	for ; lines.Scan() && r.ctx.Err() == nil; number++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		s := parseSample(lines.Bytes())
		author, err := r.readSample(s, number)
		if err != nil {
			return nil, err
		}
		samples += count(s.hasCode())
		grouped += count(s[r.GroupBy] != nil)
		authors = append(authors, author)
	}
	switch err := cmp.Or(context.Cause(r.ctx), lines.Err()); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("%s:%d: %w", r.download, number, errTooLarge)
	case err != nil:
		return nil, err
	case len(authors) == 0:
		return nil, fmt.Errorf("%s holds no samples: it is empty", r.download)
	case samples == 0:
		return nil, fmt.Errorf("%s holds no samples: %s: %w", r.download, authors[0].Name, authors[0].Candidates[0].Err)
	case r.GroupBy != "" && grouped == 0:
		return nil, fmt.Errorf("--group-by: no sample in %s has the member %q", r.download, r.GroupBy)
	}
	return authors, nil
}

// readSample returns the author of a line, which is nil if it is damaged. Samples with the same code share
// one file.
func (r *reader) readSample(s sample, line int) (Author, error) {
	name := fmt.Sprintf("line-%d", line)
	author := Author{Name: name, ID: cmp.Or(s.text("id"), s.text("task_id"))}
	author.Candidates = []Candidate{{Path: name, Name: name, Copied: true}}
	candidate := &author.Candidates[0]
	candidate.Shown = r.shown(name)
	if !s.hasCode() { // It is in no group, since no model wrote the damage.
		candidate.Err = errNoCodeMember
		if s == nil {
			candidate.Err = errDamagedLine
		}
		return author, nil
	}
	author.Group = cmp.Or(s.text(cmp.Or(r.GroupBy, "model")), ungrouped)
	var reply string
	for _, member := range codeMembers {
		reply = cmp.Or(reply, s.text(member))
	}
	var c code
	if c, candidate.Err = r.fromReply(reply, s.text("language")); candidate.Err != nil {
		return author, nil
	}
	candidate.Name = "solution" + c.extension
	candidate.Digest = fmt.Sprintf("%x", sha256.Sum256([]byte(c.extension+"\n"+c.source)))
	dir := filepath.Join(r.Scratch, candidate.Digest)
	candidate.Entry, candidate.Alone = filepath.Join(dir, candidate.Name), true
	candidate.Shown += c.extension
	return author, judge.WriteFiles(dir, map[string]string{candidate.Name: c.source})
}
