package child

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A group is a program and its descendants: here, a job object.
type group struct {
	job windows.Handle
}

// startGroup starts cmd in a process group of its own, where a console's Ctrl-C does not reach it.
func startGroup(cmd *exec.Cmd) (*group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, fmt.Errorf("creating a job object: %w", err)
	}
	g := &group{job}
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		g.release()
		return nil, err
	}
	if err := g.adopt(cmd.Process); err != nil {
		// That is harmless if the program has merely ended already, and Wait will say so.
		_ = cmd.Process.Kill()
	}
	return g, nil
}

func (g *group) adopt(process *os.Process) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err := windows.SetInformationJobObject(g.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return err
	}
	gone := process.WithHandle(func(handle uintptr) {
		err = windows.AssignProcessToJobObject(g.job, windows.Handle(handle))
	})
	return errors.Join(gone, err)
}

func (g *group) kill() { _ = windows.TerminateJobObject(g.job, 1) }

// end kills what a program has left behind.
func (g *group) end(bool) {
	g.kill()
	g.release()
}

func (g *group) release() { _ = windows.CloseHandle(g.job) }

// interrupted reports whether a program ended as it would when its console is closed.
func interrupted(state *os.ProcessState) bool {
	return state != nil && windows.NTStatus(state.ExitCode()) == windows.STATUS_CONTROL_C_EXIT
}

// removeAtExit does nothing, since Windows needs no guardian: it ends a job when its last handle closes.
func removeAtExit(string) {}
