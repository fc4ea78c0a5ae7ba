package child

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/keymaze/keymaze/solvers"
)

const (
	// The limits of a tool, which one odd file could otherwise tie up for good.
	toolTimeout = 5 * time.Minute
	toolMemory  = 4 << 30
	// silenceGrace is how long a program whose output has ended has to exit, and so show why.
	silenceGrace = time.Second
)

// Run runs a tool, such as a compiler, to its end. It returns the start of all that it printed, since
// a compiler's first complaint is the one that matters.
func Run(ctx context.Context, command Command) (string, error) {
	command.Merge, command.Memory = true, toolMemory
	if command.Sandbox == nil { // A tool that is killed cannot remove its temporary files.
		dir, err := MkdirTemp()
		if err != nil {
			return "", fmt.Errorf("%w: %w", solvers.ErrMachine, err)
		}
		defer func() { _ = removeAll(dir) }()
		command.Env = append([]string{"TMPDIR=" + dir, "TMP=" + dir}, command.Env...)
	}
	launcher := NewLauncher(command)
	defer func() { _ = launcher.Close() }() // What is left goes with [RemoveTemp].
	p, err := launcher.Start()
	if err != nil {
		return "", err
	}
	defer context.AfterFunc(ctx, p.Kill)()

	p.idle() // Measuring it as often as a solver would slow every build.
	p.KillAfter(toolTimeout, fmt.Errorf("still running after %v", toolTimeout))
	closeAll(p.stdin)
	start, _ := io.ReadAll(io.LimitReader(p, TailSize))
	_, _ = io.Copy(io.Discard, p)
	output, state := string(start), p.Wait()
	switch {
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case state != nil && state.Success():
		return output, nil
	}
	if err := p.stopped(output); err != nil {
		return output, err
	}
	return p.annotate(output), errors.New(state.String())
}

// StartUp is the [solvers.Entry.Overhead] of a solver that calls [Launcher.RunOnce].
const StartUp = "start-up"

// RunOnce starts the program, gives it all its input, and copies its standard output until it ends. The
// process is nil if it did not start. The error is nil if it exited well, within the limits.
func (l *Launcher) RunOnce(ctx context.Context, input []byte, output io.Writer) (*Process, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p, err := l.start(true)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	defer context.AfterFunc(ctx, p.Kill)()

	if l.Merge { // What it prints is then all that there is to show.
		output = io.MultiWriter(output, &p.Stderr)
	}
	p.send(input, true)
	_, _ = io.Copy(output, p) // How the program ended says more than a failed read.
	if state := p.Wait(); state == nil || !state.Success() || p.OverLimit() {
		return p, p.whyEnded(ctx)
	}
	return p, nil
}

// Ask sends a request to a program that stays alive, and calls read for the reply. Should the context end
// first, interrupt must end the process, which is what wakes the read. After an error the process is closed.
func (p *Process) Ask(ctx context.Context, request []byte, read func() error, interrupt func()) error {
	disarm := context.AfterFunc(ctx, interrupt)
	p.busy()
	p.send(request, false)
	err := read()
	if err == nil {
		p.idle()
	}
	if disarm() && err == nil && !p.OverLimit() {
		return nil
	}
	defer p.Close()
	if errors.Is(err, solvers.ErrMalformed) && ctx.Err() == nil && !p.OverLimit() {
		p.Close()
		return p.WithTail(err)
	}
	defer context.AfterFunc(ctx, p.Kill)()
	p.KillAfter(silenceGrace, Malformed("it closed its output without answering"))
	return p.whyEnded(ctx)
}
