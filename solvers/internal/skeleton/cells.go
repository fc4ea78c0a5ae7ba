package skeleton

import "github.com/keymaze/keymaze/solvers/internal/budget"

// floodCells is a BFS a cell at a time, which suits corridors. A queue entry is the moves made,
// above the cell.
func (s *Skeleton) floodCells(b *budget.Budget, from int) {
	const chunk, workPerCell = 2048, 5
	budget.Resize(b, &s.unseen, len(s.links))
	source, unseen, stride := s.Points[from].Cell, s.unseen, uint64(s.grid.Stride)
	copy(unseen, s.links)
	unseen[source] = 0
	for s.queue = append(s.queue[:0], uint64(source)); len(s.queue) > 0; {
		room := min(chunk, len(unseen))
		budget.Reserve(b, &s.queue, room+4)
		queue, head, tail := s.queue[:cap(s.queue)], 0, len(s.queue)
		for end := tail + room; head < tail && tail <= end; head++ {
			entry := queue[head]
			if unseen[uint32(entry)] == mark {
				if s.found(from, int32(entry), int32(entry>>32)) {
					b.Work(workPerCell*head + len(unseen)/32)
					return
				}
				continue
			}
			enter := func(next uint64) { // without a branch, which no predictor would get right
				link := unseen[uint32(next)]
				unseen[uint32(next)], queue[tail] = link&mark, next
				tail += (int(link&ways) + ways) >> 4
			}
			entry += 1 << 32
			enter(entry - stride)
			enter(entry - 1)
			enter(entry + 1)
			enter(entry + stride)
		}
		s.queue = queue[:copy(queue, queue[head:tail])]
		b.Work(workPerCell * head)
	}
	b.Work(len(unseen) / 32)
}
