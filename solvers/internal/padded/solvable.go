package padded

import (
	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Solvable reports whether every key can be had, at any cost. Moves can be undone and keys are
// never lost, so one flood tells, if it waits at each lock for its key. It spoils the cells.
func (g *Grid) Solvable(b *budget.Budget) bool {
	const seen, batch, workPerCell = 0x80, 256, 8
	budget.Empty(b, &g.queue, g.Size)
	queue := g.queue
	for _, cell := range g.Stops {
		if g.Cells[cell] == puzzle.Start {
			g.Cells[cell] |= seen
			queue = append(queue, cell)
		}
	}
	for held := uint32(0); held != g.AllKeys(); {
		before, waiting := held, queue[:0]
		for head := 0; head < len(queue); head++ {
			if head%batch == 0 {
				b.Work(workPerCell * batch)
			}
			cell := queue[head]
			after, open := Enter(g.Cells[cell]&^seen, held)
			held = after
			if !open {
				waiting = append(waiting, cell)
				continue
			}
			for _, step := range g.Steps() {
				if next := cell + int32(step); g.Cells[next] != puzzle.Wall && g.Cells[next] < seen {
					g.Cells[next] |= seen
					queue = append(queue, next)
				}
			}
		}
		if held == before {
			return false
		}
		queue = waiting
	}
	return true
}
