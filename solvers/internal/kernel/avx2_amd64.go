//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// sweepAVX2 needs n to be a positive multiple of 8.
//
//go:noescape
func sweepAVX2(dst, mask, src *uint64, gap, n int)

//go:noescape
func scanAVX2(b *Board, rows, cols int) uint32

//go:noescape
func floodAVX2(b *Board, graph *Graph, first, second int, wanted uint32) (reached uint32, ok bool)

//go:noescape
func shortcutsAVX2(graph *Graph, points uint) uint

// openAVX2 takes the keys as a set, and needs a useful lock.
//
//go:noescape
func openAVX2(l *Legs, keys, useful uint)

//go:noescape
func extendAVX2(t *Tours, l *Legs, all, useful uint)

//go:noescape
func linkAVX2(links *byte, deadEnds *uint32, cells *byte, stride, blocks int)
