package external

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/judge"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// startTimeout bounds a solution's top-level code, which runs outside any puzzle's time-out.
const startTimeout = 30 * time.Second

// tryLoading starts a solution once, since only that shows the mistakes of an interpreted file.
func (o Options) tryLoading(ctx context.Context, path string, program *judge.Program) error {
	trial := fileSolver{session{Launcher: child.NewLauncher(program.Command(solvers.DefaultMemory))}}
	err := trial.load(ctx, min(cmp.Or(o.LoadTimeout, startTimeout), startTimeout))
	_ = trial.Close()
	if err != nil && !child.IsRunaway(err) {
		return loadError{path, err}
	}
	return nil
}

// A loadError gives the cause on its first line, where a report of many files shows it.
type loadError struct {
	path string
	err  error
}

var (
	exitStatus = lazy.Regexp(`^(exit status \d+|it exited without answering)\n`)
	// loadCause matches an exception, or what a driver says of a file that it cannot use.
	loadCause = lazy.Regexp(`(?m)^.*(\w(Error|Exception)\b|Error: |keymaze cannot call|this machine lacks).*\n?`)
)

func (e loadError) Error() string {
	details := exitStatus().ReplaceAllString(e.err.Error(), "") + "\n"
	cause := loadCause().FindString(details)
	return strings.TrimSpace(e.path + " does not load: " + cause + strings.Replace(details, cause, "", 1))
}

func (e loadError) Unwrap() []error {
	if strings.Contains(e.err.Error(), judge.Lacking) {
		return []error{e.err, solvers.ErrMachine}
	}
	return []error{e.err}
}

// A fileSolver is a judge-style solution behind its driver.
type fileSolver struct{ session }

func newFileSolver(ctx context.Context, l *child.Launcher) (instance, error) {
	s := &fileSolver{session{Launcher: l}}
	// Passing a limit while it loads is a verdict, which Solve gives when it tries again.
	if err := s.load(ctx, startTimeout); err != nil && !child.IsRunaway(err) {
		return nil, err
	}
	return s, nil
}

// load starts the driver and waits until it is ready.
func (s *fileSolver) load(ctx context.Context, limit time.Duration) error {
	s.Merge = true // So that its prints and its last words stay in order.
	if err := s.start(); err != nil {
		return err
	}
	late := fmt.Errorf("its top-level code was still running after %v: %w", limit, context.DeadlineExceeded)
	process := s.Current()
	process.KillAfter(limit, late)
	return process.Ask(ctx, nil, func() error {
		line, err := s.nextMarkedLine()
		if err == nil && line != judge.Ready {
			return errors.New("it is not ready")
		}
		process.SurveyNow() // Otherwise it might answer some puzzles before the next measure.
		return err
	}, process.Kill)
}

// Solve gives a puzzle a second chance, in a new process, if earlier ones had used up much of the
// memory. Solutions often never free it, which the judge's few dozen tests forgive.
func (s *fileSolver) Solve(ctx context.Context, p puzzle.Puzzle) (int, error) {
	s.last = reply{}
	if s.Current() == nil {
		if err := s.load(ctx, startTimeout); err != nil {
			return 0, err
		}
	}
	process := s.Current()
	process.Stderr.Reset() // What it printed on other puzzles would mislead.
	burdened := s.answered > 0 && (process.Resident() > s.Memory/4 || process.OverLimit())
	answer, err := s.ask(ctx, p, s.readReply, process.Kill)
	if burdened && errors.Is(err, solvers.ErrMemory) {
		return s.Solve(ctx, p)
	}
	return answer, err
}

func (s *fileSolver) readReply() (reply, error) {
	line, err := s.nextMarkedLine()
	if err != nil {
		return reply{}, err
	}
	r, ok := parseReply(line)
	if !ok {
		returned := line[:max(0, strings.LastIndexByte(line, ' '))]
		return reply{}, child.Malformed("it returned %s, not a whole number", child.Quote(returned))
	}
	return r, nil
}

// nextMarkedLine returns what the driver says next. What the solution prints meanwhile is kept
// as its standard error.
func (s *fileSolver) nextMarkedLine() (string, error) {
	for {
		line, err := s.output.ReadSlice('\n')
		if said, ok := bytes.CutPrefix(line, []byte(judge.ReplyMark)); ok {
			return string(bytes.TrimSpace(said)), nil
		}
		if len(line) == 0 {
			return "", err
		}
		_, _ = s.Current().Stderr.Write(line)
	}
}
