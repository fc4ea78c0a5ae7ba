// Package scheduler runs several solvers over a stream of puzzles, cross-checks their answers and counts them. It
// decides which runner gets which batch and how long an instance lives. Verdicts come from package runner.
package scheduler

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/bench/internal/strong"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Config describes a call of [Run].
type Config struct {
	runner.Limits
	Feed pool.Feed
	// Solvers has at least one that is built in. Those that joined come last.
	Solvers []*runner.Solver
	// Check holds puzzles that the user's solvers must pass before a run begins. They are not counted.
	Check []puzzle.Case

	// Rounds is how often each solver is timed on each puzzle. ClockCost is taken off those times.
	Rounds    int
	Clock     runner.Clock
	ClockCost time.Duration

	// A named solver is dropped at its first failure, unless KeepGoing is set and SkipFailed does not name it.
	KeepGoing  bool
	SkipFailed []string
	// For, if positive, is how long the run takes new puzzles, counting the time that is recorded already.
	For time.Duration

	Record func(results.Record) error
	// Progress and Failed, if set, are told how many puzzles are done, and of each solver's first failure.
	Progress func(done int64)
	Failed   func(results.Failure)
}

// A scheduler gives each solver a turn at each batch.
type scheduler struct {
	Config
	pace
	// parties has the solvers, and then the corpus's own answers.
	parties []*party
	// reference is the first built-in solver. Its answers show at once where another may be wrong.
	reference int
	// least is how many puzzles every solver takes, even if its time is up.
	least int64

	idle    chan *worker
	sharing chan struct{} // a lock that makes batches queue for idle workers, so that the earliest ends first

	tallier

	telling     sync.Mutex
	told        int64        // to Progress
	puzzleTurns atomic.Int64 // the sizes of all turns so far
}

// Run records the outcomes on the puzzles that a run lacks, in the order of the feed, and says why it ended.
func Run(ctx context.Context, config Config, recorded *results.Summary) (results.End, error) {
	s := newScheduler(config, recorded)
	if recorded.Puzzles == 0 {
		if err := s.checkFirst(ctx); err != nil {
			return results.End{}, err
		}
	}
	return s.run(ctx, s.For-recorded.PuzzleTime)
}

func newScheduler(config Config, recorded *results.Summary) *scheduler {
	s := &scheduler{
		Config: config, pace: paceOf(config), least: 1,
		idle: make(chan *worker, config.Workers), sharing: make(chan struct{}, 1),
		tallier: tallier{next: recorded.Puzzles, lastRange: time.Now(), seen: map[uint64]bool{}},
	}
	s.Feed.From = recorded.Puzzles
	s.reference = slices.IndexFunc(s.Solvers, func(solver *runner.Solver) bool { return solver.BuiltIn() != "" })
	if recorded.Run.Corpus.Strong > 0 { // No solver passes without meeting the strongest puzzles.
		s.least = max((strong.Required-s.Feed.Offset+s.Feed.Step-1)/s.Feed.Step, 1)
	}
	own := countOwn(s.Solvers)
	for i, solver := range s.Solvers {
		p := s.addParty(solver, recorded.Solvers[i])
		// The user's solvers get equal shares of the workers' time, so that a slow one starves no other.
		if own > 1 && s.For > 0 && s.Rounds == 0 && solver.BuiltIn() == "" {
			share := max(s.For/time.Duration(own)*time.Duration(s.Workers), 1)
			p.hasShare = true
			p.timeLeft.Store(int64(share - recorded.Solvers[i].Spent))
		}
	}
	s.addParty(runner.Join(solvers.Entry{Name: results.StatedAnswer}), recorded.Stated)
	return s
}

// checkFirst makes a run of the user's solvers on the puzzles of Check. It records only the first failure of each,
// or the fault of the machine that stopped it.
func (s *scheduler) checkFirst(ctx context.Context) error {
	config := Config{Limits: s.Limits, Feed: pool.Of(s.Check), Record: func(results.Record) error { return nil }}
	var tested []*party
	for _, p := range s.parties {
		if p.BuiltIn() == "" && p.underTest() && len(p.failures) == 0 {
			tested, config.Solvers = append(tested, p), append(config.Solvers, runner.NewSolver(p.Entry))
		}
	}
	config.Solvers = append(config.Solvers, runner.Join(runner.BuiltIn("auto")))
	check := newScheduler(config, &results.Summary{Solvers: make([]results.SolverSummary, len(config.Solvers))})
	_, err := check.run(ctx, 0)
	s.lastRange = time.Now() // The check takes none of the run's time.

	news := s.newRange()
	for i, p := range tested {
		if found := check.parties[i]; len(found.failures) > 0 {
			found.failures[0].Index = results.BeforeRun
			s.addUncounted(news, p, found.failures[0], true)
		} else if fault := found.fault.Load(); fault != nil {
			p.dropForFault(news, *fault)
		}
	}
	return cmp.Or(s.recordIfNews(news), err)
}

