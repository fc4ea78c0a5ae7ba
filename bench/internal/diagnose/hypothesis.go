package diagnose

import (
	"github.com/keymaze/keymaze/bench/internal/mistakes"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

const (
	// A witness is a failure that a hypothesis predicted. A hypothesis needs 10 on puzzles that were chosen to
	// test it, and 10 predicted lengths of routes. It looks for 20 of each.
	fewest, plenty = 10, 20
	// A tolerant hypothesis is allowed one mismatch from the order of ties for every 4 witnesses, and one other
	// mismatch for every 20.
	witnessesPerExcuse, witnessesPerMiss = 4, 20
	// mostPredicting bounds a predictor's work, to a few seconds.
	mostPredicting = 100_000_000
)

// A predictor runs the solvers that have known mistakes, and counts the states that they may search.
type predictor struct{ work int }

func (r *predictor) predict(v mistakes.Variant, p puzzle.Puzzle) int {
	// Only vaults have over six keys, and there the locks leave few sets of keys possible.
	const callWork, judgeKeys, vaultKeySets = 100, 6, 32
	predicted := v.Predict(p)
	r.work += callWork
	switch {
	case predicted == mistakes.Unknown:
	case p.Keys() > judgeKeys:
		r.work += vaultKeySets * len(p.Cells())
	default:
		r.work += states(p)
	}
	return predicted
}

func (r *predictor) predictsFailure(v mistakes.Variant, p puzzle.Puzzle, right int) bool {
	predicted := r.predict(v, p)
	return predicted != right && predicted != mistakes.Unknown
}

// A form is one form of a known mistake.
type form struct {
	*predictor
	cause    *mistakes.Mistake
	variants mistakes.Form
	fits     map[puzzle.Puzzle]fit
	// dropped says that an observation contradicts every variant, or that no puzzle was found to test it on.
	dropped bool
}

// A fit is how well a form as a whole explains an observation.
type fit int

const (
	excused      fit = iota // a variant predicts it, or the ties matter and are too many to try
	missed                  // none does, but luck or another style might
	contradicted            // all predict the same other answer
)

func (f *form) fit(t observation) fit {
	result, known := f.fits[t.Puzzle]
	if !known {
		result = f.findFit(t)
		f.fits[t.Puzzle] = result
	}
	return result
}

func (f *form) findFit(t observation) fit {
	tried := sample(f.variants, t.Puzzle)
	predictions := map[int]bool{}
	for _, v := range tried {
		predicted := f.predict(v, t.Puzzle)
		if t.agreesWith(predicted) {
			return excused
		}
		predictions[predicted] = true
	}
	complete, unanimous := len(tried) == len(f.variants), len(predictions) == 1
	switch {
	case !complete && !unanimous:
		return excused
	case complete && unanimous && !predictions[mistakes.Fails]:
		return contradicted
	}
	return missed
}

// sample returns as many variants, evenly spread, as can solve p in some milliseconds.
func sample(variants mistakes.Form, p puzzle.Puzzle) (some mistakes.Form) {
	const work, least = 1 << 18, 4
	n := min(len(variants), max(least, work/states(p)))
	for i := range n {
		some = append(some, variants[i*len(variants)/n])
	}
	return some
}

// A hypothesis says that the solver answers as one variant of a mistake does.
type hypothesis struct {
	*form
	variant mistakes.Variant
	// A tolerant one allows for a solver whose ties fall as in none of the variants. It excuses some
	// answers that only another variant predicts.
	tolerant bool
	// chosen counts the witnesses that were tried because this hypothesis predicted them. Other witnesses are
	// not enough: a mistake that fails more often than the solver would explain those too.
	chosen int
	tally
}

// A tally counts observations.
type tally struct {
	agreed, excused, missed int

	// Of those that agreed:
	witnesses int // the solver failed
	loose     int // it failed, but not just as predicted
	// numbers are lengths of routes. Without them, a solver that always crashes or answers -1 would
	// match many mistakes.
	numbers int
}

// agreesWith reports whether the solver did as predicted. Where a mistake loses the route, programs say
// so in many ways: with -1, 0, their infinity or a crash.
func (t observation) agreesWith(predicted int) bool {
	const infinite = 9_999
	switch {
	case predicted == mistakes.Fails:
		return t.failed()
	case predicted == mistakes.Lost:
		return t.Got == noAnswer || max(t.Got, -t.Got) >= infinite
	case predicted == puzzle.Unsolvable && t.Right != puzzle.Unsolvable:
		return t.Got <= 0 || t.Got >= infinite
	}
	return predicted == t.Got
}

// score counts the observations afresh, until h is refuted, and returns how many it passed.
func (h *hypothesis) score(observations []observation) int {
	h.tally = tally{}
	for i, t := range observations {
		h.count(t)
		if h.refuted() {
			return i
		}
	}
	return len(observations)
}

func (h *hypothesis) count(t observation) {
	switch predicted := h.predict(h.variant, t.Puzzle); {
	case predicted == mistakes.Unknown:
	case t.agreesWith(predicted):
		h.agreed++
		if t.failed() {
			h.witnesses++
		}
		if predicted != t.Got {
			h.loose++
		}
		if predicted > 0 {
			h.numbers++
		}
	case h.tolerant && h.fit(t) == excused:
		h.excused++
	case h.tolerant && h.fit(t) == contradicted:
		h.dropped = true
	default:
		h.missed++
	}
}

// holds reports whether so many witnesses outweigh the observations that did not agree.
func (h *hypothesis) holds(witnesses int) bool {
	if !h.tolerant {
		return h.missed == 0
	}
	return h.excused*witnessesPerExcuse <= witnesses && h.missed*witnessesPerMiss <= witnesses
}

func (h *hypothesis) refuted() bool { return h.dropped || !h.holds(h.witnesses+plenty) }

func (h *hypothesis) borneOut() bool {
	return !h.dropped && min(h.chosen, h.numbers) >= fewest && h.holds(h.witnesses)
}

func (h *hypothesis) predictsNumber(p puzzle.Puzzle, _ int) bool { return h.predict(h.variant, p) > 0 }

func (h *hypothesis) differs(other hypothesis, p puzzle.Puzzle) bool {
	mine, theirs := h.predict(h.variant, p), h.predict(other.variant, p)
	return mine != theirs && mine != mistakes.Unknown && theirs != mistakes.Unknown
}
