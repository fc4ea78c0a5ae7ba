//go:build !amd64 || purego

package kernel

// Being a constant, useAVX2 removes every call of the functions below.
const useAVX2 = false

func sweepAVX2(_, _, _ *uint64, _, _ int) { panic("unreachable") }
