package diagnose

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/keymaze/keymaze/bench/internal/mistakes"
	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/bench/internal/strong"
	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

const (
	surveyed = 150     // the most puzzles in a survey
	cheap    = 1 << 13 // the most states of a puzzle on which every hypothesis can be scored
)

// states bounds the work of a search.
func states(p puzzle.Puzzle) int { return len(p.Cells()) << p.Keys() }

type diagnoser struct {
	Subject
	ctx         context.Context
	constraints mutate.Constraints
	random      *rand.Rand
	predictor   predictor
	generator   *gen.Generator

	failure      observation
	observations []observation
	telling      []observation // those that refuted a hypothesis, and so are likely to refute the next at once
	asked        map[puzzle.Puzzle]bool
	failing      []puzzle.Puzzle // without the original, whose relatives may be slow to solve
}

func (d *diagnoser) exhausted() bool {
	_, share := d.Spent()
	return share >= 1 || d.ctx.Err() != nil
}

// late reports whether to stop searching the catalogue.
func (d *diagnoser) late() bool { return d.exhausted() || d.predictor.work > mostPredicting }

// match returns the known mistake that the evidence bears out.
func (d *diagnoser) match() (hypothesis, bool) {
	candidates := d.hypotheses()
	const challenges = 3 // What refutes one variant may leave another standing.
	for range challenges {
		h, found := d.matchExactly(candidates)
		if !found {
			h, found = d.matchClosely(candidates)
		}
		if !found || d.withstands(&h) {
			return h, found
		}
	}
	return hypothesis{}, false
}

// hypotheses returns those that explain the failure.
func (d *diagnoser) hypotheses() []hypothesis {
	p := d.failure.Puzzle
	var found []hypothesis
	for _, cause := range mistakes.Causes() {
		for _, variants := range cause.Forms {
			if d.tooBlatant(variants[0]) {
				continue
			}
			f := &form{predictor: &d.predictor, cause: &cause, variants: variants, fits: map[puzzle.Puzzle]fit{}}
			for _, variant := range sample(variants, p) {
				if !d.late() && d.failure.agreesWith(f.predict(variant, p)) {
					found = append(found, hypothesis{form: f, variant: variant})
				}
			}
		}
	}
	return found
}

// tooBlatant reports whether a mistake fails on many of the tiny puzzles that the solver passed. That rules
// most mistakes out cheaply where only a large puzzle shows the failure.
func (d *diagnoser) tooBlatant(v mistakes.Variant) bool {
	const many = 4
	large := func(t observation) bool { return len(t.Puzzle.Cells()) > 2*mutate.Tiny }
	tiny := slices.DeleteFunc(slices.Clone(d.observations), large)
	if slices.ContainsFunc(tiny, observation.failed) {
		return false
	}
	predicted := 0
	for _, t := range tiny {
		if predicted < many && d.predictor.predictsFailure(v, t.Puzzle, t.Right) {
			predicted++
		}
	}
	return predicted == many
}

// matchExactly returns a hypothesis that predicts every observation.
func (d *diagnoser) matchExactly(candidates []hypothesis) (hypothesis, bool) {
	var accepted []hypothesis
	// Each round's observations may refute what it accepted earlier, and another variant then has its turn.
	for refuted := true; refuted; {
		accepted = d.accept(candidates, accepted)
		d.tellApart(accepted)
		before := len(accepted)
		for i := range accepted {
			accepted[i].score(d.observations)
		}
		accepted = slices.DeleteFunc(accepted, func(h hypothesis) bool { return !h.borneOut() })
		refuted = len(accepted) < before
	}
	if len(accepted) == 0 {
		return hypothesis{}, false
	}
	return slices.MinFunc(accepted, func(a, b hypothesis) int { return a.loose - b.loose }), true
}

