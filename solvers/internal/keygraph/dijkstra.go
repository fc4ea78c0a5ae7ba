// Package keygraph is the referee for large puzzles: Dijkstra's algorithm over the graph of starts,
// keys and locks, with the key set in the state.
//
// It is exact because any route splits into legs, on each of which one robot walks to a key that
// is still missing, and a leg may as well be a shortest one for the keys then held. The search tries
// every such leg from every state. It uses no bound and no reduction, and must stay that plain.
package keygraph

import (
	"math"
	"strings"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/frontier"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Dijkstra takes every valid puzzle, as far as its memory goes. Its zero value is ready.
type Dijkstra struct {
	graph
	states frontier.Frontier
	goal   int32 // the node at which the last search ended

	// The scratch of findLegs.
	legs    []edge
	moves   []int32 // for each point; unreached between calls
	reached []int32
	nearest frontier.Heap
}

const unreached = math.MaxInt32

// A position is the point of each robot, and the keys held.
type position struct {
	at   [puzzle.MaxRobots]int32 // each below 1<<24
	held uint32
}

func (p position) pack() frontier.State {
	return frontier.State{
		Lo: uint64(p.at[0]) | uint64(p.at[1])<<24 | uint64(p.held&0xffff)<<48,
		Hi: uint64(p.at[2]) | uint64(p.at[3])<<24 | uint64(p.held>>16)<<48,
	}
}

func unpack(s frontier.State) position {
	point := func(word uint64) int32 { return int32(word % (1 << 24)) }
	return position{
		at:   [...]int32{point(s.Lo), point(s.Lo >> 24), point(s.Hi), point(s.Hi >> 24)},
		held: uint32(s.Lo>>48 | s.Hi>>48<<16),
	}
}

// Solve returns the fewest moves that take every key, or [puzzle.Unsolvable].
func (d *Dijkstra) Solve(b *budget.Budget, p puzzle.Puzzle) (int, error) {
	if p.Rows() == 0 {
		return 0, budget.ErrUnsupported
	}
	d.begin(b, p)
	for {
		id, _ := d.states.Pop()
		if id == frontier.None {
			return puzzle.Unsolvable, nil
		}
		if node := d.states.Node(id); unpack(node.State).held == d.keys {
			d.goal = id
			return node.Cost(), nil
		}
		d.states.Expanding()
		d.expand(id)
	}
}

// Route returns a shortest route for the puzzle that Solve has just solved.
func (d *Dijkstra) Route() string {
	path, moves := d.states.Path(d.goal), d.states.Node(d.goal).Cost()
	var route strings.Builder
	d.budget.GrowRoute(&route, moves+len(path))
	mover := 0
	for i := 1; i < len(path); i++ {
		before, after, robot := unpack(path[i-1]), unpack(path[i]), 0
		for before.at[robot] == after.at[robot] {
			robot++
		}
		if robot != mover {
			route.WriteByte(byte('1' + robot))
			mover = robot
		}
		d.writeWalk(&route, before.at[robot], after.at[robot], before.held)
	}
	return route.String()
}

// Watch reports all later searches to w.
func (d *Dijkstra) Watch(w *frontier.Watcher) {
	d.states.Watch(w, func(s frontier.State) (cells frontier.Cells) {
		stride := int(d.steps[1])
		for robot, at := range unpack(s).at {
			cell := int(d.points[at].cell)
			cells[robot] = (cell/stride-1)*(stride-2) + cell%stride - 1
		}
		return cells
	})
}

// begin loads the puzzle, and queues its start.
func (d *Dijkstra) begin(b *budget.Budget, p puzzle.Puzzle) {
	d.load(b, p)
	budget.Table(b, &d.moves, len(d.points), unreached)
	budget.Empty(b, &d.legs, len(d.points))
	budget.Empty(b, &d.reached, len(d.points))
	d.states.Reset(b)
	d.states.Reserve(1)
	var start position
	copy(start.at[:], d.starts)
	first, _ := d.states.Reach(start.pack(), 0, frontier.None)
	d.states.Push(first, 0, 0)
}

func (d *Dijkstra) expand(id int32) {
	node := d.states.Node(id)
	from := unpack(node.State)
	for robot := range d.starts {
		d.findLegs(from.at[robot], from.held)
		d.states.Reserve(len(d.legs))
		d.budget.Work(60 * len(d.legs))
		for _, leg := range d.legs {
			next, cost := from, node.Cost()+int(leg.length)
			next.at[robot] = leg.to
			next.held |= d.points[leg.to].key
			if child, cheapest := d.states.Reach(next.pack(), cost, id); cheapest {
				d.states.Push(child, cost, 0)
			}
		}
	}
}

// findLegs lists the shortest walks from a point to the keys not held, through open locks only.
func (d *Dijkstra) findLegs(from int32, held uint32) {
	d.legs, d.reached = d.legs[:0], append(d.reached[:0], from)
	d.nearest = append(d.nearest[:0], uint64(from))
	d.moves[from] = 0
	for len(d.nearest) > 0 {
		entry := d.nearest.Pop()
		at, moves := int32(entry), int32(entry>>32)
		switch {
		case moves > d.moves[at]:
		case d.points[at].key&^held != 0:
			d.legs = append(d.legs, edge{at, moves})
		default:
			d.relax(at, held)
		}
	}
	for _, at := range d.reached {
		d.moves[at] = unreached
	}
}

func (d *Dijkstra) relax(at int32, held uint32) {
	edges := d.edgesOf(at)
	budget.Reserve(d.budget, (*[]uint64)(&d.nearest), len(edges))
	for _, e := range edges {
		moves := d.moves[at] + e.length
		if moves >= d.moves[e.to] || d.points[e.to].lock&^held != 0 {
			continue
		}
		if d.moves[e.to] == unreached {
			d.reached = append(d.reached, e.to)
		}
		d.moves[e.to] = moves
		d.nearest.Push(uint64(moves)<<32 | uint64(e.to))
	}
	d.budget.Work(100 + 8*len(edges))
}
