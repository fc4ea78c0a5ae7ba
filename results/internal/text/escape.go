// Package text keeps users' text as text wherever it is shown, and writes numbers for people.
package text

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
	"golang.org/x/text/unicode/norm"
	"mvdan.cc/sh/v3/syntax"
)

// Pattern compiles a regular expression when it is first used, so that it costs nothing at start-up.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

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

var (
	errorLine = Pattern(`(?i)(error|exception)\b.*:|panic`)
	// heading matches a line that leaves the cause to the next.
	heading = Pattern(`(:|exit status \d+)$`)
	// leadingPath matches a line that begins with a source file, as in "dir/a.cpp:3:" or "dir\a.cs(3,1):".
	// Only with a line number is a space in the first name known to be no word of the message.
	leadingPath = Pattern(`^(?:\w:)?(?:[^:]*[/\\]([^:/\\]+\.\w+[:(]\d)|` +
		`[^\s:/\\]*[/\\](?:[^:]*[/\\])?([^:/\\]+\.\w+[:(]))`)
)

// Gist returns the line of a program's complaint that tells most: the first that names an error, or else
// the first, with the second if it is only a heading. A path at its start loses its folders.
func Gist(complaint string) string {
	lines := append(Lines(strings.TrimSpace(complaint)), "")
	line := lines[0]
	if i := slices.IndexFunc(lines, errorLine().MatchString); i >= 0 {
		line = lines[i]
	} else if heading().MatchString(line) && lines[1] != "" {
		line = strings.TrimSuffix(line, ":") + ": " + strings.TrimSpace(lines[1])
	}
	return leadingPath().ReplaceAllString(strings.TrimSpace(line), "$1$2")
}

// widths is the same in every locale, so that the same records give the same files.
var widths = runewidth.Condition{StrictEmojiNeutral: true}

// Width returns the columns that a safe line takes on a terminal.
func Width(s string) int { return widths.StringWidth(s) }

// Clip returns [Line] of s, shortened to the given columns. It cuts out the middle, since paths
// and ids differ at their ends.
func Clip(s string, columns int) string {
	s = Line(s)
	if Width(s) <= columns {
		return s
	}
	head := widths.Truncate(s, columns/2, "")
	return head + widths.TruncatePrefix(s, columns-Width(head), "…")
}

// Truncate is [Clip] for a message, whose start tells most. It cuts off the end.
func Truncate(s string, columns int) string { return widths.Truncate(Line(s), columns, "…") }

var word = Pattern(`\S*\d (?:[nµm]?s|[KMG]iB)\b\S*|\S+`)

// Words splits a line at its spaces, but keeps a number with its unit.
func Words(line string) []string { return word().FindAllString(line, -1) }

// Wrap joins words into lines that fit the given columns. A longer word is clipped.
func Wrap(words []string, columns int) []string {
	var lines []string
	for _, word := range words {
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
var markup = Pattern("[\\\\`*_\\[\\]<>|&~#!$@]|:/|(?i:www\\.)|^[-+=]|^\\d+[.)](?: |$)")

// Markdown returns s as one line of literal text, for a paragraph or a table's cell.
func Markdown(s string) string {
	return markup().ReplaceAllStringFunc(Line(s), func(match string) string {
		at := strings.IndexFunc(match, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		return match[:at] + `\` + match[at:]
	})
}

// latexCommands also breaks up ligatures, and hides the * and [ that \\ would take for its own.
var latexCommands = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
	"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
	`"`, `\texttt{"}`, "`", `\textasciigrave{}`, "'", `\textquotesingle{}`, "[", "{[}", "]", "{]}", "*", "{*}",
	"--", "-{}-{}", "µ", `\textmu{}`, "×", `$\times$`, "–", "--", "…", `\ldots{}`,
)

// unprintable matches the characters on which pdfLaTeX stops, with its default fonts.
var unprintable = Pattern(`[^ -~À-ž]|[ÐðÞþĄąđĐĘęĦħĮįĸĿŀŉŊŋŦŧŲų]`)

// LaTeX returns s as one line of literal text. A character that pdfLaTeX lacks is written as U+89E3.
func LaTeX(s string) string {
	s = latexCommands.Replace(norm.NFC.String(Line(s)))
	return unprintable().ReplaceAllStringFunc(s, func(char string) string {
		return fmt.Sprintf("{[%U]}", []rune(char)[0])
	})
}

// formula matches the start of a formula. Where the decimal mark is a comma, a spreadsheet also begins
// a cell after each semicolon.
var formula = Pattern(`(^|;)(["\pZ]*[-=+@])`)

// Cell returns [Line] of s for a spreadsheet: an apostrophe goes before what it would take for a formula.
func Cell(s string) string { return formula().ReplaceAllString(Line(s), "$1'$2") }

// Shell returns a command line that a shell splits into the given words, and that is safe on a
// terminal. A word with control characters takes the form $'…' of bash, zsh and POSIX 2024.
func Shell(words ...string) string {
	return strings.Join(Each(words, func(word string) string {
		quoted, _ := syntax.Quote(word, syntax.LangBash) // It fails only on NUL, which no argument holds.
		return quoted
	}), " ")
}
