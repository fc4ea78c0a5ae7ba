package pool

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Feed is every Step-th puzzle of a corpus, beginning with index Offset. Positions number the
// puzzles of the feed, as indices do those of the corpus. Either At or Next is set.
type Feed struct {
	// At makes any of Count puzzles. It runs in the workers, so it scales with them.
	At    func(ctx context.Context, index int64) (puzzle.Case, error)
	Count int64

	// Next reads the corpus in order, until io.EOF. Buffered, if set, reports whether it can go on
	// without waiting for input.
	Next     func() (puzzle.Case, error)
	Buffered func() bool

	Offset, Step int64
	// From is the first position to take.
	From int64

	read int64 // how many puzzles Next has given
}

// Of returns the feed of some cases.
func Of(cases []puzzle.Case) Feed {
	at := func(_ context.Context, i int64) (puzzle.Case, error) { return cases[i], nil }
	return Feed{At: at, Count: int64(len(cases)), Step: 1}
}

// Index returns the index in the corpus of the puzzle at a position.
func (f *Feed) Index(position int64) int64 { return f.Offset + position*f.Step }

// Len returns the number of positions, for a feed with At.
func (f *Feed) Len() int64 {
	if f.Count <= f.Offset {
		return 0
	}
	return (f.Count-f.Offset-1)/f.Step + 1
}

// A Batch is consecutive puzzles of a [Feed]. Nothing changes Cases once it is handed out.
type Batch struct {
	Position int64 // of the first case
	Cases    []puzzle.Case
	Worker   int // which has it, counted from 0

	count int // of its positions, which is more than the cases if some are not made yet
}

func (b Batch) cut(n int) (head, tail Batch) {
	n = min(n, b.count)
	made := min(n, len(b.Cases))
	head = Batch{Position: b.Position, Cases: b.Cases[:made:made], count: n}
	return head, Batch{Position: b.Position + int64(n), Cases: b.Cases[made:], count: b.count - n}
}

// weight estimates the bytes that a batch and its result hold.
func (b Batch) weight() int {
	const perBatch, perCase = 4 << 10, 400
	weight := perBatch
	for i := range b.Cases {
		weight += perCase + len(b.Cases[i].Puzzle.Cells())
	}
	return weight
}

// claim takes up to size fresh positions, and reports whether they are the last.
func (f *Feed) claim(position int64, size int, sizing Sizing) (claimed Batch, last bool, err error) {
	claimed.Position = position
	if f.At != nil {
		left := max(f.Len()-position, 0)
		claimed.count = int(min(int64(size), left))
		return claimed, int64(claimed.count) == left, nil
	}
	for cells := 0; claimed.count < size && cells < sizing.maxCells(); {
		// Input that has not come yet is awaited only while the batch is not worth beginning.
		if claimed.count > sizing.Stretch && sizing.Fixed == nil && f.Buffered != nil && !f.Buffered() {
			break
		}
		c, err := f.Next()
		if errors.Is(err, io.EOF) {
			return claimed, true, nil
		} else if err != nil {
			return claimed, true, err
		}
		f.read++
		if f.read <= f.Index(position+int64(claimed.count)) {
			continue
		}
		if claimed.Cases == nil {
			claimed.Cases = spareCases.Get(min(size, (sizing.maxCells()-1)/max(len(c.Puzzle.Cells()), 1)+1))[:0]
		}
		claimed.Cases = append(claimed.Cases, c)
		claimed.count++
		cells += len(c.Puzzle.Cells())
	}
	return claimed, false, nil
}

// fill makes the first puzzles of a batch, up to about maxCells, unless some are there already.
// After an error, the batch has the puzzles before it.
func (f *Feed) fill(ctx context.Context, b *Batch, maxCells int) error {
	if len(b.Cases) > 0 {
		return nil
	}
	b.Cases = make([]puzzle.Case, 0, b.count)
	for i, cells := 0, 0; i < b.count && cells < maxCells; i++ {
		c, err := f.At(ctx, f.Index(b.Position+int64(i)))
		if err != nil {
			return err
		}
		b.Cases = append(b.Cases, c)
		cells += len(c.Puzzle.Cells())
	}
	return nil
}

// A Sizing says how large batches are. With the zero Sizing, each takes a short time.
type Sizing struct {
	// Fixed, if set, gives the size of the batch at a position. It is for batches that are the unit of statistics.
	Fixed func(position int64) int
	// Stretch is for batches that are costly to begin. They are 1+Stretch times as long as usual.
	Stretch int
}

// maxCells bounds a batch. A usual one should still be in the cache when it is solved.
func (s Sizing) maxCells() int {
	const usual, mostTimes = 512 << 10, 32
	if s.Fixed != nil {
		return usual * mostTimes
	}
	return usual * min(1+s.Stretch, mostTimes)
}

// next returns the size that follows another, once so many puzzles have been done in some time.
func (s Sizing) next(size, done int, took time.Duration) int {
	const (
		// A batch is long enough to hide the hand-over, and short enough to share the work evenly.
		batchTime = 20 * time.Millisecond
		maxBatch  = 2048
		// Growth is capped because a few quick puzzles say little about the next ones.
		maxGrowth = 4
	)
	fits := int64(done) * int64(batchTime) * int64(1+s.Stretch) / max(int64(took), 1)
	return int(max(min(fits, int64(max(size, maxGrowth*done)), maxBatch), 1))
}
