// Package rng is the generator's source of chance: SplitMix64, in integer arithmetic only.
//
// Puzzles are promised to stay the same for good, so neither the stream nor the way that it is cut
// into ranges may depend on the platform or on a library's release. Seeding costs nothing, which
// matters because every puzzle has a stream of its own.
package rng

import "math/bits"

// A Source is a stream of random numbers. Every value is a valid seed.
type Source uint64

// ForIndex returns the stream of item i under a seed. Neighbouring seeds share no streams.
func ForIndex(seed uint64, i int64) Source {
	s := Source(seed)
	s = Source(s.Uint64() + uint64(i))
	return Source(s.Uint64())
}

// Uint64 returns 64 random bits.
func (s *Source) Uint64() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Below returns a number from 0 to n-1. Its bias, n/2^64, is too small to be worth a loop.
func (s *Source) Below(n int) int {
	high, _ := bits.Mul64(s.Uint64(), uint64(n))
	return int(high)
}

// Between returns a number from low to high, both included.
func (s *Source) Between(low, high int) int { return low + s.Below(high-low+1) }

// Percent is true that many times in a hundred.
func (s *Source) Percent(share int) bool { return s.Below(100) < share }

// Shuffle puts items in a random order.
func Shuffle[T any](s *Source, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := s.Below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}

// Take removes a random item, and does not keep the order of the rest.
func Take[T any](s *Source, items *[]T) T {
	all := *items
	i, last := s.Below(len(all)), len(all)-1
	item := all[i]
	all[i], *items = all[last], all[:last]
	return item
}
