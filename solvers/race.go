package solvers

import (
	"errors"
	"time"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/padded"
)

// A race is a method that interleaves others on one goroutine, and takes the first answer.
//
// Every method reports its work to the budget. The leader runs without a break, and now and then, when it
// reports, its rivals are resumed until they have used three quarters as much time. If the leader alone needs
// 8 ms and a rival 3 ms, the rival wins after 4 + 3 ms. If the rival needs 20 ms, the leader wins after 8 + 6 ms.
// So the race costs 7/4 of the leader's time, or 7/3 of the rival's, whichever is less.
//
// That would slow every ordinary puzzle down. So the leader has a head start, about as long as a rival is likely
// to need, during which the rivals get a sixteenth. A rival also reports its set-up beforehand, so one with a
// large table does not start until it is owed that much.
type race struct {
	leader method
	table  rival // a BFS with a table of all states
	hash   rival // a BFS that pays only for the states that it reaches, until the table takes over

	// clock may be nil. Then the reported work stands in for time, and a puzzle always has the same winner.
	clock          func() time.Duration
	leastHeadStart int64

	budget *budget.Budget
	shape  padded.Shape
	warm   bool // the budget held scratch memory of earlier puzzles

	// All times are in nanoseconds.
	headStart int64
	led       int64 // the leader's time
	nextTurn  int64 // its time when the rivals are next resumed
	lapStart  time.Duration
	lapWork   int64 // reported since then

	running *rival // nil while the leader runs
	winner  method
	moves   int
}

// A resumable method begins by asking the budget for the work of its set-up. Once that is granted, search goes on
// from wherever the method returned errPaused.
type resumable interface {
	method
	search(b *budget.Budget) (int, error)
}

// A rival is a method that runs in laps.
type rival struct {
	method resumable // nil if it does not take part
	used   int64
	credit int64 // the work that it may do in this lap
	needs  int64 // the credit that it is waiting for

	started, withdrawn bool
}

var (
	errPaused    = errors.New("the rival has used up its share")
	errOvertaken = errors.New("a rival has won")
)

// shortestLap is the work beside which a look at the clock costs little.
const shortestLap = 4000

func (r *race) solve(b *budget.Budget, shape padded.Shape) (int, error) {
	r.budget, r.shape, r.warm = b, shape, b.Spent() > 0
	r.headStart, r.led, r.nextTurn = r.leastHeadStart, 0, 0
	for _, v := range [...]*rival{&r.table, &r.hash} {
		*v = rival{method: v.method, withdrawn: v.method == nil}
	}
	r.winner, b.Meter = r.leader, r
	r.lap()
	moves, err := b.Try(func() (int, error) { return r.leader.solve(b, shape) })
	b.Meter = nil
	if r.winner != r.leader {
		return r.moves, nil
	}
	return moves, err
}

// headStart guesses at the work of a search over cells: each key but the last sets off a wave, which spreads
// until the farthest is taken. Copies of pieces slow the leader and not its rivals, so then there is none.
func headStart(grid *padded.Grid) int64 {
	const workPerCell = 10
	if grid.Keys == 0 || grid.Copies > grid.Keys || len(grid.Locks) > grid.Keys {
		return 0
	}
	radius := grid.FarthestKey()
	return workPerCell * int64(grid.Keys-1) * int64(min(grid.Size, 2*radius*radius))
}

func (r *race) route(b *budget.Budget, moves int) string {
	return r.winner.(routeMethod).route(b, moves)
}

// lap returns the time since the last call. It believes the clock only near the reported work, since a clock may
// be coarse, and runs on while the process is held up.
func (r *race) lap() int64 {
	work, start := r.lapWork, r.lapStart
	r.lapWork = 0
	if r.clock == nil {
		return work
	}
	r.lapStart = r.clock()
	return min(max(int64(r.lapStart-start), work/4), 4*work)
}

// Charge implements [budget.Meter].
func (r *race) Charge(work int64) error {
	if v := r.running; v != nil {
		if r.lapWork+work > v.credit {
			v.needs = work
			return errPaused
		}
		r.lapWork, v.started = r.lapWork+work, true
		return nil
	}
	r.lapWork += work
	if r.lapWork < shortestLap {
		return nil
	}
	r.led += r.lap()
	if r.led < r.nextTurn {
		return nil
	}
	leader, isKeySearch := r.leader.(*keySearch)
	if isKeySearch && r.nextTurn == 0 {
		r.headStart += headStart(&leader.astar.grid)
	}
	r.nextTurn = r.led + r.led/16 // Turns grow longer, because each leaves the others with cold caches.
	// Once A* has built its graph, it visits a small part of the states that the hash would.
	if r.table.started && !r.table.withdrawn || isKeySearch && leader.astar.HasPlan() {
		r.hash.withdrawn = true
	}
	if err := r.giveTurn(&r.hash, r.led); err != nil {
		return err
	}
	return r.giveTurn(&r.table, r.led+r.hash.used)
}

// giveTurn lets a rival catch up with its share of the time that others have used. It does so in several laps,
// in case its work takes longer than it says.
func (r *race) giveTurn(v *rival, others int64) error {
	share := max(others/16-shortestLap, (others-r.headStart)*3/4)
	for !v.withdrawn && share-v.used >= v.needs {
		owed := share - v.used
		r.running, v.credit = v, max(v.needs, owed/4, min(owed, shortestLap))
		moves, err := r.budget.Try(r.resume)
		r.running = nil
		v.used += r.lap()
		switch {
		case err == nil:
			r.winner, r.moves = v.method, moves
			return errOvertaken
		case r.warm && v == &r.table && errors.Is(err, ErrMemory):
			return err // The account starts again, with room for it.
		}
		v.withdrawn = !errors.Is(err, errPaused)
	}
	return nil
}

// resume runs the rival whose lap it is.
func (r *race) resume() (int, error) {
	if r.running.started {
		return r.running.method.search(r.budget)
	}
	return r.running.method.solve(r.budget, r.shape)
}
