package solvers

import (
	"context"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// bfs searches the states (cell, keys held) level by level, so the first state that holds every
// key is a nearest one.
type bfs struct{ memory int64 }

func newBFS(memory int64) *bfs { return &bfs{memory} }

func (s *bfs) Solve(ctx context.Context, p puzzle.Puzzle) (int, error) {
	moves, _, err := s.Route(ctx, p)
	return moves, err
}

func (s *bfs) Route(ctx context.Context, p puzzle.Puzzle) (int, string, error) {
	cells, keys := p.Cells(), p.Keys()
	if p.Robots() != 1 || int64(len(cells))<<keys > s.memory/32 {
		return 0, "", ErrUnsupported
	}
	var bit [26]int
	all := 0
	for i := range len(cells) {
		if c := cells[i]; puzzle.IsKey(c) && bit[c-'a'] == 0 {
			bit[c-'a'] = all + 1
			all |= all + 1
		}
	}
	type state struct {
		cell, held, parent int
		move               byte
	}
	seen := make([]bool, len(cells)<<keys)
	queue := []state{{cell: strings.IndexByte(cells, puzzle.Start)}}
	for head := 0; head < len(queue); head++ {
		if head%4096 == 0 && ctx.Err() != nil {
			return 0, "", ctx.Err()
		}
		at := queue[head]
		if at.held == all {
			var route []byte
			for i := head; i != 0; i = queue[i].parent {
				route = append(route, queue[i].move)
			}
			slices.Reverse(route)
			return len(route), string(route), nil
		}
		for d, step := range [4][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			row, col := at.cell/p.Cols()+step[0], at.cell%p.Cols()+step[1]
			if row < 0 || col < 0 || row >= p.Rows() || col >= p.Cols() {
				continue
			}
			next := state{row*p.Cols() + col, at.held, head, "UDLR"[d]}
			c := cells[next.cell]
			if c == puzzle.Wall || puzzle.IsLock(c) && at.held&bit[c-'A'] == 0 {
				continue
			}
			if puzzle.IsKey(c) {
				next.held |= bit[c-'a']
			}
			if i := next.cell<<keys | next.held; !seen[i] {
				seen[i] = true
				queue = append(queue, next)
			}
		}
	}
	return puzzle.Unsolvable, "", nil
}
