package results

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/keymaze/keymaze/results/internal/journal"
)

// Load reads a run folder, which may be unfinished or still being written, and summarizes it.
// It calls visit, unless that is nil, for each record in order. Visit may keep the record.
func Load(ctx context.Context, dir string, visit func(Run, Record) error) (*Summary, error) {
	run, err := readRun(dir)
	if err != nil {
		return nil, err
	}
	a := newAggregator(run)
	err = a.replay(ctx, dir, false, func(record Record, _ []byte) error {
		if visit == nil {
			return nil
		}
		return visit(run, record)
	})
	if err == nil && holds(dir, huntFile) {
		err = a.readHunt(dir)
	}
	if err != nil {
		return nil, err
	}
	return a.summary(dir), nil
}

// replay adds a folder's records, and passes each to visit with its line. With untilFault, it ends before the first
// fault of the machine.
func (a *aggregator) replay(ctx context.Context, dir string, untilFault bool, visit func(Record, []byte) error) error {
	var err error
	path, errFault := recordsPath(dir), errors.New("a fault of the machine")
	a.replayed, err = journal.Read(ctx, path, func(record Record, line []byte, number int) error {
		switch r := record.Range; {
		case record == Record{}:
			return nil // It is of a kind that a later version added.
		case r != nil && untilFault && slices.ContainsFunc(r.Tallies, func(t Tally) bool { return t.Fault != "" }):
			return errFault
		case r != nil && r.Batch != nil:
			r.Batch.restore()
		}
		if err := a.add(record); err != nil {
			return fmt.Errorf("%s:%d: %w", path, number, err)
		}
		return visit(record, line)
	})
	if errors.Is(err, errFault) {
		return nil
	}
	return err
}

// Progress returns how many puzzles a run has recorded, and whether it is complete. It reads only
// the end of the records. A run that has not begun has made no progress, which is no error.
func Progress(dir string) (puzzles int64, complete bool, err error) {
	last, err := journal.Last(recordsPath(dir), func(r Record) bool { return r.Range != nil || r.End != nil })
	if errors.Is(err, fs.ErrNotExist) {
		return 0, false, nil
	}
	if err == nil {
		_, err = readRun(dir)
	}
	switch {
	case err != nil || last == Record{}:
		return 0, false, err
	case last.End != nil:
		return last.End.Puzzles, true, nil
	}
	return last.Range.First/max(1, last.Range.Step) + last.Range.Count, false, nil
}
