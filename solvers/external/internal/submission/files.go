package submission

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

const (
	// maxFileSize bounds a file that is read, and a line of samples. A zip may be larger.
	maxFileSize = 16 << 20
	// maxNesting is how many zips may lie one within another.
	maxNesting = 4
)

// A load is how much an archive holds once it is unpacked, litter aside.
type load struct{ files, bytes uint64 }

var (
	// downloadLimit is for all archives together, and innerLimit for each that an author handed in.
	downloadLimit = load{files: 50_000, bytes: 2 << 30}
	innerLimit    = load{files: 5_000, bytes: 256 << 20}
)

// add counts the members of an archive, and returns an error past the limit.
func (l *load) add(members []*zip.File, limit load) error {
	l.files += uint64(len(members))
	for _, member := range members {
		l.bytes += min(member.UncompressedSize64, limit.bytes+1) // The sum must not overflow.
	}
	switch {
	case l.files > limit.files:
		return fmt.Errorf("it holds more than the limit of %s files", humanize.Comma(int64(limit.files)))
	case l.bytes > limit.bytes:
		return fmt.Errorf("it unpacks to more than the limit of %s", humanize.IBytes(limit.bytes))
	}
	return nil
}

// A file is one file of a download.
type file struct {
	// path is its place in the download, with slashes. A zip counts as a folder.
	path string
	// disk is where its content is, unless err says why it cannot be read.
	disk     string
	err      error
	unpacked bool
}

// A damage is trouble with one file of a download, which need not stop the reading of the others.
type damage struct{ error }

// IsDamage reports whether an error is about a file or a line that cannot be read, or whose language is
// not known.
func IsDamage(err error) bool { return errors.As(err, new(damage)) }

var (
	errUnreadable = damage{errors.New("it cannot be read: it is a broken link, a special file or closed to you")}
	errTooLarge   = damage{fmt.Errorf("it is larger than the limit of %s", humanize.IBytes(maxFileSize))}
)

// leadsOut matches the name of a member that is absolute, or that climbs.
var leadsOut = lazy.Regexp(`^/|(^|/)\.\./`)

var litter = strings.Fields("__MACOSX __pycache__ node_modules site-packages venv CMakeFiles Thumbs.db desktop.ini")

// isLitter reports whether a file or folder is hidden, or is one that tools leave beside solutions.
func isLitter(name string) bool {
	if moodleName().MatchString(name) { // Some students have a dot for a first name.
		return strings.HasPrefix(name, "._")
	}
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, "~") ||
		slices.Contains(litter, name)
}

func isZip(name string) bool { return hasExtension(name, ".zip") }

// expand returns the files that f holds if it is a folder or a zip, and else f itself. So it does, too, if f is
// damaged or holds nothing. F lies within depth zips, and above has the real paths of the folders that hold it.
func (r *reader) expand(f file, depth int, above []string) ([]file, error) {
	found := []file{f}
	info, err := os.Stat(f.disk)
	switch {
	case f.err != nil:
		err = f.err
	case err != nil || !info.IsDir() && !info.Mode().IsRegular():
		err = errUnreadable
	case info.IsDir():
		found, err = r.listFolder(f, above)
	case isZip(f.path):
		found, err = r.unzip(f, depth+1)
	case info.Size() > maxFileSize:
		err = errTooLarge
	}
	if IsDamage(err) {
		f.err = err
		return []file{f}, context.Cause(r.ctx)
	}
	if len(found) == 0 {
		found = []file{{path: f.path + "/"}}
	}
	return found, cmp.Or(context.Cause(r.ctx), err)
}

