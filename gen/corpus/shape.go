package corpus

import (
	"bytes"
	"errors"
	"strings"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// This file looks ahead to tell what a bracket opens. Nothing in it moves the cursor.

// findValue returns where a list or an object of puzzles opens in the line at the cursor, or -1.
func (p *parser) findValue(line string) int {
	const maxTries = 100 // each can look far ahead
	text := strings.TrimFunc(line, isSpace)
	if text == "" || isComment(text) {
		return -1
	}
	// A line such as [] or [1, 2] is no puzzle, but it is no title either.
	if last := text[len(text)-1]; !p.midLine && (text[0] == '[' && last == ']' || text[0] == '{' && last == '}') && !hasWord(text) {
		return strings.Index(line, text[:1])
	}
	for i, tries := 0, 0; i < len(line) && tries < maxTries; i++ {
		if isOpener(rune(line[i])) && mayOpenValue(line[:i], line[i]) {
			if tries++; p.opensValue(i) {
				return i
			}
		}
	}
	return -1
}

// mayOpenValue rules out the brackets of an index or a call, and of an aside in prose.
func mayOpenValue(before string, opener byte) bool {
	switch opener {
	case '[':
		return before == "" || !isLetter(before[len(before)-1])
	case '(':
		before = strings.TrimRightFunc(before, isSpace)
		return before == "" || strings.HasSuffix(before, "=")
	}
	return true
}

// opensValue reports whether the brackets at an offset from the cursor lead to a string or a field,
// or to an error that should not pass as prose.
func (p *parser) opensValue(offset int) (opens bool) {
	p.in.lookAhead(func() {
		p.in.skip(offset)
		r := p.nextToken()
		for depth := 0; isOpener(r); depth++ {
			if opens = depth == maxDepth || p.atObject(); opens {
				return
			}
			p.in.skip(1)
			r = p.nextToken()
		}
		opens = isQuote(r) || r == endOfText
	})
	return opens
}

// atObject tells {"grid": ...} from {"@.a", ...}.
func (p *parser) atObject() (yes bool) {
	if p.nextToken() != '{' {
		return false
	}
	p.in.lookAhead(func() {
		_, _, err := p.readScalar(p.enter(), "a name")
		if yes = err == nil && p.nextToken() == ':'; yes {
			after := p.in.peek(2)
			yes = !bytes.HasPrefix(after, []byte("::")) && !bytes.HasPrefix(after, []byte(":=")) // a block of C++ or Go
		}
	})
	return yes
}

// atNested reports whether the list at the cursor begins with another, or with an object.
func (p *parser) atNested() (yes bool) {
	p.in.lookAhead(func() {
		p.enter()
		yes = isOpener(p.nextToken())
	})
	return yes
}

var errSeenEnough = errors.New("corpus: the rest cannot change the outcome")

// atMatrix reports whether the list of lists at the cursor is one grid with a string for each cell.
// It can also be several puzzles of one column each, if each of the inner lists has a start.
func (p *parser) atMatrix() (matrix bool, err error) {
	lists, width := 0, 0
	p.in.lookAhead(func() {
		err = p.eachItem(func(bracket) error {
			cells, start, ok := p.measureCells()
			lists++
			if lists == 1 {
				width = cells
			}
			if matrix = ok && (!start || cells == width && lists <= puzzle.MaxRobots); !matrix || !start {
				return errSeenEnough
			}
			return nil
		})
	})
	if err == nil && lists > 1 {
		return false, p.in.errorf("this could be one grid of %d rows or %d puzzles of one column: write each row as one string, or each puzzle as {\"grid\": [...]}", lists, lists)
	}
	return matrix, nil
}

// measureCells reads a list of single cells. It is not ok if that is not what the list holds, as far
// as it can be read.
func (p *parser) measureCells() (cells int, start, ok bool) {
	if !isOpener(p.nextToken()) || p.atObject() {
		return 0, false, false
	}
	err := p.eachItem(func(bracket) error {
		if !isQuote(p.nextToken()) {
			return errSeenEnough
		}
		cell, _, err := p.readString()
		if err != nil || len(cell) != 1 {
			return errSeenEnough
		}
		cells, start = cells+1, start || cell[0] == puzzle.Start
		return nil
	})
	// A list that goes wrong after its first cells is a row with a mistake, to be reported as such.
	return cells, start && err == nil, cells > 0
}
