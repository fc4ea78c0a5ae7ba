package hunt

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Start is what a search begins with.
type Start struct {
	// Sample returns each of Samples puzzles as the source gives it.
	Sample  func(ctx context.Context, i int64) (puzzle.Case, error)
	Samples int64
	// First holds the first samples, and Strong any puzzles that are known to be hard, strongest first.
	First, Strong []puzzle.Case
	Space         Space
}

// Effort scales down an amount of work that suits a 30x30 grid, if any of the puzzles is larger.
func Effort(puzzles []puzzle.Case, work int) int {
	const usual = 30 * 30
	cells := usual
	for _, c := range puzzles {
		cells = max(cells, len(c.Puzzle.Cells()))
	}
	return max(1, work*usual/cells)
}

// A Config describes a call of [Run].
type Config struct {
	Start
	Seed uint64
	For  time.Duration

	Solvers []*runner.Solver
	Options runner.Options
	Workers int
	// Apart is for more solvers than can stay alive together. Each then has a few long visits.
	Apart bool

	// Recorder gets each solver's outcomes up to its first failure, and its slowest puzzles.
	Recorder *results.Recorder
	// Progress, if set, is told what has been found: at the start, a few times a second, and at the end.
	Progress func(tried int64, found []results.SolverSummary)
}

const (
	// turn is about how long one solver is run before the next candidates are chosen.
	turn = 25 * time.Millisecond
	// grace is how long a turn, or timing the slowest puzzles again, may go on once the time is up.
	grace = 12 * time.Second
)

var errLate = errors.New("the hunt is over")

type search struct {
	Config
	clock   runner.Clock
	began   time.Duration
	waited  time.Duration // for time-outs, which should cost the other solvers nothing
	told    time.Duration // when Progress was last called
	random  *rand.Rand
	tracks  []*track
	current *track

	tried    int64         // puzzles that are recorded
	recorded time.Duration // when the last were

	archive    Archive
	unmeasured []puzzle.Case // Features are measured lazily, so an early failure costs no measuring.
	climbed    int           // features, which take turns
	climbing   time.Duration
}

// Run hunts until the time is up or every solver has failed. The solvers get equal time, so a slow one
// does not starve the rest, and the wait for a time-out is added to the time.
func Run(ctx context.Context, config Config) error {
	const strongest = 60 // The rest add little to the archive.
	s := &search{Config: config, clock: runner.SystemClock()}
	s.random = rand.New(rand.NewPCG(config.Seed, 0))
	s.archive = Archive{Space: config.Space, Seed: config.Seed, Workers: s.Workers}
	s.unmeasured = slices.Concat(config.Strong[:min(len(config.Strong), strongest)], config.First)
	for i, solver := range config.Solvers {
		t := &track{search: s, solver: i, strong: s.Strong, calls: 1, failed: solver.Err != nil}
		t.runners = runner.NewGroup(solver, s.Options, s.Workers)
		defer t.runners.Close()
		s.tracks = append(s.tracks, t)
	}
	s.began, s.recorded = s.clock(), s.clock()
	if err := s.tell(); err != nil {
		return err
	}
	err := s.run(ctx)
	if errors.Is(err, errLate) {
		err = nil
	}
	return cmp.Or(s.tell(), err)
}

// elapsed is the time that counts against the hunt.
func (s *search) elapsed() time.Duration { return s.clock() - s.began - s.waited }

func (s *search) run(ctx context.Context) error {
	const retimeShare, climbShare = 0.05, 0.20 // of the time
	const tellEvery = 250 * time.Millisecond
	reserve := time.Duration(retimeShare * float64(s.For))
	for s.elapsed() < s.For-reserve && len(s.running()) > 0 {
		next := s.nextTrack()
		step := next.takeTurn
		if len(next.strong) == 0 && s.climbing.Seconds() < climbShare*s.elapsed().Seconds() {
			step = s.climb
		}
		err := step(ctx)
		if err == nil && s.elapsed() > s.told+tellEvery {
			err = s.tell()
		}
		if err != nil {
			return err
		}
	}
	inTime, cancel := s.untilLate(ctx)
	defer cancel()
	running := s.running()
	for _, t := range running {
		s.switchTo(t)
		if err := t.retime(inTime, reserve/time.Duration(len(running))); err != nil {
			return err
		}
	}
	return nil
}

func (s *search) untilLate(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, s.For-s.elapsed()+grace, errLate)
}

// nextTrack returns the track that has had least time. If switching costs a new instance, the current track
// goes on until it is ahead by a quarter of its share.
func (s *search) nextTrack() *track {
	running := s.running()
	next := slices.MinFunc(running, func(a, b *track) int { return cmp.Compare(a.total(), b.total()) })
	lead := s.For / time.Duration(4*len(running))
	if s.Apart && s.current != nil && !s.current.failed && s.current.total() < next.total()+lead {
		return s.current
	}
	s.switchTo(next)
	return next
}

func (s *search) switchTo(t *track) {
	if s.Apart && s.current != nil && s.current != t {
		s.current.runners.Close()
	}
	s.current = t
}

func (s *search) running() []*track {
	return slices.DeleteFunc(slices.Clone(s.tracks), func(t *track) bool { return t.failed })
}

// climb raises a few features, and hands the results to the solvers. Before that, it fills the archive.
func (s *search) climb(ctx context.Context) error {
	const steps, eachWorker = 250, 8
	began := s.clock()
	defer func() { s.climbing += max(turn, s.clock()-began) }()
	inTime, cancel := context.WithTimeout(ctx, s.For-s.elapsed()) // It is no error that this ends the work.
	defer cancel()
	if n := min(len(s.unmeasured), eachWorker*s.Workers); n > 0 {
		measured, _ := Measure(inTime, s.Workers, s.unmeasured[:n])
		s.unmeasured = s.unmeasured[n:]
		s.archive.Offer(measured...)
		return context.Cause(ctx)
	}
	var aims []Aim
	for all := s.archive.Aims(); len(all) > 0 && len(aims) < s.Workers; s.climbed++ {
		aims = append(aims, all[s.climbed%len(all)])
	}
	found, _ := s.archive.Climb(inTime, aims, Effort(s.First, steps))
	for _, t := range s.running() {
		for _, m := range found {
			t.elites = append(t.elites, m.Case)
		}
	}
	return context.Cause(ctx)
}

// anyElite returns an elite of some feature, or else one of the first samples.
func (s *search) anyElite() puzzle.Puzzle {
	if aims := s.archive.Aims(); len(aims) > 0 {
		return s.archive.pick(s.random, aims[s.random.IntN(len(aims))][0]).Puzzle
	}
	return s.First[s.random.IntN(len(s.First))].Puzzle
}
