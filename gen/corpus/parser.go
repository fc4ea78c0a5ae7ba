package corpus

import (
	"errors"
	"io"
	"io/fs"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// maxProse bounds the titles, prose and blank lines between two puzzles.
const maxProse = 4 << 20

var errWouldWait = errors.New("corpus: the next puzzle has not arrived yet")

// A parser reads the puzzles of one file. It reads text by line (text.go) until a list or an object
// opens, and that by token (value.go). The forms that keymaze writes take a short cut (fast.go).
type parser struct {
	in    input
	name  string
	split bool
	state

	// generalOnly turns the fast paths off, so that tests can compare them with the general one.
	generalOnly bool

	grid     grid
	block    block
	lastSize int    // the bytes that the last plain grid took
	family   string // the last one read, which the next puzzle is likely to share
	scratch  []byte // the last string or row read
}

// state is all that a parser remembers from one puzzle to the next, other than its cursor. A copy
// of the two is enough to go back.
type state struct {
	puzzles int
	// lastCols is the width of the last puzzle.
	lastCols int
	lead     lead
	tally    tally
	// midLine is set when the cursor is in a line whose beginning has been read as something else.
	midLine bool
	// open is the innermost list of puzzles that the cursor is in, and firstItem is set until its
	// first item has been read.
	open      *container
	firstItem bool
}

func newParser(r io.Reader, name string) *parser {
	p := new(parser)
	p.in.buf = make([]byte, 0, bufferSize)
	p.reset(r, name)
	return p
}

// reset turns to another file, and keeps the buffers.
func (p *parser) reset(r io.Reader, name string) {
	p.in = input{raw: r, buf: p.in.buf[:0], cursor: cursor{position: position{1, 1}}}
	p.name, p.state = name, state{}
}

func (p *parser) read(c *puzzle.Case, split, wait bool) error {
	in := &p.in
	p.split, in.wait, in.ranDry, in.puzzleStart = split, wait, false, in.offset
	if p.fast(c) {
		return nil
	}
	cursor, state := in.cursor, p.state
	err := p.general(c)
	switch {
	case in.ranDry && in.err == nil:
		in.cursor, p.state = cursor, state
		return errWouldWait
	case in.ranDry && !errors.Is(in.err, io.EOF):
		err = p.readError()
	}
	if bad, ok := errors.AsType[*Error](err); ok {
		bad.File = p.name
	}
	return err
}

// general reads on until it has a puzzle.
func (p *parser) general(c *puzzle.Case) error {
	for before := p.puzzles; p.puzzles == before; {
		var err error
		switch {
		case p.open != nil:
			err = p.readItem(c)
		case p.in.offset-p.in.puzzleStart > maxProse:
			err = p.in.errorf("no puzzle in %d MiB of text, which is the limit", maxProse>>20)
		case !p.fast(c):
			err = p.readText(c)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readError places the error of a failed read at the end of the text that was read.
func (p *parser) readError() error {
	in := &p.in
	for line, ok := in.peekLine(); ok; line, ok = in.peekLine() {
		in.skipLine(line)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](in.err); ok { // its text would repeat the file's name
		return in.errorf("cannot read: %v", pathErr.Err)
	}
	return in.errorf("%v", in.err)
}

// finish completes c with the grid that has been gathered, and checks what the text before it said.
func (p *parser) finish(c *puzzle.Case, line int) (err error) {
	if err = p.lead.size.check(&p.grid); err != nil {
		return err
	}
	if c.Puzzle, err = p.grid.puzzle(p.split, p.lastCols); err != nil {
		return err
	}
	if p.puzzles == 0 && p.tally.number == p.grid.rows {
		p.tally = tally{} // it counted rows, not puzzles
	}
	c.File, c.Line = p.name, line
	p.puzzles, p.lastCols = p.puzzles+1, p.grid.cols
	p.lead = lead{}
	return nil
}

// end returns io.EOF, unless the file has promised more than it held.
func (p *parser) end() error {
	switch size := p.lead.size; {
	case size.given():
		return size.at.errorf("no grid follows the size %d by %d: the file may be cut off", size.rows, size.cols)
	case p.puzzles == 0:
		return position{1, 1}.errorf("no puzzles found: expected rows of . # @ a-z A-Z, or a list of such rows")
	case p.tally.number > 1 && p.tally.number != p.puzzles:
		return p.tally.at.errorf("%d is neither the number of rows of the first grid nor that of the puzzles (%d): the file may be cut off",
			p.tally.number, p.puzzles)
	}
	return io.EOF
}
