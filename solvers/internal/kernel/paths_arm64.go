//go:build !purego

package kernel

// vectorPaths asks nothing, as every arm64 processor has NEON.
func vectorPaths() []path {
	neon := plain
	neon.name = "neon"
	neon.flood, neon.spread, neon.sweep = oneByOne(floodNEON), spreadNEON, sweepNEON
	neon.shortcuts, neon.open, neon.extend = shortcutsNEON, openNEON, extendNEON
	return []path{neon}
}

func floodNEON(b *Board, graph *Graph, source uint8, wanted uint16) (found uint16, ok bool)
func shortcutsNEON(graph *Graph, points uint) uint
func openNEON(l *Legs, keys, useful uint)
func extendNEON(t *Tours, l *Legs, all, useful uint)
func spreadNEON(w *Waves, most int) (levels int, hits uint64)
func sweepNEON(dst, mask, src []uint64, gap int)
