// Package text keeps users' text as text wherever it is shown, and writes numbers for people.
package text

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Line returns s as one line that is safe on a terminal: control characters, invisible formatting
// and invalid bytes are spelled out, as \n or \x1b.
func Line(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' }) {
		return s
	}
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if unicode.IsGraphic(r) && (r != utf8.RuneError || size > 1) {
			b.WriteString(s[:size])
		} else {
			b.WriteString(strings.Trim(strconv.QuoteToASCII(s[:size]), `"`))
		}
		s = s[size:]
	}
	return b.String()
}

// Lines splits s into lines that are each safe as by [Line], with spaces for tabs.
func Lines(s string) []string {
	var lines []string
	for line := range strings.Lines(strings.TrimRight(s, "\r\n")) {
		lines = append(lines, Line(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")))
	}
	return lines
}

// Width returns the columns that a safe line takes on a terminal.
func Width(s string) int {
	columns := 0
	for _, r := range s {
		columns += runeWidth(r)
	}
	return columns
}

func runeWidth(r rune) int {
	if unicode.In(r, unicode.Mn, unicode.Me) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// Clip returns [Line] of s, shortened to the given columns. It cuts out the middle, since paths
// and ids differ at their ends.
func Clip(s string, columns int) string {
	s = Line(s)
	if Width(s) <= columns {
		return s
	}
	runes := []rune(s)
	head, tail := 0, len(runes)
	for room := columns - 1; ; {
		fromHead := head <= len(runes)-tail
		next := runes[tail-1]
		if fromHead {
			next = runes[head]
		}
		if room -= runeWidth(next); room < 0 {
			return string(runes[:head]) + "…" + string(runes[tail:])
		}
		if fromHead {
			head++
		} else {
			tail--
		}
	}
}

// Wrap breaks a safe line at spaces to fit the given columns. A longer word is clipped.
func Wrap(s string, columns int) []string {
	var lines []string
	for word := range strings.FieldsSeq(s) {
		word = Clip(word, columns)
		if last := len(lines) - 1; last >= 0 && Width(lines[last])+1+Width(word) <= columns {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// markup matches what Markdown, or GitHub's dialect with its bare links, would act on.
var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>|&~#!$@]|:/|(?i:www\\.)|^[-+=]|^\\d+[.)](?: |$)")

// Markdown returns s as one line of literal text, for a paragraph or a table's cell.
func Markdown(s string) string {
	return markup.ReplaceAllStringFunc(Line(s), func(match string) string {
		at := strings.IndexFunc(match, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		return match[:at] + `\` + match[at:]
	})
}

// CSV returns s as one field, quoted where needed. An apostrophe goes before text that a
// spreadsheet would take for a formula.
func CSV(s string) string {
	s = Line(s)
	if trimmed := strings.TrimSpace(s); trimmed != "" && strings.IndexByte("=+-@", trimmed[0]) >= 0 {
		s = "'" + s
	}
	if strings.ContainsAny(s, `",;`) {
		return `"` + strings.ReplaceAll(s, `"`, `""`) + `"`
	}
	return s
}

var bareWord = regexp.MustCompile(`^[\w@%+:,./-][\w@%+:,./=-]*$`)

// Shell returns a command line that a shell splits into the given words, and that is safe on a
// terminal. A word with control characters takes the form $'…' of bash, zsh and POSIX 2024.
func Shell(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		switch {
		case bareWord.MatchString(word):
			quoted[i] = word
		case Line(word) == word:
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		default:
			quoted[i] = dollarQuote(word)
		}
	}
	return strings.Join(quoted, " ")
}

func dollarQuote(word string) string {
	quoted := []byte("$'")
	for _, c := range []byte(word) {
		if c < ' ' || c > '~' || c == '\'' || c == '\\' {
			quoted = fmt.Appendf(quoted, `\%03o`, c)
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(quoted) + "'"
}
