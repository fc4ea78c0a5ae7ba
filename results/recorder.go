package results

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/keymaze/keymaze/results/internal/journal"
	"github.com/keymaze/keymaze/results/internal/machine"
)

// flushEvery is the most work that a killed run loses, beside what its workers had in hand.
const flushEvery = time.Second

// A Store says where a run is kept.
type Store struct {
	// Dir is the run folder. With "" nothing is kept.
	Dir string
	// Resume goes on with the run in Dir, or starts it if Dir is missing or empty.
	Resume bool
	// OnlyOnFailure makes the folder only once there is a failure, a disagreement or a build error.
	// If it cannot be made, the run goes on without it, and [Recorder.Close] returns why.
	OnlyOnFailure bool
}

// Resumed returns the stored run that a store goes on with, and false if there is none that can be read.
func (s Store) Resumed() (Run, bool) {
	run, err := readRun(s.Dir)
	return run, s.Resume && err == nil
}

// A Recorder writes a run folder. Its methods are safe for concurrent use.
type Recorder struct {
	// saving is held while waiting for the disk, and is taken before mu.
	saving, mu sync.Mutex

	dir string
	sum *aggregator
	// resumedOn is the machine of a resumed run, which counts only once it has taken a puzzle.
	resumedOn *machine.Machine
	// pending is the untimed ranges since the last write, as one.
	pending *Range
	// lines is what has been encoded but not written. It builds up while there is no folder.
	lines bytes.Buffer
	lock  *flock.Flock
	file  appender
	// due says that a call of save is on its way.
	due    bool
	closed bool
	// err is the first failed write. None follows it, so a torn record is always the last.
	err error
	// unsaved is why a folder that was needed only on failure could not be made.
	unsaved error
}

type appender interface {
	io.WriteCloser
	Sync() error
}

// Begin starts a run, or resumes one: [Recorder.Summary] then says how far it had come.
// It refuses a folder that holds anything else, or that another recorder has open. The context
// bounds only the reading of earlier records.
func Begin(ctx context.Context, run Run, store Store) (*Recorder, error) {
	run.Format = Format
	if err := run.validate(); err != nil {
		return nil, err
	}
	r := &Recorder{dir: store.Dir, sum: newAggregator(run)}
	var err error
	switch {
	case store.Resume && store.Dir == "":
		return nil, settingErrorf("out", "cannot resume without a run folder")
	case store.Resume && run.Corpus.Identity == "":
		return nil, errors.New("cannot resume: the corpus has no identity to tell that its puzzles are the same")
	case store.Dir == "":
	case holds(store.Dir, huntFile):
		return nil, fmt.Errorf("%s holds a hunt, which is never resumed or overwritten: choose another folder", r.dir)
	case store.Resume && holds(store.Dir, runFile):
		err = r.resume(ctx, run)
	case store.OnlyOnFailure:
		err = checkEmpty(store.Dir)
		if err == nil && slices.ContainsFunc(run.Solvers, func(s Solver) bool { return s.BuildError != "" }) {
			r.createForFinding()
		}
	default:
		err = r.create()
	}
	if err != nil {
		return nil, errors.Join(err, r.release())
	}
	r.sum.sampling = store.Dir != ""
	return r, nil
}

func (r *Recorder) create() (err error) {
	r.lock, err = claimFolder(r.dir)
	if err != nil {
		return err
	}
	r.sum.run.Unlocked = !r.lock.Locked()
	if err := writeRun(r.dir, r.sum.run); err != nil {
		return err
	}
	return r.openRecords()
}

// createForFinding does not end the run if it fails, since the finding is still to be shrunk and shown.
func (r *Recorder) createForFinding() {
	if err := r.create(); err != nil {
		r.dir, r.unsaved = "", fmt.Errorf("the run could not be saved in %s: %w", r.dir, err)
	}
}

func (r *Recorder) resume(ctx context.Context, run Run) (err error) {
	r.lock, err = lockFolder(r.dir)
	if err != nil {
		return err
	}
	stored, err := readRun(r.dir)
	if err != nil {
		return err
	}
	mended := stored.Merged == 0 && stored.mend(run)
	d := run.differences(stored)
	d.check("shard", "the shard", run.Shard, stored.Shard)
	if d != nil {
		return fmt.Errorf("cannot resume the run in %s: %w", r.dir, d)
	}
	// Every record is of all solvers, so a solver that the machine failed is tried again by going back to its fault.
	if mended {
		if err := r.openRecords(); err != nil {
			return err
		}
		return writeRun(r.dir, run)
	}
	r.sum = newAggregator(stored)
	if err := r.sum.replay(ctx, r.dir, stored.Merged == 0, func(Record, []byte) error { return nil }); err != nil {
		return err
	}
	if r.sum.end == nil && stored.Merged > 0 {
		return fmt.Errorf("cannot resume the run in %s: it was merged from shards; resume those and merge again", r.dir)
	}
	r.resumedOn = &run.Machine
	r.sum.replayed.Damage = "" // The damaged line is dropped now.
	return r.openRecords()
}

