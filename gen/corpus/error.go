package corpus

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An Error says what is wrong with the input, and where. Line and Column count from 1, and Column
// counts characters.
type Error struct {
	File         string
	Line, Column int
	Cause        string
}

// Error returns FILE:LINE:COLUMN: cause, with whatever a terminal would act on escaped.
func (e *Error) Error() string {
	return printable(fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Cause))
}

func printable(s string) string {
	var b strings.Builder
	for _, r := range s {
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}

// A position is a line and a column of the input.
type position struct{ line, column int }

// after returns the position that follows text, which begins at p and holds no newline.
func (p position) after(text []byte) position {
	for _, b := range text {
		if utf8.RuneStart(b) {
			p.column++
		}
	}
	return p
}

// errorf returns an error at p. Its File is filled in as it leaves the parser.
func (p position) errorf(format string, args ...any) error {
	return &Error{Line: p.line, Column: p.column, Cause: fmt.Sprintf(format, args...)}
}

// describe names the first character of text.
func describe(text []byte) string {
	r, size := utf8.DecodeRune(text)
	if r == utf8.RuneError && size == 1 {
		return fmt.Sprintf("the byte %#02x", text[0])
	}
	return strconv.QuoteRune(r)
}

func notACell(text []byte) string { return describe(text) + " is not a cell: use . # @ a-z A-Z" }

// counted returns "1 row" or "2 rows".
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
