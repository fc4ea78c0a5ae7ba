package board

import (
	"math/bits"

	"github.com/keymaze/keymaze/solvers/internal/kernel"
)

// A schedule says which points are still to be flooded from, and what each flood must look for.
// Distances are symmetric, so a flood leaves out the points that have had theirs.
type schedule struct {
	pending   pointSet
	unreached pointSet // by the robot, as far as is known
	narrow    bool     // the grid has so many walls that a key may well be out of reach

	found     [kernel.Points]pointSet // by the flood from each point
	elsewhere [kernel.Points]pointSet // for a key: points that cannot be in its room
}

// flood fills in the first graph of the legs, with each distance in at least one direction.
//
// The start goes first, then each lock that can be reached and opened: if a key is still missing,
// no more floods are needed to know it. A key then looks only for the keys that were first reached
// along with it, and the locks that the same flood found, for no others can be in its room.
func (g *Graph) flood(narrow bool) Outcome {
	points := g.points
	s := schedule{pending: points, unreached: points &^ startPoint, narrow: narrow}
	for passed := pointSet(0); s.unreached&keyPoints != 0; {
		reached := points &^ s.unreached
		due := reached & (startPoint | reached<<kernel.FirstLock) &^ passed
		if due == 0 {
			return Unsolvable
		}
		if due&^s.pending == 0 && !g.floodLanes(&s, due) {
			return Unfit
		}
		for rest := due &^ s.pending; rest != 0; rest &= rest - 1 {
			s.pass(bits.TrailingZeros16(rest))
		}
		passed |= due &^ s.pending
	}
	s.unreached = 0 // only distances are wanted from here on
	return g.floodInwards(&s, &g.legs[0][Start])
}

// floodInwards floods from the pending points, those first that are farthest from some cell. The points that are
// left then lie ever nearer to each other, which shortens the floods by a tenth.
func (g *Graph) floodInwards(s *schedule, distances *kernel.Row) Outcome {
	// A point takes the first free slot from the one for its distance, which sorts them well enough with no branch.
	var (
		slots [64]uint8
		taken uint64
	)
	for rest := s.pending; rest != 0; rest &= rest - 1 {
		point := bits.TrailingZeros16(rest) % kernel.Points
		carried := taken + 1<<(48-min(distances[point]/3, 48))
		slots[bits.TrailingZeros64(carried&^taken)%64] = uint8(point)
		taken |= carried
	}
	count := uint(0)
	for pending := s.pending; taken != 0; taken &= taken - 1 {
		point := uint(slots[bits.TrailingZeros64(taken)%64]) % kernel.Points
		pending &^= 1 << point
		count = g.floods.Put(count, point, (pending|s.unreached)&^s.elsewhere[point])
	}
	if !g.Flood(&g.legs[0], &g.floods, count) {
		return Unfit
	}
	return Ready
}

// pass lets the robot go on from a point that has been flooded from.
func (s *schedule) pass(point int) {
	newly := s.found[point%kernel.Points] & s.unreached
	locks := s.found[point%kernel.Points] &^ keyPoints
	s.unreached &^= newly
	for keys := newly & keyPoints; keys != 0; keys &= keys - 1 {
		s.elsewhere[bits.TrailingZeros16(keys)%kernel.Points] = ^(newly | locks)
	}
}

// floodLanes floods from the points that are due. Lanes to spare cost little, so they take points
// that will be needed if the puzzle can be solved, and locks before keys. It reports false if a
// flood was too long.
func (g *Graph) floodLanes(s *schedule, due pointSet) bool {
	f, lanes := &g.floods, uint(kernel.Lanes())
	if s.narrow && bits.OnesCount16(due) <= 2 {
		lanes = 2 // more would be slower, and in vain if a key cannot be taken
	}
	count := uint(0)
	for count < lanes && s.pending != 0 {
		choice := s.pending
		if due&choice != 0 {
			choice &= due
		}
		point := uint(bits.Len16(choice)-1) % kernel.Points
		s.pending &^= 1 << point
		count = f.Put(count, point, (s.pending|s.unreached)&^(s.elsewhere[point]|1<<point))
	}
	ok := g.Flood(&g.legs[0], f, count)
	for i, source := range f.Sources[:count] {
		s.found[source%kernel.Points] = f.Found[i]
	}
	return ok
}
