// Keymaze generates, solves, cross-checks and times "shortest path to get all keys" puzzles.
// See "keymaze --help".
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/gen/corpus"
	"github.com/keymaze/keymaze/solvers/external"
)

func main() {
	code := execute(untilSignal(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	if err := external.Cleanup(); err != nil {
		note(os.Stderr, "keymaze: %v", err)
	}
	os.Exit(code)
}

// The exit codes. After a signal, the code is 128 plus its number.
const (
	exitOK      = 0
	exitFinding = 1
	exitTrouble = 2
)

// errFinding ends a command that has done its work, and has already shown what it found.
var errFinding = errors.New("finding")

// execute runs one command line and returns its exit code.
func execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRoot()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)

	var signalled stopSignal
	switch _, isInput := errors.AsType[*corpus.Error](err); {
	case err == nil:
		return exitOK
	case errors.As(context.Cause(ctx), &signalled) && (errors.Is(err, signalled) || errors.Is(err, context.Canceled)):
		note(stderr, "keymaze: %v", signalled)
		return 128 + int(signalled)
	case errors.Is(err, errFinding):
		return exitFinding
	case isInput:
		note(stderr, "%v", err) // It begins with FILE:LINE:COLUMN, where editors look for that.
	case errors.As(err, new(gen.SpecError)):
		note(stderr, "keymaze: %s", specFlags.Replace(err.Error()))
	default:
		note(stderr, "keymaze: %v%s", err, flagsToChange(err))
	}
	return exitTrouble
}

// flagsToChange names the flags behind the settings that a library's error blames, if it blames any.
func flagsToChange(err error) string {
	var blame interface{ Settings() []string }
	if !errors.As(err, &blame) || len(blame.Settings()) == 0 {
		return ""
	}
	var flags []string
	for _, setting := range blame.Settings() {
		flag := "--" + strings.ReplaceAll(setting, " ", "-")
		if setting == "count" {
			flag = "-n"
		}
		flags = append(flags, flag)
	}
	return " (see " + strings.Join(slices.Compact(flags), ", ") + ")"
}

// A stopSignal is the cause of a context that a signal ended.
type stopSignal syscall.Signal

func (s stopSignal) Error() string {
	return fmt.Sprintf("stopped by a signal (%v)", syscall.Signal(s))
}

// untilSignal returns a context that ends at Ctrl-C or SIGTERM.
func untilSignal() context.Context {
	// Wrappers such as timeout(1) signal twice at once. Only a later signal means "stop saving".
	const patience = 2 * time.Second
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		number, _ := (<-signals).(syscall.Signal)
		cancel(stopSignal(number))
		time.Sleep(patience)
		signal.Stop(signals)
	}()
	return ctx
}
