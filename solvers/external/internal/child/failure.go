package child

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/sanitizer"
)

// signalGrace is how long a program that was interrupted waits for the run to be so too. A batch
// system signals every process of a job, in any order, and that is no crash.
const signalGrace = 500 * time.Millisecond

// How programs in the various languages say what stopped them.
var (
	noSpace = lazy.Regexp(`(?i)no space left on device|disk quota exceeded|not enough space on the disk`)
	noFork  = lazy.Regexp(`(?i)resource temporarily unavailable|\bEAGAIN\b|can(no|')t (fork|start new thread)|` +
		`(unable|failed) to (create|start|spawn) .*thread`)
	refused = lazy.Regexp(`(?i)(permission denied|operation not permitted|AccessDenied|UnauthorizedAccess|` +
		`failure in name resolution|UnknownHostException|EAI_AGAIN|Error: file not found: /).*`)
	missing = lazy.Regexp(`(?i)(no such file|NoSuchFile|FileNotFound|DirectoryNotFound).*`)
	// outOfMemory is for C++, Python, Java, node, Go, Rust, C# and the address sanitizer.
	outOfMemory = lazy.Regexp(`std::bad_alloc|\bMemoryError\b|OutOfMemory(Error|Exception)|heap out of memory|` +
		`Array buffer allocation failed|runtime: out of memory|memory allocation of \d+ bytes failed|` +
		`(?m:^Out of memory\.)|Sanitizer: (out-of-memory|allocation-size-too-big)`)
)

// Malformed returns the error for output that holds no usable answer.
func Malformed(format string, args ...any) error {
	return fmt.Errorf("%w: %s", solvers.ErrMalformed, fmt.Sprintf(format, args...))
}

// startError puts a failure to start down to the machine, unless the user's own command is no program.
func (l *Launcher) startError(err error) error {
	noProgram := errors.Is(err, syscall.ENOEXEC) || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission)
	if noProgram && l.Sandbox == nil {
		return err
	}
	return fmt.Errorf("%w: %w", solvers.ErrMachine, err)
}

// whyEnded waits for a program that gave no usable answer, and returns the error that says best what went wrong.
func (p *Process) whyEnded(ctx context.Context) error {
	state := p.Wait()
	if interrupted(state) {
		select {
		case <-ctx.Done():
		case <-time.After(signalGrace):
		}
	}
	printed := p.Stderr.String()
	err := cmp.Or(ctx.Err(), p.stopped(printed))
	switch {
	case err != nil:
	case outOfMemory().MatchString(printed):
		limit := humanize.IBytes(uint64(p.launcher.Memory))
		err = fmt.Errorf("%w: it ran out of memory under a limit of %s", solvers.ErrMemory, limit)
	case state != nil && state.Success():
		err = errors.New("it exited without answering")
	default:
		err = errors.New(state.String())
	}
	return p.WithTail(err)
}

// WithTail adds to err the last lines that an ended program printed.
func (p *Process) WithTail(err error) error {
	printed, gist := sanitizer.Cut(p.Stderr.String())
	if tail := p.launcher.Excerpt(printed + "\n" + gist); tail != "" {
		err = fmt.Errorf("%w\n%s", err, p.annotate(tail))
	}
	if gist != "" {
		return sanitizer.Reported(err, p.launcher.Excerpt(gist))
	}
	return err
}

// stopped returns the limit or the fault of the machine that ended a program, or nil if there was
// none. A program may print anything, so what it says of the machine is checked.
func (p *Process) stopped(printed string) error {
	if excess := p.excess.Load(); excess != nil {
		return *excess
	}
	if noFork().MatchString(printed) && shortOfTasks() {
		return fmt.Errorf("%w: it could not start a process or thread, because of a limit on their number",
			solvers.ErrMachine)
	}
	if !noSpace().MatchString(printed) {
		return nil
	}
	for _, dir := range []string{os.TempDir(), cmp.Or(p.cmd.Dir, ".")} {
		if isFull(dir) {
			return fmt.Errorf("%w: the disk that holds %s is full", solvers.ErrMachine, dir)
		}
	}
	return nil
}

// isFull writes a file, since a quota does not show in a disk's free space. It is large, since a
// compiler removes its half-written output.
func isFull(dir string) bool {
	file, err := os.CreateTemp(dir, "keymaze-probe-")
	if err == nil {
		_, err = file.Write(make([]byte, 32<<20))
		err = errors.Join(err, file.Close(), os.Remove(file.Name()))
	}
	return err != nil && noSpace().MatchString(err.Error())
}

// annotate marks the first line of a failed program's output that shows the sandbox may be the cause.
// A report of many solutions gives each only that line.
func (p *Process) annotate(printed string) string {
	var sign []int
	var cause string
	switch l := p.launcher; {
	case l.jail != nil && refused().MatchString(printed):
		sign, cause = refused().FindStringIndex(printed), "the sandbox refused this"
	case l.Sandbox != nil && l.Dir == "" && missing().MatchString(printed):
		sign, cause = missing().FindStringIndex(printed), "the sandbox's folder has none of your files"
	default:
		return printed
	}
	return printed[:sign[1]] + " (" + cause + "; if you trust the code, add --no-sandbox)" + printed[sign[1]:]
}
