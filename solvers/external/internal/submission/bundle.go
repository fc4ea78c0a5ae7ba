package submission

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/keymaze/keymaze/solvers/external/internal/judge"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
)

var (
	header   = lazy.Regexp(`(?i)\.(h|hh|hpp|hxx)$`)
	testName = lazy.Regexp(`(?i:(^|[/_. -])(tests?|spec)([/_. -]|$))|(^|/)Test[A-Z]|[a-z]Tests?\.`)
	// mention matches the function's name in code that may be too broken for its definition to be found.
	mention = lazy.Regexp(`(?i)shortest_*path_*all_*keys`)
)

// A part is a file of a bundle that has been read.
type part struct {
	filing
	sum [sha256.Size]byte
	// converted is set if the code had to be taken out of the file.
	converted *code
	// entry says that it defines a solution, and mentions that it has the function's name at all.
	entry, mentions bool
}

func (r *reader) inspect(f filing) part {
	p := part{filing: f}
	if f.err != nil || f.isEmptyFolder() {
		return p
	}
	raw, err := os.ReadFile(f.disk)
	if err != nil {
		p.err = errUnreadable
		return p
	}
	p.sum = sha256.Sum256(raw)
	if kindOf(f.name) == notCode {
		return p
	}
	c, err := r.convert(f.name, judge.Decode(raw))
	switch {
	case errors.Is(err, errNoEntry):
		return p
	case kindOf(f.name) != sourceFile && err == nil:
		p.converted = &c
	}
	p.err, p.entry, p.mentions = err, r.isEntry(c), mention().MatchString(c.source)
	return p
}

// isDamaged reports whether a file may have held code, and cannot be read.
func (p part) isDamaged() bool {
	return p.err != nil && (kindOf(p.name) != notCode || isZip(p.name) || filepath.Ext(p.name) == "")
}

func (p part) isCode() bool {
	return p.isDamaged() || p.converted != nil || kindOf(p.name) == sourceFile
}

// entriesOf returns the parts that are solutions. Tests and documents count only where nothing else does.
func entriesOf(parts []part) []part {
	isPlain := func(p part) bool { return kindOf(p.name) != markdown && !testName().MatchString(p.name) }
	return firstMatches(filter(parts, func(p part) bool { return p.err == nil }),
		func(p part) bool { return p.entry && isPlain(p) },
		func(p part) bool { return p.entry },
		func(p part) bool { return p.mentions && isPlain(p) })
}

// firstMatches returns the items that pass the first of the tests that any item passes.
func firstMatches[T any](items []T, tests ...func(T) bool) []T {
	for _, test := range tests {
		if found := filter(items, test); len(found) > 0 {
			return found
		}
	}
	return nil
}

// readBundle gives an author the candidates among files that may use each other. If they hold code and
// no solution, that is one candidate with an error.
func (r *reader) readBundle(filings []filing, author *Author) error {
	var parts []part
	digest := sha256.New()
	for _, f := range filings {
		p := r.inspect(f)
		parts = append(parts, p)
		fmt.Fprintf(digest, "%q %x\n", p.name, p.sum)
	}
	folder, copied, err := r.layOut(parts)
	if err != nil {
		return err
	}
	entries := entriesOf(parts)
	broken := firstMatches(parts, part.isDamaged, part.isCode)
	if entries == nil && broken != nil && !parts[0].replaced {
		entries = broken[:1]
		entries[0].err = cmp.Or(entries[0].err, r.noEntry())
	}
	var candidates []Candidate
	for _, p := range entries {
		c := Candidate{Path: p.path, Name: p.name, Copied: copied || p.unpacked, Err: p.err, sent: p.sent}
		c.Digest = fmt.Sprintf("%x", sha256.Sum256(digest.Sum([]byte(p.name))))
		c.Entry, c.Alone, c.Shown = p.disk, p.alone, r.shown(p.path)
		if !p.alone {
			c.Folder = folder
		}
		candidates = append(candidates, c)
	}
	author.Candidates = append(author.Candidates, r.withoutHelpers(candidates)...)
	for _, p := range parts {
		switch {
		case header().MatchString(p.name) && !p.alone && (entries != nil || p.replaced): // A solution may include it.
		case !p.isCode():
			author.Others = append(author.Others, p.name)
			r.leaveOut(p.file)
		case p.isDamaged() && (entries == nil || entries[0].path != p.path):
			author.noteUnread(p.name, p.err)
		}
	}
	return nil
}

func (r *reader) noEntry() error {
	if r.Whole {
		return errors.New("no main function is defined in it")
	}
	return fmt.Errorf("%w; whole programs need contest: before their path", errNoEntry)
}

// layOut returns a folder that holds a bundle's files under their own names, and points the parts there.
// That is the folder in which they lie, unless one has to be unpacked, renamed or converted.
func (r *reader) layOut(parts []part) (folder string, copied bool, err error) {
	folder, _ = strings.CutSuffix(parts[0].disk, string(filepath.Separator)+filepath.FromSlash(parts[0].name))
	inPlace := func(p part) bool {
		return !p.unpacked && p.converted == nil && (p.alone || p.disk == filepath.Join(folder, p.name))
	}
	if !slices.ContainsFunc(parts, func(p part) bool { return !inPlace(p) }) || entriesOf(parts) == nil {
		return folder, false, nil
	}
	folder = r.newPath()
	taken := map[string]bool{}
	for _, p := range parts {
		taken[p.name] = true
	}
	for i, p := range parts {
		if p.err != nil {
			continue
		}
		content, err := os.ReadFile(p.disk)
		if err != nil {
			return "", false, err
		}
		name := p.name
		if p.converted != nil {
			content, name = []byte(p.converted.source), Stem(p.name)+p.converted.extension
			if taken[name] {
				name = p.name + p.converted.extension
			}
			taken[name] = true
		}
		local, err := filepath.Localize(name)
		if err == nil {
			parts[i].disk = filepath.Join(folder, local)
			err = judge.WriteFiles(folder, map[string]string{name: string(content)})
		}
		if errors.Is(err, syscall.ENOSPC) {
			return "", false, err
		} else if err != nil {
			parts[i].err = errors.New("no file can have its name")
		}
	}
	return folder, true, nil
}

// withoutHelpers leaves out the candidates that another one imports. A script cannot be told from its
// helper in any other way.
func (r *reader) withoutHelpers(candidates []Candidate) []Candidate {
	const most = 10 // Asking a compiler takes time, and more than these are no helpers of one program.
	if len(candidates) < 2 || len(candidates) > most {
		return candidates
	}
	reads := map[string][]string{}
	for _, c := range candidates {
		// One that does not build imports nothing.
		reads[c.Path], _ = judge.Files(r.ctx, c.Solution, judge.Options{Whole: r.Whole})
	}
	imports := func(a, b Candidate) bool {
		entry, _ := filepath.Abs(b.Entry)
		return slices.Contains(reads[a.Path], entry)
	}
	return filter(candidates, func(c Candidate) bool {
		return !slices.ContainsFunc(candidates, func(d Candidate) bool { return imports(d, c) && !imports(c, d) })
	})
}
