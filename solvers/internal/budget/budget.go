// Package budget keeps a solver inside its memory limit and its context, counts its work, and holds the errors with
// which it declines a puzzle.
//
// Any allocation or piece of work may end a search, and no search can do anything about that but stop. So the budget
// unwinds the search itself, by a panic that [Budget.Run] turns into an error, and searches do not check for one.
package budget

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unsafe"
)

// The errors that package solvers exports under the same names.
var (
	ErrUnsupported = errors.New("unsupported")
	ErrMemory      = errors.New("memory limit reached")
)

// A Budget counts the bytes that a solver has allocated. An array that was outgrown stays counted,
// because nothing says when the collector will take it.
type Budget struct {
	limit, spent int64
	ctx          context.Context
	cause        error // set only while a search is being unwound

	// Meter, if not nil, is told of all work.
	Meter Meter
}

// New returns a budget of limit bytes.
func New(limit int64) Budget { return Budget{limit: limit, ctx: context.Background()} }

// Limit returns the bytes that may be allocated in all.
func (b *Budget) Limit() int64 { return b.limit }

// Left returns the bytes that may still be allocated.
func (b *Budget) Left() int64 { return b.limit - b.spent }

// Spent returns the bytes allocated so far.
func (b *Budget) Spent() int64 { return b.spent }

// Run returns what a search returns, or the error with which the budget has stopped it.
func (b *Budget) Run(ctx context.Context, search func() (int, error)) (int, error) {
	b.ctx = ctx
	return b.Try(search)
}

// Try is Run for a search within another, which goes on if that one is stopped.
func (b *Budget) Try(search func() (int, error)) (moves int, err error) {
	defer func() {
		if b.cause != nil { // Any other panic is a crash, and passes through.
			_ = recover()
			err, b.cause = b.cause, nil
		}
	}()
	return search()
}

// Stop ends the search with an error, unless that is nil.
func (b *Budget) Stop(err error) {
	if err != nil {
		b.cause = err
		panic(err)
	}
}

// Poll stops the search if its context has ended.
func (b *Budget) Poll() { b.Stop(b.ctx.Err()) }

// A Meter follows the work of a search, and refuses it by returning an error.
type Meter interface {
	Charge(work int64) error
}

// Work reports some work, and stops the search if the meter refuses it or the context has ended. The unit is about
// a nanosecond: a search counts its steps, and weighs them by constants.
func (b *Budget) Work(work int) { b.Stop(b.Ask(work)) }

// Ask is Work for a search that can be resumed, which gets the error and returns by itself.
func (b *Budget) Ask(work int) error {
	if b.Meter != nil {
		if err := b.Meter.Charge(int64(work)); err != nil {
			return err
		}
	}
	return b.ctx.Err()
}

// Resize gives *s the length n and arbitrary contents.
func Resize[T any](b *Budget, s *[]T, n int) {
	if n > cap(*s) {
		grow(b, s, 0, n)
	}
	*s = (*s)[:n]
}

// Empty gives *s the length 0, and room to append n elements.
func Empty[T any](b *Budget, s *[]T, n int) {
	*s = (*s)[:0]
	Reserve(b, s, n)
}

// Reserve makes room to append n elements to *s.
func Reserve[T any](b *Budget, s *[]T, n int) {
	if len(*s)+n > cap(*s) {
		grow(b, s, len(*s), len(*s)+n)
	}
}

// Append adds an element to *s.
func Append[T any](b *Budget, s *[]T, element T) {
	Reserve(b, s, 1)
	*s = append(*s, element)
}

// grow moves the first keep elements of *s to an array of at least need elements: twice the old
// one where the budget allows, so that the garbage is smaller than the array that is in use.
func grow[T any](b *Budget, s *[]T, keep, need int) {
	size := max(1, int64(unsafe.Sizeof(*new(T))))
	room := b.Left() / size
	if int64(need) > room {
		b.Stop(ErrMemory)
	}
	grown := make([]T, keep, min(room, int64(max(need, 2*cap(*s)))))
	copy(grown, *s)
	*s = grown
	b.spent += int64(cap(grown)) * size
}

// GrowRoute makes room for a route of n letters. The route has to fit beside the scratch memory, but
// then it is the caller's, so it is not counted as spent.
func (b *Budget) GrowRoute(route *strings.Builder, n int) {
	if int64(n) > b.Left() {
		b.Stop(fmt.Errorf("%w: the route alone takes %d bytes", ErrMemory, n))
	}
	route.Grow(n)
}

// Table gives *s n elements of one value, with a look at the context between large chunks. n must not be 0.
func Table[T any](b *Budget, s *[]T, n int, value T) {
	const chunk = 1 << 20
	Resize(b, s, n)
	rest := *s
	for ; len(rest) > chunk; rest = rest[chunk:] {
		b.Poll()
		Fill(rest[:chunk], value)
	}
	Fill(rest, value)
}

// Fill sets every element of s, which must not be empty, at the speed of copy.
func Fill[T any](s []T, value T) {
	s[0] = value
	for done := 1; done < len(s); done *= 2 {
		copy(s[done:], s[:done])
	}
}
