package parse

import (
	"bytes"

	"github.com/keymaze/keymaze/gen/corpus/internal/lines"
	"github.com/keymaze/keymaze/gen/corpus/internal/scan"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// The fast paths read the formats as a Writer writes them. They do not look for the end of
// each row: they predict it from the width of the first, and check only that the separator is there.
// A wrong prediction leaves a byte that is no cell among the cells, which puzzle.New finds. They
// report no errors, but leave whatever they cannot read to the general path.

// fast reads the puzzle at the cursor, and reports whether it could.
func (p *Parser) fast(c *puzzle.Case) (ok bool) {
	text := p.in.Window()
	if len(text) == 0 || p.GeneralOnly || !p.idle() {
		return false
	}
	ranDry := p.in.RanDry
	if lines.IsCell[text[0]] {
		ok = p.fastText(c)
	} else if text[0] == '{' || text[0] == '[' {
		ok = p.fastJSON(c)
	}
	p.in.RanDry = ranDry // a short cut that has failed leaves no trace
	if ok {
		p.puzzles, p.lastCols = p.puzzles+1, c.Puzzle.Cols()
	}
	return ok
}

// idle reports whether the cursor is at the start of a line, with nothing before it to check the
// next puzzle against.
func (p *Parser) idle() bool {
	return !p.midLine && p.lead.title.Text == "" && !p.lead.size.Given() && !p.lead.labelled &&
		(p.puzzles > 0 || p.tally.number == 0)
}

// fastText reads a grid and the blank line after it.
func (p *Parser) fastText(c *puzzle.Case) bool {
	in := &p.in
	if p.gridStraddles() && !in.Fill() {
		return false
	}
	text := in.Window()
	cols := bytes.IndexByte(text, '\n')
	if cols < 0 {
		return false
	}
	grid, ok := p.gatherLines(text, cols)
	if ok {
		rows, end := grid.Rows(), grid.Rows()*(cols+1)
		*c = puzzle.Case{Puzzle: grid, File: p.name, Line: in.Line}
		in.SkipLines(end+1, rows+1)
		p.lastSize = end + 1
	}
	return ok
}

// gridStraddles reports whether the window seems to end inside a grid. The general path would then
// have to read on too, so reading now keeps nobody waiting.
func (p *Parser) gridStraddles() bool {
	text := p.in.Window()
	if len(text) >= p.lastSize {
		return false
	}
	for line := range bytes.Lines(text) {
		if n := lines.CellRun(line); n == 0 || n < len(line) && line[n] != '\n' {
			return false
		}
	}
	return true
}

// fastJSON reads a line of JSON Lines, or of the judge's form. A space may follow each comma and
// colon, as Python writes them.
func (p *Parser) fastJSON(c *puzzle.Case) bool {
	line, _ := p.in.PeekLine()
	if len(line) > scan.MaxLine || len(line) == len(p.in.Window()) { // its end is not in sight
		return false
	}
	var id, family []byte
	rest, isObject := cut(line, "{")
	ok := true
	if isObject {
		id, rest = cutField(rest, `"id":`)
		family, rest = cutField(rest, `"family":`)
		rest, ok = cut(rest, `"grid":`)
	}
	list, isList := cut(rest, `["`)
	cols := bytes.IndexByte(list, '"')
	if !ok || !isList || cols <= 0 {
		return false
	}
	rows, stride, end := countStrings(list, cols)
	rest, ok = cut(list[end:], `"]`)
	answer, stated, closed := 0, false, true
	if isObject {
		answer, stated, rest = cutAnswer(rest)
		rest, closed = cut(rest, "}")
	}
	if !ok || !closed || len(rest) > 0 || list[end] != '"' {
		return false
	}
	grid, ok := p.gather(list, rows, cols, stride)
	if ok {
		*c = puzzle.Case{Puzzle: grid, Answer: answer, Stated: stated, File: p.name, Line: p.in.Line}
		c.ID, c.Family = string(id), p.internFamily(family)
		p.in.SkipLines(len(line)+1, 1)
	}
	return ok
}

// countStrings returns how many strings of a width follow one another in list, which begins inside
// the first; how far apart they are; and where the last should have its closing quote.
func countStrings(list []byte, cols int) (rows, stride, end int) {
	const tight, spaced = `","`, `", "`
	rows, end = 1, cols
	if bytes.HasPrefix(list[end:], []byte(spaced)) {
		for stride = cols + len(spaced); end+stride < len(list) && string(list[end:end+len(spaced)]) == spaced; rows++ {
			end += stride
		}
		return rows, stride, end
	}
	for stride = cols + len(tight); end+stride < len(list) && string(list[end:end+len(tight)]) == tight; rows++ {
		end += stride
	}
	return rows, stride, end
}

// cut takes a token from the front of text, with the space that may come before it.
func cut(text []byte, token string) (rest []byte, found bool) {
	rest = skipSpace(text)
	if len(rest) < len(token) || string(rest[:len(token)]) != token {
		return text, false
	}
	return rest[len(token):], true
}

func skipSpace(text []byte) []byte {
	if len(text) > 0 && text[0] == ' ' {
		return text[1:]
	}
	return text
}

// cutField takes a field and its comma from the front of text, if it is a string with no escapes.
func cutField(text []byte, name string) (value, rest []byte) {
	rest, named := cut(text, name)
	rest, quoted := cut(rest, `"`)
	if !named || !quoted {
		return nil, text
	}
	value = rest[:max(bytes.IndexByte(rest, '"'), 0)]
	if rest, ok := cut(rest[len(value):], `",`); ok && bytes.IndexByte(value, '\\') < 0 {
		return value, rest
	}
	return nil, text
}

// cutAnswer takes a comma and an answer from the front of text.
func cutAnswer(text []byte) (answer int, stated bool, rest []byte) {
	const maxDigits = 9 // no overflow on any platform
	rest, comma := cut(text, ",")
	rest, named := cut(rest, `"answer":`)
	rest, negative := bytes.CutPrefix(skipSpace(rest), []byte("-"))
	digits := 0
	for ; digits < min(len(rest), maxDigits) && lines.IsDigit(rest[digits]); digits++ {
		answer = 10*answer + int(rest[digits]-'0')
	}
	if !comma || !named || digits == 0 {
		return 0, false, text
	}
	if negative {
		answer = -answer
	}
	return answer, true, rest[digits:]
}
