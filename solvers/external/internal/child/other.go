//go:build !linux

package child

import (
	"errors"
	"os"
	"os/exec"
)

// Unable returns the reason why this system cannot enforce a [Sandbox], or nil.
func Unable() error { return errors.New("only Linux is supported") }

// Enforced lists what a [Sandbox] confines, if the system is not [Unable] to.
func Enforced() string { return "" }

type jail struct{}

func newJail(_, _ []string) (*jail, error)    { return nil, Unable() }
func (*jail) start(*exec.Cmd) (*group, error) { return nil, Unable() }
func (*jail) close()                          {}

// Without Linux's /proc there is no cheap way to measure processes, or to find those that strayed.

func (*Process) members() []int        { return nil }
func (*Process) membersNow() []int     { return nil }
func namelessFiles([]int) int64        { return 0 }
func finalPeak(*os.ProcessState) int64 { return 0 }
func shortOfTasks() bool               { return false }
func killSession(int)                  {}
func killWriters(*os.File)             {}
