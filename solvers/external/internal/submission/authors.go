package submission

import (
	"cmp"
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
)

var (
	// canvasName matches lastfirst_LATE_USERID_FILEID_name.py. What was typed into the page has no file id.
	canvasName = lazy.Regexp(`^(.*?)_((?i:late)_)?(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$`)
	// moodleName matches a student's folder, or a file of a download without folders.
	moodleName = lazy.Regexp(`^(.*)_(\d+)_assignsubmission_(?:file|onlinetext|comments)(?:_(.*))?$`)
	// sentAgain matches what Canvas adds to the name of a file that was sent before, and savedAgain what a
	// browser adds.
	sentAgain  = lazy.Regexp(`-\d\d?(\.\w+)$`)
	savedAgain = lazy.Regexp(` ?\((\d+)\)$`)
	// noAuthor matches the files at the top level that belong to the folder and not to a student.
	noAuthor = lazy.Regexp(`(?i)^(readme|licen[cs]e|__init__|requirements)\.|` +
		`^[^.]*$|#$|\.(csv|xlsx|jsonl?|html|ya?ml|toml|mod|sum|bak|orig|swp|log|pyc|class|o)$`)
)

// A filing says whose a file is.
type filing struct {
	file
	author, id, group string
	// bundle is equal for those files of an author that may use each other, and name is the path among them.
	bundle, name string
	// alone says that it lies at the top level, and late that it came after the deadline.
	alone, late bool
	// sent is Canvas's id of the file, which grows with time. Replaced says that it was sent again later.
	sent     int
	replaced bool
}

// fileUnder returns whose a file is, by its path below the level that has an entry for each author.
func fileUnder(f file, below string) filing {
	top, rest, inFolder := strings.Cut(below, "/")
	if m := moodleName().FindStringSubmatch(top); m != nil {
		return filing{file: f, author: m[1], id: m[2], name: path.Join(m[3], rest)}
	}
	if m := canvasName().FindStringSubmatch(top); m != nil && (!inFolder || isZip(top)) {
		sent, _ := strconv.Atoi(m[4]) // It may have none.
		name := path.Join(sentAgain().ReplaceAllString(m[5]+m[6], "$1"), rest)
		return filing{file: f, author: m[1], id: m[3], name: name, late: m[2] != "", sent: sent}
	}
	author := top
	if !inFolder || isZip(top) {
		author = cmp.Or(strings.TrimSuffix(Stem(top), ".tar"), top)
	}
	author = cmp.Or(savedAgain().ReplaceAllString(author, ""), author)
	if inFolder {
		return filing{file: f, author: author, bundle: top, name: rest}
	}
	return filing{file: f, author: author, bundle: top, name: top, alone: true}
}

// readAuthors returns the authors of some files, by group and name.
func (r *reader) readAuthors(files []file) (authors []Author, _ error) {
	whose := func(f filing) string { return f.group + "\x00" + f.author + "\x00" + f.id }
	for _, own := range groupBy(r.fileAll(files), whose) {
		author, err := r.readAuthor(own)
		if err = cmp.Or(context.Cause(r.ctx), err); err != nil {
			return nil, err
		}
		authors = append(authors, author)
	}
	return authors, nil
}

// groupBy splits filings into those with equal keys, in the order of the keys.
func groupBy(filings []filing, key func(filing) string) (groups [][]filing) {
	byKey := map[string][]filing{}
	for _, f := range filings {
		byKey[key(f)] = append(byKey[key(f)], f)
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		groups = append(groups, byKey[key])
	}
	return groups
}

// fileAll returns a filing for each file that has an author.
func (r *reader) fileAll(files []file) (filings []filing) {
	wrapper, fromCourse := r.wrapper(files, ""), false
	for _, f := range files {
		below, inside := strings.CutPrefix(f.path, wrapper)
		group := ""
		if r.GroupBy == ByFolder {
			group = ungrouped
			if first, rest, ok := strings.Cut(below, "/"); ok {
				group, below = strings.TrimSuffix(first, ".zip"), rest
			}
		}
		if inside && below != "" {
			filed := fileUnder(f, below)
			filed.group, fromCourse = group, fromCourse || filed.id != ""
			filings = append(filings, filed)
		}
	}
	return slices.DeleteFunc(filings, func(f filing) bool {
		if !f.alone || f.err != nil && isZip(f.name) || kindOf(f.name) == sourceFile && f.name != "__init__.py" {
			return false
		}
		stray := noAuthor().MatchString(f.name) || fromCourse && kindOf(f.name) == notCode
		if stray && f.name != "__init__.py" {
			r.leaveOut(f.file)
		}
		return stray
	})
}

func (r *reader) leaveOut(f file) {
	if r.LeftOut != nil {
		r.LeftOut(r.shown(f.path))
	}
}

// wrapper returns the folders, with a slash at their end, that packing or unpacking has put around a whole
// download. It looks below outer, and returns "" if there are none, as when the only folder is one author's.
func (r *reader) wrapper(files []file, outer string) string {
	files = filter(files, func(f file) bool {
		name := strings.TrimPrefix(f.path, outer)
		return strings.Contains(name, "/") || !noAuthor().MatchString(name)
	})
	if len(files) == 0 {
		return ""
	}
	folder, _, _ := strings.Cut(strings.TrimPrefix(files[0].path, outer), "/")
	wrapper := outer + folder + "/"
	outside := func(f file) bool { return !strings.HasPrefix(f.path, wrapper) }
	if moodleName().MatchString(folder) || canvasName().MatchString(folder) || slices.ContainsFunc(files, outside) {
		return ""
	}
	namesake := Stem(folder) == Stem(asText(filepath.Base(r.download)))
	if r.GroupBy == ByFolder && !namesake {
		return ""
	}
	solved := map[string]bool{}
	for _, f := range files {
		filed := fileUnder(f, strings.TrimPrefix(f.path, wrapper))
		if (!filed.alone || f.unpacked || namesake) && r.inspect(filed).entry {
			solved[filed.author] = true
		}
		if filed.id != "" || len(solved) > 1 || r.GroupBy == ByFolder {
			return wrapper
		}
	}
	return r.wrapper(files, wrapper)
}

// readAuthor reads the files of one author.
func (r *reader) readAuthor(own []filing) (Author, error) {
	slices.SortStableFunc(own, func(a, b filing) int { return cmp.Or(b.sent-a.sent, cmp.Compare(a.path, b.path)) })
	author := Author{Name: cmp.Or(own[0].author, own[0].id), ID: own[0].id, Group: own[0].group}
	latest := map[string]int{}
	for i, f := range own {
		top, _, _ := strings.Cut(f.name, "/")
		latest[top] = max(latest[top], f.sent)
		if f.sent < latest[top] {
			own[i].bundle, own[i].replaced = strconv.Itoa(f.sent), true
		}
	}
	if slices.ContainsFunc(own, func(f filing) bool { return f.late }) {
		author.Notes = append(author.Notes, "Late.")
	}
	own = slices.DeleteFunc(own, filing.isEmptyFolder)
	for _, bundle := range groupBy(own, func(f filing) string { return f.bundle }) {
		if err := r.readBundle(bundle, &author); err != nil {
			return author, err
		}
	}
	author.choose()
	return author, nil
}