func (r *Recorder) openRecords() error {
	file, err := journal.Open(recordsPath(r.dir), r.sum.replayed.Size)
	if err == nil {
		r.file = file
	}
	return err
}

// Add records what happened next, and may keep the record. Untimed ranges without failures reach the file
// within a second, joined into one; all else is written at once. After a write has failed, Add and Close
// return that error.
func (r *Recorder) Add(record Record) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return errors.New("the recorder is closed")
	}
	if r.err != nil {
		return r.err
	}
	if record.Range != nil && r.resumedOn != nil {
		r.noteResumed()
	}
	if record.End != nil {
		record.End = new(*record.End)
		record.End.Puzzles = r.sum.total.Count
	}
	if err := r.sum.add(record); err != nil || r.dir == "" {
		return err
	}
	if record.Range != nil {
		r.addRange(*record.Range)
	} else {
		r.write(record)
	}
	if !r.due {
		r.due = true
		time.AfterFunc(flushEvery, r.save)
	}
	return r.err
}

// noteResumed writes run.json again if the run goes on with another machine, or without a lock.
func (r *Recorder) noteResumed() {
	run := &r.sum.run
	otherMachine := run.addMachine(*r.resumedOn)
	r.resumedOn = nil
	if otherMachine || !r.lock.Locked() {
		run.Unlocked = run.Unlocked || !r.lock.Locked()
		r.err = writeRun(r.dir, *run)
	}
}

func (r *Recorder) addRange(next Range) {
	next.Failures = slices.DeleteFunc(slices.Clone(next.Failures), func(f Failure) bool {
		return r.sum.party(f.Solver).placeFor(f.Index) >= MaxFailures
	})
	urgent := len(next.Failures) > 0
	if r.lock == nil && next.hasFinding() {
		r.createForFinding()
		urgent = true
	}
	if next.Batch != nil {
		next.Batch = next.Batch.stored(r.sum.outlierGrids(&next))
		r.write(Record{Range: &next})
		return
	}
	if r.pending == nil {
		r.pending = &Range{First: next.First, Step: next.Step, Tallies: make([]Tally, len(next.Tallies))}
	}
	r.pending.addCounts(&next)
	r.pending.Failures = next.Failures // any earlier ones were written at once
	if urgent {
		r.write()
	}
}

func (r *Range) hasFinding() bool {
	failed := func(t Tally) bool { return t.failed() > 0 }
	return r.Disagreements > 0 || len(r.Failures) > 0 || failed(r.Stated) || slices.ContainsFunc(r.Tallies, failed)
}

// write writes all that is pending, and then the records.
func (r *Recorder) write(records ...Record) {
	if r.pending != nil {
		records, r.pending = slices.Insert(records, 0, Record{Range: r.pending}), nil
	}
	for _, record := range records {
		r.err = cmp.Or(r.err, journal.Write(&r.lines, record))
	}
	if r.file != nil && r.err == nil {
		_, r.err = r.lines.WriteTo(r.file)
	}
}

// save puts all that was added on the disk, if there is a folder. Add does not have to wait for the disk meanwhile.
func (r *Recorder) save() {
	r.saving.Lock()
	defer r.saving.Unlock()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.due = false
	if file := r.file; file != nil && !r.closed {
		r.write()
		r.mu.Unlock()
		err := file.Sync()
		r.mu.Lock()
		r.err = cmp.Or(r.err, err)
	}
}

// Summary returns everything so far, resumed records included, with the same figures as [Load].
func (r *Recorder) Summary() *Summary {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.file == nil {
		return r.sum.summary("")
	}
	return r.sum.summary(r.dir)
}

// Close writes what is left and unlocks the folder. The run is complete only if an [End] was added.
func (r *Recorder) Close() error {
	r.saving.Lock()
	defer r.saving.Unlock()
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.closed {
		r.write()
		r.closed, r.err = true, cmp.Or(r.err, r.release(), r.unsaved)
	}
	return r.err
}

func (r *Recorder) release() (err error) {
	if r.file != nil {
		err = cmp.Or(r.file.Sync(), r.file.Close())
	}
	if r.lock != nil {
		err = errors.Join(err, r.lock.Unlock())
	}
	return err
}
