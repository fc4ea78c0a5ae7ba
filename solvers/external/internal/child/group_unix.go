//go:build unix

package child

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// A group is a program and its descendants: here, a process group.
type group struct {
	id int
	// closed says that no process can leave it. It then serves one program after another.
	closed bool
}

// startGroup starts cmd in a session of its own, where a terminal's Ctrl-C does not reach it.
func startGroup(cmd *exec.Cmd) (*group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	guardian() // It must be ready before there is anything to guard.
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return guard(cmd.Process.Pid), nil
}

// guard has a process group killed when this program ends.
func guard(id int) *group {
	guardian()("started", strconv.Itoa(id))
	return &group{id: id}
}

func (g *group) unguard() { guardian()("ended", strconv.Itoa(g.id)) }

func (g *group) kill() { _ = syscall.Kill(-g.id, syscall.SIGKILL) } // It fails if none is left.

// end kills what a program has left behind, and if search is set also what has left its group.
func (g *group) end(search bool) {
	g.kill()
	if g.closed {
		return
	}
	if search {
		killSession(g.id)
	}
	g.unguard()
}

// interrupted reports whether a program ended as it would when asked to by a signal.
func interrupted(state *os.ProcessState) bool {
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
