package corpus

import (
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A note is a line of text that does not parse as a row. Most are titles or prose, and are skipped.
// But to skip a row with a typing mistake would change the answer, so a note that may be one is an
// error. This file tells the two apart.
type note struct {
	text string
	at   position
}

// bare returns the text without the spaces around it and the empty fields of a spreadsheet after it.
func (n note) bare() string {
	return strings.TrimRightFunc(strings.TrimLeftFunc(n.text, isSpace), isSeparator)
}

func isSeparator(r rune) bool { return r == ',' || r == ';' || isSpace(r) }

// number returns the value of a note that is only a number.
func (n note) number() (int, bool) {
	number, err := strconv.Atoi(n.bare())
	return number, err == nil
}

// asRowError says what keeps the note from being a row.
func (n note) asRowError() error {
	line := []byte(n.text)
	if _, flaw := parseRow(line, nil); flaw != nil {
		return flaw.errorIn(line, n.at)
	}
	return locate(line, n.at, 0).errorf("these cells share their line with a list")
}

// isBrokenRow reports whether the note must be part of a puzzle, wherever it stands.
func (n note) isBrokenRow() bool {
	text := n.bare()
	if isComment(text) {
		return false
	}
	if !hasWord(text) {
		if marks := countMarks(text); strings.Contains(text, "@") || marks >= 2 && !isNumbering(text) && 3*marks >= len(fieldsJoined(text)) {
			return true
		}
	}
	if isMostlyCells(text) {
		return true
	}
	for run, quoted := range cellRuns(text) {
		if len(run) >= 3 && looksLikeCells(run) && (strings.Contains(run, "@") || quoted && run != "...") {
			return true
		}
	}
	return false
}

// isMostlyCells reports whether most fields of text are single cells, as in a row of a spreadsheet
// with a column of remarks.
func isMostlyCells(text string) bool {
	fields, cells, marks := 0, 0, 0
	for field := range strings.FieldsFuncSeq(text, isSeparator) {
		if fields++; len(field) == 1 && isCell[field[0]] {
			cells, marks = cells+1, marks+countMarks(field)
		}
	}
	return marks >= 2 && 3*cells >= 2*fields
}

// couldBeRowOf reports whether the note, which touches a grid, may have been meant as a row of it.
func (n note) couldBeRowOf(g *grid, rows layout) bool {
	text := n.bare()
	if text == "" {
		return false
	}
	width := utf8.RuneCountInString(text)
	if rows.separated {
		width = len(strings.FieldsFunc(text, isSeparator))
	}
	if number, ok := n.number(); ok {
		return width == g.cols && width > 1 && number != g.rows
	}
	if isNumbering(text) {
		return width == g.cols
	}
	if !hasWord(text) {
		return width == g.cols || strings.ContainsFunc(text, func(r rune) bool { return r < utf8.RuneSelf && isMark(byte(r)) })
	}
	if isPlainlyTitle(text) {
		text = strings.TrimLeft(text, "#") // a Markdown heading
	} else if 2*countMarks(text) >= len(text) || width == g.cols || !rows.separated && width == g.cols+1 && len(strings.Fields(text)) < 3 {
		return true
	}
	for run := range cellRuns(text) { // a row with a label before it, or a remark after it
		if len(run) == g.cols && len(run) > 1 && looksLikeCells(run) {
			return true
		}
	}
	return false
}

// isPlainlyTitle reports whether text, which has a word, is shaped like "Example 1", "Input:" or
// "grid = `".
func isPlainlyTitle(text string) bool {
	text = strings.TrimLeft(text, "#")
	if 3*countMarks(text) >= len(text) {
		return false
	}
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：") ||
		strings.ContainsAny(text, " ：") && strings.ContainsAny(text, "0123456789:：=")
}

// isNumbering reports whether text is shaped like "#2", "2." or "## 2)".
func isNumbering(text string) bool {
	digits := strings.TrimRight(strings.TrimLeft(text, "# "), ".):")
	_, err := strconv.ParseUint(digits, 10, 32)
	return err == nil && len(text)-len(digits) <= 4 && !strings.Contains(text, "..") && !strings.Contains(text, "##"+digits)
}

// isComment reports whether text is a comment of a program, or a list that is commented out.
func isComment(text string) bool {
	rest, hash := strings.CutPrefix(text, "#")
	rest = strings.TrimLeft(rest, " ")
	return strings.HasPrefix(text, "//") || hash && len(rest) > 1 && (rest[0] == '[' || rest[0] == '{') && (rest[1] == '"' || rest[1] == '\'')
}

// isFence reports whether text opens or closes a block of Markdown code or a Python string.
func isFence(text string) bool {
	text = strings.TrimFunc(text, isSpace)
	if rest := strings.TrimLeft(text, "`~"); len(text)-len(rest) >= 3 {
		return countMarks(rest) == 0
	}
	return text == `"""` || text == "'''"
}

// hasWord reports whether text holds something that reads as language: three ASCII letters in a row,
// unless all are the judge's keys and locks (a to f), or two letters of which one is not ASCII.
func hasWord(text string) bool {
	letters, beyondKeys, foreign := 0, false, false
	for _, r := range text {
		if !unicode.IsLetter(r) {
			letters, beyondKeys, foreign = 0, false, false
			continue
		}
		letters++
		foreign = foreign || r >= utf8.RuneSelf
		beyondKeys = beyondKeys || r|0x20 > 'f'
		if letters >= 3 && beyondKeys || letters >= 2 && foreign {
			return true
		}
	}
	return false
}

// looksLikeCells tells a run of cell characters such as b.A.B from one such as grid.length.
func looksLikeCells(run string) bool {
	marks := countMarks(run)
	return marks > 0 && (2*marks >= len(run) || !hasWord(run))
}

func countMarks(text string) (marks int) {
	for i := range len(text) {
		if isMark(text[i]) {
			marks++
		}
	}
	return marks
}

// fieldsJoined returns text without its separators.
func fieldsJoined(text string) string {
	return strings.Join(strings.FieldsFunc(text, isSeparator), "")
}

// cellRuns yields each run of cell characters in text, and whether it is in quotes.
func cellRuns(text string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for start := 0; start < len(text); start++ {
			end := start + cellRun(text[start:])
			if end == start {
				continue
			}
			quoted := start > 0 && end < len(text) && text[start-1] == text[end] && (text[end] == '"' || text[end] == '\'')
			if !yield(text[start:end], quoted) {
				return
			}
			start = end
		}
	}
}
