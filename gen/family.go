package gen

import (
	"fmt"
	"strings"
)

// A Family is one way of making puzzles.
type Family struct{ Name, Description string }

// Families returns every family that [Spec.Families] may name.
func Families() []Family {
	list := make([]Family, len(families))
	for i, f := range families {
		list[i] = f.Family
	}
	return list
}

// families is in the order of the mix, which is part of what [Version] pins.
var families = []*family{&scatter, &maze, &braid, &rooms, &detour, &gauntlet, &edge, &vault}

type family struct {
	Family

	// fits must stay true if rows or columns are added, or keys taken away.
	fits func(shape) bool
	// terrain draws the floor on a board of solid wall.
	terrain func(*builder)
	// furnish adds the pieces. The result must be solvable if the recipe aims at that.
	furnish func(*builder)

	weight    int  // its share of a mix
	variants  int  // how many kinds it has, where the recipe chooses one
	spoiled   int  // if furnish always makes it solvable, the percentage to spoil when either will do
	stretches bool // its terrain still belongs to the family under board.Stretch
	extreme   bool // it favours the flattest, tallest and largest shapes
}

// spoiledShare keeps solvers honest about -1 in families that would always be solvable.
const spoiledShare = 8

func findFamily(name string) (*family, error) {
	var names []string
	for _, f := range families {
		if f.Name == name {
			return f, nil
		}
		names = append(names, f.Name)
	}
	return nil, fmt.Errorf("there is no family %q: choose from %s", name, strings.Join(names, ", "))
}

// A shape is the size of a puzzle and the number of its pieces.
type shape struct{ rows, cols, keys, robots int }

func (s shape) cells() int { return s.rows * s.cols }

func (s shape) pieces() int { return 2*s.keys + s.robots }

func (s shape) holdsPieces() bool { return s.cells() >= s.pieces() }
