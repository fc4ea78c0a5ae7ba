package solvers

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/padded"
)

// pollEvery is how many states a search expands between two looks at its context.
const pollEvery = 4096

var (
	errRobots = fmt.Errorf("%w: this solver takes exactly one robot", ErrUnsupported)
	errTable  = fmt.Errorf("%w: a table of every cell and key set would pass the memory limit", ErrUnsupported)
)

// An account is a solver's memory limit, and what its scratch memory has spent of it.
type account struct {
	limit  int64
	budget budget.Budget
}

func newAccount(limit int64) account { return account{limit, budget.New(limit)} }

func (a *account) memory() *account { return a }

// admit refuses a puzzle unless it has one robot, and the padded grid and 1<<setBits sets of
// bitsPerState for each of its cells fit in the limit.
func (a *account) admit(s padded.Shape, setBits int, bitsPerState int64) error {
	if s.Robots != 1 {
		return errRobots
	}
	if (a.limit-int64(s.Size))>>setBits < int64(s.Size)*bitsPerState/8 {
		return errTable
	}
	return nil
}

// A searcher is a solver whose zero value, given an account, is ready to search.
type searcher[S any] interface {
	*S
	memory() *account
}

// withRoom runs a search, and runs it again without the scratch memory of earlier puzzles if that
// was in the way: whether a puzzle fits must not depend on what came before it.
func withRoom[S any, P searcher[S]](s P, search func() (int, error)) (int, error) {
	warm := s.memory().budget.Spent() > 0
	answer, err := search()
	if warm && errors.Is(err, ErrMemory) {
		release(s)
		answer, err = search()
	}
	if err != nil && !errors.Is(err, ErrUnsupported) {
		release(s)
	}
	return answer, err
}

// release gives up a solver's scratch memory. Much of it is collected at once, or the next search
// would take as much again beside it.
func release[S any, P searcher[S]](s P) {
	const much = 16 << 20
	limit, spent := s.memory().limit, s.memory().budget.Spent()
	var zero S
	*s = zero
	*s.memory() = newAccount(limit)
	if spent >= much {
		debug.FreeOSMemory()
	}
}

// routeWithRoom is [withRoom] for a search that gives a route.
func routeWithRoom[S any, P searcher[S]](s P, search func() (int, string, error)) (moves int, route string, err error) {
	moves, err = withRoom(s, func() (int, error) {
		moves, route, err = search()
		return moves, err
	})
	return moves, route, err
}

// fillTable sets every element of a table that may be too large to fill without a look at the
// context.
func fillTable[T any](ctx context.Context, table []T, value T) error {
	const chunk = 1 << 20
	for ; len(table) > chunk; table = table[chunk:] {
		if err := ctx.Err(); err != nil {
			return err
		}
		budget.Fill(table[:chunk], value)
	}
	budget.Fill(table, value)
	return nil
}
