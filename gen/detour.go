package gen

import (
	"github.com/keymaze/keymaze/gen/internal/board"
	"github.com/keymaze/keymaze/gen/internal/lattice"
	"github.com/keymaze/keymaze/gen/internal/rng"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// detour is a maze in which every lock closes a short cut, so the best way between two keys
// depends on the keys in hand.
var detour = family{
	Family:  Family{"detour", "locked short cuts with a longer way round, and keys on the way to other keys"},
	fits:    fitsDetour,
	terrain: mazeTerrain,
	furnish: furnishDetour,
	weight:  2,
	spoiled: spoiledShare,
}

func fitsDetour(s shape) bool {
	gaps := (junctions(s.rows) - 1) * (junctions(s.cols) - 1)
	return fitsMaze(s) && gaps >= s.keys
}

func furnishDetour(b *builder) {
	b.Cells[b.lattice.Root()] = puzzle.Start
	b.addRobots(b.robots - 1)
	b.keysOnTheWay()
	b.gaps = b.lattice.Gaps(b.gaps[:0])
	for n := range b.keys {
		b.Cells[b.breach(b.takeShortCut())] = board.Lock(n)
	}
}

// keysOnTheWay puts about half of the keys between the start and the key placed before.
func (b *builder) keysOnTheWay() {
	nodes, order := b.lattice.Nodes, b.lattice.Order
	letters := b.ShuffledLetters(b.keys)
	var node lattice.Node
	for _, letter := range letters[:b.keys] {
		if node.Depth > 1 && b.Rand.Percent(50) {
			for range b.Rand.Between(1, int(node.Depth)-1) {
				node = nodes[node.Parent]
			}
		} else {
			node = nodes[order[b.Rand.Below(len(order))]]
		}
		at := int(node.At)
		if b.Cells[at] != puzzle.Floor {
			at = b.Vacancy()
		}
		b.Cells[at] = board.Key(letter)
	}
}

// takeShortCut draws a few gaps, and keeps the one whose sides differ most in their distance from
// the start.
func (b *builder) takeShortCut() lattice.Gap {
	const draws = 4
	saving := func(g lattice.Gap) int32 {
		from, to := b.lattice.Nodes[g.From].Depth, b.lattice.Nodes[g.To].Depth
		return max(from-to, to-from)
	}
	best := rng.Take(&b.Rand, &b.gaps)
	for range min(draws-1, len(b.gaps)) {
		if other := &b.gaps[b.Rand.Below(len(b.gaps))]; saving(*other) > saving(best) {
			best, *other = *other, best
		}
	}
	return best
}
