package results

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/keymaze/keymaze/results/internal/atomicfile"
	"github.com/keymaze/keymaze/results/internal/journal"
	"github.com/keymaze/keymaze/results/internal/text"
)

type shard struct {
	dir string
	run Run
}

// Merge joins all shards of a run into a complete run folder, out, which must be missing or empty
// except for a subfolder named shards. It refuses missing, repeated, unfinished and foreign shards.
// A merge that was killed can be done again.
func Merge(ctx context.Context, out string, dirs ...string) error {
	shards, err := gatherShards(dirs)
	if err != nil {
		return err
	}
	if holds(out, runFile) {
		return fmt.Errorf("%s already holds a run, and is never overwritten: choose another folder", out)
	}
	hadFolder, hadRecords := holds(out, "."), holds(out, recordsFile)
	lock, err := claimFolder(out, shardsFolder, recordsFile)
	if err != nil {
		return err
	}
	// Until it has run.json, out is not a run folder.
	if err = joinRecords(ctx, out, shards); err == nil {
		err = writeRun(out, joinRuns(shards, lock.Locked()))
	}
	if err == nil {
		return lock.Unlock()
	}
	// Undo what can be undone; the error to report is the first.
	if !hadRecords {
		_ = os.Remove(recordsPath(out))
	}
	_ = lock.Unlock()
	if !hadFolder {
		_ = os.Remove(lock.Path())
		_ = os.Remove(out)
	}
	return err
}

// gatherShards returns the shards in order, or an error that lists all that is wrong with them.
func gatherShards(dirs []string) ([]shard, error) {
	if len(dirs) == 0 {
		return nil, errors.New("no shards to merge")
	}
	var shards []shard
	var problems []error
	for _, dir := range dirs {
		switch run, err := readRun(dir); {
		case err != nil:
			problems = append(problems, err)
		case run.Shard.Count == 0:
			problems = append(problems, fmt.Errorf("%s is a whole run, not a shard", dir))
		case run.Corpus.Identity == "":
			problems = append(problems, fmt.Errorf("%s read a stream, or another corpus with no identity", dir))
		default:
			shards = append(shards, shard{dir, run})
		}
	}
	if len(shards) > 0 {
		problems = append(problems, checkShards(shards)...)
	}
	if problems != nil {
		return nil, fmt.Errorf("cannot merge: %w", errors.Join(problems...))
	}
	slices.SortFunc(shards, func(a, b shard) int { return a.run.Shard.Index - b.run.Shard.Index })
	return shards, nil
}

func checkShards(shards []shard) (problems []error) {
	model := commonest(shards)
	found := map[int]string{}
	for _, s := range shards {
		if m := s.mismatch(model); m != nil {
			problems = append(problems, fmt.Errorf("%s is foreign, from another run than %s: %w", s.dir, model.dir, m))
			continue
		}
		if first, ok := found[s.run.Shard.Index]; ok {
			problems = append(problems, fmt.Errorf("shard %s is repeated: %s and %s", s.run.Shard, first, s.dir))
			continue
		}
		found[s.run.Shard.Index] = s.dir
		if _, complete, err := Progress(s.dir); err != nil {
			problems = append(problems, err)
		} else if !complete {
			problems = append(problems, s.unfinished())
		}
	}
	if count := model.run.Shard.Count; len(found) < count {
		problems = append(problems, missingShards(found, count))
	}
	return problems
}

func (s shard) unfinished() error {
	return settingErrorf("resume", "shard %s in %s is unfinished: resume it first", s.run.Shard, s.dir)
}

func (s shard) mismatch(model shard) differences {
	d := s.run.differences(model.run)
	d.check("shard", "the number of shards", s.run.Shard.Count, model.run.Shard.Count)
	return d
}

func hasIdentities(run Run) bool {
	return slices.ContainsFunc(run.Solvers, func(s Solver) bool { return s.Identity != "" })
}

// commonest returns a shard of the run that most belong to, so that the odd one gets the blame.
// It is Boyer and Moore's majority vote, with ties left to the earlier shard.
func commonest(shards []shard) shard {
	model, votes := shards[0], 0
	for _, s := range shards {
		switch {
		case s.mismatch(model) == nil:
			votes++
			// A shard of an earlier release would match two later ones that differ from each other.
			if hasIdentities(s.run) && !hasIdentities(model.run) {
				model = s
			}
		case votes == 0:
			model, votes = s, 1
		default:
			votes--
		}
	}
	return model
}

func missingShards(found map[int]string, count int) error {
	const named = 20
	var names []string
	for index := 1; index <= count && len(names) < named; index++ {
		if _, ok := found[index]; !ok {
			names = append(names, Shard{index, count}.String())
		}
	}
	if len(names) == 1 {
		return fmt.Errorf("shard %s is missing", names[0])
	}
	return fmt.Errorf("shards %s are missing", text.ListFirst(names, count-len(found)))
}

func joinRuns(shards []shard, locked bool) Run {
	run := shards[0].run
	run.Shard, run.Merged = Shard{}, len(shards)
	for _, s := range shards {
		run.Unlocked = run.Unlocked || s.run.Unlocked || !locked
		if s.run.Started.Before(run.Started) {
			run.Started = s.run.Started
		}
		for _, machine := range append(s.run.OtherMachines, s.run.Machine) {
			run.addMachine(machine)
		}
	}
	return run
}

// joinRecords writes the records of the whole. A merge that was killed before it wrote run.json left these very
// records, and no others are overwritten.
func joinRecords(ctx context.Context, out string, shards []shard) error {
	return atomicfile.Write(recordsPath(out), func(w io.Writer) error {
		written, found := xxhash.New(), xxhash.New()
		if err := copyRecords(ctx, io.MultiWriter(w, written), shards); err != nil || !holds(out, recordsFile) {
			return err
		}
		orphan, err := os.Open(recordsPath(out))
		if err != nil {
			return err
		}
		defer orphan.Close() //nolint:errcheck // only read
		if _, err := io.Copy(found, orphan); err != nil || found.Sum64() == written.Sum64() {
			return err
		}
		return notEmpty(out, recordsFile)
	})
}

// copyRecords checks and copies the records of all shards, with one end.
func copyRecords(ctx context.Context, w io.Writer, shards []shard) error {
	end := End{Reason: CorpusDone}
	for _, s := range shards {
		part := newAggregator(s.run)
		err := part.replay(ctx, s.dir, false, func(record Record, line []byte) (err error) {
			if record.End == nil {
				_, err = w.Write(line)
			}
			return err
		})
		switch {
		case err != nil:
			return err
		case part.end == nil:
			return fmt.Errorf("cannot merge: %w", s.unfinished())
		case part.end.Reason != CorpusDone:
			end.Reason = part.end.Reason
		}
		end.Puzzles += part.end.Puzzles
	}
	return journal.Write(w, Record{End: &end})
}
