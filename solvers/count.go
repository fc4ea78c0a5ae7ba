package solvers

import (
	"context"
	"fmt"
	"math/bits"

	"github.com/keymaze/keymaze/solvers/internal/board"
	"github.com/keymaze/keymaze/solvers/internal/frontier"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Counts say what a built-in solver did on one puzzle, up to its answer or to where it gave up. A cell is an index
// into [puzzle.Puzzle.Cells].
type Counts struct {
	Solver string
	Answer int
	Err    error

	// Method names the search that was counted. For auto it is "held-karp", or the solver that won the race.
	Method string
	// Work is the "states" or "graph nodes" expanded, or the "word operations" done, as Unit says. A graph node is
	// a start or a key with a set of keys held. Setting up is not counted, nor is finding the lengths of the edges.
	Work int64
	Unit string
	// PeakFrontier is the most states in a level of a BFS, words in a level of bitbfs, or entries in a queue.
	PeakFrontier int
	// Steps is the distance from the start that a search over cells has come to.
	Steps int

	// Visits has, for a BFS over states, how many were expanded on each cell.
	Visits []int
	// FirstReached has, for bitbfs, the step at which each cell was first reached, or -1.
	FirstReached []int
	// Edges are the walks between starts and keys that a search over the key graph tried. Each joins two cells, the
	// lower first, and has the least length that was tried. It is used if the search went on from its end.
	Edges []edge

	cells, cols int
	edgeIndex   map[[2]int]int
}

type edge = struct {
	From, To, Length int
	Used             bool
}

const (
	unitStates = "states"
	unitWords  = "word operations"
	unitNodes  = "graph nodes"
)

// Count runs the built-in solver of that name with counting on, which slows it down. Unless the context ends, a
// puzzle always gives the same counts.
func Count(ctx context.Context, name string, limits Limits, p puzzle.Puzzle) Counts {
	entry, ok := Lookup(name)
	if !ok {
		return Counts{Err: fmt.Errorf("%q is not a built-in solver", name)}
	}
	solver, err := entry.New(ctx, limits)
	if err != nil {
		return Counts{Err: err}
	}
	c := Counts{Method: name, cells: len(p.Cells()), cols: p.Cols()}
	if s, ok := solver.(*auto); ok {
		s.solveCounting(ctx, p, &c)
	} else {
		solver.(counter).countInto(&c)
		c.Answer, c.Err = solver.Solve(ctx, p)
	}
	c.Solver = name
	return c
}

// A counter is a solver or a method that can be told to add what it does to some counts, from then on.
type counter interface{ countInto(c *Counts) }

func (s *single[M]) countInto(c *Counts) { any(&s.methods).(counter).countInto(c) }

func (s *dijkstra) countInto(c *Counts) {
	s.counts = c
	s.methods.countInto(c)
}

// solveCounting counts the winner of the race, or its leader if there is none. It leaves the clock out, so that a
// puzzle always has the same winner.
func (s *auto) solveCounting(ctx context.Context, p puzzle.Puzzle, c *Counts) {
	if outcome := s.graph.Build(p); outcome != board.Unfit {
		c.Method, c.Unit = "held-karp", unitNodes
		c.Answer, c.Err = s.Solve(ctx, p)
		if outcome == board.Ready {
			c.addRecurrence(&s.graph)
		}
		return
	}
	m, r, shape := &s.methods, &s.race, padded.ShapeOf(p)
	counted := map[method]*Counts{}
	for name, entrant := range map[string]method{
		"astar": &m.keys.astar, "dijkstra": &m.keys.dijkstra, "bfs": &m.bfs, "bfs-hash": &m.hash, "bitbfs": &m.bits,
	} {
		counted[entrant] = &Counts{Method: name, cells: c.cells, cols: c.cols}
		entrant.(counter).countInto(counted[entrant])
	}
	s.chooseRivals(shape, nil)
	r.leader = &m.keys
	answer, _, err := s.runOnce(ctx, r, shape)
	if r.winner == r.leader {
		r.winner = m.keys.chosen
	}
	*c = *counted[r.winner]
	c.Answer, c.Err = answer, err
}

// addRecurrence counts the nodes of Held and Karp's recurrence, which has no queue: its frontier is the nodes that
// hold the same number of keys.
func (c *Counts) addRecurrence(g *board.Graph) {
	var layers [board.MaxKeys]int
	for place, held := range g.TourNodes {
		layer := &layers[bits.OnesCount(held)]
		*layer++
		c.addNode(*layer)
		c.addLegs(g, place, held, true)
	}
}

// addLegs adds the edges from a place of a board to the keys that are missing.
func (c *Counts) addLegs(g *board.Graph, place int, held uint, used bool) {
	for key, length := range g.Legs(place, held)[:g.Keys()] {
		if held>>key&1 == 0 && length != board.Far {
			c.addEdge(g.Cell(place, c.cols), g.Cell(key, c.cols), int(length), used)
		}
	}
}

func (c *Counts) addNode(frontier int) {
	c.Work++
	c.PeakFrontier = max(c.PeakFrontier, frontier)
}

// ofStates makes these the counts of a BFS over states, and returns them.
func (c *Counts) ofStates() *Counts {
	c.Unit, c.Visits = unitStates, make([]int, c.cells)
	return c
}

// addState counts a state that is expanded on a cell, so many steps from the start.
func (c *Counts) addState(cell, steps, frontier int) {
	c.addNode(frontier)
	c.Visits[cell]++
	c.Steps = steps
}

func (c *Counts) addEdge(from, to, length int, used bool) {
	ends := [2]int{min(from, to), max(from, to)}
	i, known := c.edgeIndex[ends]
	if !known {
		if c.edgeIndex == nil {
			c.edgeIndex = map[[2]int]int{}
		}
		i, c.edgeIndex[ends] = len(c.Edges), len(c.Edges)
		c.Edges = append(c.Edges, edge{From: ends[0], To: ends[1], Length: length})
	}
	e := &c.Edges[i]
	e.Length, e.Used = min(e.Length, length), e.Used || used
}

// watcher counts a best-first search.
func (c *Counts) watcher() *frontier.Watcher {
	c.Unit = unitNodes
	return &frontier.Watcher{Expanded: c.addNode, Leg: c.addEdge}
}
