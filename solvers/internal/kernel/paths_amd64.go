//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func vectorPaths() []path {
	x86 := &cpu.X86
	if !x86.HasAVX2 || !x86.HasBMI1 || !x86.HasBMI2 {
		return nil
	}
	avx2 := path{
		name: "avx2", lanes: 2,
		survey: surveyAVX2, scan: scanAVX2, flood: floodAVX2, mirror: mirrorAVX2, shortcuts: shortcutsAVX2,
		open: openAVX2, extend: extendAVX2, spread: spreadAVX2, link: linkAVX2, sweep: sweepAVX2, strips: stripsAVX2,
	}
	// Asking for VBMI2 also leaves out the processors before Ice Lake, which lower their clock for wide vectors.
	if !x86.HasAVX512BW || !x86.HasAVX512DQ || !x86.HasAVX512VL || !x86.HasAVX512VBMI || !x86.HasAVX512VBMI2 {
		return []path{avx2}
	}
	avx512 := avx2
	avx512.name, avx512.lanes = "avx512", 4
	avx512.survey, avx512.scan, avx512.flood, avx512.rows = surveyAVX512, scanAVX512, floodAVX512, rowsAVX512
	return []path{avx2, avx512}
}

// floodAVX512 leaves two floods to the narrower vectors, which some processors run twice as often.
func floodAVX512(b *Board, graph *Graph, f *Floods) bool {
	ok := true
	for i := uint(0); ok && i < f.count; i += 4 {
		if f.count-i <= 2 {
			return floodPairAVX512(b, graph, f, i)
		}
		ok = floodFourAVX512(b, graph, f, i)
	}
	return ok
}

var floodsByPillars = [...]func(*Board, *Graph, *Floods, uint) bool{
	noPillars: floodPairAVX2, evenEven: floodEvenEvenAVX2, evenOdd: floodEvenOddAVX2,
	oddEven: floodOddEvenAVX2, oddOdd: floodOddOddAVX2,
}

func floodAVX2(b *Board, graph *Graph, f *Floods) bool {
	return floodsByPillars[b.pillars](b, graph, f, 0)
}

func surveyAVX2(cells string) (starts int, valid bool)
func floodPairAVX2(b *Board, graph *Graph, f *Floods, first uint) (ok bool)
func floodEvenEvenAVX2(b *Board, graph *Graph, f *Floods, first uint) (ok bool)
func floodEvenOddAVX2(b *Board, graph *Graph, f *Floods, first uint) (ok bool)
func floodOddEvenAVX2(b *Board, graph *Graph, f *Floods, first uint) (ok bool)
func floodOddOddAVX2(b *Board, graph *Graph, f *Floods, first uint) (ok bool)
func mirrorAVX2(graph *Graph, points uint)
func shortcutsAVX2(graph *Graph, points uint) uint
func openAVX2(l *Legs, keys, useful uint)
func extendAVX2(t *Tours, l *Legs, all, useful uint)
func spreadAVX2(w *Waves, most int) (levels int, hits uint64)
func linkAVX2(links []byte, deadEnds []uint32, cells []byte, stride int)
func sweepAVX2(dst, mask, src []uint64, gap int)
func stripsAVX2(dst, mask, src []uint64, gap int)

func surveyAVX512(cells string) (starts int, valid bool)
func floodFourAVX512(b *Board, graph *Graph, f *Floods, first uint) (ok bool)
func floodPairAVX512(b *Board, graph *Graph, f *Floods, first uint) (ok bool)
func rowsAVX512(dst, mask, src []uint64, gap int)
