package results

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/keymaze/keymaze/results/internal/atomicfile"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Hunt is what a search for slow puzzles found for one solver.
type Hunt struct {
	// Slowest holds up to ten unlike puzzles, slowest first. None has the time of one short call.
	Slowest []Find `json:"slowest,omitempty"`
	// WorstSample is the slowest of the Samples puzzles that were tried as they came.
	WorstSample *Find `json:"worst_sample,omitempty"`
	Samples     int64 `json:"samples"`
	// History has an entry for each change of either record.
	History []Milestone `json:"history,omitempty"`
}

// A Find is a puzzle with the least time that a solver took on it.
type Find struct {
	Name   string        `json:"name,omitempty"`
	Puzzle puzzle.Puzzle `json:"grid"`
	Time   time.Duration `json:"time_ns"`
	Calls  int           `json:"calls"`
	// TimedOut says that Time is the limit, within which the solver did not answer.
	TimedOut bool `json:"timed_out,omitempty"`
}

// A Milestone holds the records of a hunt at one moment. A time of 0 means that there is none yet.
type Milestone struct {
	Elapsed     time.Duration `json:"elapsed_ns"`
	Slowest     time.Duration `json:"slowest_ns"`
	WorstSample time.Duration `json:"worst_sample_ns"`
}

// SaveHunt replaces what a hunt has found so far. It takes an entry for each of the run's solvers.
func (r *Recorder) SaveHunt(found []Hunt) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.sum.setHunt(found); err != nil || r.file == nil {
		return err
	}
	return atomicfile.Write(filepath.Join(r.dir, huntFile), func(w io.Writer) error {
		return json.NewEncoder(w).Encode(found)
	})
}

func (a *aggregator) readHunt(dir string) error {
	path := filepath.Join(dir, huntFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var found []Hunt
	err = json.Unmarshal(data, &found)
	if err := cmp.Or(err, a.setHunt(found)); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (a *aggregator) setHunt(found []Hunt) error {
	if len(found) != len(a.solvers) {
		return fmt.Errorf("the hunt has %d entries for %d solvers", len(found), len(a.solvers))
	}
	for i, hunt := range found {
		a.solvers[i].Hunt = &hunt
	}
	return nil
}
