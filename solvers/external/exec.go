package external

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// An execSolver starts a program for each puzzle, and reads the answer from the last line that it prints.
type execSolver struct {
	*child.Launcher
	sized      bool          // the line "ROWS COLUMNS" comes before the rows
	forPackage bool          // see [Options]
	cpu        time.Duration // of the last process, with forPackage
}

func newExecSolver(_ context.Context, l *child.Launcher) (instance, error) {
	return &execSolver{Launcher: l}, nil
}

func (o Options) newContestSolver(_ context.Context, l *child.Launcher) (instance, error) {
	return &execSolver{Launcher: l, sized: true, forPackage: o.ForPackage}, nil
}

func (s *execSolver) Elapsed() (time.Duration, bool) { return s.cpu, s.forPackage }

func (s *execSolver) Solve(ctx context.Context, p puzzle.Puzzle) (int, error) {
	var output child.Tail
	process, err := s.RunOnce(ctx, appendPuzzle(nil, p, s.sized), &output)
	if s.forPackage && process != nil && process.Wait() != nil {
		s.cpu = process.Wait().UserTime() + process.Wait().SystemTime()
	}
	if err != nil {
		return 0, err
	}
	printed := strings.TrimSpace(output.String())
	line := strings.TrimSpace(printed[strings.LastIndexByte(printed, '\n')+1:])
	answer, err := strconv.Atoi(line)
	switch {
	case printed == "":
		err = child.Malformed("it printed nothing")
	case err != nil:
		err = child.Malformed("its last line is %s, not a whole number", child.Quote(line))
	case s.forPackage && printed != strconv.Itoa(answer):
		err = child.Malformed("it printed %s, where a judge wants the answer alone", child.Quote(printed))
	default:
		return answer, nil
	}
	return 0, process.WithTail(err)
}

func appendPuzzle(request []byte, p puzzle.Puzzle, sized bool) []byte {
	if sized {
		request = fmt.Appendln(request, p.Rows(), p.Cols())
	}
	for row := range p.Rows() {
		request = append(append(request, p.Row(row)...), '\n')
	}
	return request
}
