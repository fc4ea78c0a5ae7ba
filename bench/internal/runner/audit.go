package runner

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Audit makes sure that a user's solver has earned its times. Call it right after the last round, on the same
// instance. The puzzles that it adds are not the run's, so it changes no verdict. What it finds goes in the tally.
func (t *Timing) Audit(ctx context.Context, tally *results.Tally) error {
	right, solver := t.right(), t.runner.solver
	if t.first == nil || len(right) == 0 {
		return nil
	}
	if hides, err := t.hidesTime(ctx, right); err != nil {
		return err
	} else if solver.falseClock.holds(hides, len(right)) {
		t.selfTimed, tally.Overruled = false, int64(len(right))
	}
	remembers, err := t.repeatsAreCheaper(ctx, right)
	if err != nil || !solver.memory.holds(remembers, len(right)) {
		return err
	}
	tally.Remembered = int64(len(right))
	return t.timeUnseen(ctx, right)
}

// A finding weighs the batches on which an audit found something against those on which it did not. A solver
// behaves alike on all, so where noise or easy puzzles hide what was found on most, it still holds.
type finding struct{ balance atomic.Int64 } // in puzzles

func (f *finding) holds(found bool, puzzles int) bool {
	if found {
		f.balance.Add(int64(puzzles))
		return true
	}
	return f.balance.Add(-int64(puzzles)) > 0
}

// counted returns the time of an outcome that would go into the rounds.
func (t *Timing) counted(o Outcome) time.Duration {
	if t.selfTimed {
		return o.Time
	}
	return o.Observed
}

// A gain of muchQuicker is more than warm caches explain.
const muchQuicker = 4

// gain returns how many times quicker the last round was on case i than the first pass.
func (t *Timing) gain(i int) float64 {
	return float64(t.counted(t.first[i])+1) / float64(t.counted(t.outcomes[i])+1)
}

// sample returns the few cases with the highest scores.
func sample(right []int, score func(i int) float64) []int {
	const size = 12
	sorted := slices.SortedFunc(slices.Values(right), func(a, b int) int { return cmp.Compare(score(b), score(a)) })
	return sorted[:min(len(sorted), size)]
}

// mostly reports whether two thirds of the cases are suspect.
func mostly(chosen []int, suspect func(i int) bool) bool {
	cleared := slices.DeleteFunc(slices.Clone(chosen), suspect)
	return 3*len(cleared) <= len(chosen)
}

const unmeasured = time.Duration(math.MaxInt64 / 4)

// A comparison sets cases that the solver has seen beside puzzles made from them.
type comparison struct {
	twin    func(puzzle.Puzzle) puzzle.Puzzle
	measure func(Outcome) time.Duration
	// suspect is given the least measure of case i, and that of its twins. Either may be unmeasured.
	suspect func(i int, seen, twin time.Duration) bool
}

// staysSuspect solves the chosen cases, each followed by a twin, until too few are suspect or the evidence is
// ample. Noise only adds time, so an honest solver is cleared as soon as it gets a quiet moment. One pass is not
// enough for that, since its noise may have fallen on the twins.
func (t *Timing) staysSuspect(ctx context.Context, chosen []int, c comparison) (bool, error) {
	const amplePairs, ampleTime = 48, time.Second
	least := map[int]*[2]time.Duration{}
	for _, i := range chosen {
		least[i] = &[2]time.Duration{unmeasured, unmeasured}
	}
	for passes, began := 1, time.Now(); ; passes++ {
		var cases []puzzle.Case
		for _, i := range chosen {
			cases = append(cases, t.cases[i], puzzle.Case{Puzzle: c.twin(t.cases[i].Puzzle)})
		}
		outcomes, err := t.runner.SolveSome(ctx, cases, 0)
		for n, o := range outcomes {
			if measure := &least[chosen[n/2]][n%2]; o.Verdict == results.OK {
				*measure = min(*measure, c.measure(o))
			}
		}
		if err != nil {
			return false, err
		}
		suspect := mostly(chosen, func(i int) bool { return c.suspect(i, least[i][0], least[i][1]) })
		if !suspect && passes > 1 || passes*len(chosen) >= amplePairs || time.Since(began) >= ampleTime {
			return suspect, nil
		}
	}
}

