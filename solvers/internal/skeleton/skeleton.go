// Package skeleton reduces a grid to a core, and the trees of keys that hang from it.
//
// A cell with one neighbour can be entered and left by that neighbour alone. Taking such cells away,
// again and again, leaves the core: the starts, the loops, and the ways between them. What was taken
// away forms trees, in which there is only one way to anywhere, and only the branches that lead to
// keys are kept. Nothing is assumed of the grid: one without dead ends is all core.
package skeleton

import (
	"fmt"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/kernel"
	"github.com/keymaze/keymaze/solvers/internal/padded"
)

// MaxPoints is the most starts and keys that a skeleton takes, and the most points in its core.
const MaxPoints = 256

var errCrowded = fmt.Errorf("%w: more than %d copies of keys, or of locks on loops", budget.ErrUnsupported, MaxPoints)

// Far is the length of a walk that does not exist. Twice Far is still an int32.
const Far = 1<<30 - 1

// None is the parent of a point.
const None = -1

// A Node is a start, a key, a fork between branches that lead to keys, or a lock in the core.
type Node struct {
	Cell   int32
	Parent int32
	Length int32  // the moves from the parent
	Gate   uint32 // the locks between the parent and here, this cell's included
	Keys   uint32
}

// A Skeleton is ready to Build.
type Skeleton struct {
	// Nodes has each child before its parent. It ends with the points, which are the nodes in the
	// core: each is the root of a tree, if only of itself.
	Nodes  []Node
	Points []Node

	// Direct[i*len(Points)+j] is the shortest walk between two points that crosses no other. It may
	// be Far where no robot can get to either.
	Direct []int32

	grid     *padded.Grid
	links    []byte   // as [kernel.Link] gives them; 0 once a cell is taken away
	deadEnds []uint32 // as [kernel.Link] gives them
	step     [16]int32
	parked   []parked

	// The scratch of the floods.
	visits  []visit // for each point
	wanted  int
	unseen  []byte
	queue   []uint64
	tiles   []tile
	fronts  []front
	touched []int32
}

// Build takes a grid apart, unless it is too crowded.
func (s *Skeleton) Build(b *budget.Budget, grid *padded.Grid) error {
	if len(grid.Stops) > MaxPoints {
		return errCrowded
	}
	b.Work(200 + 2*grid.Size)
	s.grid = grid
	budget.Resize(b, &s.links, grid.Size)
	budget.Resize(b, &s.deadEnds, grid.Size/kernel.LinkBlock+1)
	budget.Empty(b, &s.parked, len(grid.Stops))
	// There are fewer forks than keys.
	budget.Empty(b, &s.Nodes, 2*len(grid.Stops)+min(len(grid.Locks), MaxPoints+1))
	for direction, step := range grid.Steps() {
		s.step[1<<direction] = int32(step)
	}
	clear(s.links[:grid.Stride])
	clear(s.links[grid.Size-grid.Stride:])
	s.deadEnds = s.deadEnds[:(grid.Size-2*grid.Stride+kernel.LinkBlock-1)/kernel.LinkBlock]
	kernel.Link(s.links, s.deadEnds, grid.Cells, grid.Stride)

	s.fillDeadEnds()
	for _, pieces := range [2][]int32{grid.Locks, grid.Stops} {
		for _, cell := range pieces {
			s.climb(cell)
		}
	}
	s.findPoints()
	if len(s.Points) > MaxPoints {
		return errCrowded
	}
	s.joinPoints(b)
	return nil
}

// InCore reports whether a cell is part of the core.
func (s *Skeleton) InCore(cell int32) bool { return s.links[cell] != 0 }
