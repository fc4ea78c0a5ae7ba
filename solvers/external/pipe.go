package external

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A pipeSolver is a user's program that answers each puzzle with one line.
type pipeSolver struct{ session }

func newPipeSolver(_ context.Context, l *child.Launcher) (instance, error) {
	s := &pipeSolver{session{Launcher: l}}
	return s, s.start()
}

func (s *pipeSolver) Solve(ctx context.Context, p puzzle.Puzzle) (int, error) {
	s.last = reply{}
	if s.Current() == nil {
		if err := s.start(); err != nil {
			return 0, err
		}
	}
	process := s.Current()
	if s.answered > 0 {
		return s.ask(ctx, p, s.readReply, process.Kill)
	}

	// A program that forgets to flush hangs on its first puzzle, and answers as it exits.
	var heldBack bool
	answer, err := s.ask(ctx, p, func() (reply, error) {
		r, err := s.readReply()
		heldBack = err == nil && ctx.Err() != nil
		return r, err
	}, process.AskToExit)
	if err != nil && heldBack {
		err = process.WithTail(fmt.Errorf("%w: it answered only once its input was closed: "+
			"it must flush after each answer, and not wait for the end of input", ctx.Err()))
	}
	return answer, err
}

// readReply refuses a line that came with others, which would pass for answers to later puzzles.
func (s *pipeSolver) readReply() (reply, error) {
	var line string
	for line == "" {
		read, err := s.output.ReadSlice('\n')
		line = string(bytes.TrimSpace(read))
		if errors.Is(err, bufio.ErrBufferFull) {
			return reply{}, child.Malformed("it printed a line without end: %s", child.Quote(line))
		}
		if err != nil && line == "" {
			return reply{}, err
		}
	}
	r, ok := parseReply(line)
	if !ok {
		return reply{}, child.Malformed("it printed %s, not ANSWER or ANSWER NANOSECONDS", child.Quote(line))
	}
	rest, _ := s.output.Peek(s.output.Buffered())
	if rest = bytes.TrimSpace(rest); len(rest) > 0 {
		return reply{}, child.Malformed("it printed %s and then %s for one puzzle; "+
			"debug prints belong on standard error", child.Quote(line), child.Quote(string(rest)))
	}
	return r, nil
}

// KeepAll does nothing, since standard output is for replies alone.
func (*pipeSolver) KeepAll([]string) {}

// Close lets the program see the end of its input, so that it can tidy up.
func (s *pipeSolver) Close() error {
	if process := s.Current(); process != nil {
		process.AskToExit()
		process.Wait()
	}
	return s.Launcher.Close()
}
