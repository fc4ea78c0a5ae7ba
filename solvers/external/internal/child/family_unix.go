//go:build unix

package child

import (
	"os"
	"os/exec"
	"syscall"
)

// A family is a program and its descendants: here, a process group.
type family struct {
	group int
}

// startFamily starts cmd in a session of its own, where a terminal's Ctrl-C does not reach it.
func startFamily(cmd *exec.Cmd) (*family, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &family{group: cmd.Process.Pid}, nil
}

func (f *family) kill() { _ = syscall.Kill(-f.group, syscall.SIGKILL) } // It fails if none is left.

func (*family) release() {}

// Interrupted reports whether a program ended as it would when asked to by a signal.
func Interrupted(state *os.ProcessState) bool {
	if state == nil {
		return false
	}
	status := state.Sys().(syscall.WaitStatus)
	signal := status.Signal()
	if status.Exited() {
		signal = syscall.Signal(status.ExitStatus() - 128) // As shells and Java pass it on.
	}
	return signal == syscall.SIGINT || signal == syscall.SIGTERM || signal == syscall.SIGHUP
}
