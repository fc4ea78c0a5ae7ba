package results

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/keymaze/keymaze/results/internal/atomicfile"
)

const (
	runFile     = "run.json"
	recordsFile = "records.jsonl"
	lockFile    = ".lock"
)

// readRun reads run.json. A missing one gives an error that is [fs.ErrNotExist].
func readRun(dir string) (Run, error) {
	path := filepath.Join(dir, runFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return Run{}, fmt.Errorf("%s is not a run folder: %w", dir, err)
	}
	// A newer format may give the other members other types, so its number is read alone.
	var version struct{ Format int }
	if err := json.Unmarshal(data, &version); err != nil {
		return Run{}, fmt.Errorf("%s: %w", path, err)
	}
	if version.Format > Format {
		return Run{}, fmt.Errorf("%s: format %d is newer than this keymaze, which opens up to format %d: use a newer keymaze",
			path, version.Format, Format)
	}
	var run Run
	if err = json.Unmarshal(data, &run); err == nil {
		err = run.validate()
	}
	if err != nil {
		return Run{}, fmt.Errorf("%s: %w", path, err)
	}
	return run, nil
}

func (r Run) validate() error {
	switch {
	case r.Format < 1:
		return errors.New("no format version")
	case len(r.Solvers) == 0:
		return errors.New("a run needs a solver")
	case r.Rounds < 0:
		return fmt.Errorf("a run cannot have %d rounds", r.Rounds)
	case r.Shard != Shard{} && (r.Shard.Index < 1 || r.Shard.Index > r.Shard.Count):
		return fmt.Errorf("there is no shard %s", r.Shard)
	}
	for i, solver := range r.Solvers {
		if solver.Name == StatedAnswer {
			return fmt.Errorf("the name %q is kept for the corpus's own answers", solver.Name)
		}
		if slices.ContainsFunc(r.Solvers[:i], func(other Solver) bool { return sameText(other.Name, solver.Name) }) {
			return fmt.Errorf("two solvers are named %q", solver.Name)
		}
	}
	return nil
}

func writeRun(dir string, run Run) error {
	data, err := json.MarshalIndent(run, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(filepath.Join(dir, runFile), append(data, '\n'))
}

// checkEmpty fails if dir holds anything but the allowed names and what a run leaves when it is
// killed before run.json is in place.
func checkEmpty(dir string, allowed ...string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if holdsRun(dir) {
		return fmt.Errorf("%s already holds a run, and is never overwritten: choose another folder, or go on with --resume", dir)
	}
	for _, entry := range entries {
		if name := entry.Name(); name != lockFile && !atomicfile.IsLeftover(name) && !slices.Contains(allowed, name) {
			return fmt.Errorf("%s is not empty (it holds %q), and is never overwritten: choose another folder", dir, name)
		}
	}
	return nil
}

func holdsRun(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, runFile))
	return err == nil
}

// lockFolder makes dir and keeps other writers out of it. The lock ends with the process.
func lockFolder(dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, lockFile), flock.SetPermissions(0o666))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("lock %s: %w", dir, err)
	}
	if !locked {
		return nil, fmt.Errorf("%s is in use: another process is writing to it", dir)
	}
	return lock, nil
}

// claimEmpty locks a folder that is missing or empty. It looks before it locks, so as to leave
// nothing in a folder that it refuses, and again after, in case another process came between.
func claimEmpty(dir string, allowed ...string) (*flock.Flock, error) {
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
