// Package slurm submits a job array with sbatch and waits for it. Whether its tasks succeeded is for
// the caller to tell from what they wrote: sbatch --wait reports success for an array that was
// cancelled before it ran, and many clusters keep no accounts.
package slurm

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"mvdan.cc/sh/v3/syntax"
)

// Words of a task's command line that the shell fills in.
const (
	TaskIndex = `"$SLURM_ARRAY_TASK_ID"`
	TaskCores = `"${SLURM_CPUS_PER_TASK:-1}"`
)

// Quote returns text as one word of bash, which means nothing but itself.
func Quote(text string) string {
	word, _ := syntax.Quote(text, syntax.LangBash) // It fails only on NUL, which no argument holds.
	return word
}

// An Array is a job array. Its name comes from its folder, so it can be found again by a later
// process, or after sbatch was interrupted.
type Array struct {
	name, logs, script string
	options            []string
	throttle           string
}

// NewArray describes an array whose tasks run a shell command in the current folder, and append
// their output to INDEX.log in logs. The options are for sbatch.
func NewArray(logs string, tasks int, options []string, command string) (*Array, error) {
	if _, err := exec.LookPath("sbatch"); err != nil {
		return nil, errors.New("--slurm needs sbatch, which is not on the PATH: " +
			"run it on a cluster's login node, or use --shard")
	}
	options, throttle, err := cutThrottle(options, tasks)
	if err != nil {
		return nil, err
	}
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	if !filepath.IsAbs(logs) {
		logs = filepath.Join(here, logs)
	}
	return &Array{
		name: fmt.Sprintf("keymaze-%.4x", sha256.Sum256([]byte(logs))),
		logs: logs, options: options, throttle: throttle,
		// Without exec, the command would get no time to save its work when it is cancelled.
		script: fmt.Sprintf("#!/usr/bin/env bash\nexec >>%s%s.log 2>&1\ncd %s || exit\nexec %s\n",
			Quote(logs+"/"), TaskIndex, Quote(here), command),
	}, nil
}

// Submit queues some tasks, and returns the job's id.
func (a *Array) Submit(ctx context.Context, tasks []int) (string, error) {
	if err := os.MkdirAll(a.logs, 0o777); err != nil {
		return "", err
	}
	// Slurm's own messages, such as that of a time limit, go to the same log where its path can be
	// written as a pattern. A backslash would turn the pattern off.
	output := os.DevNull
	if !strings.Contains(a.logs, `\`) {
		output = strings.ReplaceAll(a.logs, "%", "%%") + "/%a.log"
	}
	args := slices.Concat([]string{"--output=" + output, "--open-mode=append"}, a.options,
		[]string{"--parsable", "--job-name=" + a.name, "--array=" + Ranges(tasks) + a.throttle})
	reply, err := call(ctx, a.script, "sbatch", args...)
	id, cluster, _ := strings.Cut(reply, ";")
	if err == nil {
		err = os.WriteFile(a.clusterFile(), []byte(cluster), 0o666)
	} else if ctx.Err() == nil {
		return "", fmt.Errorf("%w: %w", ErrRefused, err)
	}
	if ctx.Err() != nil {
		return "", a.cancel(ctx)
	}
	return id, err
}

// ErrRefused says that sbatch did not take the job.
var ErrRefused = errors.New("the job was not submitted")

// jobLine tells a job in the queue from the heading that squeue gives each cluster.
var jobLine = regexp.MustCompile(`(?m)^\s*\d`)

// Queued reports whether a task is waiting or running, even in a hidden partition. If the context ends
// first, it cancels any that is.
func (a *Array) Queued(ctx context.Context) (bool, error) {
	jobs, err := call(ctx, "", "squeue", a.selection("--me", "--all", "--noheader", "--format=%i")...)
	if ctx.Err() != nil {
		return false, a.cancel(ctx)
	}
	return jobLine.MatchString(jobs), err
}

// Wait returns once no task is left in the queue, or cancels them if the context ends first. It
// calls poll about twice a second, to learn whether the tasks seem to be done.
func (a *Array) Wait(ctx context.Context, poll func() (done bool)) error {
	const (
		tick = 500 * time.Millisecond
		// The controller is shared, so it is asked ever less often, and may be away for a while.
		longestPause, longestSilence = 30 * time.Second, 10 * time.Minute
	)
	began := time.Now()
	asked, answered := began, began
	for {
		select {
		case <-ctx.Done():
			return a.cancel(ctx)
		case <-time.After(tick):
		}
		done := poll()
		if !done && time.Since(asked) < min(time.Since(began)/10, longestPause) {
			continue
		}
		asked = time.Now()
		switch queued, err := a.Queued(ctx); {
		case err == nil && !queued:
			return nil
		case err == nil:
			answered = asked
		case ctx.Err() != nil || time.Since(answered) > longestSilence:
			return err
		}
	}
}

// cancel cancels the tasks once the context has ended, and returns why it did.
func (a *Array) cancel(ended context.Context) error {
	ctx, stop := context.WithTimeout(context.WithoutCancel(ended), grace)
	defer stop()
	if _, err := call(ctx, "", "scancel", a.selection("--user="+strconv.Itoa(os.Getuid()))...); err != nil {
		return fmt.Errorf("the job %s may still be running: %w", a.name, err)
	}
	return context.Cause(ended)
}

// selection returns the arguments with which squeue and scancel find the array.
func (a *Array) selection(args ...string) []string {
	args = append(args, "--name="+a.name)
	if cluster, _ := os.ReadFile(a.clusterFile()); len(cluster) > 0 { // There is none before a submission.
		args = append(args, "--clusters="+string(cluster))
	}
	return args
}

// clusterFile names the cluster that took the last submission, if sbatch chose one.
func (a *Array) clusterFile() string { return filepath.Join(a.logs, ".cluster") }

// grace is how long a call that changes the queue may go on after the context has ended.
const grace = 30 * time.Second

// call runs one of Slurm's programs, and returns what it printed.
func call(ctx context.Context, input, program string, args ...string) (string, error) {
	var complaint bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Stdin, command.Stderr = strings.NewReader(input), &complaint
	if program == "sbatch" {
		// An sbatch that is cut off may still queue the job, after the scancel that was meant for it.
		command.Cancel, command.WaitDelay = nil, grace
	} else {
		// These variables are filters, and would hide the job.
		command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
			return strings.HasPrefix(variable, strings.ToUpper(program)+"_")
		})
	}
	command.SysProcAttr = ownProcessGroup()
	reply, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", program, err, bytes.TrimSpace(complaint.Bytes()))
	}
	return string(bytes.TrimSpace(reply)), nil
}