var errSolversGone = errors.New("no named solver is left")

// run evaluates the feed, and then closes every instance.
func (s *scheduler) run(ctx context.Context, timeLeft time.Duration) (results.End, error) {
	if !s.anyLeft() {
		return results.End{Reason: results.SolversGone}, nil
	}
	for range s.Workers {
		s.idle <- s.newWorker()
	}
	job := pool.Job[*batch]{
		Feed: s.Feed, Sizing: s.sizing, Workers: s.Workers, Least: s.least,
		Work: s.work, Emit: s.emit, Unordered: func(b *batch) { s.lookAhead(b, 0) },
	}
	if s.For > 0 {
		job.Deadline = time.Now().Add(timeLeft)
	}
	err := pool.Run(ctx, job)
	s.close()
	interrupted := err != nil && !errors.Is(err, pool.ErrDeadline)
	switch err = cmp.Or(s.recordIfNews(s.rest(interrupted)), err); {
	case errors.Is(err, errSolversGone), errors.Is(err, pool.ErrDeadline) && !s.anyLeft():
		return results.End{Reason: results.SolversGone}, nil
	case errors.Is(err, pool.ErrDeadline):
		return results.End{Reason: results.TimeUp, Allowed: s.For}, nil
	}
	return results.End{Reason: results.CorpusDone}, err
}

func (s *scheduler) close() {
	var closing sync.WaitGroup
	for range s.Workers {
		for _, r := range (<-s.idle).runners {
			closing.Go(r.Close)
		}
	}
	closing.Wait()
}

// work evaluates some puzzles, and returns how many of them are finished.
func (s *scheduler) work(ctx context.Context, puzzles pool.Batch) (*batch, int, error) {
	b := newBatch(puzzles, s.parties)
	err := s.evaluate(ctx, b)
	b.describe(&s.Feed)
	return b, b.done, err
}

// evaluate gives every solver its turn at a batch, cross-checks the answers, and times the rounds if there are any.
func (s *scheduler) evaluate(ctx context.Context, b *batch) error {
	w := <-s.idle
	defer func() { s.idle <- w }()

	// The first pass can count as a round once caches are full, scratch memory has grown and JITs have compiled,
	// if there are rounds enough to outweigh its cold start. So the instances must be left from an earlier batch.
	isRound := s.Rounds >= 3 && w.runners[s.reference].Instance() != nil
	order := s.order(b, isRound)
	err := w.takeTurn(ctx, b, order[0])
	s.shorten(b)
	if s.Rounds > 0 { // A batch's times are comparable only if one worker takes them all.
		for i := 1; i < len(order) && err == nil; i++ {
			err = w.takeTurn(ctx, b, order[i])
		}
	} else if err == nil {
		s.idle <- w
		err = s.share(ctx, b, order[1:])
		w = <-s.idle
	}
	s.shorten(b)
	b.skipRest()
	if err != nil {
		return err
	}
	if err := w.judge(ctx, b, s.turn); err != nil || s.Rounds == 0 {
		return err
	}
	return w.timeRounds(ctx, b, isRound)
}

// order returns the turns of one pass. A round has a new order each time, so that drift falls on all alike.
func (s *scheduler) order(b *batch, isRound bool) []*part {
	order := slices.Concat(b.parts[s.reference:][:1], b.parts[:s.reference], b.parts[s.reference+1:])
	if isRound {
		rand.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
	return order
}

// share gives each turn to the next idle worker.
func (s *scheduler) share(ctx context.Context, b *batch, turns []*part) error {
	var group errgroup.Group
	s.sharing <- struct{}{}
	for _, p := range turns {
		w := <-s.idle
		group.Go(func() error {
			defer func() { s.idle <- w }()
			return w.takeTurn(ctx, b, p)
		})
	}
	<-s.sharing
	return group.Wait()
}

// progress tells the caller how far the run is, never going back and never from two goroutines at once.
func (s *scheduler) progress(done int64) {
	s.telling.Lock()
	defer s.telling.Unlock()
	if done > s.told && s.Progress != nil {
		s.told = done
		s.Progress(done)
	}
}
