// Package child runs programs that may misbehave. It confines them, bounds their memory, says how they failed,
// and ends them together with whatever they started.
package child

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"slices"
	"sync/atomic"
	"time"

	"github.com/keymaze/keymaze/solvers"
)

// A Command is a program to start.
type Command struct {
	Args []string // the program, then its arguments
	Dir  string   // by default the sandbox's private folder, or without one the current folder
	Env  []string // added to the sandbox's environment, or without one to this process's own
	// Sandbox, if set, confines the program. Otherwise it runs with all the user's rights.
	Sandbox *Sandbox
	// Read and Write are what it may read and change beyond its sandbox. A Dir must lie in one of Write.
	Read, Write []string
	// Memory is the most bytes that the program may hold.
	Memory int64
	// Restore, if set, rewrites what the program printed before it is shown.
	Restore func(string) string
	// Merge sends standard error to standard output.
	Merge bool
}

// MemoryOf returns the [Command.Memory] of a solver.
func MemoryOf(limits solvers.Limits) int64 {
	return cmp.Or(max(limits.Memory, 0), solvers.DefaultMemory)
}

// A Launcher starts one command again and again, in one sandbox. However this program ends, the processes end
// with it. Every kind of external solver embeds one.
type Launcher struct {
	Command
	enclosure
	peak, waited atomic.Int64
	latest       atomic.Pointer[Process]
}

// NewLauncher sets up the command's sandbox, so that the first start is as quick as the others. The launcher
// must be closed.
func NewLauncher(command Command) *Launcher {
	l := &Launcher{Command: command}
	if l.Restore == nil {
		l.Restore = func(printed string) string { return printed }
	}
	_ = l.prepare() // Starting tries again, and says what is wrong.
	return l
}

// PeakMemory returns the most bytes that any of its processes was seen to hold, or 0 on a system where
// that is not measured. It measures anew, since a short run may be over between two regular measures.
func (l *Launcher) PeakMemory() int64 {
	p := l.latest.Load()
	p.whileRunning(p.measure)
	return l.peak.Load()
}

// Waited returns the time that its processes have lost to other programs, in waiting for a core. It
// is safe for concurrent use.
func (l *Launcher) Waited() time.Duration {
	p := l.latest.Load()
	p.whileRunning(func() { p.countWaiting(p.members()) })
	return time.Duration(l.waited.Load())
}

// Close ends the current process, and removes the sandbox. A later start makes a new one.
func (l *Launcher) Close() error {
	l.Current().Close()
	return l.remove()
}

// Current returns the process that has been started and not yet closed, or nil.
func (l *Launcher) Current() *Process {
	if p := l.latest.Load(); p != nil && !p.closed {
		return p
	}
	return nil
}

// Start starts a process for [Process.Ask]. The one before it must have been closed.
func (l *Launcher) Start() (*Process, error) { return l.start(false) }

func (l *Launcher) start(brief bool) (*Process, error) {
	if err := l.prepare(); err != nil {
		return nil, err
	}
	childIn, stdin, inErr := os.Pipe()
	stdout, childOut, outErr := os.Pipe()
	stderr, childErr, errErr := os.Pipe()
	defer closeAll(childIn, childOut, childErr)

	cmd := exec.Command(l.Args[0], l.Args[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.Dir = childIn, childOut, childErr, cmp.Or(l.Dir, l.private)
	if l.Merge {
		cmd.Stderr = childOut
	}
	if l.Sandbox != nil {
		cmd.Env = slices.Concat(l.shortEnv, l.Env)
	} else if l.Env != nil {
		cmd.Env = append(cmd.Environ(), l.Env...)
	}
	start := startGroup
	if l.jail != nil {
		start = l.jail.start
	}
	p := &Process{
		launcher: l, cmd: cmd, stdin: stdin, stdout: outputPipe{file: stdout}, stderr: outputPipe{file: stderr},
		done: make(chan struct{}),
	}
	began := time.Now()
	err := errors.Join(inErr, outErr, errErr)
	if err == nil {
		p.group, err = start(cmd)
	}
	if err != nil {
		closeAll(stdin, stdout, stderr)
		return nil, l.startError(err)
	}
	p.startWatching(began)
	l.latest.Store(p)
	go p.supervise(brief)
	return p, nil
}

// closeAll closes pipes, which hold no data that a failure to close could lose.
func closeAll(pipes ...*os.File) {
	for _, pipe := range pipes {
		_ = pipe.Close()
	}
}
