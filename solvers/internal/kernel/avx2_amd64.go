//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// sweepAVX2 needs n to be a positive multiple of 8.
//
//go:noescape
func sweepAVX2(dst, mask, src *uint64, gap, n int)
