// Package lattice grows random spanning trees over a rectangular array of nodes. A node may stand
// for a junction of a maze, a room, or a bend of a corridor.
package lattice

import (
	"math/bits"
	"slices"

	"github.com/keymaze/keymaze/gen/internal/board"
	"github.com/keymaze/keymaze/gen/internal/rng"
)

// Lines appends to dst the numbers from first to last that cut that span into the given number of
// parts, of random lengths that are no less than least. With no parts, it appends first alone.
func Lines(dst []int, r *rng.Source, first, last, parts, least int) []int {
	dst = append(dst, first)
	if parts == 0 {
		return dst
	}
	from, spare := len(dst), last-first-parts*least
	for range parts - 1 {
		dst = append(dst, r.Between(0, spare))
	}
	cuts := dst[from:]
	if spare == 1 { // as in every maze with a side of even length, where counting is quicker
		ones := 0
		for _, cut := range cuts {
			ones += cut
		}
		for i := range cuts {
			cuts[i] = min(1, max(0, i+ones+1-len(cuts)))
		}
	} else {
		slices.Sort(cuts)
	}
	for i := range cuts {
		cuts[i] += first + (i+1)*least
	}
	return append(dst, last)
}

// A Node is a point of the lattice, and its place in the tree.
type Node struct {
	At     int32 // the position on the board
	Parent int32 // 0 for the root
	Depth  int32
	Way    uint8 // from the parent, as an index in [board.Board.Around]

	free uint8 // the set of ways that lead to a node outside the tree
	gaps uint8 // has right or down if that way leads to a node, and is no edge of the tree
}

// The sets of one way.
const (
	up = 1 << iota
	left
	right
	down
)

// A Lattice has a node wherever one of its rows meets one of its columns. The zero Lattice is ready
// for use, and reuses its memory.
type Lattice struct {
	Rows, Cols []int // on the board, in rising order

	Nodes []Node  // in a frame of unused ones, so that a step needs no test for the border
	Order []int32 // the nodes of the tree: the root, then each after its parent

	growing []int32
}

// Span spreads the nodes from one corner of a rectangle to the other, as closely as pitch allows.
func (l *Lattice) Span(r *rng.Source, top, left, bottom, right, pitch int) {
	l.Rows = Lines(l.Rows[:0], r, top, bottom, (bottom-top)/pitch, pitch)
	l.Cols = Lines(l.Cols[:0], r, left, right, (right-left)/pitch, pitch)
}

func (l *Lattice) stride() int { return len(l.Cols) + 1 }

func (l *Lattice) index(y, x int) int { return (y+1)*l.stride() + x }

// Place returns the indices of a node's row in Rows and of its column in Cols.
func (l *Lattice) Place(node int32) (y, x int) {
	return int(node)/l.stride() - 1, int(node) % l.stride()
}

// Grow is [Lattice.GrowFrom] a random node.
func (l *Lattice) Grow(b *board.Board, bushy int) {
	l.GrowFrom(b, b.Rand.Below(len(l.Rows)), b.Rand.Below(len(l.Cols)), bushy)
}

// GrowFrom joins all nodes in a tree. It goes depth first, which gives long winding branches,
// except that bushy steps in a hundred go on from any node of the tree so far.
func (l *Lattice) GrowFrom(b *board.Board, y, x, bushy int) {
	l.lay(b)
	nodes, stride, node := l.Nodes, l.stride(), l.index(y, x)
	total, random := len(l.Rows)*len(l.Cols), b.Rand
	order, growing := slices.Grow(l.Order[:0], total)[:total], slices.Grow(l.growing[:0], total)[:total]
	order[0], growing[0] = int32(node), int32(node)
	steps := [4]int{-stride, -1, 1, stride}
	claim := func(node int) {
		nodes[node-stride].free &^= down
		nodes[node-1].free &^= right
		nodes[node+1].free &^= left
		nodes[node+stride].free &^= up
	}
	claim(node)
	for joined, last := 1, 0; joined < total; joined++ {
		choice := &choices[random.Below(len(choices))] // drawn first, so that it overlaps with the way back
		for nodes[node].free == 0 {
			last--
			node = int(growing[last])
		}
		parent := &nodes[node]
		way := choice[parent.free%16] % 4
		next := node + steps[way]
		child := &nodes[next]
		child.Parent, child.Depth, child.Way = int32(node), parent.Depth+1, way
		parent.gaps &^= 1 << way
		child.gaps &^= down >> way // the opposite way
		claim(next)
		last++
		order[joined], growing[last], node = int32(next), int32(next), next
		if bushy > 0 && random.Percent(bushy) {
			other := random.Below(last + 1)
			node = int(growing[other])
			growing[other], growing[last] = int32(next), int32(node)
		}
	}
	l.Order, l.growing, b.Rand = order, growing, random
}

// choices[r][set] is the way that a draw of r picks from a set of them. A draw below the size of
// the set would pick the same, since 12 is a multiple of every size, but it would have to wait for the set.
var choices = func() (choices [12][16]uint8) {
	for r := range choices {
		for set := uint(1); set < 16; set++ {
			rest := set
			for range r * bits.OnesCount(set) / len(choices) {
				rest &= rest - 1
			}
			choices[r][set] = uint8(bits.TrailingZeros(rest))
		}
	}
	return choices
}()

func (l *Lattice) lay(b *board.Board) {
	size := (len(l.Rows) + 2) * l.stride()
	l.Nodes = slices.Grow(l.Nodes[:0], size)[:size]
	clear(l.Nodes)
	for y, row := range l.Rows {
		ways := uint8(min(y, 1)*up | left | right | min(len(l.Rows)-1-y, 1)*down)
		nodes, first := l.Nodes[l.index(y, 0):][:len(l.Cols)], b.At(row, 0)
		for x, col := range l.Cols {
			nodes[x].At, nodes[x].free, nodes[x].gaps = int32(first+col), ways, ways
		}
		nodes[0].free &^= left
		nodes[len(nodes)-1].free &^= right
		nodes[len(nodes)-1].gaps &^= right
	}
}

// Root returns the position of the tree's root on the board.
func (l *Lattice) Root() int { return int(l.Nodes[l.Order[0]].At) }

// Branch returns the two positions that the edge above a node joins.
func (l *Lattice) Branch(node int32) (child, parent int) {
	return int(l.Nodes[node].At), int(l.Nodes[l.Nodes[node].Parent].At)
}

// Deepest returns the first of the nodes that are farthest from the root.
func (l *Lattice) Deepest() int32 {
	deepest := slices.MaxFunc(l.Nodes, func(a, b Node) int { return int(a.Depth - b.Depth) })
	return int32(slices.Index(l.Nodes, deepest))
}

// A Gap is a pair of neighbours that the tree does not join. Joining them makes a loop.
type Gap struct{ From, To int32 }

// Gaps appends all gaps to dst. A lattice of h rows and w columns has (h-1)*(w-1).
func (l *Lattice) Gaps(dst []Gap) []Gap {
	count, stride := len(dst), int32(l.stride())
	dst = slices.Grow(dst, len(l.Order)+1)[:count+len(l.Order)+1]
	for _, n := range l.Order {
		// Whether a pair is a gap is hard to predict, so each is written, and kept only if it is one.
		gaps := int(l.Nodes[n].gaps)
		dst[count] = Gap{n, n + 1}
		count += gaps & right / right
		dst[count] = Gap{n, n + stride}
		count += gaps & down / down
	}
	return dst[:count]
}
