package failure

import (
	"math/rand/v2"
	"slices"

	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/bench/internal/strong"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A sequence is puzzles for one instance, in order. It shows that a solver keeps state if the solver is right
// on all but the last, and right on that one alone.
type sequence []puzzle.Puzzle

func (q sequence) last() puzzle.Puzzle { return q[len(q)-1] }

func (q sequence) with(i int, p puzzle.Puzzle) sequence {
	q = slices.Clone(q)
	q[i] = p
	return q
}

// shrinkSequence explains a failure that does not repeat alone: by earlier puzzles, or else as flaky.
func (s *subject) shrinkSequence(shrunk *results.Shrunk, earlier []puzzle.Puzzle) {
	s.doing = "looking for an earlier puzzle"
	shrunk.Flaky = true
	q, found := s.findSequence(earlier)
	if !found {
		return
	}
	s.beginShrinking(1)
	q, finished := s.shrinkEach(s.shorten(q))
	var e results.Evidence
	// A solver that fails at random passes these tests less than once in 1,000 times.
	confirmed := s.everyTime(5, func() bool {
		e = s.afterEarlier(q)
		return s.sameKind(e) && s.rightAlone(q.last())
	})
	if confirmed {
		shrunk.Evidence, shrunk.Earlier = e, q[:len(q)-1]
		shrunk.Flaky, shrunk.OutOfTime = false, !finished
	}
}

// findSequence returns a sequence that shows kept state. Each candidate of a search costs a new instance, so it
// begins with tiny puzzles, which need little shrinking. Next come the puzzles that really came earlier, and
// last, since those may not be known, some that leave much state.
func (s *subject) findSequence(earlier []puzzle.Puzzle) (sequence, bool) {
	p := s.original.Puzzle
	allowed := mutate.ConstraintsOf(p)
	candidates := []sequence{tinyPuzzles(allowed)}
	for n := 1; n/4 < len(earlier); n *= 4 {
		candidates = append(candidates, slices.Concat(earlier[max(len(earlier)-n, 0):], sequence{p}))
	}
	candidates = append(candidates, sequence{p, p}, append(strong.Within(allowed, strong.Extremes), p))
	for _, q := range candidates {
		i, e := s.firstFailure(q)
		if i > 0 && e.Verdict == s.original.Verdict && s.rightAlone(q[i]) {
			s.kind = kindOf(e)
			return q[:i+1], true
		}
	}
	return nil, false
}

func tinyPuzzles(allowed mutate.Constraints) (q sequence) {
	const count, fewestCells, mostCells = 40, 3, 12
	random := rand.New(rand.NewPCG(0, 0))
	for range count {
		cells := fewestCells + random.IntN(mostCells-fewestCells+1)
		if p, legal := allowed.ToPuzzle(allowed.Fresh(random, cells)); legal {
			q = append(q, p)
		}
	}
	return q
}

// shorten deletes the earlier puzzles that the failure does not need: halves of them, then quarters, and so on.
func (s *subject) shorten(q sequence) sequence {
	for span := len(q) / 2; span > 0; span /= 2 {
		for from := 0; from+span < len(q) && len(q) > 2 && !s.exhausted(); {
			if shorter := slices.Concat(q[:from], q[from+span:]); s.sameKind(s.afterEarlier(shorter)) {
				q = shorter
			} else {
				from += span
			}
		}
	}
	return q
}

// shrinkEach shrinks the last puzzle and then the earlier ones. Each gets an equal part of a budget.
func (s *subject) shrinkEach(q sequence) (_ sequence, finished bool) {
	const mostPuzzles = 4
	finished = len(q) <= mostPuzzles
	parts := min(len(q), mostPuzzles)
	for i := len(q) - 1; i >= len(q)-parts; i-- {
		s.beginShrinking(parts)
		smallest, done := s.minimize(q[i], func(p puzzle.Puzzle) results.Evidence {
			e := s.afterEarlier(q.with(i, p))
			if i == len(q)-1 && s.sameKind(e) && !s.rightAlone(p) {
				return notTried
			}
			return e
		})
		q, finished = q.with(i, smallest), finished && done
	}
	return q, finished
}

// firstFailure gives the puzzles to a new instance. It returns the index of the first that fails, or -1.
func (s *subject) firstFailure(q sequence) (int, results.Evidence) {
	s.runner.Close()
	for i, p := range q {
		if e := s.try(p); e.Verdict.Failed() {
			return i, e
		}
	}
	return -1, notTried
}

// afterEarlier returns the failure on the last puzzle, if that is the first.
func (s *subject) afterEarlier(q sequence) results.Evidence {
	if i, e := s.firstFailure(q); i == len(q)-1 {
		return e
	}
	return notTried
}

func (s *subject) rightAlone(p puzzle.Puzzle) bool { return s.tryAlone(p).Verdict == results.OK }
