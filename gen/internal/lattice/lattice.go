// Package lattice grows random spanning trees over a rectangular array of nodes. A node may stand
// for a junction of a maze, a room, or a bend of a corridor.
package lattice

import (
	"iter"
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
	slices.Sort(cuts)
	for i := range cuts {
		cuts[i] += first + (i+1)*least
	}
	return append(dst, last)
}

// A Node is a point of the lattice, and its place in the tree.
type Node struct {
	At     int32 // the position on the board
	Parent int32 // the root is its own parent
	Depth  int32
}

const unvisited = -1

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
	nodes, stride := l.Nodes, int32(l.stride())
	root := int32(l.index(y, x))
	nodes[root].Parent, nodes[root].Depth = root, 0
	order, growing := l.Order[:0], l.growing[:0]
	order, growing = append(order, root), append(growing, root)
	for total := len(l.Rows) * len(l.Cols); len(order) < total; {
		last := len(growing) - 1
		node := growing[last]
		var choices [4]int32
		count := 0
		for _, next := range [...]int32{node - stride, node - 1, node + 1, node + stride} {
			choices[count&3] = next
			if nodes[next].Depth == unvisited {
				count++
			}
		}
		if count == 0 {
			growing = growing[:last]
			continue
		}
		next := choices[b.Rand.Below(count)]
		nodes[next].Parent, nodes[next].Depth = node, nodes[node].Depth+1
		order, growing = append(order, next), append(growing, next)
		if bushy > 0 && b.Rand.Percent(bushy) {
			other := b.Rand.Below(len(growing))
			growing[other], growing[last+1] = next, growing[other]
		}
	}
	l.Order, l.growing = order, growing
}

func (l *Lattice) lay(b *board.Board) {
	size := (len(l.Rows) + 2) * l.stride()
	l.Nodes = slices.Grow(l.Nodes[:0], size)[:size]
	clear(l.Nodes)
	for y, row := range l.Rows {
		nodes := l.Nodes[l.index(y, 0):]
		for x, col := range l.Cols {
			nodes[x] = Node{At: int32(b.At(row, col)), Depth: unvisited}
		}
	}
}

// Root returns the position of the tree's root on the board.
func (l *Lattice) Root() int { return int(l.Nodes[l.Order[0]].At) }

// Branches yields the two positions that each edge of the tree joins, the child's first.
func (l *Lattice) Branches() iter.Seq2[int, int] {
	return func(yield func(child, parent int) bool) {
		for _, n := range l.Order[1:] {
			node := l.Nodes[n]
			if !yield(int(node.At), int(l.Nodes[node.Parent].At)) {
				return
			}
		}
	}
}

// Trunk is like Branches, for the edges on the way from the deepest node back to the root.
func (l *Lattice) Trunk() iter.Seq2[int, int] {
	return func(yield func(child, parent int) bool) {
		deepest := slices.MaxFunc(l.Nodes, func(a, b Node) int { return int(a.Depth - b.Depth) })
		for node := deepest; node.Depth > 0; node = l.Nodes[node.Parent] {
			if !yield(int(node.At), int(l.Nodes[node.Parent].At)) {
				return
			}
		}
	}
}

// A Gap is a pair of neighbours that the tree does not join. Joining them makes a loop.
type Gap struct{ From, To int32 }

// Gaps appends all gaps to dst. A lattice of h rows and w columns has (h-1)*(w-1).
func (l *Lattice) Gaps(dst []Gap) []Gap {
	for _, n := range l.Order {
		for _, next := range [...]int32{n + 1, n + int32(l.stride())} {
			if other := l.Nodes[next]; other.At != 0 && other.Parent != n && l.Nodes[n].Parent != next {
				dst = append(dst, Gap{n, next})
			}
		}
	}
	return dst
}