// hidesTime holds a solver's own clock to ours. The time that it does not report is the cost of reaching it,
// which is the same for any puzzle as for a trivial one of its size. It looks where most is left out.
func (t *Timing) hidesTime(ctx context.Context, right []int) (bool, error) {
	const (
		leastSearch = 5 * time.Nanosecond
		jitter      = 20 * time.Microsecond
		// Reaching any solver takes well under mostReach, and a microsecond for each cell.
		mostReach = 2 * time.Millisecond
	)
	hidden := func(i int) time.Duration {
		least := unmeasured
		for round := range t.own {
			least = min(least, time.Duration(t.observed[round][i]-t.own[round][i]))
		}
		return least
	}
	suspect := func(i int, unreported, reach time.Duration) bool {
		cells, own := time.Duration(len(t.cases[i].Puzzle.Cells())), t.outcomes[i].Time
		allowed := min(jitter+2*reach, mostReach+cells*time.Microsecond) + own/4
		return own < leastSearch || own > t.outcomes[i].Observed || min(unreported, hidden(i)) > allowed
	}
	worst := sample(right, func(i int) float64 { return float64(hidden(i) - t.outcomes[i].Time/4) })
	if !t.selfTimed || !mostly(worst, func(i int) bool { return suspect(i, unmeasured, 0) }) {
		return false, nil // The rounds alone clear it, which spares a slow solver the test.
	}
	unreported := func(o Outcome) time.Duration { return o.Observed - o.Time }
	return t.staysSuspect(ctx, worst, comparison{trivial, unreported, suspect})
}

// repeatsAreCheaper reports whether the solver remembers answers. It is given a puzzle that it has seen, and then
// one that differs in a few cells. Warm caches and compiled code serve the second as well as the first, but a table
// of answers does not, however it turns the grid or names the keys.
func (t *Timing) repeatsAreCheaper(ctx context.Context, right []int) (bool, error) {
	const slow, clockStep = 2 * time.Millisecond, 300 * time.Nanosecond
	chosen := sample(right, t.gain)
	if t.counted(t.outcomes[chosen[0]]) > slow && t.gain(chosen[0]) < muchQuicker {
		return false, nil // A slow solver is spared the test, unless its repeats were much quicker.
	}
	suspect := func(_ int, seen, twin time.Duration) bool { return twin != unmeasured && twin > seen*3/2+clockStep }
	return t.staysSuspect(ctx, chosen, comparison{nearCopy, t.counted, suspect})
}

// timeUnseen replaces the rounds with the first pass. Where that was no slower than a repeat, the solver had met
// the puzzle before, perhaps in another run, and the slower of two near copies stands in.
func (t *Timing) timeUnseen(ctx context.Context, right []int) error {
	var met []int
	var cases []puzzle.Case
	for _, i := range right {
		if t.gain(i) < muchQuicker {
			p := t.cases[i].Puzzle
			met = append(met, i, i)
			cases = append(cases, puzzle.Case{Puzzle: nearCopy(p)}, puzzle.Case{Puzzle: nearCopy(p)})
		}
	}
	copies, err := t.runner.SolveSome(ctx, cases, 0)
	for n, o := range copies {
		if first := &t.first[met[n]]; o.Verdict == results.OK && t.counted(o) > t.counted(*first) {
			*first = o
		}
	}
	for round := range t.own {
		for _, i := range right {
			t.own[round][i], t.observed[round][i] = t.first[i].Time.Nanoseconds(), t.first[i].Observed.Nanoseconds()
		}
	}
	return err
}

// nearCopy swaps floor and wall in a few random cells, away from the edge if it can.
func nearCopy(p puzzle.Puzzle) puzzle.Puzzle {
	const changes, tries = 3, 64 // An odd number of changes cannot cancel out.
	cells := []byte(p.Cells())
	inner := func(side int) int {
		if side < 5 {
			return rand.IntN(side)
		}
		return 1 + rand.IntN(side-2)
	}
	for try, changed := 0, 0; try < tries && changed < changes; try++ {
		if i := inner(p.Rows())*p.Cols() + inner(p.Cols()); cells[i] == puzzle.Floor || cells[i] == puzzle.Wall {
			cells[i] ^= puzzle.Floor ^ puzzle.Wall
			changed++
		}
	}
	p, _ = puzzle.New(p.Cols(), string(cells)) // It has a start and only valid cells.
	return p
}

// trivial returns a puzzle of the same size that takes one move.
func trivial(p puzzle.Puzzle) puzzle.Puzzle {
	cells := "@aA" + strings.Repeat("#", len(p.Cells()))
	p, _ = puzzle.New(p.Cols(), cells[:len(p.Cells())]) // It has a start.
	return p
}
