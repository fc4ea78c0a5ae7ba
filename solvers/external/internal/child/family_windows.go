package child

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A family is a program and its descendants: here, a job object.
type family struct {
	job windows.Handle
}

// startFamily starts cmd in a process group of its own, where a console's Ctrl-C does not reach it.
func startFamily(cmd *exec.Cmd) (*family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, fmt.Errorf("creating a job object: %w", err)
	}
	f := &family{job}
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		f.release()
		return nil, err
	}
	if err := f.adopt(cmd.Process); err != nil {
		// That is harmless if the program has merely ended already, and Wait will say so.
		_ = cmd.Process.Kill()
	}
	return f, nil
}

func (f *family) adopt(process *os.Process) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err := windows.SetInformationJobObject(f.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return err
	}
	handle, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(process.Pid))
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(handle) }()
	return windows.AssignProcessToJobObject(f.job, handle)
}

func (f *family) kill() { _ = windows.TerminateJobObject(f.job, 1) }

func (f *family) release() { _ = windows.CloseHandle(f.job) }

// Interrupted reports whether a program ended as it would when its console is closed.
func Interrupted(state *os.ProcessState) bool {
	return state != nil && windows.NTStatus(state.ExitCode()) == windows.STATUS_CONTROL_C_EXIT
}

// A guardian has nothing to do on Windows, which ends a job when the last handle to it closes.
type guardian struct{}

func startGuardian() *guardian { return nil }
func (*guardian) guard(int)    {}
func (*guardian) relax()       {}
func (*guardian) dismiss()     {}
