package solvers

import (
	"math/bits"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// bfsLocks is a BFS whose state has two bits a letter: no key, key held, or lock opened too.
// Which locks were opened changes no move, so it is exact for the reason that [bfs] is, and visits
// up to 3^k states a cell where that visits 2^k. It takes one robot, and a bit for each of the 4^k
// values at each cell.
type bfsLocks struct {
	levels[lockState]
	grid padded.Grid
	seen []uint64
}

type lockState struct {
	cell    int
	letters uint64 // letter k has bits 2k and 2k+1
}

const (
	keyHeld    = 1
	lockOpened = 2
	everyKey   = 0x5555555555555555
)

func (s *bfsLocks) solve(b *budget.Budget, shape padded.Shape) (int, error) {
	const workPerState = 20
	if err := admit(b, shape, 2*shape.Keys, 1); err != nil {
		return 0, err
	}
	s.grid.Load(b, shape)
	budget.Table(b, &s.seen, shape.Size<<(2*shape.Keys)/64+1, 0)
	start := lockState{cell: s.grid.Start}
	s.visit(start)
	s.begin(start)
	return s.search(b, len(padded.Moves), workPerState, s.expand)
}

func (s *bfsLocks) expand(states []lockState) int {
	steps := s.grid.Steps()
	for i, at := range states {
		if bits.OnesCount64(at.letters&everyKey) == s.grid.Keys {
			return i
		}
		for _, step := range &steps {
			to := lockState{at.cell + step, at.letters}
			switch cell := s.grid.Cells[to.cell]; {
			case cell == puzzle.Wall:
				continue
			case puzzle.IsKey(cell):
				to.letters |= keyHeld << (2 * (cell - 'a'))
			case puzzle.IsLock(cell):
				if to.letters>>(2*(cell-'A'))&keyHeld == 0 {
					continue
				}
				to.letters |= lockOpened << (2 * (cell - 'A'))
			}
			if s.visit(to) {
				s.next = append(s.next, to)
			}
		}
	}
	return len(states)
}

// visit marks a state, and reports whether it is new.
func (s *bfsLocks) visit(at lockState) bool {
	i := at.letters*uint64(s.grid.Size) + uint64(at.cell)
	word, bit := &s.seen[i/64], uint64(1)<<(i%64)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

func (s *bfsLocks) countInto(c *Counts) {
	s.count(c, &s.grid, func(at lockState) int { return at.cell })
}
