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
func (g *Graph) flood(points pointSet, narrow bool) Outcome {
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
	return g.floodInwards(&s)
}

// floodInwards floods from the pending points, the farthest from the start first. Those that are left then lie ever
// nearer to each other, which shortens the floods by a tenth.
func (g *Graph) floodInwards(s *schedule) Outcome {
	// A point takes the first free slot from the one for its distance, which sorts them well enough with no branch.
	var (
		slots [64]uint8
		taken uint64
	)
	for rest := s.pending; rest != 0; rest &= rest - 1 {
		point := bits.TrailingZeros16(rest) % kernel.Points
		carried := taken + 1<<(48-min(g.legs[0][Start][point]/3, 48))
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

// floodOpenGround is flood for a grid in which every key can be had with the locks shut, and is not Ready for any
// other. It leaves out of the points each lock that cannot shorten a walk, which on open ground is most of them.
func (g *Graph) floodOpenGround() Outcome {
	places := g.points & (startPoint | keyPoints)
	if outcome := g.flood(places, false); outcome != Ready {
		return outcome
	}
	locks := g.locksOnTheWay()
	g.points = places | locks
	return g.floodInwards(&schedule{pending: locks, unreached: places})
}

// locksOnTheWay returns the locks through which some two places would be nearer than they are, were there no walls.
// Every lock on a shorter walk is one of those. It takes all locks at once, with a byte of a word for each.
func (g *Graph) locksOnTheWay() pointSet {
	const ones, tops, gather = 0x0101010101010101, 0x8080808080808080, 0x0002040810204081
	var lockRows, lockCols, nearer uint64
	for key := range g.keys {
		row, col := g.Locate(kernel.FirstLock + key)
		lockRows, lockCols = lockRows|uint64(row)<<(8*key), lockCols|uint64(col)<<(8*key)
	}
	apart := func(lines uint64, line int) uint64 { // the absolute difference in each byte
		difference := (lines | tops) - uint64(line)*ones
		negative := ^difference & tops >> 7
		return (difference&^tops ^ negative*0x7f) + negative
	}
	row, col := g.Locate(Start)
	var toLocks [kernel.FirstLock]uint64 // by place
	toLocks[Start] = apart(lockRows, row) + apart(lockCols, col)
	for a := range g.keys {
		row, col = g.Locate(a)
		toLocks[a] = apart(lockRows, row) + apart(lockCols, col)
		for i := range a + 1 {
			b := (i + Start) % kernel.FirstLock // the start, and then each earlier key
			moves := uint64(min(g.legs[0][a][b], g.legs[0][b][a], 0x7f))
			nearer |= ^(((toLocks[a] + toLocks[b]) | tops) - moves*ones)
		}
	}
	return pointSet(nearer&tops*gather>>56) << kernel.FirstLock & g.points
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
