package stats

import "math/rand/v2"

// A Reservoir is a random choice from a stream of items, and the same for the same stream. The zero Reservoir is empty.
type Reservoir[T any] struct {
	Items  []T
	Seen   int64
	source rand.PCG
}

// Offer adds an item by chance, and keeps at most so many.
func (r *Reservoir[T]) Offer(item T, most int) {
	r.Seen++
	if len(r.Items) < most {
		r.Items = append(r.Items, item)
	} else if at := rand.New(&r.source).Int64N(r.Seen); at < int64(most) {
		r.Items[at] = item
	}
}
