package mistakes

import (
	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Mistakes in what a search may enter, and in what it remembers.

const everyLock = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

func cellCauses() []Mistake {
	return []Mistake{
		cause("start-is-a-wall",
			"It answers as if the start were a wall once it is left. Let the search step on '@' as on floor.",
			exactly(search{bars: func(cell byte, _ int) bool { return cell == puzzle.Start }}),
			exactly(tour{startBlocks: true})),
		cause("taken-keys-block",
			"It answers as if a key that was already taken were a wall. Let the search walk over such a key as "+
				"over floor, and go on past it.",
			exactly(search{bars: func(cell byte, held int) bool { return held&mutate.KeyBit(cell) != 0 }}),
			exactly(tour{keysBlock: true}), exactly(tour{takenKeysBlock: true})),
		cause("ignores-walls",
			"It answers as if there were no walls. Skip a neighbour that is '#' before anything else is done with it.",
			misreads("#", puzzle.Floor)),
	}
}

func lockCauses() []Mistake {
	opens := func(test func(held, lock int) bool) Form { return exactly(search{opens: test}) }
	return []Mistake{
		cause("ignores-locks",
			"It answers as if every lock were open. Enter a lock only with its key, and check that the test "+
				"for it can ever fail.",
			misreads(everyLock, puzzle.Floor)),
		cause("locks-never-open",
			"It answers as if every lock were a wall, even with its key in hand. Check that a lock and its key "+
				"map to the same bit or letter: 'A' is not 'a'.",
			misreads(everyLock, puzzle.Wall)),
		cause("only-lock-a-opens",
			"It answers as if only lock A could be opened. keys & (1 << i) is 1 only for the first key, so "+
				"compare it with 0.",
			misreads(everyLock[1:], puzzle.Wall)),
		cause("any-key-opens",
			"It answers as if any key opened every lock. Test for the lock's own key.",
			opens(func(held, _ int) bool { return held != 0 })),
		cause("later-key-opens",
			"It answers as if the key of a later letter also opened a lock. Test one bit, with (keys >> i) & 1.",
			opens(func(held, lock int) bool { return held >= lock })),
		cause("key-a-opens",
			"It answers as if key a opened every lock, and no other key any. In C, C++ and JavaScript, == and != "+
				"bind tighter than &, so put the & in brackets.",
			opens(func(held, _ int) bool { return held&1 != 0 })),
		cause("lock-opened-for-all",
			"It answers as if a lock opened for every path once one has found its key. Leave the grid as it is, "+
				"and test the keys of the current state.",
			search{unlocksAll: true}.styles()),
		cause("key-spent-at-lock",
			"It answers as if a key were used up by its lock. A key is kept for good, so never clear its bit.",
			exactly(search{spends: true})),
		cause("lock-test-inverted",
			"It answers as if a lock were open only without its key. Turn the test round.",
			opens(func(held, lock int) bool { return held&lock == 0 })),
		cause("lock-needs-exact-keys",
			"It answers as if a lock opened only while its key is the only one held. Test the key's bit, not the "+
				"whole set.",
			opens(func(held, lock int) bool { return held == lock })),
	}
}

func keyCauses() []Mistake {
	// counting keeps a count of keys in the bits above them.
	const countUnit = 1 << 26
	counting := search{
		adds: func(held, key int) int { return (held | key) + countUnit },
		done: func(g grid, at state) bool { return at.held/countUnit == count(g.keys) },
	}
	countUnmarked := counting
	countUnmarked.tag = func(held int) int { return held % countUnit }
	withoutF := func(lock byte) Form {
		return Form{func(g grid) int {
			g.keys &^= mutate.KeyBit('f')
			return right(g.replaced("f", puzzle.Floor).replaced("F", lock))
		}}
	}
	return []Mistake{
		cause("key-leaks-to-neighbours",
			"It answers as if a key next to a cell were also held in the directions that are tried after it. "+
				"Give each neighbour its own copy of the keys, and leave the current state's as they are.",
			search{leak: true}.styles()),
		cause("keys-shared-by-all-paths",
			"It answers as if a key that one path finds were held by all. Keep the keys in each state, and copy "+
				"a set before adding to it.",
			search{shared: true}.styles(), search{shared: true, tag: zero}.styles(),
			search{shared: true, tag: zero, forgets: true}.styles()),
		cause("key-erased-from-grid",
			"It answers as if a key vanished for every path once one has found it. Leave the grid as it is, and "+
				"keep the keys in each state.",
			search{erases: true}.styles()),
		cause("key-toggles",
			"It answers as if stepping on a key again put it back. Add a key with |, not with ^.",
			exactly(search{adds: func(held, key int) int { return held ^ key }})),
		cause("holds-last-key-only",
			"It answers as if each new key replaced those that were held. Add a key with |=, not with =.",
			exactly(search{adds: func(_, key int) int { return key }}), exactly(tour{lastKeyOnly: true})),
		cause("key-added-again",
			"It answers as if stepping on a key again added its bit again, which carries into the next key. "+
				"Add a key with |, not with +.",
			exactly(search{adds: func(held, key int) int { return held + key }, done: holdsExactly})),
		cause("key-counted-again",
			"It answers as if stepping on a key again counted as one more key. Count a key only if it is not "+
				"held yet.",
			exactly(counting), countUnmarked.styles()),
		cause("five-keys-only",
			"It answers as if there were no letter f. There are up to six keys, so a range of letters must "+
				"include 'f' and 'F'.",
			ends(func(g grid, at state) bool { return g.keys&^at.held&^mutate.KeyBit('f') == 0 }),
			withoutF('F'), withoutF(puzzle.Floor),
			misreads("f", puzzle.Floor), misreads("F", puzzle.Floor), misreads("F", puzzle.Wall)),
	}
}

func visitedCauses() []Mistake {
	tags := func(tag func(held int) int) Form { return search{tag: tag}.styles() }
	places := func(place func(g grid, row, col int) int) Form { return search{place: place}.styles() }
	codes := func(code func(g grid, at state) int) Form { return search{code: code}.styles() }
	rowTimes := func(factor int) Form { return places(func(_ grid, row, col int) int { return row*factor + col }) }
	packed := func(values int) Form {
		return codes(func(_ grid, at state) int { return (at.held*values+at.row)*values + at.col })
	}
	return []Mistake{
		cause("visited-without-keys",
			"It answers as if a place could be visited only once, whatever keys are held. A route often has to "+
				"walk back with a new key, so put the keys in the visited set or memo, beside the position.",
			append(remembering(func(s stop) stop { return stop{robots: s.robots} }), tags(zero))...),
		cause("visited-cleared-at-a-key",
			"It answers as if there were one visited set of cells, cleared at each new key. Paths with different "+
				"keys then block each other, so keep one set of (cell, keys), and never clear it.",
			search{tag: zero, forgets: true}.styles()),
		cause("visited-counts-keys",
			"It answers as if the visited set or memo knew how many keys are held, but not which. Use the set "+
				"of keys itself.",
			append(remembering(func(s stop) stop { return stop{robots: s.robots, held: count(s.held)} }),
				tags(count))...),
		cause("visited-merges-keys",
			"It answers as if each cell remembered every key that any path brought there, as one set. Two paths "+
				"with one key each are not one with both, so mark each set of keys apart.",
			search{merges: true}.styles()),
		cause("visited-rows-shared",
			"It answers as if all rows of the visited table were one and the same, as after [row] * n or "+
				"fill(row). Make each row afresh.",
			rowTimes(0), places(func(_ grid, row, _ int) int { return row })),
		cause("visited-five-bits",
			"It answers as if the visited set had room for 32 sets of keys. Six keys make 64.",
			tags(func(held int) int { return held & 31 }), tags(func(held int) int { return within(32, held) }),
			codes(func(g grid, at state) int { return (at.row*g.Cols+at.col)<<5 | at.held }),
			codes(func(g grid, at state) int { return (at.row*g.Cols+at.col)<<5 + at.held })),
		cause("visited-row-times-rows",
			"It answers as if cells were numbered with the wrong side of the grid, so that two share a number. "+
				"The number is row * columns + column.",
			places(func(g grid, row, col int) int { return row*g.Rows + col }),
			places(func(g grid, row, col int) int { return within(len(g.Cells), row*g.Rows+col) }),
			places(func(g grid, row, col int) int { return col*g.Cols + row })),
		cause("visited-row-plus-column",
			"It answers as if the visited set held the sum of row and column. Keep the two apart.",
			rowTimes(1), codes(func(_ grid, at state) int { return at.row + at.col + at.held })),
		cause("visited-four-bit-column",
			"It answers as if a column were packed into four bits. There are up to 30 columns, which need five.",
			places(func(_ grid, row, col int) int { return row<<4 | col }), rowTimes(16), packed(16)),
		cause("visited-one-digit-column",
			"It answers as if a cell's number were row * 10 + column. There are up to 30 columns, so multiply by 30.",
			rowTimes(10), packed(10)),
		cause("visited-joined-digits",
			"It answers as if row and column were joined into a string with nothing between them, so that 1,10 "+
				"and 11,0 are one cell. Put a comma there, or use a tuple.",
			places(func(_ grid, row, col int) int { return -joined(row, col) }),
			codes(func(_ grid, at state) int { return joined(at.row, at.col, at.held) }),
			codes(func(_ grid, at state) int { return joined(at.held, at.row, at.col) })),
	}
}

func zero(int) int { return 0 }

// joined writes numbers with nothing between them, after a 1 that keeps any zero in front.
func joined(numbers ...int) int {
	digits := 1
	for _, n := range numbers {
		digits *= 10
		for rest := n; rest >= 10; rest /= 10 {
			digits *= 10
		}
		digits += n
	}
	return digits
}
