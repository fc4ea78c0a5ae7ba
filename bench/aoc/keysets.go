package aoc

import (
	"strings"

	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// mostKeySets is about the most sets of keys that a route can hold in a real vault. A usual program's time
// grows with their number, so on a vault with many more, a right one would run out of time.
const mostKeySets = 5000

// countKeySets counts the sets of keys that a route through an unsplit vault can hold. It stops
// once it is past a limit.
func countKeySets(p puzzle.Puzzle, limit int) int {
	byKey := prerequisites(p)
	queue, seen := []int{0}, map[int]bool{0: true}
	for i := 0; i < len(queue) && len(queue) <= limit; i++ {
		held := queue[i]
		for key, needed := range byKey {
			if next := held | key; needed&^held == 0 && !seen[next] {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
	return len(queue)
}

// prerequisites maps each key's bit to the letters of the keys and locks on the one way to it.
func prerequisites(p puzzle.Puzzle) map[int]int {
	cells, byKey := p.Cells(), map[int]int{}
	seen := make([]bool, len(cells))
	var walk func(at, passed int)
	walk = func(at, passed int) {
		if at < 0 || at >= len(cells) || cells[at] == puzzle.Wall || seen[at] {
			return
		}
		seen[at] = true
		key := mutate.KeyBit(cells[at])
		if key != 0 {
			byKey[key] = passed
		}
		passed |= key | mutate.LockBit(cells[at])
		for _, step := range []int{-p.Cols(), -1, 1, p.Cols()} {
			walk(at+step, passed)
		}
	}
	walk(strings.IndexByte(cells, puzzle.Start), 0)
	return byKey
}
