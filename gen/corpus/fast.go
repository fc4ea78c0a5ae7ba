package corpus

import (
	"bytes"
	"unsafe"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// The fast paths read the formats exactly as a Writer writes them. They do not look for the end of
// each row: they predict it from the width of the first, and check only that the separator is there.
// A wrong prediction leaves a byte that is no cell among the cells, which puzzle.New finds. They
// report no errors, but leave whatever they cannot read to the general path.

// fast reads the puzzle at the cursor, and reports whether it could.
func (p *parser) fast(c *puzzle.Case) bool {
	if p.generalOnly || p.midLine || p.lead.title.text != "" || p.lead.size.given() || p.lead.labelled || p.puzzles == 0 {
		return false
	}
	text := p.in.window()
	if len(text) == 0 {
		return false
	}
	var ok bool
	if isCell[text[0]] {
		ok = p.fastText(c)
	} else if text[0] == '{' || text[0] == '[' {
		ok = p.fastJSON(c)
	}
	if ok {
		p.puzzles++
	}
	return ok
}

// fastText reads a grid and the blank line after it.
func (p *parser) fastText(c *puzzle.Case) bool {
	in := &p.in
	if p.gridStraddles() && !in.fill() {
		return false
	}
	text := in.window()
	cols := bytes.IndexByte(text, '\n')
	if cols < 0 {
		return false
	}
	end, rows := cols, 1
	for end+cols+1 < len(text) && text[end+1] != '\n' && text[end+cols+1] == '\n' {
		end, rows = end+cols+1, rows+1
	}
	if end+1 == len(text) || text[end+1] != '\n' {
		return false
	}
	grid, ok := p.gather(text, rows, cols, cols+1)
	if ok {
		*c = puzzle.Case{Puzzle: grid, File: p.name, Line: in.line}
		in.skipLines(end+2, rows+1)
		p.lastSize = end + 2
	}
	return ok
}

// gridStraddles reports whether the window seems to end inside a grid. The general path would then
// have to read on too, so reading now keeps nobody waiting.
func (p *parser) gridStraddles() bool {
	text := p.in.window()
	if len(text) >= p.lastSize {
		return false
	}
	for line := range bytes.Lines(text) {
		if n := cellRun(line); n == 0 || n < len(line) && line[n] != '\n' {
			return false
		}
	}
	return true
}

// fastJSON reads a line of JSON Lines, or of the judge's form.
func (p *parser) fastJSON(c *puzzle.Case) bool {
	line, _ := p.in.peekLine()
	if len(line) > maxLine {
		return false
	}
	var id, family []byte
	rest, isObject := cut(line, "{")
	if isObject {
		id, rest = cutField(rest, `"id":"`)
		family, rest = cutField(rest, `"family":"`)
		var ok bool
		if rest, ok = cut(rest, `"grid":`); !ok {
			return false
		}
	}
	list, ok := cut(rest, `["`)
	cols := bytes.IndexByte(list, '"')
	if !ok || cols <= 0 {
		return false
	}
	const separator = `","`
	end, rows := cols, 1
	for end+len(separator)+cols < len(list) && string(list[end:end+len(separator)]) == separator {
		end, rows = end+len(separator)+cols, rows+1
	}
	if rest, ok = cut(list[end:], `"]`); !ok {
		return false
	}
	answer, stated := 0, false
	if isObject {
		answer, stated, rest = cutAnswer(rest)
		rest, ok = cut(rest, "}")
	}
	if !ok || len(rest) > 0 {
		return false
	}
	grid, ok := p.gather(list, rows, cols, cols+len(separator))
	if ok {
		*c = puzzle.Case{Puzzle: grid, Answer: answer, Stated: stated, File: p.name, Line: p.in.line}
		c.ID, c.Family = string(id), p.internFamily(family)
		p.in.skipLine(line)
	}
	return ok
}

func cut(text []byte, prefix string) (rest []byte, found bool) {
	if len(text) < len(prefix) || string(text[:len(prefix)]) != prefix {
		return text, false
	}
	return text[len(prefix):], true
}

// cutField takes a field and its comma from the front of text, if its string has no escapes.
func cutField(text []byte, opening string) (value, rest []byte) {
	if rest, ok := cut(text, opening); ok {
		value = rest[:max(bytes.IndexByte(rest, '"'), 0)]
		if rest, ok = cut(rest[len(value):], `",`); ok && bytes.IndexByte(value, '\\') < 0 {
			return value, rest
		}
	}
	return nil, text
}

// cutAnswer takes a comma and an answer from the front of text.
func cutAnswer(text []byte) (answer int, stated bool, rest []byte) {
	const maxDigits = 9 // no overflow on any platform
	rest, found := cut(text, `,"answer":`)
	rest, negative := cut(rest, "-")
	digits := 0
	for ; digits < min(len(rest), maxDigits) && isDigit(rest[digits]); digits++ {
		answer = 10*answer + int(rest[digits]-'0')
	}
	if !found || digits == 0 {
		return 0, false, text
	}
	if negative {
		answer = -answer
	}
	return answer, true, rest[digits:]
}

// gather makes a puzzle of the rows in text, which begin stride bytes apart.
func (p *parser) gather(text []byte, rows, cols, stride int) (puzzle.Puzzle, bool) {
	cells := p.block.carve(rows * cols)
	row := 0
	if cols <= overrun {
		// A move of a fixed size is two instructions and no call. The next row overwrites the excess.
		for whole := min(rows, (len(text)-overrun+stride)/stride); row < whole; row++ {
			*(*[overrun]byte)(cells[row*cols : row*cols+overrun]) = [overrun]byte(text[row*stride:])
		}
	}
	for ; row < rows; row++ {
		copy(cells[row*cols:], text[row*stride:][:cols])
	}
	// Nothing writes to the cells again: a block gives out each byte once.
	grid, err := newPuzzle(cols, unsafe.String(&cells[0], len(cells)), p.split)
	return grid, err == nil
}

const (
	blockSize = 32 << 10
	// overrun is how far beyond its length a slice from a block may be written, before the next is carved.
	overrun = 32
)

// A block is memory that has yet to be given to puzzles. To allocate it for many at once is several
// times as cheap as to allocate for each.
type block []byte

func (b *block) carve(n int) []byte {
	if n+overrun > len(*b) {
		if n > blockSize/8 {
			return make([]byte, n, n+overrun)
		}
		*b = make([]byte, blockSize)
	}
	carved := (*b)[:n]
	*b = (*b)[n:]
	return carved
}