// listFolder follows links, unless they lead back to a folder that holds them.
func (r *reader) listFolder(dir file, above []string) (files []file, _ error) {
	entries, err := os.ReadDir(dir.disk)
	if err != nil {
		return nil, damage{err}
	}
	resolved := paths.Real(dir.disk)
	if slices.ContainsFunc(above, func(path string) bool { return paths.Within(resolved, path) }) {
		return nil, nil
	}
	for _, entry := range entries {
		if isLitter(entry.Name()) {
			continue
		}
		f := file{path: path.Join(dir.path, asText(entry.Name())), disk: filepath.Join(dir.disk, entry.Name())}
		found, err := r.expand(f, 0, append(above, resolved))
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	return files, nil
}

// isEmptyFolder reports whether f only stands for a folder, which may be all that an author has.
func (f file) isEmptyFolder() bool { return strings.HasSuffix(f.path, "/") }

// asText composes a name, which macOS stores decomposed, and escapes one that is not UTF-8.
func asText(name string) string {
	if utf8.ValidString(name) {
		return norm.NFC.String(name)
	}
	return strings.Trim(strconv.Quote(name), `"`)
}

// unzip returns the files of a zip that lies within depth others. No name in it decides where a file
// is written: each is unpacked under a number.
func (r *reader) unzip(packed file, depth int) (files []file, _ error) {
	if depth >= maxNesting {
		return nil, damage{fmt.Errorf("zips are nested beyond the limit of %d", maxNesting)}
	}
	archive, err := zip.OpenReader(packed.disk)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, damage{fmt.Errorf("it is damaged: %w", err)}
	}
	defer func() { _ = archive.Close() }()
	var members []*zip.File
	for _, member := range archive.File {
		member.Name = memberName(member)
		switch place, whole := placeOf(member.Name); {
		case place == "":
		case whole && !member.Mode().IsDir():
			members = append(members, member)
		default:
			files = append(files, file{path: path.Join(packed.path, place) + "/"})
		}
	}
	// The limits are checked before anything is unpacked. Package zip holds each member to its stated size.
	if err := new(load).add(members, innerLimit); err != nil && depth > 0 {
		return nil, damage{err}
	}
	if err := r.unpacked.add(members, downloadLimit); err != nil {
		return nil, err
	}
	files = slices.Compact(files)
	for _, member := range members {
		place, _ := placeOf(member.Name)
		f := file{path: path.Join(packed.path, place), disk: r.newPath(), unpacked: true}
		// In an author's own zip, such a file is still that author's.
		if f.err = unpack(member, f.disk); f.err == nil && depth == 0 && leadsOut().MatchString(member.Name) {
			f.err = damage{errors.New("its name leads out of its zip")}
		}
		found, err := r.expand(f, depth, nil)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	return files, nil
}

// placeOf returns a member's path within its zip. Each ".." is dropped, and not followed, so that no file
// becomes another author's. For litter it returns false, and the folder that holds it.
func placeOf(name string) (place string, whole bool) {
	for step := range strings.SplitSeq(name, "/") {
		switch {
		case step == "." || step == "..":
		case isLitter(step):
			return place, false
		default:
			place = path.Join(place, step)
		}
	}
	return place, true
}

// memberName returns a member's name in UTF-8, with slashes. Many tools write UTF-8 without saying so.
// Others add it in Info-ZIP's extra field, and for the rest the format prescribes code page 437.
func memberName(member *zip.File) string {
	const unicodePath, headerSize, versionAndSum = 0x7075, 4, 5
	name := member.Name
	for extra := member.Extra; len(extra) >= headerSize; {
		end := min(headerSize+int(binary.LittleEndian.Uint16(extra[2:])), len(extra))
		if binary.LittleEndian.Uint16(extra) == unicodePath && end > headerSize+versionAndSum {
			name = string(extra[headerSize+versionAndSum : end])
		}
		extra = extra[end:]
	}
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // Every byte has a character.
	}
	return asText(strings.ReplaceAll(name, `\`, "/"))
}

func unpack(member *zip.File, disk string) error {
	const encrypted = 1
	switch {
	case !member.Mode().IsRegular():
		return damage{errors.New("it is a link or a special file")}
	case member.Flags&encrypted != 0:
		return damage{errors.New("it is encrypted")}
	case member.UncompressedSize64 > maxFileSize && !isZip(member.Name):
		return errTooLarge
	}
	content, err := member.Open()
	if err != nil {
		return damage{err}
	}
	defer func() { _ = content.Close() }()
	out, err := os.Create(disk)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, content)
	if _, onDisk := errors.AsType[*fs.PathError](err); err != nil && !onDisk {
		err = damage{fmt.Errorf("it is damaged: %w", err)}
	}
	return cmp.Or(out.Close(), err)
}
