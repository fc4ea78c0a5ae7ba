package child

import (
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/keymaze/keymaze/solvers"
)

const (
	// busyInterval lets a program overshoot its limit by some MiB. A limit on address space would be
	// exact, but the runtimes of Go, Java and node reserve gigabytes that they never touch.
	busyInterval = 10 * time.Millisecond
	// idleInterval applies between puzzles, when a program's other threads may still be working.
	idleInterval = 250 * time.Millisecond
	// surveyInterval is for threads and scratch files, which take longer to count than memory.
	surveyInterval = 40 * time.Millisecond
	// After this much work a program is measured as it falls idle, so that a short peak is not blamed
	// on the next puzzle. In less time it cannot have touched much memory.
	unmeasuredWork = 2 * time.Millisecond

	// The most that a program in a sandbox may have at once.
	maxProcesses, maxThreads = 256, 2048
)

var (
	errProcesses = fmt.Errorf("it ran more than %d processes at once", maxProcesses)
	errThreads   = fmt.Errorf("it ran more than %d threads at once", maxThreads)
)

// IsRunaway reports whether an error is for too much memory, or too many processes or threads.
func IsRunaway(err error) bool {
	return errors.Is(err, solvers.ErrMemory) || errors.Is(err, errProcesses) || errors.Is(err, errThreads)
}

// A watch is the state of measuring a program, which is killed if it passes a limit.
type watch struct {
	timer             *time.Timer
	interval          time.Duration
	started, measured time.Time
	nextSurvey        time.Time
	memory            memoryMeter
	waiting           waitAccount
	resident          atomic.Int64
	excess            atomic.Pointer[error] // the first limit that it passed
	// late, if set, is its error should it still run at the deadline, which is by the launcher's clock.
	late     error
	deadline time.Time
}

func (p *Process) startWatching(started time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.interval, p.started, p.nextSurvey = busyInterval, started, started.Add(surveyInterval)
	p.waiting.last.at = started
	p.timer = time.AfterFunc(time.Millisecond/2, func() {
		p.whileRunning(func() {
			p.measure()
			// The first measures come sooner, for programs that live a few milliseconds.
			p.timer.Reset(min(time.Since(started), p.interval))
		})
	})
}

// stopWatching checks what an ended program may have done since it was last measured.
func (p *Process) stopWatching() {
	p.timer.Stop()
	p.record(finalPeak(p.cmd.ProcessState))
	if p.mayHaveRunAway() {
		p.checkScratch(nil)
	}
}

// busy says that the program has work, as it has when it starts. Until it is idle it is measured more often.
func (p *Process) busy() {
	p.whileRunning(func() {
		p.interval = busyInterval
		p.timer.Reset(p.interval)
	})
}

// idle says that the program waits for work.
func (p *Process) idle() {
	p.whileRunning(func() {
		p.interval, p.late = idleInterval, nil
		p.timer.Reset(p.interval)
		if time.Since(p.measured) >= unmeasuredWork {
			p.measure()
		}
	})
}

// KillAfter gives the program some time to reply or to end, not counting its waits for a core. If it does
// neither, it is killed and fails with the given error.
func (p *Process) KillAfter(limit time.Duration, late error) {
	p.whileRunning(func() {
		p.countWaiting(p.members())
		p.late, p.deadline = late, p.launcher.clock().Add(limit)
	})
}

// clock returns a time that stands still while the program waits for a core.
func (l *Launcher) clock() time.Time { return time.Now().Add(-time.Duration(l.waited.Load())) }

func (p *Process) overdue() bool { return p.late != nil && !p.launcher.clock().Before(p.deadline) }

// measure needs the lock, as do the functions that it calls.
func (p *Process) measure() {
	members := p.members()
	if now := time.Now(); now.After(p.nextSurvey) || len(members) > maxProcesses || p.overdue() {
		p.survey(members)
		p.nextSurvey = now.Add(max(surveyInterval, 4*time.Since(now)))
	}
	resident, peak := p.memory.read(members)
	p.resident.Store(resident)
	p.measured = time.Now()
	p.record(max(resident, peak))
}

func (p *Process) record(bytes int64) {
	l := p.launcher
	l.peak.Store(max(l.peak.Load(), bytes)) // Only its one process writes this.
	if bytes > l.Memory {
		p.exceed(fmt.Errorf("%w: it used more than %s", solvers.ErrMemory, humanize.IBytes(uint64(l.Memory))))
	}
}

// SurveyNow counts the program's processes, threads and scratch files without waiting for the next measure.
func (p *Process) SurveyNow() {
	p.whileRunning(func() {
		if p.mayHaveRunAway() {
			p.survey(p.membersNow())
		}
	})
}

// mayHaveRunAway reports whether a survey is worth its time. It would slow a brief program.
func (p *Process) mayHaveRunAway() bool {
	return p.launcher.Sandbox != nil && time.Since(p.started) > busyInterval
}

func (p *Process) survey(members []int) {
	now := p.countWaiting(members)
	switch {
	case p.overdue():
		p.exceed(p.late)
	case p.launcher.Sandbox == nil:
	case now.processes > maxProcesses:
		p.exceed(errProcesses)
	case len(now.threads) > maxThreads:
		p.exceed(errThreads)
	default:
		p.checkScratch(members)
	}
}

func (p *Process) checkScratch(members []int) {
	if l := p.launcher; l.written()+namelessFiles(members) > l.Memory {
		size := humanize.IBytes(uint64(l.Memory))
		p.exceed(fmt.Errorf("%w: it wrote more than %s of scratch files", solvers.ErrMemory, size))
	}
}

// countWaiting brings [Launcher.Waited] up to date.
func (p *Process) countWaiting(members []int) usage {
	now := readUsage(members)
	p.launcher.waited.Add(int64(p.waiting.advance(now, runtime.GOMAXPROCS(0))))
	return now
}

func (p *Process) exceed(err error) {
	p.excess.CompareAndSwap(nil, &err)
	p.kill()
}

// Resident returns the bytes that the program held when last measured.
func (p *Process) Resident() int64 { return p.resident.Load() }

// OverLimit reports whether the program was killed for its memory, scratch files, processes, threads or lateness.
func (p *Process) OverLimit() bool { return p.excess.Load() != nil }
