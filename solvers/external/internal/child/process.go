package child

import (
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

const (
	// pipeCapacity is the least that a pipe holds on any system.
	pipeCapacity = 4096
	// exitGrace is how long a program has to exit once its input is closed.
	exitGrace = 100 * time.Millisecond
)

// A Process is a running program and all that it starts. Reading from it gives its standard output.
// Kill and AskToExit may be called from any goroutine.
type Process struct {
	// Stderr holds the end of its standard error, in full once Wait has returned.
	Stderr Tail

	launcher       *Launcher
	cmd            *exec.Cmd
	stdin          *os.File
	stdout, stderr outputPipe
	sending        sync.WaitGroup
	closed         bool
	done           chan struct{} // closed when the program has ended, and has been cleaned up after

	mu     sync.Mutex
	group  *group // nil once the program has exited, since its number may go to another
	killed bool
	watch
}

// send writes data to standard input, and closes that afterwards if last is set. The data must stay
// unchanged until the next send returns.
func (p *Process) send(data []byte, last bool) {
	p.sending.Wait()
	if len(data) <= pipeCapacity {
		p.write(data, last)
		return
	}
	// A program that prints before it has read everything must be listened to meanwhile.
	p.sending.Go(func() { p.write(data, last) })
}

func (p *Process) write(data []byte, last bool) {
	_, _ = p.stdin.Write(data) // What the program does next says more than a broken pipe would.
	if last {
		closeAll(p.stdin)
	}
}

// Read reads standard output. It does not block for long after the program has ended.
func (p *Process) Read(buffer []byte) (int, error) { return p.stdout.Read(buffer) }

// whileRunning calls f with the lock held, unless the program has exited. P may be nil.
func (p *Process) whileRunning(f func()) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.group != nil {
		f()
	}
}

// Kill ends the program, without waiting for it.
func (p *Process) Kill() { p.whileRunning(p.kill) }

func (p *Process) kill() {
	p.killed = true
	p.group.kill()
}

// AskToExit closes the program's input, and has it killed unless it soon exits. It does not wait for that.
func (p *Process) AskToExit() {
	closeAll(p.stdin)
	p.busy()
	p.KillAfter(exitGrace, os.ErrDeadlineExceeded)
}

// Wait returns how the program ended, once nothing that it started is left.
func (p *Process) Wait() *os.ProcessState {
	<-p.done
	return p.cmd.ProcessState
}

// Close kills the program if it still runs, and waits for it. P may be nil.
func (p *Process) Close() {
	if p == nil {
		return
	}
	p.closed = true
	p.Kill()
	p.Wait()
	closeAll(p.stdout.file)
	p.sending.Wait()
}

// supervise waits for the program to end, and cleans up after it. Brief says that its start and end are being
// timed. If it ends by itself, the machine's processes are then not searched unless one holds its output open.
func (p *Process) supervise(brief bool) {
	defer close(p.done)
	var copying sync.WaitGroup
	copying.Go(func() { _, _ = io.Copy(&p.Stderr, &p.stderr) })

	_ = p.cmd.Wait() // ProcessState says the same.
	p.whileRunning(func() {
		p.stopWatching()
		p.group.end(p.killed || !brief)
		p.group = nil
	})

	closeAll(p.stdin)
	p.stdout.expectEnd()
	p.stderr.expectEnd()
	copying.Wait()
	closeAll(p.stderr.file)
}
