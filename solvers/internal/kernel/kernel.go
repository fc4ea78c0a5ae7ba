// Package kernel holds the inner loops of the solvers, and all of their assembly.
//
// Each kernel is defined by its twin in plain Go. A path is a set of kernels for one kind of
// processor, and the highest that this one can run is used, unless the environment variable
// KEYMAZE_VECTOR names a lower one. The purego build tag leaves the assembly out.
package kernel

import (
	"os"
	"strings"
)

// A path has a function for each kernel. The exported function of the same name checks the bounds
// that assembly cannot.
type path struct {
	name  string
	lanes int // floods that run at once

	survey    func(cells string) (starts int, valid bool)
	scan      func(b *Board, cells string, cols int) (pieces uint64, count int)
	flood     func(b *Board, graph *Graph, f *Floods) (ok bool)
	mirror    func(graph *Graph, points uint)
	shortcuts func(graph *Graph, points uint) uint
	open      func(l *Legs, keys, useful uint)
	extend    func(t *Tours, l *Legs, all, useful uint)
	spread    func(w *Waves, most int) (levels int, hits uint64)
	link      func(links []byte, deadEnds []uint32, cells []byte, stride int)
	sweep     func(dst, mask, src []uint64, gap int)
	strips    func(dst, mask, src []uint64, gap int) // nil where it would be no faster than sweep
	rows      func(dst, mask, src []uint64, gap int) // strips for rows of two; may be nil too
}

var plain = path{
	name: "purego", lanes: 1,
	survey: surveyGo, scan: scanGo, flood: oneByOne(floodGo), mirror: mirrorGo, shortcuts: shortcutsGo,
	open: openGo, extend: extendGo, spread: spreadGo, link: linkGo, sweep: sweepGo,
}

// paths are those that this processor can run, from the lowest up.
var paths = append([]path{plain}, vectorPaths()...)

var active = choose(os.Getenv("KEYMAZE_VECTOR"))

// choose returns the path of that name, or else the highest.
func choose(name string) path {
	for _, p := range paths {
		if strings.EqualFold(p.name, name) {
			return p
		}
	}
	return paths[len(paths)-1]
}

// Path names the kernels in use: "avx512", "avx2", "neon" or "purego".
func Path() string { return active.name }

// EachPath makes each path active in turn, and yields its name. It is for tests, and nothing else
// may be using a kernel.
func EachPath(yield func(name string) bool) {
	defer func(chosen path) { active = chosen }(active)
	for _, active = range paths {
		if !yield(active.name) {
			return
		}
	}
}
