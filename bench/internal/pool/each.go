package pool

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"
)

// Each calls f on every item, in so many goroutines at once. The first error ends the context that f is given, and
// no further call begins.
func Each[T any](ctx context.Context, workers int, items []T, f func(ctx context.Context, i int, item T) error) error {
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for i, item := range items {
		group.Go(func() error {
			if working.Err() != nil {
				return nil
			}
			return f(working, i, item)
		})
	}
	return cmp.Or(group.Wait(), context.Cause(ctx))
}
