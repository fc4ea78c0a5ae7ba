package child

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// MeasuresMemory says whether memory is measured, and so limited, on this system.
const MeasuresMemory = true

// The bounds on the time between two searches for a session's processes. Within them, searching
// takes a hundredth of a core, however many processes the machine has.
const (
	minCensusInterval = 20 * time.Millisecond
	maxCensusInterval = 200 * time.Millisecond
)

// A gauge measures a whole session, since a wrapper script hides the process that does the work.
type gauge struct {
	mu         sync.Mutex
	session    int
	members    []int
	nextCensus time.Time
}

func newGauge(leader int) *gauge {
	return &gauge{session: leader, members: []int{leader}, nextCensus: time.Now().Add(minCensusInterval)}
}

// read returns the bytes that the session holds, and the most that one of its processes has held.
func (g *gauge) read() (resident, peak int64) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if now := time.Now(); now.After(g.nextCensus) {
		g.members = sessionMembers(g.session)
		g.nextCensus = now.Add(min(max(100*time.Since(now), minCensusInterval), maxCensusInterval))
	}
	for _, pid := range g.members {
		own, ownPeak := memoryOf(pid)
		resident, peak = resident+own, max(peak, ownPeak)
	}
	return resident, peak
}

// memoryOf returns zeros for a process that has ended.
func memoryOf(pid int) (resident, peak int64) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	field := func(name string) int64 {
		_, rest, _ := bytes.Cut(status, []byte(name))
		number, _, _ := bytes.Cut(rest, []byte("kB"))
		kib, _ := strconv.ParseInt(string(bytes.TrimSpace(number)), 10, 64)
		return kib << 10
	}
	return field("\nVmRSS:"), field("\nVmHWM:")
}

// finalPeak returns the kernel's figure for the peak of an ended process. A child inherits its
// parent's figure, so one that is not clearly above ours says nothing, and counts as 0.
func finalPeak(state *os.ProcessState) int64 {
	if state == nil {
		return 0
	}
	child, ok := state.SysUsage().(*syscall.Rusage)
	var own syscall.Rusage
	if !ok || syscall.Getrusage(syscall.RUSAGE_SELF, &own) != nil || child.Maxrss <= own.Maxrss+own.Maxrss/8 {
		return 0
	}
	return int64(child.Maxrss) << 10 //nolint:unconvert // It has 32 bits on some processors.
}

// killSession kills the processes that have left the leader's group, as timeout(1) does.
func killSession(session int) {
	killed := map[int]bool{}
	for found := true; found; { // One may have forked since the last search.
		found = false
		for _, pid := range sessionMembers(session) {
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
	for _, pid := range processes() {
		for _, fd := range []int{unix.Stdout, unix.Stderr} {
			if target, _ := os.Readlink(fmt.Sprintf("/proc/%d/fd/%d", pid, fd)); target == name && pid != os.Getpid() {
				_ = unix.Kill(pid, unix.SIGKILL)
			}
		}
	}
}

func sessionMembers(session int) []int {
	return slices.DeleteFunc(processes(), func(pid int) bool {
		id, err := unix.Getsid(pid)
		return err != nil || id != session
	})
}

func processes() []int {
	entries, _ := os.ReadDir("/proc")
	var pids []int
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}
