package results

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/gofrs/flock"

	"github.com/keymaze/keymaze/results/internal/atomicfile"
)

// The files that are the run. A folder holds a run once it has the first. It is never overwritten, and has one
// writer at a time.
const (
	runFile     = "run.json"
	recordsFile = "records.jsonl"
	// huntFile holds a [Hunt] for each solver. Later finds replace earlier ones, so it is rewritten whole each time.
	huntFile = "hunt.json"
	lockFile = ".lock"
	// shardsFolder is where a cluster run keeps its parts, inside the folder of the whole.
	shardsFolder = "shards"
)

func recordsPath(dir string) string { return filepath.Join(dir, recordsFile) }

func holds(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}

// readRun reads run.json. A missing one gives an error that is [fs.ErrNotExist].
func readRun(dir string) (run Run, err error) {
	path := filepath.Join(dir, runFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return run, fmt.Errorf("%s is not a run folder: %w", dir, err)
	}
	err = json.Unmarshal(data, &run) // It goes on past a member to which a newer format gives another type.
	if err == nil || run.Format > Format {
		err = run.validate()
	}
	if err != nil {
		return Run{}, fmt.Errorf("%s: %w", path, err)
	}
	return run, nil
}

func writeRun(dir string, run Run) error {
	return atomicfile.Write(filepath.Join(dir, runFile), func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(run)
	})
}

// checkEmpty fails if dir holds anything but the allowed names and what a run leaves when it is
// killed before run.json is in place.
func checkEmpty(dir string, allowed ...string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if holds(dir, runFile) {
		return settingErrorf("resume",
			"%s already holds a run, and is never overwritten: choose another folder, or resume that run", dir)
	}
	for _, entry := range entries {
		name := entry.Name()
		if name != lockFile && !atomicfile.IsLeftover(name) && !slices.Contains(allowed, name) {
			return notEmpty(dir, name)
		}
	}
	return nil
}

// notEmpty returns the error for a folder in which a file is in the way.
func notEmpty(dir, name string) error {
	return fmt.Errorf("%s is not empty (it holds %q), and is never overwritten: choose another folder", dir, name)
}

// tryLock is replaced in tests.
var tryLock = (*flock.Flock).TryLock

// lockFolder makes dir and keeps other writers out of it, until the process ends at the latest. Where the
// file system has no locks it goes on, and the lock is not Locked.
func lockFolder(dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	// NFS refuses an exclusive lock on a file that is open only for reading.
	lock := flock.New(filepath.Join(dir, lockFile), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	switch locked, err := tryLock(lock); {
	case errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK):
	case err != nil:
		return nil, fmt.Errorf("lock %s: %w", dir, err)
	case !locked:
		return nil, fmt.Errorf("%s is in use: another process is writing to it", dir)
	}
	return lock, nil
}

// claimFolder locks a folder that is missing or empty. It looks before it locks, so as to leave nothing
// in a folder that it refuses, and again after, in case another process came between.
func claimFolder(dir string, allowed ...string) (*flock.Flock, error) {
	if err := checkEmpty(dir, allowed...); err != nil {
		return nil, err
	}
	lock, err := lockFolder(dir)
	if err != nil {
		return nil, err
	}
	if err := checkEmpty(dir, allowed...); err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	return lock, nil
}
