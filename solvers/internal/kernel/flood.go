package kernel

import "math/bits"

// Far is the distance between points that no walk joins. Sums that reach it stay there.
const Far = 0xffff

// A Row holds the distances from one point to each.
type Row [Points]uint16

// A Graph holds the distances between all points.
type Graph [Points]Row

// maxRounds is the longest flood, in pairs of steps: the assembly counts them in bytes, and four
// at a time.
const maxRounds = 252

// NoPoint is never placed. A flood from it finds nothing.
const NoPoint = Points - 1

// Lanes returns how many floods run at once: from 1 to 4.
func Lanes() int { return active.lanes }

// Floods is a list of searches, each from a source to some other points. A search may end once it has found those.
type Floods struct {
	// These have room for the lanes that the last searches leave free.
	Sources       [Points + maxLanes]uint8
	wanted, Found [Points + maxLanes]uint16
	count         uint
}

const maxLanes = 4

// Put sets search number i, and returns the number for the next. That is i again if this one wants nothing.
func (f *Floods) Put(i, source uint, wanted uint16) uint {
	f.Sources[i%Points], f.wanted[i%Points] = uint8(source%Points), wanted
	return i + oneIf(wanted != 0)
}

// Flood runs so many searches, as many at once as there are lanes. For each, it notes which of the wanted points were
// found, and lowers the row of its source to their distances. It reports false if a walk was too long to count.
//
// This is Lee's wave algorithm on bitboards. The cells that a walk of exactly t steps can end on
// all have one checkerboard colour, so a step makes one half of the board from the other.
func (b *Board) Flood(g *Graph, f *Floods, count uint) bool {
	count %= Points
	*(*[maxLanes]uint8)(f.Sources[count:]) = [maxLanes]uint8{NoPoint, NoPoint, NoPoint, NoPoint}
	*(*[maxLanes]uint16)(f.wanted[count:]) = [maxLanes]uint16{}
	f.count = count
	return count == 0 || active.flood(b, g, f)
}

// oneByOne runs a list of searches with a kernel that has one lane.
func oneByOne(flood func(*Board, *Graph, uint8, uint16) (uint16, bool)) func(*Board, *Graph, *Floods) bool {
	return func(b *Board, graph *Graph, f *Floods) bool {
		ok := true
		for i := uint(0); ok && i < f.count; i++ {
			f.Found[i], ok = flood(b, graph, f.Sources[i], f.wanted[i])
		}
		return ok
	}
}

func floodGo(b *Board, graph *Graph, point uint8, wanted uint16) (found uint16, ok bool) {
	var (
		entered [2]half // by colour: where the latest walks end
		targets [2]half
		earlier half
		open    = b.open
		source  = int(point % Points)
		missing = wanted
	)
	for rest := missing; rest != 0; rest &= rest - 1 {
		word, bit := b.locate(&targets, bits.TrailingZeros16(rest))
		*word |= bit
	}
	word, bit := b.locate(&entered, source)
	*word = bit
	word, bit = b.locate(&open, source)
	*word |= bit

	colour := b.byteOf[source] / 64 % 2
	for steps := uint16(1); missing != 0; steps++ {
		from, to := colour%2, (colour+1)%2
		colour = to
		if entered[to].step(&entered[from], &open[from], &targets[to], from) {
			met := b.meet(&entered, &targets, missing)
			missing &^= met
			for ; met != 0; met &= met - 1 {
				distance := &graph[source][bits.TrailingZeros16(met)%Points]
				*distance = min(*distance, steps)
			}
		}
		switch {
		case steps%16 == 14:
			earlier = entered[to]
		case steps%16 == 0 && earlier == entered[to]:
			return wanted &^ missing, true
		case steps == 2*maxRounds:
			return 0, false
		}
	}
	return wanted, true
}

// meet returns those of some points that have been entered, and takes them out of the targets.
func (b *Board) meet(entered, targets *[2]half, points uint16) (met uint16) {
	for ; points != 0; points &= points - 1 {
		point := bits.TrailingZeros16(points)
		cells, bit := b.locate(entered, point)
		target, _ := b.locate(targets, point)
		*target &^= *cells & bit
		met |= uint16(oneIf(*cells&bit != 0)) << point
	}
	return met
}

func oneIf(condition bool) uint {
	if condition {
		return 1
	}
	return 0
}

// locate returns a point's word and bit in a pair of halves.
func (b *Board) locate(halves *[2]half, point int) (*uint64, uint64) {
	at := b.byteOf[point%Points]
	return &halves[at/64%2][at/16%4][at/8%2], uint64(b.bitOf[point%Points]) << (at % 8 * 8)
}

// step sets h to the neighbours of the open cells of from, which have that colour, and reports
// whether a target is among them.
func (h *half) step(from, open, targets *half, colour uint8) bool {
	// A cell in an even column shares its bit with the cell on its right, so its other neighbour is a
	// bit down. In an odd column that is a bit up. Neither may come from another row's lane.
	even, odd := -1+2*int(colour), 1-2*int(colour)
	evenKeeps := bits.RotateLeft64(0x7fff7fff7fff7fff, int(colour))
	oddKeeps := bits.RotateLeft64(0x7fff7fff7fff7fff, 1-int(colour))

	r0, r1, r2, r3 := from[0][0]&open[0][0], from[1][0]&open[1][0], from[2][0]&open[2][0], from[3][0]&open[3][0]
	h[0][0] = r0 | r1 | r3<<16 | bits.RotateLeft64(r0, even)&evenKeeps
	h[2][0] = r2 | r3 | r1 | bits.RotateLeft64(r2, even)&evenKeeps
	h[1][0] = r0 | r1 | r2 | bits.RotateLeft64(r1, odd)&oddKeeps
	h[3][0] = r2 | r3 | r0>>16 | bits.RotateLeft64(r3, odd)&oddKeeps | from[0][1]&open[0][1]<<48

	row15 := r3 >> 48
	r0, r1, r2, r3 = from[0][1]&open[0][1], from[1][1]&open[1][1], from[2][1]&open[2][1], from[3][1]&open[3][1]
	h[0][1] = r0 | r1 | r3<<16 | bits.RotateLeft64(r0, even)&evenKeeps | row15
	h[2][1] = r2 | r3 | r1 | bits.RotateLeft64(r2, even)&evenKeeps
	h[1][1] = r0 | r1 | r2 | bits.RotateLeft64(r1, odd)&oddKeeps
	h[3][1] = r2 | r3 | r0>>16 | bits.RotateLeft64(r3, odd)&oddKeeps

	hits := h[0][0]&targets[0][0] | h[1][0]&targets[1][0] | h[2][0]&targets[2][0] | h[3][0]&targets[3][0]
	hits |= h[0][1]&targets[0][1] | h[1][1]&targets[1][1] | h[2][1]&targets[2][1] | h[3][1]&targets[3][1]
	return hits != 0
}

// Mirror lowers each distance between two of the points to that of the way back.
func (g *Graph) Mirror(points uint16) { active.mirror(g, uint(points)) }

func mirrorGo(graph *Graph, points uint) {
	for ; points != 0; points &= points - 1 {
		a := uint(bits.TrailingZeros(points)) % Points
		for rest := points & (points - 1); rest != 0; rest &= rest - 1 {
			b := uint(bits.TrailingZeros(rest)) % Points
			least := min(graph[a][b], graph[b][a])
			graph[a][b], graph[b][a] = least, least
		}
	}
}
