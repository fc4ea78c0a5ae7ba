package results

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Load reads a run folder, which may be unfinished or still being written, and summarizes it.
// It calls visit, unless that is nil, for each record in order. Visit may keep the record.
func Load(ctx context.Context, dir string, visit func(Run, Record) error) (*Summary, error) {
	run, err := readRun(dir)
	if err != nil {
		return nil, err
	}
	l := newLedger(run, true)
	_, err = l.replay(ctx, dir, func(record Record, _ []byte) error {
		if visit == nil {
			return nil
		}
		return visit(run, record)
	})
	if err != nil {
		return nil, err
	}
	return l.summary(dir), nil
}

// replay adds a folder's records to the ledger, and passes each to visit with its line, which is
// valid only during the call. It returns their size in bytes, which leaves out a torn last one.
func (l *ledger) replay(ctx context.Context, dir string, visit func(Record, []byte) error) (size int64, err error) {
	path := filepath.Join(dir, recordsFile)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil // the run was killed just after it wrote run.json
	} else if err != nil {
		return 0, err
	}
	defer file.Close() //nolint:errcheck // only read

	reader := bufio.NewReaderSize(file, 256<<10)
	var line []byte
	for number := 1; ; number++ {
		if line, err = readLine(reader, line[:0]); errors.Is(err, io.EOF) {
			return size, nil
		} else if err != nil {
			return 0, err
		}
		if ctx.Err() != nil {
			return 0, context.Cause(ctx)
		}
		record, err := decodeRecord(line)
		if errors.Is(err, errChecksum) && atEnd(reader) {
			// After a power cut, the end of a write may be on disk without its middle.
			l.damagedEnd = fmt.Sprintf("%s:%d: %v", recordsFile, number, err)
			return size, nil
		}
		if err == nil {
			err = l.add(record)
		}
		if err != nil {
			return 0, fmt.Errorf("%s:%d: %w", path, number, err)
		}
		if err := visit(record, line); err != nil {
			return 0, err
		}
		size += int64(len(line))
	}
}

// readLine appends a line of any length. One without its newline gives io.EOF.
func readLine(reader *bufio.Reader, line []byte) ([]byte, error) {
	for {
		piece, err := reader.ReadSlice('\n')
		if line = append(line, piece...); !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

func atEnd(reader *bufio.Reader) bool {
	_, err := reader.Peek(1)
	return errors.Is(err, io.EOF)
}

// Progress returns how many puzzles a run has recorded, and whether it is complete. It reads only
// the end of the records. A run that has not begun has made no progress, which is no error.
func Progress(dir string) (puzzles int64, complete bool, err error) {
	file, err := os.Open(filepath.Join(dir, recordsFile))
	if errors.Is(err, fs.ErrNotExist) {
		return 0, false, nil
	} else if err != nil {
		return 0, false, err
	}
	defer file.Close() //nolint:errcheck // only read
	if _, err := readRun(dir); err != nil {
		return 0, false, err
	}
	info, err := file.Stat()
	if err != nil {
		return 0, false, err
	}
	for window := int64(16 << 10); ; window *= 4 {
		tail := make([]byte, min(window, info.Size()))
		// The file may have shrunk meanwhile, as a resume drops a torn record.
		n, err := file.ReadAt(tail, info.Size()-int64(len(tail)))
		if err != nil && !errors.Is(err, io.EOF) {
			return 0, false, err
		}
		switch record := lastMilestone(tail[:n]); {
		case record.End != nil:
			return record.End.Puzzles, true, nil
		case record.Range != nil:
			return record.Range.First/max(1, record.Range.Step) + record.Range.Count, false, nil
		case window >= info.Size():
			return 0, false, nil
		}
	}
}

// lastMilestone returns the last whole range or end in tail, or the zero Record.
func lastMilestone(tail []byte) Record {
	for len(tail) > 0 {
		start := bytes.LastIndexByte(tail[:len(tail)-1], '\n') + 1
		if record, err := decodeRecord(tail[start:]); err == nil && record.Shrunk == nil {
			return record
		}
		tail = tail[:start]
	}
	return Record{}
}
