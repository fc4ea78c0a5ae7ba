package solvers

import (
	"context"
	"math/bits"

	"github.com/keymaze/keymaze/solvers/internal/board"
	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/frontier"
	"github.com/keymaze/keymaze/solvers/internal/keygraph"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// dijkstra is Dijkstra's algorithm over the graph of starts, keys and locks, with the key set in
// the state. A route is a chain of legs from key to key, each a shortest one for the keys then
// held, and the search tries every leg from every state.
//
// A puzzle that fits a board gets its graph from bitboard floods, and a dense table of states. Any
// other, and every route, goes to the plain [keygraph.Dijkstra], which referees large puzzles.
type dijkstra struct {
	graph board.Graph // first, which aligns it to cache lines
	singleRouter[plainDijkstra]
	moves [1 << board.MaxKeys][8]uint16                              // by keys held and place
	queue [board.MaxKeys * board.MaxKeys << board.MaxKeys / 4]uint64 // room for every leg from every state

	counts *Counts // nil unless the search is counted
}

func newDijkstra(memory int64) *dijkstra {
	return &dijkstra{singleRouter: newSingleRouter[plainDijkstra](memory)}
}

func (s *dijkstra) Solve(ctx context.Context, p puzzle.Puzzle) (int, error) {
	switch s.graph.Build(p) {
	case board.Ready:
		return s.searchBoard(), nil
	case board.Unsolvable:
		return puzzle.Unsolvable, nil
	}
	return s.single.Solve(ctx, p)
}

// searchBoard queues a state as its moves, the keys held, the place before and its place, from the top bits down.
func (s *dijkstra) searchBoard() int {
	all := uint(1)<<s.graph.Keys() - 1
	budget.Fill(s.moves[0][:], board.Far)
	budget.Fill(s.moves[:all+1], s.moves[0])
	for queue := frontier.Heap(append(s.queue[:0], board.Start)); len(queue) > 0; {
		entry := queue.Pop()
		moves, held, place := uint(entry>>16), uint(entry>>8)&all, int(entry%8)
		if moves > uint(s.moves[held][place]) {
			continue
		}
		if s.counts != nil {
			s.countNode(int(entry>>3%8), place, held, len(queue)+1)
		}
		if held == all {
			return int(moves)
		}
		legs := s.graph.Legs(place, held)
		for missing := all &^ held; missing != 0; missing &= missing - 1 {
			key := bits.TrailingZeros(missing) % 8
			after, total := held|1<<key, moves+uint(legs[key])
			if best := &s.moves[after][key]; total < uint(*best) {
				*best = uint16(total)
				queue.Push(uint64(total)<<16 | uint64(after)<<8 | uint64(place)<<3 | uint64(key))
			}
		}
	}
	return puzzle.Unsolvable
}

// countNode counts a node that has left the queue.
func (s *dijkstra) countNode(before, place int, held uint, queued int) {
	c, g := s.counts, &s.graph
	if place != board.Start {
		c.addEdge(g.Cell(before, c.cols), g.Cell(place, c.cols), int(g.Legs(before, held&^(1<<place))[place]), true)
	}
	if bits.OnesCount(held) < g.Keys() {
		c.addNode(queued)
		c.addLegs(g, place, held, false)
	}
}

type plainDijkstra struct{ keygraph.Dijkstra }

func (s *plainDijkstra) solve(b *budget.Budget, shape padded.Shape) (int, error) {
	return s.Solve(b, shape.Puzzle)
}

func (s *plainDijkstra) route(*budget.Budget, int) string { return s.Route() }

func (s *plainDijkstra) countInto(c *Counts) { s.Watch(c.watcher()) }
