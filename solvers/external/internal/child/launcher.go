// Package child runs programs that may misbehave. It confines them, bounds their memory, keeps the end
// of what they print, and ends them together with whatever they started.
package child

import (
	"cmp"
	"errors"
	"fmt"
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
	// Memory is the most bytes that the program may hold.
	Memory int64
	// Restore, if set, rewrites what the program printed before it is shown.
	Restore func(string) string

	// Merge sends standard error to standard output.
	Merge bool
	// Brief says that starting and ending the program is what is being timed. If it ends by itself,
	// the machine's processes are then not searched for strays unless one holds its output open.
	Brief bool
}

// A Launcher starts processes one after another, in one sandbox and under one memory limit. However
// this program ends, they end with it.
type Launcher struct {
	limit     int64
	peak      atomic.Int64
	waited    atomic.Int64
	latest    atomic.Pointer[Process]
	enclosure *enclosure
}

// NewLauncher returns a launcher whose processes may each hold memoryLimit bytes. It must be closed.
func NewLauncher(memoryLimit int64) *Launcher { return &Launcher{limit: memoryLimit} }

// PeakMemory returns the most bytes that any of its processes was seen to hold, or 0 on a system where
// that is not measured. It measures anew, since a short run may be over between two regular measures.
func (l *Launcher) PeakMemory() int64 {
	p := l.latest.Load()
	p.whileRunning(p.measure)
	return l.peak.Load()
}

// Stderr returns the [Process.Stderr] of its latest process.
func (l *Launcher) Stderr() string {
	if p := l.latest.Load(); p != nil {
		return p.Stderr.String()
	}
	return ""
}

// Prepare sets up a sandbox, so that the first start is as quick as the others.
func (l *Launcher) Prepare(sandbox *Sandbox) (err error) {
	switch {
	case sandbox == nil:
	case l.enclosure == nil:
		l.enclosure, err = newEnclosure(sandbox)
	default:
		err = l.enclosure.empty()
	}
	if err != nil {
		return fmt.Errorf("%w: setting up its sandbox: %w", solvers.ErrMachine, err)
	}
	return nil
}

// Close removes the sandbox. The last process must have been closed.
func (l *Launcher) Close() error {
	e := l.enclosure
	if e == nil {
		return nil
	}
	l.enclosure = nil
	return e.close()
}

// Start starts a process. The one before it must have been closed.
func (l *Launcher) Start(command Command) (*Process, error) {
	if err := l.Prepare(command.Sandbox); err != nil {
		return nil, err
	}
	childIn, stdin, inErr := os.Pipe()
	stdout, childOut, outErr := os.Pipe()
	stderr, childErr, errErr := os.Pipe()
	defer closeAll(childIn, childOut, childErr)

	cmd := exec.Command(command.Args[0], command.Args[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.Dir = childIn, childOut, childErr, command.Dir
	if command.Merge {
		cmd.Stderr = childOut
	}
	start := startGroup
	if e := l.enclosure; e != nil {
		start, cmd.Dir, cmd.Env = e.start, cmp.Or(command.Dir, e.private), slices.Concat(e.env, command.Env)
	} else if command.Env != nil {
		cmd.Env = append(cmd.Environ(), command.Env...)
	}
	var group *group
	began := time.Now()
	err := errors.Join(inErr, outErr, errErr)
	if err == nil {
		group, err = start(cmd)
	}
	if err != nil {
		closeAll(stdin, stdout, stderr)
		return nil, startError(err, command)
	}

	p := &Process{
		launcher: l, enclosure: l.enclosure, cmd: cmd, group: group, brief: command.Brief,
		stdin: stdin, stdout: outputPipe{file: stdout}, stderr: outputPipe{file: stderr},
		exited: make(chan struct{}), done: make(chan struct{}),
	}
	p.startWatching(began)
	l.latest.Store(p)
	go p.supervise()
	return p, nil
}

// closeAll closes pipes, which hold no data that a failure to close could lose.
func closeAll(pipes ...*os.File) {
	for _, pipe := range pipes {
		_ = pipe.Close()
	}
}
