package child

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/sanitizer"
)

// How much of what a program printed goes into an error.
const tailLines, tailWidth, mostFrames, quoteWidth = 12, 200, 6, 60

var (
	// headline matches the cause of a crash in Go, node, Java, Rust and C#, which print it before a
	// stack trace that would otherwise fill the tail.
	headline = lazy.Regexp(`^(panic: |fatal error: |FATAL ERROR: |Exception in thread |` +
		`thread '.* panicked at |Unhandled exception\. |Stack overflow\.)`)
	// stackFrame matches a line of a trace in node, Java, C# and Ruby.
	stackFrame = lazy.Regexp(`^\s+(at|from) \S.*(\d|\)|')( \{)?$`)
)

// Excerpt returns the end of the program's output, or the cause of the crash that ends it, made safe for a
// terminal. It needs a Restore, which a launcher's command always has.
func (c Command) Excerpt(output string) string {
	var lines []string
	cause, frames := -1, 0
	for line := range strings.Lines(c.Restore(output)) {
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		if headline().MatchString(line) {
			cause = len(lines)
		}
		frames++
		if !stackFrame().MatchString(line) {
			frames = 0
		}
		if line != "" && frames <= mostFrames {
			lines = append(lines, line)
		}
	}
	if cause >= 0 {
		lines = lines[:min(len(lines), cause+tailLines)]
	}
	lines = lines[max(0, len(lines)-tailLines):]
	for i, line := range lines {
		lines[i] = strings.Map(printable, shorten(line, tailWidth))
	}
	return strings.Join(lines, "\n")
}

func printable(r rune) rune {
	if r == '\t' || unicode.IsGraphic(r) {
		return r
	}
	return unicode.ReplacementChar
}

// Quote returns the start of some output, in quotes.
func Quote(text string) string { return strconv.Quote(shorten(text, quoteWidth)) }

func shorten(text string, width int) string {
	if len(text) <= width {
		return text
	}
	return strings.ToValidUTF8(text[:width], "") + "..."
}

// KeepAll ends the current process. Both outputs of later ones are kept for [Launcher.Printed], and their
// environment gains env, which is to turn off their buffers.
func (l *Launcher) KeepAll(env []string) {
	l.Current().Close()
	l.Merge, l.Env = true, slices.Concat(l.Env, env)
}

// Printed returns the end of the latest [Process.Stderr], less a sanitizer's report.
func (l *Launcher) Printed() string {
	const most = 16 << 10
	p := l.latest.Load()
	if p == nil {
		return ""
	}
	own, _ := sanitizer.Cut(p.Stderr.String())
	own = l.Restore(strings.Trim(own, "\r\n"))
	if len(own) > most {
		own = "..." + own[len(own)-most:]
	}
	return strings.ToValidUTF8(own, "\uFFFD")
}
