package parse

const blockSize = 32 << 10

// An arena gives out the cells of puzzles from blocks, which saves an allocation for each. If it is told
// which puzzles are no longer in use, it fills their blocks again, while those are still in the cache.
type arena struct {
	// released, if not nil, returns how many of the first puzzles are no longer in use.
	released func() int

	newest []byte
	used   int         // bytes of the newest block
	full   []fullBlock // oldest first
}

type fullBlock struct {
	memory []byte
	end    int // its puzzles all come before the one of this number
}

// carve returns n bytes for the puzzle of that number. The narrow bytes after them may be written to
// until the next call.
func (a *arena) carve(n, puzzle int) []byte {
	if a.used+n+narrow > len(a.newest) {
		if n > blockSize/4 {
			return make([]byte, n, n+narrow)
		}
		a.newest, a.used = a.nextBlock(puzzle), 0
	}
	a.used += n
	return a.newest[a.used-n : a.used]
}

// giveBack returns the end of what was last carved from a block.
func (a *arena) giveBack(n int) { a.used -= n }

func (a *arena) nextBlock(puzzle int) []byte {
	// Until a puzzle has been released, there is no sign that any will be, and no block is kept.
	if a.released != nil && a.released() > 0 && a.newest != nil {
		a.full = append(a.full, fullBlock{a.newest, puzzle})
		if oldest := a.full[0]; oldest.end <= a.released() {
			a.full = a.full[1:]
			return oldest.memory
		}
	}
	return make([]byte, blockSize)
}
