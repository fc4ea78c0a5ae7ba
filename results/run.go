// Package results is the run folder: what a run was asked to do, the records of what happened, and
// the summary that is derived from them. A [Recorder] writes a folder, [Load] reads one, [Merge]
// joins shards and [Compare] pairs two runs.
//
// An error that other settings would mend wraps one with the method Settings() []string, which names
// them in lower-case words, such as "resume" or "memory limit".
package results

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/results/internal/machine"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Format is the version of the run folder that this build writes, and the newest that it opens.
const Format = 1

// A Run describes a run before it starts. It is stored as run.json.
type Run struct {
	Format int `json:"format"`
	// Command is the command line that repeats the run, word by word, without the flags that say
	// where or in which parts it ran. It is empty for a run started from Go.
	Command []string  `json:"command"`
	Started time.Time `json:"started"`
	Corpus  Corpus    `json:"corpus"`
	Solvers []Solver  `json:"solvers"`

	// Rounds is how often each solver is timed on each puzzle, and 0 for a run that only verifies.
	Rounds int `json:"rounds"`
	// KeepGoing says that no solver is dropped at its first failure.
	KeepGoing   bool          `json:"keep_going"`
	Timeout     time.Duration `json:"timeout_ns"`
	MemoryLimit int64         `json:"memory_limit_bytes"`
	Workers     int           `json:"workers"`
	Shard       Shard         `json:"shard,omitzero"`
	// Sandbox lists what was confined for the solvers that were built from files, or is "none".
	Sandbox string `json:"sandbox,omitempty"`
	// MaxSlowdown, if set, is the fraction by which a solver may be slower than the one named before it.
	MaxSlowdown *float64 `json:"max_slowdown,omitempty"`
	// Merged is the number of shards that [Merge] made this run of, and otherwise 0.
	Merged int `json:"merged_shards,omitempty"`
	// Grading is set if the run gives marks.
	Grading *Grading `json:"grading,omitempty"`
	// Unlocked says that the run was written on a file system without locks.
	Unlocked bool `json:"unlocked,omitempty"`

	Machine machine.Machine `json:"machine"`
	// OtherMachines did a part of the run, after a resume or as shards.
	OtherMachines []machine.Machine `json:"other_machines,omitempty"`
	Build         Build             `json:"build"`
}

func (r Run) validate() error {
	switch {
	case r.Format > Format:
		return fmt.Errorf("format %d is newer than this keymaze, which opens up to format %d: use a newer keymaze",
			r.Format, Format)
	case r.Format < 1:
		return errors.New("no format version")
	case len(r.Solvers) == 0:
		return errors.New("a run needs a solver")
	case r.Grading != nil && (len(r.Grading.Authors) != len(r.Solvers) || len(r.Grading.Tests) == 0):
		return errors.New("a run that gives marks needs tests, and an author for each solver")
	case r.Rounds < 0:
		return fmt.Errorf("a run cannot have %d rounds", r.Rounds)
	case r.Shard != Shard{} && (r.Shard.Index < 1 || r.Shard.Index > r.Shard.Count):
		return fmt.Errorf("there is no shard %s", r.Shard)
	}
	taken := map[string]bool{}
	for _, solver := range r.Solvers {
		if solver.Name == StatedAnswer {
			return fmt.Errorf("the name %q is kept for the corpus's own answers", solver.Name)
		}
		if taken[asStored(solver.Name)] {
			return fmt.Errorf("two solvers are named %q", solver.Name)
		}
		taken[asStored(solver.Name)] = true
	}
	return nil
}

// asStored returns a string as JSON stores it, with each invalid byte replaced.
func asStored(s string) string { return string([]rune(s)) }

// step is the distance between the indexes of a range's puzzles.
func (r Run) step() int64 { return int64(max(1, r.Shard.Count, r.Merged)) }

// addMachine notes that m did a part of the run, and reports whether that is news.
func (r *Run) addMachine(m machine.Machine) bool {
	if r.Machine.SameAs(m) || slices.ContainsFunc(r.OtherMachines, m.SameAs) {
		return false
	}
	r.OtherMachines = append(r.OtherMachines, m)
	return true
}

// A Corpus says which puzzles a run takes.
type Corpus struct {
	// Description is for people, such as "cases.txt" or "leetcode preset, seed 1".
	Description string `json:"description"`
	// Identity is equal for two corpora only if they list the same puzzles, seed, count and split
	// aside. It is empty where that cannot be known beforehand, as for standard input.
	Identity string `json:"identity"`
	// Generator is the generator's version, and 0 for puzzles that come from elsewhere.
	Generator int    `json:"generator,omitempty"`
	Seed      uint64 `json:"seed,omitempty"`
	// Count is the number of puzzles asked for, over all shards, and 0 for as many as there are.
	Count int64     `json:"count,omitempty"`
	Split bool      `json:"split,omitempty"`
	Sweep gen.Sweep `json:"sweep,omitzero"`
	// Strong is how many puzzles of the strong set come before the generator's. Count includes them.
	Strong int `json:"strong,omitempty"`
}

// A Shard is one of Count parts of a run: the puzzles i for which i%Count is Index-1.
// The zero Shard is the whole run.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// String returns the shard as "2/8", or "none" for the whole run.
func (s Shard) String() string {
	if s.Count == 0 {
		return "none"
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// A Solver is one contender in a run.
type Solver struct {
	Name        string `json:"name"`
	Fingerprint string `json:"fingerprint"`
	// Identity is a hash of all that its build reads, and Toolchain the compiler or interpreter with its
	// version. Only a solver from source files has them, and none in a run of an earlier release.
	Identity  string `json:"identity,omitempty"`
	Toolchain string `json:"toolchain,omitempty"`
	// BuiltIn is the catalogue's name for a built-in solver, even a renamed one.
	BuiltIn string `json:"built_in,omitempty"`
	// Reproduce is the command, word by word, that verifies this solver alone. Only a timed run has it.
	Reproduce []string `json:"reproduce,omitempty"`
	// Rules, unless empty, are those that the solver may rely on.
	Rules puzzle.Rules `json:"rules,omitempty"`
	// Joined says that the run added this solver, so that the named ones have a cross-check.
	Joined bool `json:"joined,omitempty"`
	// Overhead names what its times include beside the search, unless it timed itself.
	Overhead string `json:"overhead,omitempty"`
	// Flags are what it was built with beyond the usual.
	Flags string `json:"flags,omitempty"`
	// Commit is the full hash of the commit that its files were taken from, if any, and Subject is that commit's.
	Commit  string `json:"commit,omitempty"`
	Subject string `json:"subject,omitempty"`
	// Skip is how many revisions of other branches stand between a revision and the one that it changed.
	Skip int `json:"skip,omitempty"`
	// BuildError says why the solver did not build or load. It then has no verdicts.
	BuildError string `json:"build_error,omitempty"`
	// Fault is the fault of the machine that kept the solver from being built.
	Fault string `json:"machine_fault,omitempty"`
}

// ThisMachine describes the machine that the program runs on, except its clock. Memory is what
// the process may use, which a container or a batch job can make less than what is installed.
func ThisMachine() machine.Machine {
	return machine.Machine{
		OS: runtime.GOOS, Arch: runtime.GOARCH, CPU: machine.CPU(), Cores: runtime.NumCPU(), Memory: machine.Memory(),
	}
}

// A Build identifies the program that made a run.
type Build struct {
	Version string `json:"version"`
	Commit  string `json:"commit"`
	Go      string `json:"go"`
	Vector  string `json:"vector"`
}
