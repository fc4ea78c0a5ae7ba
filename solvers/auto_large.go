package solvers

import "github.com/keymaze/keymaze/solvers/internal/keygraph"

// largeAuto takes every valid puzzle.
type largeAuto struct{ *keygraph.Dijkstra }

func newLargeAuto(memory int64) *largeAuto { return &largeAuto{keygraph.NewDijkstra(memory)} }
