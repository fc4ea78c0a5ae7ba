package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/cmd/keymaze/internal/slurm"
	"github.com/keymaze/keymaze/results"
)

// A campaign is a run in shards, each of which has a run folder below that of the whole.
type campaign struct {
	dir    string
	shards int
}

func (c campaign) path(name string) string { return filepath.Join(c.dir, "shards", name) }
func (c campaign) shard(index int) string  { return c.path(strconv.Itoa(index)) }

// plan is a run folder with no records. It holds what the campaign was asked to do, so that going on
// with another corpus or solver is refused here, and in the same words, as it would be in a task.
func (c campaign) plan() string { return c.path(".plan") }

// status returns how many puzzles are recorded, and the shards that are not complete.
func (c campaign) status() (puzzles int64, unfinished []int) {
	for index := 1; index <= c.shards; index++ {
		done, complete, _ := results.Progress(c.shard(index)) // Damage is for its task to report.
		puzzles += done
		if !complete {
			unfinished = append(unfinished, index)
		}
	}
	return puzzles, unfinished
}

// started reports whether any task has left a folder or a log.
func (c campaign) started() bool {
	folders, _ := fs.Glob(os.DirFS(c.path("")), "[0-9]*") // The patterns are valid.
	logs, _ := fs.Glob(os.DirFS(c.path("")), "logs/*.log")
	return len(folders)+len(logs) > 0
}

func (o *verifyOptions) runOnSlurm() error {
	c := campaign{o.config.Store.Dir, o.tasks}
	if _, merged, _ := results.Progress(c.dir); merged {
		return o.runHere() // which refuses the folder, or reports it again
	}
	array, err := o.jobArray(c)
	if err != nil {
		return err
	}
	plan, err := o.claim(c)
	if err != nil {
		return err
	}
	defer func() { _ = plan.Close() }() // It has no records, and its lock ends with the process anyway.
	if plan.Summary().Run.Unlocked {
		o.note("This file system has no locks, so nothing keeps a second command out of %s.", c.dir)
	}

	if _, unfinished := c.status(); unfinished != nil {
		err := o.submitAndWait(c, array, unfinished)
		if errors.Is(err, slurm.ErrRefused) && !c.started() {
			// Leave the folder free for another try, with whatever settings Slurm does take.
			err = errors.Join(err, plan.Close(), os.RemoveAll(c.path("")))
		}
		if err != nil {
			return err
		}
	}
	if _, unfinished := c.status(); unfinished != nil {
		return fmt.Errorf("the run is unfinished: shards %s of %d did not complete. Their logs are in %s; "+
			"to go on, run the command again with --out %s --resume",
			slurm.Ranges(unfinished), c.shards, c.path("logs"), slurm.Quote(c.dir))
	}
	var shards []string
	for index := 1; index <= c.shards; index++ {
		shards = append(shards, c.shard(index))
	}
	return mergeAndReport(o.Command, c.dir, shards)
}

// claim starts a campaign or checks that this is the one to resume, and keeps other submitters out.
func (o *verifyOptions) claim(c campaign) (*results.Recorder, error) {
	entries, _ := os.ReadDir(c.dir) // A folder that cannot be read will fail to be written.
	switch planned := exists(c.plan()); {
	case planned && !o.config.Store.Resume:
		return nil, fmt.Errorf("%s already holds a run, and is never overwritten: "+
			"choose another folder, or go on with --resume", c.dir)
	case !planned && len(entries) > 0:
		return nil, fmt.Errorf("%s is not empty, and holds no run of --slurm: choose another folder", c.dir)
	}
	config := o.config
	config.Store.Dir, config.Store.Resume = c.plan(), true
	config.Shard = results.Shard{Index: c.shards, Count: c.shards}
	return bench.Plan(o.Context(), config)
}

func (o *verifyOptions) jobArray(c campaign) (*slurm.Array, error) {
	var options []string
	if workers := o.config.Limits.Workers; workers > 0 {
		options = append(options, fmt.Sprint("--cpus-per-task=", workers))
	}
	for _, text := range o.sbatch {
		words, err := shellquote.Split(text)
		if err != nil {
			return nil, fmt.Errorf("--sbatch %s: %w", text, err)
		}
		options = append(options, words...)
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	// A task has the cores that Slurm gave it, unless a later -j says otherwise.
	words := o.config.Command[1:]
	line := slices.Concat(
		[]string{slurm.Quote(self), words[0], "-j", slurm.TaskCores, "--resume"},
		[]string{"--shard", fmt.Sprint(slurm.TaskIndex, "/", c.shards)},
		[]string{"--out", slurm.Quote(c.path("")+"/") + slurm.TaskIndex},
	)
	if o.isPlainVerify() && !o.config.StrongSet {
		line = append(line, "--seed", "1") // A shard that has not begun must leave the strong set out too.
	}
	for _, word := range words[1:] {
		line = append(line, slurm.Quote(word))
	}
	return slurm.NewArray(c.path("logs"), c.shards, options, strings.Join(line, " "))
}

func (o *verifyOptions) submitAndWait(c campaign, array *slurm.Array, unfinished []int) error {
	ctx := o.Context()
	switch queued, err := array.Queued(ctx); {
	case err != nil:
		return err
	case queued:
		o.note("The job of an earlier command is still in the queue; waiting for it.")
	default:
		job, err := array.Submit(ctx, unfinished)
		if err != nil {
			return err
		}
		o.note("Submitted shards %s of %d as Slurm job %s. Ctrl-C cancels it.",
			slurm.Ranges(unfinished), c.shards, job)
	}
	resumed, _ := c.status()
	stop := o.showProgress(task{verb: "on Slurm", count: o.countAll, resumed: resumed})
	defer stop()
	return array.Wait(ctx, func() bool {
		puzzles, left := c.status()
		o.done.Store(puzzles)
		if len(left) < len(unfinished) && !isTerminal(o.ErrOrStderr()) {
			o.note("%d of %d shards are complete, with %d puzzles recorded.", c.shards-len(left), c.shards, puzzles)
		}
		unfinished = left
		return left == nil
	})
}
