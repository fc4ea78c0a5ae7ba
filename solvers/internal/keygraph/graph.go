package keygraph

import (
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A point is a start, a key or a lock.
type point struct {
	cell        int32
	key, lock   uint32 // the letter's bit, or 0
	first, last int32  // its edges are edges[first:last]; first is unlinked until they are needed
}

const unlinked = -1

// An edge is a shortest walk to another point over bare floor.
type edge struct{ to, length int32 }

// A graph joins the points of a puzzle. Any walk on the grid is a chain of walks between points
// over bare floor, so the graph keeps every distance, whichever locks are open.
type graph struct {
	budget *budget.Budget
	cells  []byte // the grid with a wall around it
	steps  [4]int32
	points []point // in reading order
	edges  []edge
	starts []int32
	keys   uint32

	distance []int32 // for each cell, one more than the last flood's moves to it, or 0
	flooded  []int32 // the cells that the last flood reached
}

// load finds the points of p, and no edges yet.
func (g *graph) load(b *budget.Budget, p puzzle.Puzzle) {
	stride := p.Cols() + 2
	size := stride * (p.Rows() + 2)
	g.budget, g.keys = b, 0
	g.steps = [4]int32{int32(-stride), int32(stride), -1, 1}
	g.points, g.edges, g.starts = g.points[:0], g.edges[:0], g.starts[:0]
	budget.Table(b, &g.cells, size, puzzle.Wall)
	budget.Table(b, &g.distance, size, 0)
	budget.Empty(b, &g.flooded, size)
	for row := range p.Rows() {
		b.Work(2 * stride)
		first := (row+1)*stride + 1
		copy(g.cells[first:], p.Row(row))
		for cell := first; cell < first+p.Cols(); cell++ {
			if g.cells[cell] >= puzzle.Start {
				g.addPoint(int32(cell))
			}
		}
	}
}

func (g *graph) addPoint(cell int32) {
	added := point{cell: cell, first: unlinked}
	switch c := g.cells[cell]; {
	case puzzle.IsKey(c):
		added.key = 1 << (c - 'a')
	case puzzle.IsLock(c):
		added.lock = 1 << (c - 'A')
	default:
		g.starts = append(g.starts, int32(len(g.points)))
	}
	g.keys |= added.key
	budget.Append(g.budget, &g.points, added)
}

// edgesOf returns the edges of a point, and floods from it the first time.
func (g *graph) edgesOf(id int32) []edge {
	from := &g.points[id]
	if from.first != unlinked {
		return g.edges[from.first:from.last]
	}
	g.flood(from.cell, func(c byte) bool { return c == puzzle.Floor })
	from.first = int32(len(g.edges))
	for _, cell := range g.flooded[1:] {
		if g.cells[cell] == puzzle.Floor {
			continue
		}
		to, _ := slices.BinarySearchFunc(g.points, cell, func(p point, cell int32) int { return int(p.cell - cell) })
		budget.Append(g.budget, &g.edges, edge{int32(to), g.distance[cell] - 1})
	}
	from.last = int32(len(g.edges))
	g.budget.Work(60 * int(from.last-from.first))
	return g.edges[from.first:]
}

// flood is a BFS that enters every cell but a wall, and goes on from those that are passable.
func (g *graph) flood(from int32, passable func(c byte) bool) {
	const batch, workPerCell = 1024, 8
	cells, distance := g.cells, g.distance
	for _, cell := range g.flooded {
		distance[cell] = 0
	}
	queue := g.flooded[:1]
	queue[0], distance[from] = from, 1
	for head := 0; head < len(queue); head++ {
		if head%batch == batch-1 {
			g.budget.Work(workPerCell * batch)
		}
		cell := queue[head]
		if head > 0 && !passable(cells[cell]) {
			continue
		}
		for _, step := range g.steps {
			if next := cell + step; cells[next] != puzzle.Wall && distance[next] == 0 {
				distance[next] = distance[cell] + 1
				queue = append(queue, next)
			}
		}
	}
	g.flooded = queue
	g.budget.Work(workPerCell * (len(queue) % batch))
}

// writeWalk writes the moves of a shortest walk between two points, for a robot that holds the
// given keys and takes no other on the way.
func (g *graph) writeWalk(route *strings.Builder, from, to int32, held uint32) {
	passable := func(c byte) bool {
		isLetter := puzzle.IsKey(c) || puzzle.IsLock(c)
		return !isLetter || held&(1<<(c%32-1)) != 0
	}
	goal := g.points[to].cell
	g.flood(goal, passable)
	for cell := g.points[from].cell; cell != goal; {
		for direction, step := range g.steps {
			next := cell + step
			if next == goal || g.distance[next] == g.distance[cell]-1 && passable(g.cells[next]) {
				route.WriteByte("UDLR"[direction])
				cell = next
				break
			}
		}
	}
}
