package features

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

const (
	maxKeys  = 6
	keySets  = 1 << maxKeys
	maxCells = 64 * 64
	// never is the length of a route that does not exist. The sum of two fits an int32.
	never = math.MaxInt32 / 2
)

// A Probe measures one puzzle at a time, and keeps what several features share.
type Probe struct {
	puzzle puzzle.Puzzle
	// small says that the puzzle has one robot, no letter past f and no piece twice, and is not huge.
	// Only then are its states few enough to search for every feature.
	small bool

	cells  []byte // inside a border of walls
	stride int
	places [pieces]int // of each piece in cells, or 0
	keys   int         // the set to take
	// sets is the number of sets of keys that its letters can form.
	sets int

	// The memory of the searches.
	unseen []uint8 // by state: 1 if it can be entered and has not been
	gain   []state // by cell: its key
	queue  []state
	open   []byte // for a flood: the cells, with a wall where it has been

	// These are found when first needed.
	reach  mutate.Reach
	usages [2]usage
	graph  graph
	auto   solvers.Solver
}

var probes = sync.Pool{New: func() any { return new(Probe) }}

// NewProbe returns a probe of p. Its Close lets the next one use its memory.
func NewProbe(p puzzle.Puzzle) *Probe {
	probe := probes.Get().(*Probe)
	probe.load(p)
	return probe
}

// Close ends the probe's use.
func (p *Probe) Close() { probes.Put(p) }

func (p *Probe) load(grid puzzle.Puzzle) {
	p.puzzle, p.stride, p.small = grid, grid.Cols()+1, len(grid.Cells()) <= maxCells
	p.places, p.keys, p.sets = [pieces]int{}, 0, 1
	p.reach, p.usages, p.graph.built = mutate.Reach{}, [2]usage{}, false
	p.cells = resized(p.cells, (grid.Rows()+2)*p.stride)
	for at := range p.cells {
		p.cells[at] = puzzle.Wall
	}
	for row := range grid.Rows() {
		copy(p.cells[(row+1)*p.stride:], grid.Row(row))
	}
	for at, cell := range p.cells {
		if cell == puzzle.Wall || cell == puzzle.Floor {
			continue
		}
		piece, ok := pieceOf(cell)
		if !ok || p.places[piece] != 0 {
			p.small = false
			return
		}
		p.places[piece] = at
		p.keys |= mutate.KeyBit(cell)
		p.sets = max(p.sets, 2*mutate.KeyBit(cell), 2*mutate.LockBit(cell))
	}
}

func (p *Probe) directions() [4]int { return [4]int{-p.stride, p.stride, -1, 1} }

func (p *Probe) reached() mutate.Reach {
	if p.reach.Entered == nil {
		p.reach = mutate.GridOf(p.puzzle).Reach()
	}
	return p.reach
}

// steps returns the answer: never if there is none, or if auto needs much memory to find it. A
// limit on time would make the result depend on the machine.
func (p *Probe) steps(ctx context.Context) int {
	if p.small {
		return p.keyGraph().answer
	}
	if p.auto == nil {
		entry, _ := solvers.Lookup("auto")
		p.auto, _ = entry.New(ctx, solvers.Limits{Memory: 32 << 20}) // a built-in solver always starts
	}
	steps, err := p.auto.Solve(ctx, p.puzzle)
	if err != nil || steps == puzzle.Unsolvable {
		return never
	}
	return steps
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
