package gen

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/keymaze/keymaze/gen/internal/board"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A recipe is all that decides a puzzle, and an id is a recipe written out.
type recipe struct {
	family *family
	shape
	walls int // in thousandths of the cells, or anyWalls
	aim   aim
	seed  uint64 // for the exhaustive listing, the puzzle's rank among those of its shape
}

const (
	anyWalls = -1
	allWalls = 1000

	// seedBits keeps ids short. Of a billion puzzles of one shape, under one in a million repeats.
	seedBits = 50
	seedBase = 32
)

// An aim is what a recipe's puzzle is made to be.
type aim int

const (
	aimAny aim = iota // as the family leaves it
	aimSolvable
	aimUnsolvable
	aimLong // solvable, with the pieces laid out by board.Stretch
)

var aimNames = []string{aimSolvable: "yes", aimUnsolvable: "no", aimLong: "long"}

// variant says which of its family's kinds the puzzle is.
func (r *recipe) variant() int { return int(r.seed % uint64(r.family.variants)) }

// fits reports whether the recipe can be built.
func (r *recipe) fits() bool {
	return r.family.fits(r.shape) && (r.aim != aimUnsolvable || board.CanSeal(r.rows, r.cols, r.keys, r.robots))
}

// id returns a text such as g1-scatter-30x30-k6-r2-w250-yes-8kq0c3v1ft, less the parts that are
// at their defaults.
func (r *recipe) id() string {
	id := appendField(make([]byte, 0, 64), "g", Version)
	id = append(append(id, '-'), r.family.Name...)
	id = appendField(id, "-", r.rows)
	id = appendField(id, "x", r.cols)
	id = appendField(id, "-k", r.keys)
	if r.robots != 1 {
		id = appendField(id, "-r", r.robots)
	}
	if r.walls != anyWalls {
		id = appendField(id, "-w", r.walls)
	}
	if r.aim != aimAny {
		id = append(append(id, '-'), aimNames[r.aim]...)
	}
	return string(strconv.AppendUint(append(id, '-'), r.seed, seedBase))
}

func appendField(id []byte, prefix string, value int) []byte {
	return strconv.AppendInt(append(id, prefix...), int64(value), 10)
}

var errNotAnID = errors.New("not the id of a generated puzzle, which looks like g1-maze-30x30-k6-8kq0c3v1ft")

func parseID(id string) (recipe, error) {
	parts := strings.Split(id, "-")
	if version := number(parts[0], "g"); version > 0 && version != Version {
		return recipe{}, fmt.Errorf("made by version %d of the generator, but this is version %d", version, Version)
	}
	if len(parts) < 5 {
		return recipe{}, errNotAnID
	}
	r := recipe{family: &exhaustive, walls: anyWalls}
	var err error
	if parts[1] != exhaustive.Name {
		if r.family, err = findFamily(parts[1]); err != nil {
			return recipe{}, err
		}
	}
	rows, cols, _ := strings.Cut(parts[2], "x")
	r.shape = shape{number(rows, ""), number(cols, ""), number(parts[3], "k"), 1}
	for _, part := range parts[4 : len(parts)-1] {
		switch {
		case strings.HasPrefix(part, "r"):
			r.robots = number(part, "r")
		case strings.HasPrefix(part, "w"):
			r.walls = number(part, "w")
		default:
			r.aim = aim(max(0, slices.Index(aimNames, part)))
		}
	}
	r.seed, err = strconv.ParseUint(parts[len(parts)-1], seedBase, 64)
	// Writing the id out again catches every part that is unknown, repeated or out of order.
	if err != nil || r.id() != id || !r.valid() {
		return recipe{}, errNotAnID
	}
	return r, nil
}

// number returns the number that follows prefix in s, or -1.
func number(s, prefix string) int {
	digits, found := strings.CutPrefix(s, prefix)
	n, err := strconv.Atoi(digits)
	if !found || err != nil {
		return -1
	}
	return n
}

// valid reports whether some spec could have led to the recipe.
func (r *recipe) valid() bool {
	switch {
	case !sideLimits.holds(r.rows), !sideLimits.holds(r.cols), !keyLimits.holds(r.keys),
		r.robots < 1, r.robots > puzzle.MaxRobots, !r.fits(),
		r.walls != anyWalls && (r.family != &scatter || r.walls > allWalls),
		r.aim == aimLong && !r.family.stretches:
		return false
	case r.family == &exhaustive:
		count, ok := r.count()
		return ok && r.seed < uint64(count) && r.aim == aimAny
	}
	return r.seed < 1<<seedBits
}
