package bench

import (
	"encoding/binary"

	"github.com/cespare/xxhash/v2"

	"github.com/keymaze/keymaze/bench/internal/pool"
	"github.com/keymaze/keymaze/bench/internal/seat"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A sheet is a batch with every solver's outcome on every puzzle of it.
type sheet struct {
	pool.Batch
	outcomes [][]seat.Outcome // by solver, then by puzzle
	rulings  map[int]*ruling  // by puzzle, for those on which something failed
	peaks    []int64          // by solver
	digests  []uint64         // by puzzle
	timed    *results.Batch   // in a timed run
}

// A poll sums up the answers to one puzzle.
type poll struct {
	parties int // how many answered
	answer  int // the last one's answer
	split   bool
	failed  bool
}

// poll counts the corpus, and the solvers for which counts is true, or all if it is nil.
func (s *sheet) poll(i int, counts []bool) poll {
	var p poll
	if c := &s.Cases[i]; c.Stated {
		p.parties, p.answer = 1, c.Answer
	}
	for solver := range s.outcomes {
		if counts != nil && !counts[solver] {
			continue
		}
		outcome := &s.outcomes[solver][i]
		p.failed = p.failed || outcome.Verdict.Failed()
		if outcome.Verdict.Answered() {
			p.split = p.split || p.parties > 0 && outcome.Answer != p.answer
			p.parties, p.answer = p.parties+1, outcome.Answer
		}
	}
	return p
}

// stated returns the corpus's own answer to a puzzle as if a solver had given it.
func (s *sheet) stated(i int) seat.Outcome {
	outcome := seat.Outcome{Answer: s.Cases[i].Answer}
	if right := s.rulings[i]; right != nil && right.answer != outcome.Answer {
		outcome.Verdict = results.Wrong
	}
	return outcome
}

// digest hashes a puzzle with its place in the corpus. Stored runs are compared by it, so it can
// never change.
func digest(p puzzle.Puzzle, index int64) uint64 {
	var words [24]byte
	binary.LittleEndian.PutUint64(words[0:], xxhash.Sum64String(p.Cells()))
	binary.LittleEndian.PutUint64(words[8:], uint64(p.Cols()))
	binary.LittleEndian.PutUint64(words[16:], uint64(index))
	return xxhash.Sum64(words[:])
}
