package external

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/dustin/go-humanize"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/child"
)

const (
	// signalGrace is how long a program that was interrupted waits for the run to be so too. A batch
	// system signals every process of a job, in any order, and that is no crash.
	signalGrace = 500 * time.Millisecond
	// How much of what a program printed goes into an error.
	tailLines, tailWidth, quoteWidth = 12, 200, 60
)

// outOfMemory matches the last words of C++, Python, Java, node, Go and Rust when refused memory.
var outOfMemory = regexp.MustCompile(`std::bad_alloc|\bMemoryError\b|OutOfMemoryError|heap out of memory|` +
	`Array buffer allocation failed|runtime: out of memory|memory allocation of \d+ bytes failed`)

// headline matches the cause of a crash in Go, node, Java and Rust, which print it before a stack
// trace that would otherwise fill the tail.
var headline = regexp.MustCompile(`^(panic: |fatal error: |FATAL ERROR: |Exception in thread |thread '.* panicked at )`)

// A runner is what every kind of external solver has: a command, and words for how it failed.
type runner struct {
	command  child.Command
	memory   int64
	launcher *child.Launcher
	// restore, if set, rewrites what the program printed before it is shown.
	restore func(string) string
}

func newRunner(command child.Command, limits solvers.Limits) runner {
	memory := memoryLimit(limits)
	return runner{command: command, memory: memory, launcher: child.NewLauncher(memory)}
}

// PeakMemory returns 0 on a system where memory is not measured.
func (r *runner) PeakMemory() int64 { return r.launcher.PeakMemory() }

// whyEnded returns the error for a process that ended, or was killed, without a usable answer.
func (r *runner) whyEnded(ctx context.Context, process *child.Process) error {
	state := process.Wait()
	if child.Interrupted(state) {
		select {
		case <-ctx.Done():
		case <-time.After(signalGrace):
		}
	}
	var err error
	switch limit := humanize.IBytes(uint64(r.memory)); {
	case ctx.Err() != nil:
		err = ctx.Err()
	case process.OverLimit():
		err = fmt.Errorf("%w: it used more than %s", solvers.ErrMemory, limit)
	case outOfMemory.MatchString(process.Stderr.String()):
		err = fmt.Errorf("%w: it ran out of memory under a limit of %s", solvers.ErrMemory, limit)
	case state != nil && state.Success():
		err = errors.New("it exited without answering")
	default:
		err = errors.New(state.String())
	}
	return r.withTail(err, process)
}

// withTail adds to err the last lines that an ended process printed.
func (r *runner) withTail(err error, process *child.Process) error {
	printed := process.Stderr.String()
	if r.restore != nil {
		printed = r.restore(printed)
	}
	if tail := lastLines(printed); tail != "" {
		return fmt.Errorf("%w\n%s", err, tail)
	}
	return err
}

// lastLines returns the end of some output, or the cause of the crash that ends it, made safe for a
// terminal.
func lastLines(output string) string {
	var lines []string
	cause := -1
	for line := range strings.Lines(output) {
		if headline.MatchString(line) {
			cause = len(lines)
		}
		if line = strings.TrimRightFunc(line, unicode.IsSpace); line != "" {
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

func quote(text string) string { return strconv.Quote(shorten(text, quoteWidth)) }

func shorten(text string, width int) string {
	if len(text) <= width {
		return text
	}
	return strings.ToValidUTF8(text[:width], "") + "..."
}
