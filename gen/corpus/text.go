package corpus

import (
	"bytes"
	"strings"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A lead is what the text since the last puzzle says about the next one.
type lead struct {
	// title is the line just above the cursor, unless that is blank, a fence or a size.
	title note
	size  size
	// labelled is set by "Input:", after which an "Output:" is worth waiting for.
	labelled bool
}

// readText reads one line, or the puzzle that begins in it.
func (p *parser) readText(c *puzzle.Case) error {
	line, ok := p.in.peekLine()
	if !ok {
		return p.end()
	}
	r, flaw := p.parseRow(line)
	switch {
	case flaw == nil && len(line) > maxLine:
		return p.lineTooLong(r)
	case flaw == nil && len(r.cells) == 0:
		p.lead.title, p.midLine = note{}, false
		p.in.skipLine(line)
		return nil
	case flaw == nil && !p.midLine:
		return p.readGrid(c)
	}
	n, opens, err := p.peekNote()
	switch {
	case err != nil:
		return err
	case n.isBrokenRow():
		return n.asRowError()
	}
	p.lead.title = note{}
	p.lead.labelled = p.lead.labelled || hasInputLabel(n.text)
	if opens {
		p.in.skip(len(n.text))
		p.midLine = true
		return p.readValue(c)
	}
	if !p.midLine {
		err = p.remember(n)
	}
	p.midLine = false
	p.in.skipLine(p.in.window()[:len(n.text)])
	return err
}

// remember keeps what a line that is no row says about the next puzzle.
func (p *parser) remember(n note) error {
	if size := parseSize(n); size.given() {
		if last := p.lead.size; last.given() {
			return last.at.errorf("no grid follows the size %d by %d", last.rows, last.cols)
		}
		p.lead.size = size
	} else if !isFence(n.text) {
		p.lead.title = n
	}
	if number, ok := n.number(); ok && n.at.line == 1 {
		p.tally = tally{number, n.at}
	}
	return nil
}

func (p *parser) parseRow(line []byte) (row, *flaw) {
	if cap(p.scratch) < puzzle.MaxSide {
		p.scratch = make([]byte, 0, puzzle.MaxSide)
	}
	return parseRow(line, p.scratch[:0])
}

func (p *parser) lineTooLong(r row) error {
	if len(r.cells) > puzzle.MaxSide {
		return tooMany("columns", locate(p.in.window(), p.in.position, puzzle.MaxSide))
	}
	return p.in.errorf("a line of more than %d KiB, which is the limit", maxLine>>10)
}

// peekNote returns the rest of the line, or as much of it as comes before a list or object opens.
func (p *parser) peekNote() (n note, opens bool, err error) {
	line, _ := p.in.peekLine()
	n = note{string(line), p.in.position}
	if i := p.findValue(n.text); i >= 0 {
		n.text, opens = n.text[:i], true
	}
	if i := strings.IndexByte(n.text, 0); i >= 0 {
		return n, false, n.at.after([]byte(n.text[:i])).errorf("a zero byte: this is not a text file")
	}
	if len(n.text) > maxLine {
		return n, false, p.lineTooLong(row{})
	}
	return n, opens, nil
}

// readGrid reads rows up to a line that is none.
func (p *parser) readGrid(c *puzzle.Case) error {
	in, g := &p.in, &p.grid
	line, _ := in.peekLine()
	g.reset(locate(line, in.position, 0))
	var first layout
	for ; ; line, _ = in.peekLine() {
		r, flaw := p.parseRow(line)
		if flaw != nil {
			return p.finishGrid(c, first, true)
		}
		if len(line) > maxLine {
			return p.lineTooLong(r)
		}
		if len(r.cells) == 0 {
			return p.finishGrid(c, first, false)
		}
		if g.rows == 0 {
			first = r.layout
		}
		if err := g.add(r.cells, line, in.position); err != nil {
			return err
		}
		if r.layout != first {
			return layoutError(r.layout, first, line, in.position)
		}
		in.skipLine(line)
		in.allow(len(`"@", `) * len(r.cells))
	}
}

func layoutError(this, first layout, line []byte, at position) error {
	at = at.after(line[:len(line)-len(bytes.TrimLeft(line, " "))])
	if this.separated != first.separated {
		return at.errorf("some rows of this grid have separators between their cells and some have none")
	}
	return at.errorf("this row begins with %s, but the first with %d", counted(this.margin, "empty cell"), first.margin)
}

// finishGrid makes sure that the lines around a grid are not rows of it that have gone wrong.
func (p *parser) finishGrid(c *puzzle.Case, rows layout, textBelow bool) error {
	g := &p.grid
	if title := p.lead.title; title.couldBeRowOf(g, rows) {
		return title.asRowError()
	}
	if textBelow {
		if err := p.checkBelow(rows); err != nil {
			return err
		}
	}
	labelled := p.lead.labelled
	*c = puzzle.Case{}
	if err := p.finish(c, g.origin.line); err != nil {
		return err
	}
	if labelled || textBelow {
		return p.readOutput(c, labelled)
	}
	return nil
}

// checkBelow fails if the line at the cursor may have been meant as the last row of the grid.
func (p *parser) checkBelow(rows layout) error {
	below, opens, err := p.peekNote()
	if err != nil {
		return err
	}
	if line, _ := p.in.peekLine(); opens && !bytes.ContainsFunc(line, isQuote) {
		below.text = string(line) // the bracket may be the mistake
	}
	if below.isBrokenRow() || !isFence(below.text) && !parseSize(below).given() && below.couldBeRowOf(&p.grid, rows) {
		return below.asRowError()
	}
	return nil
}
