package child

import (
	"sync/atomic"
	"time"
)

// pollInterval lets a program overshoot its limit by some MiB. A limit on address space would be
// exact, but the runtimes of Go, Java and node reserve gigabytes that they never touch.
const pollInterval = 10 * time.Millisecond

// usage is a memory limit, and the most that was seen in use under it.
type usage struct {
	limit int64
	peak  atomic.Int64
}

func (p *Process) watchMemory() {
	if !MeasuresMemory {
		return
	}
	// The first looks come sooner, for programs that live a few milliseconds.
	timer := time.NewTimer(0)
	defer timer.Stop()
	for pause := time.Millisecond; ; pause = min(2*pause, pollInterval) {
		select {
		case <-p.exited:
			return
		case <-timer.C:
			p.CheckMemory()
			timer.Reset(pause)
		}
	}
}

// CheckMemory measures the program now, and kills it if it has passed the limit. That also happens
// unasked, many times a second.
func (p *Process) CheckMemory() {
	resident, peak := p.gauge.read()
	p.resident.Store(resident)
	p.note(max(resident, peak))
}

// Resident returns the bytes that the program held when last measured.
func (p *Process) Resident() int64 { return p.resident.Load() }

// OverLimit reports whether the program was seen past the memory limit.
func (p *Process) OverLimit() bool { return p.overLimit.Load() }

func (p *Process) note(bytes int64) {
	usage := &p.launcher.usage
	for peak := usage.peak.Load(); bytes > peak; peak = usage.peak.Load() {
		usage.peak.CompareAndSwap(peak, bytes)
	}
	if bytes > usage.limit {
		p.overLimit.Store(true)
		p.Kill()
	}
}
