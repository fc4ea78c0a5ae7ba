// Package journal keeps JSON objects in a file that only grows: one a line, each with a checksum.
// A writer that is killed can tear only the last line, which readers leave out.
package journal

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const checksumMember = `,"crc":"`

var errChecksum = errors.New("the checksum does not match")

func checksum(body []byte) []byte {
	return fmt.Appendf(nil, `%s%08x"`, checksumMember, crc32.Checksum(body, crc32.MakeTable(crc32.Castagnoli)))
}

// Write writes the line of a value, which must be a JSON object with a member or more.
func Write(w io.Writer, value any) error {
	object, err := json.Marshal(value)
	if err == nil {
		body := object[:len(object)-1]
		_, err = fmt.Fprintf(w, "%s%s}\n", body, checksum(body))
	}
	return err
}

func decode[T any](line []byte) (value T, err error) {
	at := bytes.LastIndex(line, []byte(checksumMember))
	if at < 0 || !bytes.HasPrefix(line[at:], checksum(line[:at])) {
		return value, errChecksum
	}
	err = json.Unmarshal(line, &value)
	return value, err
}

// An Extent is the part of a file that is intact.
type Extent struct {
	Size int64
	// Damage describes a last line that has its newline but is torn, as after a power cut.
	Damage string
}

// Read passes each value in a file to visit, with its line. A missing file is empty.
// An error of visit's is returned as it is.
func Read[T any](ctx context.Context, path string, visit func(value T, line []byte, number int) error) (Extent, error) {
	var intact Extent
	file, err := os.Open(path)
	if err != nil {
		return intact, unless(err, fs.ErrNotExist)
	}
	defer file.Close() //nolint:errcheck // only read

	reader := bufio.NewReaderSize(file, 256<<10)
	for number := 1; ; number++ {
		line, err := reader.ReadBytes('\n')
		if err != nil {
			return intact, unless(err, io.EOF)
		}
		if ctx.Err() != nil {
			return intact, context.Cause(ctx)
		}
		value, err := decode[T](line)
		if err != nil {
			_, malformed := errors.AsType[*json.SyntaxError](err)
			next, _ := reader.Peek(1)
			if len(next) > 0 || !malformed && !errors.Is(err, errChecksum) {
				return intact, fmt.Errorf("%s:%d: damaged record: %w", path, number, err)
			}
			intact.Damage = fmt.Sprintf("%s:%d: damaged record: %v", filepath.Base(path), number, err)
			return intact, nil
		}
		if err := visit(value, line, number); err != nil {
			return intact, err
		}
		intact.Size += int64(len(line))
	}
}

// Last returns the last intact value in a file that is wanted, or the zero T. It reads from the end.
func Last[T any](path string, wanted func(T) bool) (none T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return none, err
	}
	defer file.Close() //nolint:errcheck // only read
	size, err := file.Seek(0, io.SeekEnd)
	for window, start := int64(16<<10), size; err == nil && start > 0; window *= 4 {
		start = max(0, size-window)
		var tail []byte
		tail, err = io.ReadAll(io.NewSectionReader(file, start, window))
		lines := bytes.Split(tail, []byte("\n"))
		for i := len(lines) - 2; i >= 0; i-- { // The last piece has no newline.
			if value, err := decode[T](lines[i]); err == nil && wanted(value) {
				return value, nil
			}
		}
	}
	return none, err
}

// Open opens a file for writing after its first size bytes, and drops the rest.
func Open(path string, size int64) (*os.File, error) {
	// Not O_APPEND: Windows cannot truncate such a file.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	_, seekErr := file.Seek(size, io.SeekStart)
	if err := errors.Join(seekErr, file.Truncate(size)); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

func unless(err, harmless error) error {
	if errors.Is(err, harmless) {
		return nil
	}
	return err
}
