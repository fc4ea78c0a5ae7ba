package shrink

import (
	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/bench/internal/skills"
)

// shrinkVault keeps the aoc rules, which nearly any cut would break. A call on a full vault may take
// seconds, and any call starts a program. So it begins with a few small vaults that break most mistakes, and
// then with random ones, crowded with keys.
func (s *shrinker) shrinkVault() {
	const smallSide, largestGuess = 11, 19
	for _, p := range skills.Vaults(s.Constraints) {
		if s.best.Rows > smallSide {
			s.improve(s.StripBorder(p))
		}
	}
	for side := smallSide; side <= largestGuess; side += mutate.VaultStep {
		s.guess(side*side, 8)
	}
	s.reduceVault()
	for s.best.Rows > mutate.SmallestVault && s.randomSearch() {
		s.reduceVault()
	}
	s.reduceVault()
}

// reduceVault drops keys first, since they are what makes a call slow and a vault too full to redraw.
func (s *shrinker) reduceVault() {
	s.repeat(func() {
		s.dropLetters()
		s.redraw()
		s.improve(s.best.Pruned())
		s.clear(mutate.IsPiece)
	})
	s.tidy()
}

// redraw lays the vault out again at the smallest side at which it still fails.
func (s *shrinker) redraw() {
	const attempts = 4
	g := s.best
	for side := mutate.SmallestVault; side <= g.Rows && !s.late(); side = largerVault(side) {
		for range attempts {
			relaid, fits := g.Relaid(s.random, side)
			if fits && s.improve(relaid) {
				return
			}
		}
	}
}

// largerVault returns the next side to try: 7, 11, 15, 19, 27, 39, 55 and so on.
func largerVault(side int) int { return side + mutate.VaultStep*max(1, side/9) }
