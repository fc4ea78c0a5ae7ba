package solvers

import "slices"

// A bitCounter follows a bitBFS level by level.
type bitCounter struct {
	*Counts
	before []uint64 // the words as they were a level ago
}

func (s *bitBFS) countInto(c *Counts) {
	c.Unit, c.FirstReached = unitWords, slices.Repeat([]int{-1}, c.cells)
	s.counter = &bitCounter{Counts: c}
}

// countLevel makes one level, and counts each word that it computes.
func (s *bitBFS) countLevel() (found bool) {
	c, level, changed := s.counter, s.level, 0
	if c.before == nil {
		c.before = make([]uint64, len(s.reached))
	}
	look := func(place int) {
		word := s.wordOf(place)
		if s.reached[word] == c.before[word] {
			return
		}
		c.before[word] = s.reached[word]
		changed++
		if first := &c.FirstReached[s.grid.Unpad(place%(2*s.area))]; *first < 0 {
			*first = level
		}
	}
	if len(s.queue) > s.queueLimit {
		found = s.sweep(1)
		c.Work += int64(len(s.inner(s.reached, 0)))
		for place := (s.grid.Start + level) & 1; place < 2*s.half; place += 2 {
			look(place)
		}
	} else {
		moves := slices.Clone(s.queue)
		found = s.follow(len(moves))
		c.Work += int64(s.work / moveWork)
		for _, move := range moves {
			look(int(move.to))
		}
	}
	c.Steps, c.PeakFrontier = level, max(c.PeakFrontier, changed)
	return found
}
