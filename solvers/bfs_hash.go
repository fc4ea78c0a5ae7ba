package solvers

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// bfsHash is a BFS over states packed in one integer, with a hash set as its visited table. It
// pays only for the states that it reaches, so it takes any keys and robots until memory runs out.
//
// One robot walks at a time, and another may take over only when a new key is taken. That loses
// nothing: locks never close, so a robot's moves can always wait until its next key is the next of
// all. The waiting robots therefore stand on starts and keys, and are named in a few bits each.
type bfsHash struct {
	levels[uint64]
	grid padded.Grid
	seen hashSet

	// From its low end, a state has the walker's cell, the keys held, and the index in grid.Stops
	// of each waiting robot. It is never 0, which is a cell of the padding.
	cellBits, stopBits int
}

var errPacking = fmt.Errorf("%w: so many robots and copies of keys do not fit in 64 bits", ErrUnsupported)

func (s *bfsHash) solve(b *budget.Budget, shape padded.Shape) (int, error) {
	if shape.Robots == 0 {
		return 0, ErrUnsupported
	}
	if err := b.Ask(100 + shape.Size/8); err != nil {
		return 0, err
	}
	s.grid.Load(b, shape)
	s.cellBits, s.stopBits = bits.Len(uint(shape.Size)), bits.Len(uint(len(s.grid.Stops)-1))
	if s.waitingShift(shape.Robots-1) > 64 {
		return 0, errPacking
	}
	s.seen.reset()
	var room [puzzle.MaxRobots]uint64
	s.begin(s.appendTurns(room[:0], s.first())...)
	return s.search(b)
}

func (s *bfsHash) search(b *budget.Budget) (int, error) {
	workPerState := 40
	if len(s.seen.slots) > 1<<17 { // past the cache
		workPerState = 80
	}
	expand := func(states []uint64) int { return s.expand(b, states) }
	return s.levels.search(b, len(padded.Moves)*s.grid.Robots, workPerState, expand)
}

func (s *bfsHash) waitingShift(robot int) int { return s.cellBits + s.grid.Keys + robot*s.stopBits }

// first returns the state in which the last robot is about to walk.
func (s *bfsHash) first() uint64 {
	packed, robot := uint64(s.grid.Start), 0
	for stop, cell := range s.grid.Stops {
		if s.grid.Cells[cell] == puzzle.Start && int(cell) != s.grid.Start {
			packed |= uint64(stop) << s.waitingShift(robot)
			robot++
		}
	}
	return packed
}

// appendTurns appends a state whose walker is on a stop, and those in which another robot takes
// over from it.
func (s *bfsHash) appendTurns(states []uint64, packed uint64) []uint64 {
	states = append(states, packed)
	cell := packed & (1<<s.cellBits - 1)
	stop, _ := slices.BinarySearch(s.grid.Stops, int32(cell))
	for robot := range s.grid.Robots - 1 {
		shift := s.waitingShift(robot)
		other := packed >> shift & (1<<s.stopBits - 1)
		states = append(states, packed^cell^uint64(s.grid.Stops[other])^(other^uint64(stop))<<shift)
	}
	return states
}

func (s *bfsHash) expand(b *budget.Budget, states []uint64) int {
	s.seen.reserve(b, len(padded.Moves)*s.grid.Robots*len(states))
	steps, all := s.grid.Steps(), s.grid.AllKeys()
	for i, at := range states {
		cell, held := int(at&(1<<s.cellBits-1)), uint32(at>>s.cellBits)&all
		if held == all {
			return i
		}
		for _, step := range &steps {
			after, allowed := padded.Enter(s.grid.Cells[cell+step], held)
			if !allowed {
				continue
			}
			to := (at + uint64(step)) | uint64(after)<<s.cellBits
			if after == held {
				s.visit(to)
				continue
			}
			var turns [puzzle.MaxRobots]uint64
			for _, turn := range s.appendTurns(turns[:0], to) {
				s.visit(turn)
			}
		}
	}
	return len(states)
}

func (s *bfsHash) visit(packed uint64) {
	if s.seen.add(packed) {
		s.next = append(s.next, packed)
	}
}

func (s *bfsHash) countInto(c *Counts) {
	s.count(c, &s.grid, func(at uint64) int { return int(at & (1<<s.cellBits - 1)) })
}

// A hashSet holds integers other than 0, by open addressing. Unlike a map, it knows its memory.
type hashSet struct {
	slots, spare []uint64 // it grows from one into the other
	count        int
}

// reset empties the set. It starts small again, so a small puzzle never clears a large table.
func (h *hashSet) reset() {
	if bits.Len(uint(len(h.slots)))%2 == 1 { // a table of a given size always goes in the same array
		h.slots, h.spare = h.spare, h.slots
	}
	h.slots, h.count = h.slots[:0], 0
}

// reserve makes room for n more integers, in a table that is at most half full.
func (h *hashSet) reserve(b *budget.Budget, n int) {
	for 2*(h.count+n) > len(h.slots) {
		budget.Table(b, &h.spare, max(64, 2*len(h.slots)), 0)
		h.slots, h.spare, h.count = h.spare, h.slots, 0
		for i, value := range h.spare {
			if i%pollEvery == 0 {
				b.Poll()
			}
			if value != 0 {
				h.add(value)
			}
		}
	}
}

// add inserts a value, and reports whether it is new.
func (h *hashSet) add(value uint64) bool {
	const golden = 0x9e3779b97f4a7c15
	slot, _ := bits.Mul64(value*golden, uint64(len(h.slots)))
	for ; h.slots[slot] != 0; slot = (slot + 1) & uint64(len(h.slots)-1) {
		if h.slots[slot] == value {
			return false
		}
	}
	h.slots[slot] = value
	h.count++
	return true
}
