package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

const (
	// A command that ends sooner than progressDelay shows no bar.
	progressDelay    = 300 * time.Millisecond
	progressInterval = 100 * time.Millisecond
	unknownTotal     = -1
)

// started is when the user began to wait.
var started = time.Now()

// A console is a command with what it tells people on standard error: notes and, on a terminal, a progress bar.
type console struct {
	*cobra.Command
	// Workers only store their progress. A status replaces the bar, for work that has no total.
	done, total atomic.Int64
	status      atomic.Pointer[string]

	mu    sync.Mutex
	shown *progressbar.ProgressBar
}

// A task is what a progress bar is about.
type task struct {
	verb string
	// unit names what is counted, if that is not puzzles.
	unit string
	// count returns how many there are, or 0 if that is not known. It may be slow, or nil.
	count func(context.Context) int64
	// resumed is how many were done before this process.
	resumed int64
	// limit, if positive, is the most time that the task takes.
	limit time.Duration
	// prints says that results go to standard output meanwhile. There is no bar while they scroll past.
	prints bool
}

func exactly(count int64) func(context.Context) int64 {
	return func(context.Context) int64 { return count }
}

// showProgress shows a bar until stop is called.
func (c *console) showProgress(t task) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	c.done.Store(t.resumed)
	c.total.Store(0)
	if takesCodes(c.ErrOrStderr()) && (!t.prints || !isTerminal(c.OutOrStdout())) {
		if t.count != nil {
			running.Go(func() { c.total.Store(t.count(ctx)) })
		}
		running.Go(func() { c.draw(ctx, t) })
	}
	return func() {
		cancel()
		running.Wait()
		c.mu.Lock()
		defer c.mu.Unlock()
		c.show(nil)
	}
}

// draw counts only what this process does, so that the rate is its own. A bar that cannot be drawn
// is no reason to stop, so errors are dropped.
func (c *console) draw(ctx context.Context, t task) {
	if t.limit > 0 {
		t.verb += ", for up to " + t.limit.String()
	}
	counter := c.newBar(
		progressbar.OptionSetDescription(t.verb), progressbar.OptionShowCount(), progressbar.OptionShowIts(),
		progressbar.OptionSetItsString(cmp.Or(t.unit, "puzzles")), progressbar.OptionSetPredictTime(t.limit <= 0),
	)
	spinner := c.newBar(progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
	for wait := progressDelay; ; wait = progressInterval {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		c.mu.Lock()
		if status := c.status.Load(); status != nil {
			c.show(spinner)
			spinner.Describe(fmt.Sprintf("%s [%v]", *status, time.Since(started).Round(time.Second)))
		} else {
			done := c.done.Load() - t.resumed
			c.show(counter)
			counter.ChangeMax64(shownTotal(done, c.total.Load()-t.resumed))
			_ = counter.Set64(done)
		}
		c.mu.Unlock()
	}
}

func (c *console) newBar(options ...progressbar.Option) *progressbar.ProgressBar {
	bar := progressbar.NewOptions64(unknownTotal, append(options,
		progressbar.OptionSetWriter(c.ErrOrStderr()), progressbar.OptionSetWidth(16),
		progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionThrottle(progressInterval/2),
	)...)
	bar.StartWithoutRender()
	return bar
}

// show clears the line of any other bar than the given one, which may be nil.
func (c *console) show(bar *progressbar.ProgressBar) {
	if c.shown != nil && c.shown != bar {
		_ = c.shown.Clear()
	}
	c.shown = bar
}

// shownTotal leaves out a total that has been reached, since a bar that has once been full is not drawn again.
func shownTotal(done, total int64) int64 {
	if done >= total {
		return unknownTotal
	}
	return total
}

// note writes a line above the bar.
func (c *console) note(format string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.show(nil)
	note(c.ErrOrStderr(), format, args...)
}

// note writes a line for people. It may hold users' text, so whatever a terminal would act on is
// spelled out.
func note(w io.Writer, format string, args ...any) {
	var line strings.Builder
	for _, r := range strings.TrimRight(fmt.Sprintf(format, args...), "\n") {
		if unicode.IsGraphic(r) || r == '\n' || r == '\t' {
			line.WriteRune(r)
		} else {
			line.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	_, _ = fmt.Fprintln(w, line.String()) // There is nowhere left to report a failure.
}

// isTerminal reports whether a stream is a terminal.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// takesCodes reports whether a stream is a terminal that acts on escape codes.
func takesCodes(w io.Writer) bool { return isTerminal(w) && os.Getenv("TERM") != "dumb" }

func wantsColour(w io.Writer) bool { return takesCodes(w) && os.Getenv("NO_COLOR") == "" }

// terminalWidth returns the columns of a terminal, and 80 for any other stream.
func terminalWidth(w io.Writer) int {
	if file, ok := w.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return width
		}
	}
	return 80
}
