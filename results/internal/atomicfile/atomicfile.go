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
		info, err := entry.Info()
		if err == nil && IsLeftover(entry.Name()) && time.Since(info.ModTime()) > time.Minute {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// Write replaces the file at path with what fill writes. After an error the old file is as it was.
// The writer is buffered and keeps its first error, so writes need no check of their own.
func Write(path string, fill func(io.Writer) error) error {
	name := filepath.Join(filepath.Dir(path), tempPrefix+rand.Text())
	temp, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return underName(err, name, path)
	}
	defer os.Remove(name) //nolint:errcheck // It is gone if all went well.
	w := bufio.NewWriterSize(temp, 64<<10)
	if err := cmp.Or(fill(w), w.Flush(), temp.Sync(), temp.Close()); err != nil {
		return underName(err, name, path)
	}
	return os.Rename(name, path)
}

// underName makes an error about the temporary file name the file that the user knows.
func underName(err error, temp, path string) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == temp {
		return fmt.Errorf("write %s: %w", path, pathErr.Err)
	}
	return err
}
