package child

import "time"

// A threadTime is how long a thread has run, and how long it was ready to run but had no core.
type threadTime struct{ ran, waited time.Duration }

// A usage is the time of a program's processes so far.
type usage struct {
	at        time.Time
	processes int
	threads   map[int]threadTime
	ran       time.Duration // by all threads, with those that have ended
}

// A waitAccount works out how much sooner a program would have got this far on an idle machine.
type waitAccount struct {
	last usage
	// spare is recent time that the program's own work does not explain. It is carried over, because
	// the kernel reports a wait only when it is over.
	spare time.Duration
	// seen is the work of the threads that were read, and unseen that of those which ended between readings.
	seen, unseen time.Duration
}

const maxSpare = 250 * time.Millisecond

// advance returns the time that was lost to other programs since the last usage. Threads that wait
// for each other gain nothing, since an idle machine would need as long for their work.
func (a *waitAccount) advance(now usage, cores int) time.Duration {
	var waited, ran, longest time.Duration
	for id, t := range now.threads {
		before := a.last.threads[id]
		waited += max(t.waited-before.waited, 0)
		ran += max(t.ran-before.ran, 0)
		longest = max(longest, t.ran-before.ran)
	}
	// The total comes in ticks. It is compared over the whole life, or its rounding would add up.
	a.seen += ran
	unseen := max(now.ran-a.seen, a.unseen)
	ran += unseen - a.unseen
	a.unseen = unseen

	a.spare += now.at.Sub(a.last.at) - max(longest, ran/time.Duration(cores))
	lost := max(min(waited, a.spare), 0)
	a.last, a.spare = now, min(a.spare-lost, maxSpare)
	return lost
}
