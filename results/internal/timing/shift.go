package timing

import (
	"math"

	"github.com/keymaze/keymaze/results/internal/stats"
)

// A Shift is a solver's time over an earlier one, by both measures that a gate judges. They are nil if no
// puzzle has both times.
type Shift struct {
	Typical *Ratio `json:"vs_previous,omitempty"`
	InTotal *Ratio `json:"total_vs_previous,omitempty"`
}

// Exceeds reports whether either measure is clearly more than a slowdown, such as 0.1.
func (s Shift) Exceeds(slowdown float64) bool {
	return s.Typical.Exceeds(slowdown) || s.InTotal.Exceeds(slowdown)
}

// InDoubt reports whether a measure is more than a slowdown, but neither is clearly so.
func (s Shift) InDoubt(slowdown float64) bool {
	above := func(r *Ratio) bool { return r != nil && r.Value > 1+max(slowdown, noiseFloor) }
	return (above(s.Typical) || above(s.InTotal)) && !s.Exceeds(slowdown)
}

// HasInterval reports whether enough was measured for a slowdown to count.
func (s Shift) HasInterval() bool { return s.Typical != nil && s.Typical.Low != nil }

// A Pair compares a solver's times with earlier ones directly, however many other solvers there are.
// The zero Pair is empty.
type Pair struct {
	logs          stats.Series
	before, after total
}

// Add takes one batch of two solvers of one run.
func (p *Pair) Add(before, after *Times) {
	ratios := after.over(before)
	shared := ratios.Solved
	for _, i := range shared {
		p.before.add(before, i, p.before.puzzles)
		p.after.add(after, i, p.after.puzzles)
	}
	inRound := func(round int) stats.Cluster { return ratios.sumIn(round, shared) }
	if len(shared) > 0 {
		p.logs.Add(ratios.sum(shared, 0), len(ratios.rounds), inRound)
	}
}

// Shift returns the later time over the earlier. Control is nil, or the pair of the solver whose drift was taken out of
// the ratios. It is then taken out of the total too.
func (p *Pair) Shift(control *Pair) Shift {
	totals := p.after.over(&p.before)
	if control != nil && control != p {
		drift := control.after.over(&control.before)
		totals.Mean -= drift.Mean
		totals.Margin = math.Hypot(totals.Margin, drift.Margin)
	}
	return Shift{ratioOf(p.logs.Estimate()), ratioOf(totals)}
}

// roundsKept is how many of an old run's puzzles keep their single rounds. A longer run has batches
// enough for its intervals.
const roundsKept = 8192

// A Change is the [Pair] of one solver in an old run and a new one. It holds the old times, in eight bytes a puzzle,
// since runs that were cut into shards list their puzzles in other orders. The zero Change is empty.
type Change struct {
	Pair
	// plain has the old times as they were measured. From net and rounds, a control's are taken out.
	plain, net column
	rounds     []column
}

// A column holds a figure by the place of its puzzle in the run, and 0 for none.
type column []float32

func (c *column) set(place int, figure float64) {
	*c = append(*c, make(column, max(0, place+1-len(*c)))...)
	(*c)[place] = float32(figure)
}

func (c column) has(place int) bool { return place < len(c) && c[place] > 0 }

// addRatio adds the logarithm of a new figure over the old one, if there is an old one.
func (c column) addRatio(logs *stats.Cluster, place int, figure float64) {
	if c.has(place) {
		logs.Add(math.Log(float64(float32(figure) / c[place])))
	}
}

// AddOld takes a batch of the old run, the times of a control or nil, and each puzzle's place in the run.
func (c *Change) AddOld(times, control *Times, place func(i int) int) {
	if c.rounds == nil {
		c.rounds = make([]column, len(times.rounds))
	}
	for _, i := range times.Solved {
		c.plain.set(place(i), times.Each[i])
		c.before.add(times, i, place(i))
	}
	c.before.sum = 0 // AddNew adds it up again, over the puzzles that both runs solved.
	net := times.over(control)
	for _, i := range net.Solved {
		c.net.set(place(i), net.Each[i])
		for round := 0; round < len(c.rounds) && place(i) < roundsKept; round++ {
			c.rounds[round].set(place(i), net.inRound(round, i))
		}
	}
}

// AddNew is [Change.AddOld] for the new run, whose batches come after all old ones.
func (c *Change) AddNew(times, control *Times, place func(i int) int) {
	for _, i := range times.Solved {
		if c.plain.has(place(i)) {
			c.before.sum += float64(c.plain[place(i)])
			c.after.add(times, i, place(i))
		}
	}
	net := times.over(control)
	var shared stats.Cluster
	for _, i := range net.Solved {
		c.net.addRatio(&shared, place(i), net.Each[i])
	}
	if shared.N == 0 {
		return
	}
	c.logs.Add(shared, min(len(c.rounds), len(net.rounds)), func(round int) (logs stats.Cluster) {
		for _, i := range net.Solved {
			c.rounds[round].addRatio(&logs, place(i), net.inRound(round, i))
		}
		return logs
	})
}
