package kernel

import "math/bits"

// Far is the distance between points that no walk joins. Sums that reach it stay there.
const Far = 0xffff

// A Row holds the distances from one point to each.
type Row [Points]uint16

// A Graph holds the distances between all points.
type Graph [Points]Row

// maxRounds is the longest flood, in pairs of steps: the assembly counts them in bytes.
const maxRounds = 254

// Flood runs a BFS from each of two points, which may be the same, and lowers their rows of g to
// the distances found. It returns the points that each row then reaches, or false if a flood was too
// long to count. A flood may end once it has found its wanted points. In wanted and in reached, the
// low 16 bits are for the first flood and the high 16 for the second.
//
// The cells that a walk of exactly t steps can end on all have one colour, so a step makes one half
// from the other. Two floods fit side by side in a vector.
func (b *Board) Flood(g *Graph, first, second int, wanted uint32) (reached uint32, ok bool) {
	if useAVX2 {
		return floodAVX2(b, g, first%Points, second%Points, wanted)
	}
	low, lowOK := b.floodGo(g, first, uint16(wanted))
	high, highOK := b.floodGo(g, second, uint16(wanted>>16))
	return uint32(low) | uint32(high)<<16, lowOK && highOK
}

func (b *Board) floodGo(g *Graph, from int, wanted uint16) (reached uint16, ok bool) {
	var (
		ends    [2]half // by colour: where the latest walks end
		targets [2]half
		row     = &g[from]
	)
	for rest := wanted; rest != 0; rest &= rest - 1 {
		word, bit := b.locate(&targets, bits.TrailingZeros16(rest))
		*word |= bit
	}
	word, bit := b.locate(&ends, from)
	*word = bit
	colour := b.byteOf[from] / 64
	for steps, grown := 1, true; wanted != 0 && grown; steps++ {
		if steps > 2*maxRounds {
			return 0, false
		}
		entered := ends[colour].step(colour)
		colour ^= 1
		var changed, found uint64
		for i := range entered {
			for j, cells := range entered[i] {
				found |= cells & targets[colour][i][j]
				targets[colour][i][j] &^= cells
				cells &= b.open[colour][i][j]
				changed |= cells ^ ends[colour][i][j]
				ends[colour][i][j] = cells
			}
		}
		grown = changed != 0
		for rest := wanted; found != 0 && rest != 0; rest &= rest - 1 {
			point := bits.TrailingZeros16(rest)
			if word, bit := b.locate(&targets, point); *word&bit != bit {
				row[point] = min(row[point], uint16(steps))
				wanted &^= 1 << point
			}
		}
	}
	for point, distance := range row {
		if distance != Far {
			reached |= 1 << point
		}
	}
	return reached, true
}

// locate returns a point's word and bit in a pair of halves.
func (b *Board) locate(halves *[2]half, point int) (*uint64, uint64) {
	at := b.byteOf[point]
	return &halves[at/64%2][at/16%4][at/8%2], uint64(b.bitOf[point]) << (at % 8 * 8)
}

// step returns the neighbours of the cells of one colour.
func (h *half) step(colour uint8) (next half) {
	const laneLow = 0x0001000100010001
	above := [2]uint64{h[3][0] << 16, h[3][1]<<16 | h[3][0]>>48}
	below := [2]uint64{h[0][0]>>16 | h[0][1]<<48, h[0][1] >> 16}
	for j := range 2 {
		next[0][j] = above[j] | h[0][j] | h[1][j]
		next[1][j] = h[0][j] | h[1][j] | h[2][j]
		next[2][j] = h[1][j] | h[2][j] | h[3][j]
		next[3][j] = h[2][j] | h[3][j] | below[j]
		for even := colour % 2; even < 4; even += 2 { // the rows whose cells are in even columns
			next[even][j] |= h[even][j] &^ laneLow >> 1
			next[even^1][j] |= h[even^1][j] << 1 &^ laneLow
		}
	}
	return next
}
