package external

import (
	"bufio"
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A session is a program that stays alive between puzzles, until it fails.
type session struct {
	*child.Launcher
	output   *bufio.Reader
	request  []byte
	answered int // by the current process
	last     reply
}

func (s *session) start() error {
	process, err := s.Start()
	s.output, s.answered = bufio.NewReaderSize(process, child.TailSize), 0
	return err
}

// ask sends a puzzle and reads the reply. For interrupt, see [child.Process.Ask].
func (s *session) ask(ctx context.Context, p puzzle.Puzzle, read func() (reply, error), interrupt func()) (int, error) {
	s.request = appendPuzzle(s.request[:0], p, true)
	err := s.Current().Ask(ctx, s.request, func() (err error) {
		s.last, err = read()
		return err
	}, interrupt)
	if err != nil {
		return 0, err
	}
	s.answered++
	return s.last.answer, nil
}

// Elapsed returns the program's own figure for the last puzzle.
func (s *session) Elapsed() (time.Duration, bool) { return s.last.elapsed, s.last.timed }

// A reply is a program's answer to one puzzle.
type reply struct {
	answer  int
	elapsed time.Duration
	timed   bool
}

// parseReply reads "ANSWER" or "ANSWER NANOSECONDS".
func parseReply(line string) (reply, bool) {
	words := strings.Fields(line)
	if len(words) == 0 || len(words) > 2 {
		return reply{}, false
	}
	answer, err := strconv.Atoi(words[0])
	if err != nil || len(words) == 1 {
		return reply{answer: answer}, err == nil
	}
	nanoseconds, err := strconv.ParseInt(words[1], 10, 64)
	return reply{answer, time.Duration(nanoseconds), true}, err == nil && nanoseconds >= 0
}
