package child

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestTimeLostToOthers(t *testing.T) {
	const ms, cores = time.Millisecond, 2
	for _, c := range []struct {
		name    string
		threads []threadTime // after a second
		ended   time.Duration
		want    time.Duration
	}{
		{"asleep", []threadTime{{0, 0}}, 0, 0},
		{"alone", []threadTime{{1000 * ms, 0}}, 0, 0},
		{"on a busy machine", []threadTime{{250 * ms, 750 * ms}}, 0, 750 * ms},
		{"half asleep on a busy machine", []threadTime{{100 * ms, 400 * ms}}, 0, 400 * ms},
		{"parallel on a busy machine", []threadTime{{200 * ms, 800 * ms}, {200 * ms, 800 * ms}}, 0, 800 * ms},
		{"behind its own threads", []threadTime{{1000 * ms, 0}, {500 * ms, 500 * ms}, {500 * ms, 500 * ms}}, 0, 0},
		{"behind threads that have ended", []threadTime{{100 * ms, 900 * ms}}, 1900 * ms, 0},
	} {
		now := usage{at: time.Unix(1, 0), threads: map[int]threadTime{}, ran: c.ended}
		for id, thread := range c.threads {
			now.threads[id] = thread
			now.ran += thread.ran
		}
		account := waitAccount{last: usage{at: time.Unix(0, 0)}}
		if got := account.advance(now, cores); got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestWaitThatIsReportedLateCounts(t *testing.T) {
	account := waitAccount{last: usage{at: time.UnixMilli(0)}}
	lost := account.advance(usage{at: time.UnixMilli(90), threads: map[int]threadTime{1: {}}}, 1)
	late := threadTime{10 * time.Millisecond, 90 * time.Millisecond}
	lost += account.advance(usage{at: time.UnixMilli(100), threads: map[int]threadTime{1: late}}, 1)
	if lost != late.waited {
		t.Errorf("got %v, want %v", lost, late.waited)
	}
}

func TestTimeoutLeavesOutWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := NewLauncher(Command{})
		l.waited.Store(int64(time.Hour)) // What came before does not count.
		p := &Process{launcher: l, watch: watch{late: errors.New("late"), deadline: l.clock().Add(2 * time.Second)}}
		began := time.Now()
		l.waited.Add(int64(3 * time.Second))
		for !p.overdue() {
			time.Sleep(busyInterval)
		}
		if took := time.Since(began); took != 5*time.Second {
			t.Errorf("it was overdue after %v, want 5s", took)
		}
	})
}

func TestTicksOfTheTotalExcuseNoLess(t *testing.T) {
	const ms, tick = time.Millisecond, 10 * time.Millisecond
	account := waitAccount{last: usage{at: time.UnixMilli(0)}}
	var lost time.Duration
	var thread threadTime
	for range 100 {
		thread.ran, thread.waited = thread.ran+3*ms, thread.waited+9*ms
		now := usage{threads: map[int]threadTime{1: thread}, ran: thread.ran.Truncate(tick)}
		now.at = time.UnixMilli(0).Add(thread.ran + thread.waited)
		lost += account.advance(now, 1)
	}
	if lost != thread.waited {
		t.Errorf("got %v, want %v", lost, thread.waited)
	}
}
