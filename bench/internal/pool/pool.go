// Package pool spreads a stream of puzzles over long-lived workers, and delivers their results in
// the order of the stream.
//
// Workers take batches, because handing over single puzzles costs as much as solving them. A worker
// may finish only the first part of its batch; the rest goes back for any worker to take. So a run
// of slow puzzles neither idles the other workers nor holds back finished results for long.
package pool

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// A Job is all that [Run] needs.
type Job[R any] struct {
	Feed    Feed
	Sizing  Sizing
	Workers int
	// Work returns the result of the first done cases of a batch, at least one. Workers call it at once.
	Work func(ctx context.Context, batch Batch) (result R, done int, err error)
	// Emit gets the results in order, one at a time. An error ends the job. After [ErrDeadline], the
	// batches under way are finished first.
	Emit func(R) error
	// Unordered, if set, gets the results that a job which ends early never emits: those behind an unfinished
	// batch, and those that Work returned with an error.
	Unordered func(R)
	// Deadline, unless zero, is when workers stop taking batches, but for those with the first Least
	// positions. Batches under way are finished.
	Deadline time.Time
	Least    int64
}

// ErrNoFeed is the error for the zero Feed.
var ErrNoFeed = errors.New("no source of puzzles")

// ErrDeadline says that a job ended at its deadline, with puzzles left.
var ErrDeadline = errors.New("time is up")

// Results that wait for a slow batch before them may weigh this much per worker, in bytes.
const backlogPerWorker = 8 << 20

// maxFirstBatch bounds a batch that is taken before any has shown how long a puzzle takes.
const maxFirstBatch = 100

// Run works through the feed. If the feed fails, every result before the failure is emitted first.
func Run[R any](ctx context.Context, job Job[R]) error {
	if job.Feed.At == nil && job.Feed.Next == nil {
		return ErrNoFeed
	}
	group, groupCtx := errgroup.WithContext(ctx)
	p := &pool[R]{Job: job, fresh: job.Feed.From, emitted: job.Feed.From, end: math.MaxInt64}
	p.size, p.finished = min(1+job.Sizing.Stretch, maxFirstBatch), map[int64]finished[R]{}
	p.changed.L = &p.mu
	defer context.AfterFunc(groupCtx, p.stop)()
	for worker := range job.Workers {
		group.Go(func() error { return p.work(groupCtx, worker) })
	}
	err := group.Wait()
	for _, position := range slices.Sorted(maps.Keys(p.finished)) {
		if job.Unordered != nil {
			job.Unordered(p.finished[position].result)
		}
	}
	switch {
	case ctx.Err() != nil && (p.emitted < p.end || p.feedErr != nil):
		return context.Cause(ctx)
	case err != nil:
		return err
	case p.emitted < p.end:
		return ErrDeadline
	}
	return p.feedErr
}

type pool[R any] struct {
	Job[R]

	mu      sync.Mutex
	changed sync.Cond
	stopped bool

	size     int     // of the next batch, going by the time of the last
	fresh    int64   // the first position that no worker has claimed
	claiming bool    // a worker is at the feed, where it may block, and so does not hold mu
	returned []Batch // handed back unfinished, by position
	end      int64   // where the feed ends, once that is known
	feedErr  error   // why it ends there, if early

	finished map[int64]finished[R] // by position
	backlog  int                   // their weight
	emitted  int64                 // the position of the next result to emit
}

type finished[R any] struct {
	result        R
	count, weight int // 0 if the result came with an error
}

func (p *pool[R]) work(ctx context.Context, worker int) error {
	for ctx.Err() == nil {
		batch, ok := p.take()
		if !ok {
			return nil
		}
		began := time.Now()
		if err := p.Feed.fill(ctx, &batch, p.Sizing.maxCells()); err != nil {
			p.endAt(batch.Position+int64(len(batch.Cases)), err)
		}
		if len(batch.Cases) == 0 {
			continue
		}
		batch.Worker = worker
		result, done, err := p.Work(ctx, batch)
		if err != nil {
			p.mu.Lock()
			p.finished[batch.Position] = finished[R]{result: result}
			p.mu.Unlock()
			return err
		}
		if err := p.finish(batch, done, result, time.Since(began)); errors.Is(err, ErrDeadline) {
			p.stop()
		} else if err != nil {
			return err
		}
	}
	return nil
}

// take waits for puzzles to work on, and prefers the earliest. It reports false when none will come.
func (p *pool[R]) take() (Batch, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for !p.stopped && p.emitted < p.end {
		end, late := p.end, !p.Deadline.IsZero() && time.Now().After(p.Deadline)
		if late {
			end = min(end, p.Least)
		}
		switch {
		case late && p.emitted >= p.Least:
			p.stopped = true
			p.changed.Broadcast()
		case len(p.returned) > 0 && p.returned[0].Position < end:
			head, tail := p.returned[0].cut(p.sizeAt(p.returned[0].Position))
			p.returned[0] = tail
			if tail.count == 0 {
				p.returned = p.returned[1:]
			}
			return head, true
		case p.fresh < end && !p.claiming && p.backlog < p.Workers*backlogPerWorker:
			if claimed := p.claim(); claimed.count > 0 {
				return claimed, true
			}
		default:
			p.changed.Wait()
		}
	}
	return Batch{}, false
}

func (p *pool[R]) sizeAt(position int64) int {
	if p.Sizing.Fixed != nil {
		return p.Sizing.Fixed(position)
	}
	return p.size
}

// claim takes fresh puzzles from the feed. It is called with mu held.
func (p *pool[R]) claim() Batch {
	p.claiming = true
	position, size := p.fresh, p.sizeAt(p.fresh)
	p.mu.Unlock()
	claimed, last, err := p.Feed.claim(position, size, p.Sizing)
	p.mu.Lock()
	p.claiming = false
	p.fresh += int64(claimed.count)
	if last && p.fresh < p.end {
		p.end, p.feedErr = p.fresh, err
	}
	p.changed.Broadcast()
	return claimed
}

// finish files the result of the first done puzzles, hands back the rest, and emits all that is due.
func (p *pool[R]) finish(taken Batch, done int, result R, took time.Duration) error {
	head, tail := taken.cut(done)
	weight := head.weight()
	p.mu.Lock()
	defer p.mu.Unlock()
	defer p.changed.Broadcast()
	p.size = p.Sizing.next(p.size, done, took)
	if tail.count > 0 {
		p.returned = append(p.returned, tail)
		slices.SortFunc(p.returned, func(a, b Batch) int { return cmp.Compare(a.Position, b.Position) })
	}
	p.finished[head.Position] = finished[R]{result, done, weight}
	p.backlog += weight
	for {
		next := p.finished[p.emitted]
		if next.count == 0 {
			return nil
		}
		// If Emit fails, the gap that this leaves keeps every later result back.
		delete(p.finished, p.emitted)
		if err := p.Emit(next.result); err != nil {
			return err
		}
		p.emitted += int64(next.count)
		p.backlog -= next.weight
	}
}

func (p *pool[R]) endAt(position int64, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if position < p.end {
		p.end, p.feedErr = position, err
	}
	p.changed.Broadcast()
}

func (p *pool[R]) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopped = true
	p.changed.Broadcast()
}
