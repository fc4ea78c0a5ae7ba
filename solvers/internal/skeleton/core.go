package skeleton

import (
	"cmp"
	"context"

	"github.com/keymaze/keymaze/solvers/internal/budget"
)

// findPoints makes nodes of what matters in the core, starts first and in reading order.
func (s *Skeleton) findPoints() error {
	first := len(s.Nodes)
	add := func(cell int32) {
		if s.links[cell] != 0 && s.links[cell]&mark == 0 && len(s.Nodes)-first <= MaxPoints {
			s.links[cell] |= mark
			s.addNode(cell)
		}
	}
	for _, cell := range s.grid.Stops {
		if s.grid.Cells[cell] == '@' {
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
	if s.Points = s.Nodes[first:]; len(s.Points) > MaxPoints {
		return errCrowded
	}
	return nil
}

// joinPoints fills in Direct.
func (s *Skeleton) joinPoints(ctx context.Context, b *budget.Budget) error {
	n := len(s.Points)
	if err := cmp.Or(budget.Resize(b, &s.Direct, n*n), budget.Resize(b, &s.unseen, len(s.links))); err != nil {
		return err
	}
	budget.Fill(s.Direct, Far)
	for from, point := range s.Points {
		s.Direct[from*n+from] = 0
		if from < n-1 && s.links[point.Cell]&ways != 0 {
			if err := s.flood(ctx, b, from); err != nil {
				return err
			}
		}
	}
	return nil
}

// flood is a BFS over the core that stops at points. Distances are symmetric, so it ends once it
// has found all the later ones. A queue entry is the moves made, above the cell.
func (s *Skeleton) flood(ctx context.Context, b *budget.Budget, from int) error {
	const chunk = 2048
	n, source := len(s.Points), s.Points[from].Cell
	links, unseen, stride := s.links, s.unseen[:len(s.links)], uint64(s.grid.Stride)
	copy(unseen, links)
	unseen[source] = 0
	wanted := n - 1 - from
	for s.queue = append(s.queue[:0], uint64(source)); len(s.queue) > 0; {
		if err := cmp.Or(ctx.Err(), budget.Reserve(b, &s.queue, 4*chunk)); err != nil {
			return err
		}
		queue, head, tail := s.queue[:cap(s.queue)], 0, len(s.queue)
		for ; head < tail && tail+4 <= len(s.queue)+4*chunk; head++ {
			entry := queue[head]
			if cell := int32(entry); links[cell]&mark != 0 && cell != source {
				to := s.pointAt(cell)
				s.Direct[from*n+to], s.Direct[to*n+from] = int32(entry>>32), int32(entry>>32)
				if to > from {
					if wanted--; wanted == 0 {
						return nil
					}
				}
				continue
			}
			enter := func(next uint64) { // without a branch, which no predictor would get right
				isNew := (int(unseen[uint32(next)]) + 0xff) >> 8
				unseen[uint32(next)], queue[tail] = 0, next
				tail += isNew
			}
			entry += 1 << 32
			enter(entry - stride)
			enter(entry - 1)
			enter(entry + 1)
			enter(entry + stride)
		}
		s.queue = queue[:copy(queue, queue[head:tail])]
	}
	return nil
}

func (s *Skeleton) pointAt(cell int32) int {
	point := 0
	for s.Points[point].Cell != cell {
		point++
	}
	return point
}
