package frontier

// A Heap is a binary min-heap of packed entries. Its owner reserves room before a Push.
type Heap []uint64

// Push adds an entry.
func (h *Heap) Push(entry uint64) {
	*h = append(*h, entry)
	h.raise(len(*h)-1, entry)
}

// Pop removes the smallest entry and returns it.
func (h *Heap) Pop() uint64 {
	heap := *h
	last := len(heap) - 1
	top, entry := heap[0], heap[last]
	// Sinking the hole to the bottom first takes no branch that is hard to predict.
	hole := 0
	for child := 1; child < last; child = 2*hole + 1 {
		right := 0
		if heap[child+1] < heap[child] {
			right = 1
		}
		heap[hole] = heap[child+right]
		hole = child + right
	}
	heap.raise(hole, entry)
	*h = heap[:last]
	return top
}

// raise puts entry at hole, or as far above it as the order requires.
func (h Heap) raise(hole int, entry uint64) {
	for hole > 0 && entry < h[(hole-1)/2] {
		h[hole] = h[(hole-1)/2]
		hole = (hole - 1) / 2
	}
	h[hole] = entry
}
