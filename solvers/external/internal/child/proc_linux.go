package child

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

// The bounds on the time between two searches of /proc. Within them, searching takes a hundredth of
// a core, however many processes the machine has.
const (
	minSearchInterval = 20 * time.Millisecond
	maxSearchInterval = 200 * time.Millisecond
)

// lastSearch is shared by all programs, so that its cost does not grow with their number.
var lastSearch struct {
	sync.Mutex
	sessions map[int][]int
	expires  time.Time
}

// members returns the processes that the program had a moment ago, its first one first. It needs the lock.
func (p *Process) members() []int {
	if time.Since(p.started) < minSearchInterval {
		return []int{p.cmd.Process.Pid}
	}
	lastSearch.Lock()
	defer lastSearch.Unlock()
	if now := time.Now(); now.After(lastSearch.expires) {
		lastSearch.sessions = findSessions()
		lastSearch.expires = now.Add(min(max(100*time.Since(now), minSearchInterval), maxSearchInterval))
	}
	return p.membersIn(lastSearch.sessions)
}

func (p *Process) membersNow() []int { return p.membersIn(findSessions()) }

func (p *Process) membersIn(sessions map[int][]int) []int {
	leader := p.cmd.Process.Pid
	others := slices.DeleteFunc(slices.Clone(sessions[p.group.id]), func(pid int) bool {
		return pid == leader || pid == p.group.id // A jail's founder is no part of the program.
	})
	return append([]int{leader}, others...)
}

// findSessions returns the machine's processes by session. Those in our own session, as a jail's are,
// go by their group.
func findSessions() map[int][]int {
	own, _ := unix.Getsid(0)
	sessions := map[int][]int{}
	for _, pid := range numbersIn("/proc") {
		session, err := unix.Getsid(pid)
		if err == nil && session == own {
			session, err = unix.Getpgid(pid)
		}
		if err == nil {
			sessions[session] = append(sessions[session], pid)
		}
	}
	return sessions
}

// killSession kills the processes that have left the leader's group, as timeout(1) does.
func killSession(session int) {
	killed := map[int]bool{}
	for found := true; found; { // One may have forked since the last search.
		found = false
		for _, pid := range findSessions()[session] {
			if !killed[pid] {
				killed[pid], found = true, true
				_ = unix.Kill(pid, unix.SIGKILL)
			}
		}
	}
}

// killWriters kills the processes whose standard output or error is the pipe, in whatever session.
func killWriters(pipe *os.File) {
	info, err := pipe.Stat()
	if err != nil {
		return
	}
	name := fmt.Sprintf("pipe:[%d]", info.Sys().(*syscall.Stat_t).Ino)
	for _, pid := range numbersIn("/proc") {
		for _, fd := range []int{unix.Stdout, unix.Stderr} {
			target, _ := os.Readlink(fmt.Sprintf("/proc/%d/fd/%d", pid, fd))
			if target == name && pid != os.Getpid() {
				_ = unix.Kill(pid, unix.SIGKILL)
			}
		}
	}
}

// namelessFiles returns the size of the files that processes hold open and that are in no folder.
func namelessFiles(members []int) (total int64) {
	seen := map[uint64]bool{}
	for _, pid := range members {
		for _, fd := range numbersIn(fmt.Sprintf("/proc/%d/fd", pid)) {
			var file syscall.Stat_t
			err := syscall.Stat(fmt.Sprintf("/proc/%d/fd/%d", pid, fd), &file)
			if err == nil && file.Nlink == 0 && !seen[file.Ino] {
				seen[file.Ino] = true
				total += file.Blocks * 512
			}
		}
	}
	return total
}

// finalPeak returns the kernel's figure for the peak of an ended process. A child inherits its
// parent's figure, so one that is not clearly above ours says nothing, and counts as 0.
func finalPeak(state *os.ProcessState) int64 {
	if state == nil {
		return 0
	}
	child, ok := state.SysUsage().(*syscall.Rusage)
	var own syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_SELF, &own)
	if !ok || err != nil || child.Maxrss <= own.Maxrss+own.Maxrss/8 {
		return 0
	}
	return int64(child.Maxrss) << 10 //nolint:unconvert // It has 32 bits on some processors.
}

// shortOfTasks reports whether the user's or a cgroup's limit on processes and threads may have made a fork fail.
func shortOfTasks() bool {
	var limit unix.Rlimit
	var machine unix.Sysinfo_t
	if unix.Getrlimit(unix.RLIMIT_NPROC, &limit) == nil && unix.Sysinfo(&machine) == nil &&
		limit.Cur < uint64(machine.Procs)+maxThreads {
		return true
	}
	const cgroups = "/sys/fs/cgroup"
	for line := range strings.FieldsSeq(string(readProc(os.Getpid(), "cgroup"))) { // ID:CONTROLLER:PATH
		own := filepath.Join(cgroups, filepath.Join(strings.SplitN(line, ":", 3)[1:]...))
		for dir := own; paths.Within(cgroups, dir); dir = filepath.Dir(dir) {
			if refusals, err := os.ReadFile(dir + "/pids.events"); err == nil && string(refusals) != "max 0\n" {
				return true
			}
		}
	}
	return false
}
