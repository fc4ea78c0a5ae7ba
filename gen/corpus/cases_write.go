package corpus

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

const inputSuffix, answerSuffix = ".in", ".ans"

// A folder is a sink that writes cases to a hidden folder, which then becomes the target. An empty
// target that exists may be a mount point or somebody's working directory, so it is kept: the hidden
// folder is made inside it, and the files move up.
type folder struct {
	path           string // as the user gave it
	target, hidden string
	existed        bool
	count          int
	text           []byte
}

var errOccupied = errors.New("the folder already holds something")

func createFolder(path string) (sink, error) {
	f := &folder{path: path}
	if err := f.open(); err != nil {
		return nil, writeError(path, err)
	}
	return f, nil
}

func (f *folder) open() (err error) {
	name := f.path
	if trimmed := strings.TrimRightFunc(name, isPathSeparator); trimmed != filepath.VolumeName(name) {
		name = trimmed
	}
	if f.target, err = followLinks(name); err != nil {
		return err
	}
	parent, _ := filepath.Split(f.target)
	switch info, err := os.Stat(f.target); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !info.IsDir():
		return errors.New("it is not a folder")
	default:
		if err := checkHoldsOnly(f.target, 0); err != nil {
			return err
		}
		parent, f.existed = f.target+string(filepath.Separator), true
	}
	f.hidden = parent + temporaryName()
	return os.Mkdir(f.hidden, 0o777)
}

func isPathSeparator(r rune) bool { return r == '/' || r == filepath.Separator }

// checkHoldsOnly fails if dir has more entries than expected.
func checkHoldsOnly(dir string, expected int) error {
	d, err := os.Open(dir)
	if err != nil {
		return err
	}
	names, err := d.Readdirnames(expected + 1)
	if len(names) > expected {
		err = errOccupied
	} else if errors.Is(err, io.EOF) {
		err = nil
	}
	return errors.Join(err, d.Close())
}

func caseFile(dir string, number int, suffix string) string {
	return fmt.Sprintf("%s%c%03d%s", dir, filepath.Separator, number, suffix)
}

func (f *folder) write(c puzzle.Case) error {
	f.count++
	f.text = appendText(f.text[:0], c.Puzzle)
	err := os.WriteFile(caseFile(f.hidden, f.count, inputSuffix), f.text, 0o666)
	if err == nil && c.Stated {
		err = os.WriteFile(caseFile(f.hidden, f.count, answerSuffix), fmt.Appendln(f.text[:0], c.Answer), 0o666)
	}
	return writeError(f.path, err)
}

func (f *folder) commit() error {
	if !f.existed {
		return writeError(f.path, os.Rename(f.hidden, f.target))
	}
	if err := checkHoldsOnly(f.target, 1); err != nil {
		return writeError(f.path, err)
	}
	if err := f.move(f.hidden, f.target); err != nil {
		_ = f.move(f.target, f.hidden) // back, for abort to remove
		return writeError(f.path, err)
	}
	return writeError(f.path, os.Remove(f.hidden))
}

// move moves those of the cases' files that are in one folder to another.
func (f *folder) move(from, to string) error {
	for number := 1; number <= f.count; number++ {
		for _, suffix := range [...]string{answerSuffix, inputSuffix} {
			err := os.Rename(caseFile(from, number, suffix), caseFile(to, number, suffix))
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	return nil
}

func (f *folder) abort() {
	_ = os.RemoveAll(f.hidden) // an error would only hide the one that led here
}
