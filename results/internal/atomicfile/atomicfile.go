// Package atomicfile writes files that appear whole or not at all.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const tempPrefix = ".keymaze-tmp-"

// IsLeftover reports whether name is that of a file whose writer did not finish.
func IsLeftover(name string) bool { return strings.HasPrefix(name, tempPrefix) }

// Write replaces the file at path with what fill writes. The writer is buffered and keeps its
// first error, so fill need not check its writes. After any error the old file is as it was.
func Write(path string, fill func(io.Writer) error) error {
	temp := filepath.Join(filepath.Dir(path), tempPrefix+rand.Text())
	file, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return rename(err, temp, path)
	}
	buffer := bufio.NewWriterSize(file, 64<<10)
	if err = fill(buffer); err == nil {
		err = buffer.Flush()
	}
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = os.Rename(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp) // the error to report is the one above
	}
	return rename(err, temp, path)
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
