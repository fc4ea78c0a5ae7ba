package pool

import (
	"slices"
	"sync"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Spares keeps slices that are no longer in use, to save allocating others.
type Spares[T any] struct{ pool sync.Pool }

// Get returns a slice of n zero elements. It writes them even if they are new, or the first use of each page
// would fault, which takes longer than a quick solver and would count in its time.
func (s *Spares[T]) Get(n int) []T {
	spare, _ := s.pool.Get().([]T)
	if len(spare) < n {
		spare = make([]T, n)
	}
	clear(spare[:n])
	return spare[:n]
}

// Put takes the elements of a slice, but not the room after them, which may be another slice's.
func (s *Spares[T]) Put(spare []T) {
	s.pool.Put(slices.Clip(spare)) //nolint:staticcheck // The header is tiny beside a batch.
}

var spareCases Spares[puzzle.Case]

// Recycle lets a later batch overwrite this one's cases.
func (b Batch) Recycle() { spareCases.Put(b.Cases) }
