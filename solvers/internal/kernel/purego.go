//go:build !amd64 || purego

package kernel

// Being a constant, useAVX2 removes every call of the functions below.
const useAVX2 = false

func sweepAVX2(_, _, _ *uint64, _, _ int)                       { panic("unreachable") }
func scanAVX2(*Board, int, int) uint32                          { panic("unreachable") }
func floodAVX2(*Board, *Graph, int, int, uint32) (uint32, bool) { panic("unreachable") }
func shortcutsAVX2(*Graph, uint) uint                           { panic("unreachable") }
func openAVX2(*Legs, uint, uint)                                { panic("unreachable") }
func extendAVX2(*Tours, *Legs, uint, uint)                      { panic("unreachable") }
func linkAVX2(*byte, *uint32, *byte, int, int)                  { panic("unreachable") }
