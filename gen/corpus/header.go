package corpus

import (
	"strconv"
	"strings"
)

// A size is a header such as "3 5" or "3x5". The zero size is no header.
type size struct {
	rows, cols int
	at         position
}

// A tally is a number alone on the first line, which counts either the puzzles of the file or the
// rows of the first.
type tally struct {
	number int
	at     position
}

func (s size) given() bool { return s.at != position{} }

func parseSize(n note) size {
	text := n.bare()
	if text == "" || !isDigit(text[0]) {
		return size{}
	}
	numbers := strings.FieldsFunc(text, func(r rune) bool { return isSeparator(r) || strings.ContainsRune("xX×", r) })
	if len(numbers) != 2 {
		return size{}
	}
	rows, rowsErr := strconv.Atoi(numbers[0])
	cols, colsErr := strconv.Atoi(numbers[1])
	if rowsErr != nil || colsErr != nil {
		return size{}
	}
	return size{rows, cols, n.at}
}

// check accepts the two numbers in either order: the rows say which is the width, so no answer
// depends on it.
func (s size) check(g *grid) error {
	if !s.given() || s.rows == g.rows && s.cols == g.cols || s.rows == g.cols && s.cols == g.rows {
		return nil
	}
	return s.at.errorf("the size is given as %d by %d, but the grid has %s of %s",
		s.rows, s.cols, counted(g.rows, "row"), counted(g.cols, "cell"))
}
