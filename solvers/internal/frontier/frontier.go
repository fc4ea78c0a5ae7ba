// Package frontier holds the bookkeeping of a best-first search: the states seen, the cheapest
// known way to each, and the queue of those still to expand.
package frontier

import (
	"math/bits"
	"slices"

	"github.com/keymaze/keymaze/solvers/internal/budget"
)

// A State is whatever a search packs into 128 bits.
type State struct{ Lo, Hi uint64 }

func (s State) hash() uint64 {
	hi, lo := bits.Mul64(s.Lo^0x9e3779b97f4a7c15, s.Hi^0xd1b54a32d192ed03)
	return (hi ^ lo) * 0x9e3779b97f4a7c15
}

// None is the parent of the first state.
const None = -1

// A Node is a state with the cheapest known way to it.
type Node struct {
	State  State
	Parent int32
	cost   uint32 // with the expanded flag
}

const expanded = 1 << 31

// Cost returns the length of the way.
func (n *Node) Cost() int { return int(n.cost &^ expanded) }

// A queue entry is priority, rank and inverted node number, from the top bit down.
const (
	nodeBits = 30
	rankBits = 5
	maxNodes = 1 << nodeBits

	// maxPriority is more than any answer: 26 legs, each over every cell of the largest grid.
	maxPriority = 1<<(64-nodeBits-rankBits) - 1
)

const (
	pageSize = 1 << 10 // nodes come in pages, so that growing copies nothing
	minSlots = 1 << 9
)

// A Frontier is ready after Reset.
type Frontier struct {
	budget *budget.Budget
	pages  []*[pageSize]Node
	nodes  int
	slots  []int32 // a hash table of node numbers plus one, at most half full
	shift  uint
	queue  Heap

	watcher *Watcher
	cells   func(State) Cells
}

// Reset forgets every state, and charges further growth to b.
func (f *Frontier) Reset(b *budget.Budget) {
	f.budget, f.nodes, f.slots, f.queue = b, 0, f.slots[:0], f.queue[:0]
}

// Len returns the number of states seen.
func (f *Frontier) Len() int { return f.nodes }

// Node returns a node by its number. The pointer stays valid until Reset.
func (f *Frontier) Node(id int32) *Node {
	return &f.pages[uint32(id)/pageSize][uint32(id)%pageSize]
}

// Reserve makes room for n calls of Reach and Push.
func (f *Frontier) Reserve(n int) {
	need := f.nodes + n
	if need > maxNodes {
		f.budget.Stop(budget.ErrMemory)
	}
	for need > len(f.pages)*pageSize {
		var page []Node
		budget.Resize(f.budget, &page, pageSize)
		f.pages = append(f.pages, (*[pageSize]Node)(page))
	}
	if 2*need > len(f.slots) {
		f.rehash(max(minSlots, 2<<bits.Len(uint(need))))
	}
	budget.Reserve(f.budget, (*[]uint64)(&f.queue), n)
}

func (f *Frontier) rehash(slots int) {
	budget.Resize(f.budget, &f.slots, slots)
	for part := range slices.Chunk(f.slots, 1<<18) {
		f.budget.Poll()
		clear(part)
	}
	f.shift = uint(64 - bits.TrailingZeros(uint(slots)))
	for id := range int32(f.nodes) {
		if id%pageSize == 0 {
			f.budget.Poll()
		}
		slot := int(f.Node(id).State.hash() >> f.shift)
		for f.slots[slot] != 0 {
			slot = (slot + 1) & (slots - 1)
		}
		f.slots[slot] = id + 1
	}
}

// Reach records a way to a state if it is the cheapest so far, and then the caller should Push the
// node. That holds for an expanded state too, so a search stays exact with a bound that never
// overestimates, even if it is not consistent.
func (f *Frontier) Reach(state State, cost int, parent int32) (id int32, cheapest bool) {
	if f.watcher != nil {
		f.reportLeg(parent, state, cost, false)
	}
	slot := int(state.hash() >> (f.shift & 63))
	for ; f.slots[slot] != 0; slot = (slot + 1) & (len(f.slots) - 1) {
		id = f.slots[slot] - 1
		if node := f.Node(id); node.State == state {
			if node.Cost() <= cost {
				return id, false
			}
			node.Parent, node.cost = parent, uint32(cost)
			return id, true
		}
	}
	id = int32(f.nodes)
	f.nodes++
	f.slots[slot] = id + 1
	*f.Node(id) = Node{state, parent, uint32(cost)}
	return id, true
}

// Push queues a node, even one that has been expanded. Among equal priorities the lowest rank, from 0 to 31, goes
// first, and then the newest node.
func (f *Frontier) Push(id int32, priority, rank int) {
	f.Node(id).cost &^= expanded
	f.queue.Push((uint64(min(priority, maxPriority))<<rankBits|uint64(rank))<<nodeBits | uint64(maxNodes-1-id))
}

// Pop returns the next node to expand and its priority, or None.
func (f *Frontier) Pop() (id int32, priority int) {
	for len(f.queue) > 0 {
		entry := f.queue.Pop()
		id = maxNodes - 1 - int32(entry%maxNodes)
		if node := f.Node(id); node.cost&expanded == 0 {
			node.cost |= expanded
			if f.watcher != nil {
				f.reportLeg(node.Parent, node.State, node.Cost(), true)
			}
			return id, int(entry >> (nodeBits + rankBits))
		}
	}
	return None, 0
}

// Path returns the states from the first one to that of a node.
func (f *Frontier) Path(id int32) []State {
	var path []State
	for at := id; at != None; at = f.Node(at).Parent {
		path = append(path, f.Node(at).State)
	}
	slices.Reverse(path)
	return path
}
