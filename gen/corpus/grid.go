package corpus

import (
	"bytes"
	"errors"
	"strings"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

var isCell = func() (table [256]bool) {
	for i := range table {
		c := byte(i)
		table[i] = isMark(c) || isLetter(c)
	}
	return table
}()

// isMark reports whether c is a cell other than a letter.
func isMark(c byte) bool { return c == puzzle.Floor || c == puzzle.Wall || c == puzzle.Start }

func isLetter(c byte) bool { return puzzle.IsKey(c) || puzzle.IsLock(c) }

func isDigit(c byte) bool { return c-'0' < 10 }

// cellRun returns how many cells text begins with.
func cellRun[Text string | []byte](text Text) int {
	n := 0
	for n < len(text) && isCell[text[n]] {
		n++
	}
	return n
}

// A grid gathers the rows of one puzzle, and remembers enough to place its errors in the file.
type grid struct {
	cells      []byte
	rows, cols int
	origin     position
	// starts says where the first few starts are: every fault of a rectangle of cells is either at
	// one of them or of the whole.
	starts []position
}

func (g *grid) reset(origin position) {
	*g = grid{cells: g.cells[:0], origin: origin, starts: g.starts[:0]}
}

// add appends a row, which was written as text at a position.
func (g *grid) add(cells, text []byte, at position) error {
	for from, rest := at, text; len(g.starts) <= puzzle.MaxRobots; {
		i := bytes.IndexByte(rest, puzzle.Start)
		if i < 0 {
			break
		}
		from = from.after(rest[:i])
		g.starts = append(g.starts, from)
		from.column, rest = from.column+1, rest[i+1:]
	}
	switch {
	case len(cells) == 0:
		return at.errorf("this row has no cells")
	case len(cells) > puzzle.MaxSide:
		return tooMany("columns", locate(text, at, puzzle.MaxSide))
	case g.rows == puzzle.MaxSide:
		return tooMany("rows", at)
	case g.rows > 0 && len(cells) != g.cols:
		return locate(text, at, g.cols).errorf("this row has %s, but the first has %d%s", counted(len(cells), "cell"), g.cols, g.hint())
	}
	g.cells, g.rows, g.cols = append(g.cells, cells...), g.rows+1, len(cells)
	return nil
}

// addString appends a row that was written as a string, which must hold only cells.
func (g *grid) addString(row []byte, at position) error {
	if n := cellRun(row); n < len(row) {
		return at.after(row[:n]).errorf("%s", notACell(row[n:]))
	}
	return g.add(row, row, at)
}

func tooMany(what string, at position) error {
	return at.errorf("more than %d %s, which is the limit", puzzle.MaxSide, what)
}

// locate returns the position of cell n of a row, or the one after its last cell if it is shorter.
func locate(text []byte, at position, n int) position {
	end := 0
	for i, c := range text {
		if !isCell[c] {
			continue
		}
		if n == 0 {
			return at.after(text[:i])
		}
		n, end = n-1, i+1
	}
	return at.after(text[:end])
}

// hint explains the usual surprise: a title of one word, which has been read as a row.
func (g *grid) hint() string {
	if g.rows != 1 || g.cols > 40 || !hasWord(string(g.cells)) || bytes.ContainsRune(g.cells, puzzle.Start) {
		return ""
	}
	return " (\"" + string(g.cells) + "\" is all cell characters, so it is a row; a title needs a colon)"
}

// puzzle returns what has been gathered. The width of the previous puzzle serves only for a hint.
func (g *grid) puzzle(split bool, previousCols int) (puzzle.Puzzle, error) {
	p, err := newPuzzle(g.cols, string(g.cells), split)
	bad, ok := errors.AsType[*puzzle.Error](err)
	if !ok {
		return p, err
	}
	at := g.origin
	if i := bad.Row*g.cols + bad.Col; i < len(g.cells) && g.cells[i] == puzzle.Start {
		if n := strings.Count(string(g.cells[:i]), string(puzzle.Start)); n < len(g.starts) {
			at = g.starts[n]
		}
	}
	hint := g.hint()
	if len(g.starts) == 0 && g.cols == previousCols && hint == "" {
		hint = " (if it continues the grid above, remove what is between them)"
	}
	return p, at.errorf("%s%s", bad.Cause, hint)
}

func newPuzzle(cols int, cells string, split bool) (puzzle.Puzzle, error) {
	p, err := puzzle.New(cols, cells)
	if err == nil && split {
		return p.Split()
	}
	return p, err
}
