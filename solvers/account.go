package solvers

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A method is an exact search with its scratch memory, which it charges to the budget that it is
// given. Its zero value is ready.
type method interface {
	solve(b *budget.Budget, shape padded.Shape) (int, error)
}

// A routeMethod can also spell out the route that its last search found.
type routeMethod interface {
	method
	route(b *budget.Budget, moves int) string
}

// withRoute returns the shape of a puzzle whose route is wanted.
func withRoute(p puzzle.Puzzle) padded.Shape {
	shape := padded.ShapeOf(p)
	shape.WantRoute = true
	return shape
}

// An account holds one or more methods to one memory limit.
type account[Methods any] struct {
	budget  budget.Budget
	methods Methods
}

// run gives a puzzle to one of the account's methods. It tries again without the scratch memory of
// earlier searches if that was in the way: whether a puzzle fits must not depend on what came before.
func (a *account[Methods]) run(
	ctx context.Context, m method, shape padded.Shape,
) (moves int, route string, err error) {
	for {
		warm := a.budget.Spent() > 0
		moves, route, err = a.runOnce(ctx, m, shape)
		if err == nil || errors.Is(err, ErrUnsupported) {
			return moves, route, err
		}
		a.free()
		if !warm || !errors.Is(err, ErrMemory) {
			return 0, "", err
		}
	}
}

func (a *account[Methods]) runOnce(
	ctx context.Context, m method, shape padded.Shape,
) (moves int, route string, err error) {
	b := &a.budget
	moves, err = b.Run(ctx, func() (int, error) {
		moves, err := m.solve(b, shape)
		if err == nil && shape.WantRoute && moves > 0 {
			route = m.(routeMethod).route(b, moves)
		}
		return moves, err
	})
	return moves, route, err
}

// free gives up all scratch memory. Much of it is collected at once, or the next search would take
// as much again beside it.
func (a *account[Methods]) free() {
	const much = 16 << 20
	spent := a.budget.Spent()
	*a = account[Methods]{budget: budget.New(a.budget.Limit())}
	if spent >= much {
		debug.FreeOSMemory()
	}
}

// single is a [Solver] of one method, which *M must be.
type single[M any] struct{ account[M] }

func newSingle[M any](memory int64) *single[M] {
	return &single[M]{account[M]{budget: budget.New(memory)}}
}

func (s *single[M]) Solve(ctx context.Context, p puzzle.Puzzle) (int, error) {
	moves, _, err := s.run(ctx, any(&s.methods).(method), padded.ShapeOf(p))
	return moves, err
}

// singleRouter is a [Router] too, for an *M that is a routeMethod.
type singleRouter[M any] struct{ *single[M] }

func newSingleRouter[M any](memory int64) singleRouter[M] {
	return singleRouter[M]{newSingle[M](memory)}
}

func (s singleRouter[M]) Route(ctx context.Context, p puzzle.Puzzle) (int, string, error) {
	return s.run(ctx, any(&s.methods).(method), withRoute(p))
}

var (
	errRobots = fmt.Errorf("%w: this solver takes exactly one robot", ErrUnsupported)
	errTable  = fmt.Errorf("%w: a table of every cell and key set would pass the memory limit", ErrUnsupported)
)

// admit refuses a puzzle unless it has one robot, and the padded grid and 1<<setBits sets of
// bitsPerState for each of its cells fit in the limit.
func admit(b *budget.Budget, s padded.Shape, setBits int, bitsPerState int64) error {
	if s.Robots != 1 {
		return errRobots
	}
	if (b.Limit()-int64(s.Size))>>setBits < int64(s.Size)*bitsPerState/8 {
		return errTable
	}
	return nil
}

// pollEvery is how many states a search expands between two looks at its context.
const pollEvery = 4096

// tableWork is the work of filling so many bytes, which is far more once they do not fit in the cache.
func tableWork(bytes int) int {
	const cache = 1 << 20
	return bytes/32 + max(0, bytes-cache)/8
}
