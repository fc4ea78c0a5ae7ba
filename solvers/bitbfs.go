package solvers

import (
	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/kernel"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// bitBFS is bitbfs past a board. It has 64 states in a word: bit s of a cell's word says that the cell has been
// reached holding the key set s. A level ORs the words of a cell's neighbours, and ANDs the sets
// that may stand there. On key k, each set without it is copied 2^k bits up. The set is also kept,
// as if the key could be left lying, which never shortens a route. With two keys, the sets 0b0011
// (none, and a) become 0b1111 on key b, and then 0b1010 on lock A.
//
// Six keys fill a word. Each set of the further keys has a plane of its own, a copy of the grid.
//
// A move changes the checkerboard colour, so the colours are stored apart and a level writes one
// from the other. While few words change, as in corridors, a queue of moves is followed. When many
// do, every word is swept. It takes one robot, and a little over two bits for each state.
type bitBFS struct {
	grid padded.Grid

	// A place is plane*2*area + cell, and its word is colour*half + place/2.
	area, half int
	reached    []uint64          // by word
	allowed    []uint64          // by word
	links      []uint8           // by place: as [kernel.Link] gives them, or keyMark and a key to take
	pickups    [2][]pickup       // by colour
	sweeps     [2]kernel.Sweep   // by the colour that they write
	firstWay   [allLinks + 1]way // the lowest of some links
	lastPlane  int               // the first place of the plane with every further key
	goal       uint64            // the bit of the set with every key of the word

	level      int       // the next one to make
	queue      []bitMove // the moves that make it, unless it is swept
	queueLimit int       // the most moves that cost less than a sweep
	swept      int       // the levels swept since the moves were counted
	work       int       // done since the budget was last told

	trial    []uint64
	deadEnds []uint32 // of no use here

	counter *bitCounter // nil unless the search is counted
}

// A bitMove brings key sets to a place.
type bitMove struct {
	sets uint64
	to   int32
	back uint8 // the link to where they came from
}

// A way leads to a neighbour.
type way struct {
	step int32
	back uint8
}

// A pickup is what taking a key does to the words: the sets that lack it are copied, within the word or to
// another plane.
type pickup struct {
	from, to   int32
	key, shift uint8 // wordKeys and 0 for a further key
	last       int8  // -1 if it leads to the last plane
}

const (
	wordKeys = 6
	keyMark  = 0x80
	allLinks = kernel.Up | kernel.Down | kernel.Left | kernel.Right
	sweepRun = 48
	moveWork = 5 // in nanoseconds
)

// holding[k] has a bit for each key set that holds key k.
var holding = [wordKeys]uint64{
	0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
	0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000,
}

// lacking[k] is the other sets, and all of them for a further key.
var lacking = [8]uint64{^holding[0], ^holding[1], ^holding[2], ^holding[3], ^holding[4], ^holding[5], 1<<64 - 1}

func (s *bitBFS) search(b *budget.Budget) (int, error) {
	if s.grid.Keys == 0 {
		return 0, nil
	}
	for len(s.queue) > 0 {
		if err := b.Ask(s.work); err != nil {
			return 0, err
		}
		var found bool
		switch {
		case s.counter != nil:
			found = s.countLevel()
		case len(s.queue) > s.queueLimit:
			found = s.sweep(sweepRun)
		default:
			found = s.follow(s.queueRoom() - 4*s.queueLimit) // a move leads to up to four
		}
		if found {
			return s.level, nil
		}
	}
	return puzzle.Unsolvable, nil
}

// queueRoom has some slack, so that follow runs for long.
func (s *bitBFS) queueRoom() int { return 5*s.queueLimit + min(s.half, 256) }

func (s *bitBFS) wordOf(place int) int { return -(place&1)&s.half + place>>1 }

// follow makes levels from the queue, until it is empty, too long or a level ends past lastEnd. It
// stops at a level that holds every key, and reports whether it did.
//
// One loop runs through all the levels. In corridors a level is a few moves, and a loop for each would
// end at a time that no branch predictor can know.
func (s *bitBFS) follow(lastEnd int) (found bool) {
	queue := s.queue[:s.queueRoom()]
	head, levelEnd, tail := 0, len(s.queue), len(s.queue)
	for uint(levelEnd-head-1) < uint(s.queueLimit) && levelEnd <= lastEnd {
		move := queue[head]
		head++
		place := int(move.to)
		word := s.wordOf(place)
		if sets := move.sets & s.allowed[word] &^ s.reached[word]; sets != 0 {
			s.reached[word] |= sets
			ways := uint(s.links[place] &^ move.back)
			if ways >= keyMark {
				place, sets = s.takeKey(place, word)
				if s.isGoal(place, sets) {
					s.work = moveWork * head
					return true
				}
				ways = allLinks
			}
			for ways &= allLinks; ways != 0; ways &= ways - 1 {
				way := &s.firstWay[ways&allLinks]
				queue[tail] = bitMove{sets, int32(place) + way.step, way.back}
				tail++
			}
		}
		ended := (levelEnd - head - 1) >> 63 // all ones at the end of a level
		s.level -= ended
		levelEnd += (tail - levelEnd) & ended
	}
	s.work = moveWork * head
	s.queue = s.queue[:copy(queue, queue[head:tail])]
	return false
}

// sweep makes some levels from every word. It stops at one that holds every key, and reports whether it
// did. It may overwrite the words, because a state that was reached is reached again by a step back and forth.
func (s *bitBFS) sweep(most int) (found bool) {
	levelWork := moveWork * s.queueLimit
	if s.swept == sweepRun {
		s.swept, s.work = 0, levelWork
		s.requeue()
		return false
	}
	levels := min(most, sweepRun-s.swept, 1+pollEvery/levelWork)
	for range levels {
		colour := (s.grid.Start + s.level) & 1
		s.sweeps[colour].Run()
		if s.takeKeys(s.pickups[colour]) {
			return true
		}
		s.level++
	}
	s.swept, s.work = s.swept+levels, levels*levelWork
	return false
}

// takeKeys is takeKey for many places, and reports whether one of them holds every key.
func (s *bitBFS) takeKeys(pickups []pickup) bool {
	reached, last := s.reached, uint64(0)
	for _, p := range pickups {
		sets := reached[p.to] | reached[p.from]&lacking[p.key&7]<<(p.shift&63)
		reached[p.to] = sets
		last |= sets & uint64(p.last)
	}
	return last&s.goal != 0
}

// setSweep makes a sweep write the next words of one colour to dst.
func (s *bitBFS) setSweep(sweep *kernel.Sweep, colour int, dst []uint64) {
	gap := s.grid.Stride >> 1
	above := s.reached[(1-colour)*(s.half-1):] // the word above the first, in the other colour
	sweep.Set(dst, s.inner(s.allowed, colour), above, gap)
}

// inner returns the words of one colour, less those of the first and the last row, which are walls.
func (s *bitBFS) inner(words []uint64, colour int) []uint64 {
	gap := s.grid.Stride >> 1
	return words[colour*s.half+gap : (colour+1)*s.half-gap]
}

// requeue tries the next level on the side, and queues the moves that make it, or enough to go on sweeping.
func (s *bitBFS) requeue() {
	colour := (s.grid.Start + s.level) & 1
	words := s.inner(s.reached, colour)
	next := s.trial[:len(words)]
	var trial kernel.Sweep
	s.setSweep(&trial, colour, next)
	trial.Run()
	queue, firstPlace := s.queue[:0], s.grid.Stride-1+colour
	for i, sets := range next {
		if sets&^words[i] == 0 {
			continue
		}
		queue = append(queue, bitMove{sets: sets, to: int32(firstPlace + 2*i)})
		if len(queue) > s.queueLimit {
			break
		}
	}
	s.queue = queue
}

// takeKey adds the key at a place to its sets. It returns the place that received them, and the sets.
func (s *bitBFS) takeKey(place, word int) (int, uint64) {
	key, sets := s.links[place]-keyMark, s.reached[word]
	if key < wordKeys {
		sets |= sets &^ holding[key] << (1 << (key & 7) & 63)
	} else {
		up := s.area << ((key - wordKeys) & 63)
		place, word = place+2*up, word+up
	}
	s.reached[word] |= sets
	return place, sets
}

func (s *bitBFS) isGoal(place int, sets uint64) bool { return sets&s.goal != 0 && place >= s.lastPlane }
