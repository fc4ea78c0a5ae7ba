package skeleton

import (
	"math/bits"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// findPoints makes nodes of what matters in the core, starts first and in reading order. It stops at one
// more than MaxPoints.
func (s *Skeleton) findPoints() {
	first := len(s.Nodes)
	add := func(cell int32) {
		if s.links[cell] != 0 && s.links[cell]&mark == 0 && len(s.Nodes)-first <= MaxPoints {
			s.links[cell] |= mark
			s.addNode(cell)
		}
	}
	for _, cell := range s.grid.Stops {
		if s.grid.Cells[cell] == puzzle.Start {
			add(cell)
		}
	}
	for _, cell := range s.grid.Stops {
		add(cell)
	}
	for len(s.parked) > 0 {
		add(s.parked[0].cell)
	}
	for _, cell := range s.grid.Locks {
		if s.links[cell]&ways != 0 {
			add(cell)
		}
	}
	s.Points = s.Nodes[first:]
}

// A visit is how far the floods have got with a point.
type visit struct {
	keys             uint32 // those in its tree
	reached, flooded bool
}

// joinPoints fills in Direct, by a flood over the core from each point that a robot might get to. A
// flood stops at points, and since distances are symmetric, it ends once it has found all those that
// have had none.
func (s *Skeleton) joinPoints(b *budget.Budget) {
	n, flood := len(s.Points), s.floodCells
	budget.Table(b, &s.Direct, n*n, Far)
	budget.Resize(b, &s.visits, len(s.Nodes))
	if s.isOpenGround() {
		s.prepareTiles(b)
		flood = s.floodTiles
	}
	s.beginVisits()
	var keys uint32
	for unflooded, before := n, 0; unflooded != before; {
		before = unflooded
		for from, point := range s.Points {
			visit := &s.visits[from]
			if !visit.reached || visit.flooded || point.Gate&^keys != 0 {
				continue
			}
			keys, visit.flooded, unflooded = keys|visit.keys, true, unflooded-1
			s.wanted = unflooded
			if unflooded > 0 && s.links[point.Cell]&ways != 0 {
				flood(b, from)
			}
		}
	}
}

func (s *Skeleton) beginVisits() {
	clear(s.visits)
	for i, node := range s.Nodes {
		s.visits[i].keys |= node.Keys
		if node.Parent != None {
			s.visits[node.Parent].keys |= s.visits[i].keys
		}
	}
	s.visits = s.visits[:copy(s.visits, s.visits[len(s.Nodes)-len(s.Points):])]
	for i := range s.visits {
		s.visits[i].reached = i < s.grid.Robots
		s.Direct[i*len(s.Points)+i] = 0
	}
}

// found notes that a flood has come to the point on a cell, and reports whether it wants no more.
func (s *Skeleton) found(from int, cell, moves int32) (done bool) {
	n, to := len(s.Points), 0
	for s.Points[to].Cell != cell {
		to++
	}
	s.Direct[from*n+to], s.Direct[to*n+from] = moves, moves
	s.visits[to].reached = true
	if !s.visits[to].flooded {
		s.wanted--
	}
	return s.wanted == 0
}

// isOpenGround reports whether a sample of the core looks more like rooms than like corridors.
func (s *Skeleton) isOpenGround() bool {
	const samples, fewCells = 64, 256
	if len(s.links) < fewCells {
		return false
	}
	inCore, inTheOpen := 0, 0
	for at := 0; at < len(s.links); at += len(s.links)/samples + s.grid.Stride/8 + 1 {
		neighbours := bits.OnesCount8(s.links[at] & ways)
		inCore += min(neighbours, 1)
		inTheOpen += max(neighbours-2, 0)
	}
	return 3*inTheOpen > 2*inCore+3
}
