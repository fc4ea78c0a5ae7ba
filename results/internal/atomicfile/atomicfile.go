// Package atomicfile writes files that appear whole or not at all.
package atomicfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const tempPrefix = ".keymaze-tmp-"

// IsLeftover reports whether name is that of a file whose writer did not finish.
func IsLeftover(name string) bool { return strings.HasPrefix(name, tempPrefix) }

// RemoveLeftovers removes what killed writers left in dir, as far as it can. A file that was written
// to in the last minute may still have its writer.
func RemoveLeftovers(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && IsLeftover(entry.Name()) && time.Since(info.ModTime()) > time.Minute {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// A File takes the place of the one at its path when it is committed. Its writer is buffered and
// keeps its first error, so writes need no check of their own.
type File struct {
	*bufio.Writer
	temp *os.File
	path string
}

// Create starts a file. Either [File.Commit] or [File.Discard] must follow.
func Create(path string) (*File, error) {
	name := filepath.Join(filepath.Dir(path), tempPrefix+rand.Text())
	temp, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, rename(err, name, path)
	}
	return &File{bufio.NewWriterSize(temp, 64<<10), temp, path}, nil
}

// Commit puts the file in place. After an error the old file is as it was.
func (f *File) Commit() error {
	err := cmp.Or(f.Flush(), f.temp.Sync(), f.temp.Close())
	if err == nil {
		err = os.Rename(f.temp.Name(), f.path)
	}
	if err != nil {
		f.Discard()
	}
	return rename(err, f.temp.Name(), f.path)
}

// Discard drops what was written. After Commit it does nothing.
func (f *File) Discard() {
	// Both fail if they were done before, and the caller has a better error to report.
	_ = f.temp.Close()
	_ = os.Remove(f.temp.Name())
}

// Write replaces the file at path with what fill writes to a [File].
func Write(path string, fill func(io.Writer) error) error {
	file, err := Create(path)
	if err != nil {
		return err
	}
	if err := fill(file); err != nil {
		file.Discard()
		return rename(err, file.temp.Name(), path)
	}
	return file.Commit()
}

// WriteBytes is [Write] for contents that are at hand.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// rename makes an error about the temporary file name the file that the user knows.
func rename(err error, temp, path string) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == temp {
		return fmt.Errorf("write %s: %w", path, pathErr.Err)
	}
	return err
}
