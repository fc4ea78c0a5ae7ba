package scheduler

import (
	"encoding/binary"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/bench/internal/runner"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A batch is some puzzles, with every solver's outcome on each.
type batch struct {
	pool.Batch
	// done is how many of the puzzles are finished. The rest come again in a later batch.
	done    int
	parts   []*part          // by solver
	stated  *part            // of the corpus's own answers, which has no outcomes
	rulings []*runner.Ruling // by puzzle; nil where none was needed, or none could be had
	// digests and keys describe the finished puzzles. Workers find them, so that it scales.
	digests []uint64
	keys    []int
}

// A part is one party's part of a batch.
type part struct {
	*party
	outcomes []runner.Outcome
	timing   *runner.Timing
	timings  results.Timings
	// Workers fill in the tally, but for the counts, which depend on the batches before this one.
	tally  results.Tally
	counts runner.Counter

	given     []puzzle.Puzzle // to its instance before the batch
	outOfTime bool            // its turn ended before the batch did
	ruling    *runner.Ruling  // by which a wrong answer ended its turn
}

var skipped = runner.Outcome{Verdict: results.Unsupported, Skipped: true}

func newBatch(puzzles pool.Batch, parties []*party) *batch {
	b := &batch{Batch: puzzles, done: len(puzzles.Cases), rulings: make([]*runner.Ruling, len(puzzles.Cases))}
	for _, p := range parties {
		b.parts = append(b.parts, &part{party: p})
	}
	b.parts, b.stated = b.parts[:len(parties)-1], b.parts[len(parties)-1]
	return b
}

func (b *batch) position(i int) int64 { return b.Position + int64(i) }

func (b *batch) describe(feed *pool.Feed) {
	b.digests, b.keys = make([]uint64, b.done), make([]int, b.done)
	for i := range b.done {
		b.digests[i], b.keys[i] = digest(b.Cases[i].Puzzle, feed.Index(b.position(i))), b.Cases[i].Puzzle.Keys()
	}
}

// digest hashes a puzzle with its index in the corpus. Stored runs are compared by it, so it can never change.
func digest(p puzzle.Puzzle, index int64) uint64 {
	var words [24]byte
	binary.LittleEndian.PutUint64(words[0:], xxhash.Sum64String(p.Cells()))
	binary.LittleEndian.PutUint64(words[8:], uint64(p.Cols()))
	binary.LittleEndian.PutUint64(words[16:], uint64(index))
	return xxhash.Sum64(words[:])
}

// skipRest gives every solver an outcome for every puzzle.
func (b *batch) skipRest() {
	for _, p := range b.parts {
		p.outcomes = slices.Grow(p.outcomes, len(b.Cases)-len(p.outcomes))
		for len(p.outcomes) < len(b.Cases) {
			p.outcomes = append(p.outcomes, skipped)
		}
	}
}

// outcome returns a party's outcome on puzzle i.
func (b *batch) outcome(p *part, i int) runner.Outcome {
	if p != b.stated {
		return p.outcomes[i]
	}
	stated := runner.Outcome{Answer: b.Cases[i].Answer}
	if b.Cases[i].Stated {
		stated.Judge(b.rulings[i])
	}
	return stated
}

// An agreement sums up the answers to one puzzle.
type agreement struct {
	answers int // how many there are
	answer  int // the last of them
	differ  bool
	failed  bool
}

// agreement counts the case's own answer and the solvers'. Only the tallier may leave out those that are dropped.
func (b *batch) agreement(i int, withDropped bool) (a agreement) {
	if c := &b.Cases[i]; c.Stated {
		a.answers, a.answer = 1, c.Answer
	}
	for _, p := range b.parts {
		if !withDropped && p.dropped {
			continue
		}
		outcome := &p.outcomes[i]
		a.failed = a.failed || outcome.Verdict.Failed()
		if outcome.Verdict.Answered() {
			a.differ = a.differ || a.answers > 0 && outcome.Answer != a.answer
			a.answers++
			a.answer = outcome.Answer
		}
	}
	return a
}
