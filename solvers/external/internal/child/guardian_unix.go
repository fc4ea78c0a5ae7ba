//go:build unix

package child

import (
	"fmt"
	"io"
	"os/exec"
	"syscall"
)

// guardianScript waits for the end of its input, which comes however this program dies, and then
// kills the process group named on the last line. Linux's parent-death signal would miss
// grandchildren, and other systems have none.
const guardianScript = `while read -r line; do group=$line; done; [ -z "$group" ] || kill -s KILL -- "-$group"`

// A guardian is a shell that outlives this program just long enough to kill what it left running.
// The nil guardian, which a system without a shell gets, does nothing.
type guardian struct {
	shell  *exec.Cmd
	orders io.WriteCloser
}

func startGuardian() *guardian {
	shell := exec.Command("/bin/sh", "-c", guardianScript, "keymaze-guardian")
	shell.Env = []string{}
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	orders, err := shell.StdinPipe()
	if err != nil || shell.Start() != nil {
		return nil
	}
	return &guardian{shell, orders}
}

func (g *guardian) guard(group int) {
	if g != nil {
		fmt.Fprintln(g.orders, group)
	}
}

func (g *guardian) relax() {
	if g != nil {
		fmt.Fprintln(g.orders)
	}
}

func (g *guardian) dismiss() {
	if g != nil {
		_ = g.orders.Close()
		_ = g.shell.Wait()
	}
}