// matchClosely returns a tolerant hypothesis that the solver bears out. It tests the closest few forms.
func (d *diagnoser) matchClosely(candidates []hypothesis) (hypothesis, bool) {
	costly := func(t observation) bool { return states(t.Puzzle) > cheap }
	small := slices.DeleteFunc(slices.Clone(d.observations), costly)
	small = small[:min(len(small), surveyed)]
	var near []hypothesis
	for _, h := range candidates {
		if len(h.variants) == 1 || h.dropped || d.late() {
			continue
		}
		h.tolerant = true
		if h.score(small) == len(small) {
			near = append(near, h)
		} else if h.missed*witnessesPerMiss > h.witnesses+plenty {
			h.dropped = true // Every variant misses those.
		}
	}
	near = slices.DeleteFunc(near, func(h hypothesis) bool { return h.dropped })
	slices.SortStableFunc(near, func(a, b hypothesis) int { return b.agreed - a.agreed })
	const forms = 3
	for i := 0; i < forms && len(near) > 0 && !d.late(); i++ {
		h := near[0]
		if d.test(&h) {
			return h, true
		}
		near = slices.DeleteFunc(near, func(other hypothesis) bool { return other.form == h.form })
	}
	return hypothesis{}, false
}

// withstands challenges a match with puzzles of every size. A mistake that only imitates a known one may
// part from it on large grids or long routes, or on few puzzles.
func (d *diagnoser) withstands(h *hypothesis) bool {
	extremes := strong.Within(d.constraints, 12)
	for i := range d.quota(100, 1000) {
		switch {
		case i%8 == 0 && i/8 < len(extremes):
			d.ask(extremes[i/8], h)
		case i%4 == 0:
			d.ask(d.wide(), h)
		default:
			d.ask(d.candidate(i%4 != 1), h)
		}
		if h.refuted() {
			break
		}
	}
	return h.borneOut()
}

// quota counts to least, and then on towards most while the calls have cost no more than some work. Whatever the
// count, it ends when a third of the budget that was left is used.
func (d *diagnoser) quota(least, most int) iter.Seq[int] {
	const work = 8000
	return func(yield func(int) bool) {
		workBefore, shareBefore := d.Spent()
		for i := range most {
			done, share := d.Spent()
			if share-shareBefore > (1-shareBefore)/3 || i >= least && done-workBefore > work || !yield(i) {
				return
			}
		}
	}
}

// accept adds the hypotheses that the solver bears out. It skips one whose form is already accepted, or whose
// cause already has an exact match.
func (d *diagnoser) accept(candidates, accepted []hypothesis) []hypothesis {
	for _, h := range candidates {
		outdoes := func(other hypothesis) bool {
			return other.form == h.form || other.cause == h.cause && other.loose == 0
		}
		if !d.late() && !h.dropped && !slices.ContainsFunc(accepted, outdoes) && d.test(&h) {
			accepted = append(accepted, h)
		}
	}
	return accepted
}

// test seeks the evidence that h lacks, until it has plenty or is refuted.
func (d *diagnoser) test(h *hypothesis) bool {
	if !h.tolerant && h.score(d.telling) < len(d.telling) {
		return false
	}
	if passed := h.score(d.observations); passed < len(d.observations) {
		d.telling = slices.Insert(d.telling, 0, d.observations[passed])
	}
	for !h.refuted() && (h.chosen < plenty || h.numbers < plenty) {
		wanted := func(p puzzle.Puzzle, right int) bool { return h.predictsFailure(h.variant, p, right) }
		if h.numbers < h.chosen {
			wanted = h.predictsNumber
		}
		p, found := d.find(wanted)
		for retries := min(h.witnesses, 3); !found && retries > 0; retries-- { // Some mistakes seldom show.
			p, found = d.find(wanted)
		}
		if !found {
			h.dropped = !h.borneOut()
			break
		}
		witnesses := h.witnesses
		d.ask(p, h)
		h.chosen += h.witnesses - witnesses
		d.ask(d.constraints.Mutate(d.random, p), h) // A mistake that is only alike shows at the edges.
	}
	return h.borneOut()
}

// tellApart tries puzzles on which the first hypothesis differs from each other one.
func (d *diagnoser) tellApart(accepted []hypothesis) {
	const puzzles = 3
	for i := 1; i < len(accepted); i++ {
		for range puzzles {
			p, found := d.find(func(p puzzle.Puzzle, _ int) bool { return accepted[0].differs(accepted[i], p) })
			if !found {
				break
			}
			d.ask(p)
		}
	}
}
