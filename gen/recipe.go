package gen

import (
	"errors"
	"fmt"
	"regexp"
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
	walls int         // in thousandths of the cells, or anyWalls
	aim   Solvability // with Any, the puzzle is as the family leaves it
	seed  uint64      // for the exhaustive listing, the puzzle's rank among those of its shape
}

const (
	anyWalls = -1
	allWalls = 1000

	// seedBits keeps ids short. Of a billion puzzles of one shape, under one in a million repeats.
	seedBits = 50
	seedBase = 32
)

// stretched is one more aim of a recipe: solvable, with the pieces laid out by board.Stretch.
const stretched = No + 1

var aimNames = []string{Any: "any", Yes: "yes", No: "no", stretched: "long"}

// variant says which of its family's kinds the puzzle is.
func (r *recipe) variant() int { return int(r.seed % uint64(r.family.variants)) }

// fits reports whether the recipe can be built.
func (r *recipe) fits() bool {
	return r.family.fits(r.shape) && (r.aim != No || board.CanSeal(r.rows, r.cols, r.keys, r.robots))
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
	if r.aim != Any {
		id = append(append(id, '-'), aimNames[r.aim]...)
	}
	return string(strconv.AppendUint(append(id, '-'), r.seed, seedBase))
}

func appendField(id []byte, prefix string, value int) []byte {
	return strconv.AppendInt(append(id, prefix...), int64(value), 10)
}

var errNotAnID = errors.New("not the id of a generated puzzle, which looks like g1-maze-30x30-k6-8kq0c3v1ft")

var idPattern = regexp.MustCompile(`^g\d+-(\w+)-(\d+)x(\d+)-k(\d+)(?:-r(\d+))?(?:-w(\d+))?(?:-(\w+))?-(\w+)$`)

func parseID(id string) (r recipe, err error) {
	prefix, _, _ := strings.Cut(id, "-")
	if version := number(strings.TrimPrefix(prefix, "g"), 0); version > 0 && version != Version && id[0] == 'g' {
		return r, fmt.Errorf("made by version %d of the generator, but this is version %d", version, Version)
	}
	part := idPattern.FindStringSubmatch(id)
	if part == nil {
		return r, errNotAnID
	}
	r.family = &exhaustive
	if part[1] != exhaustive.Name {
		r.family, err = findFamily(part[1])
	}
	r.shape = shape{number(part[2], 0), number(part[3], 0), number(part[4], 0), number(part[5], 1)}
	r.walls, r.aim = number(part[6], anyWalls), Solvability(max(0, slices.Index(aimNames, part[7])))
	r.seed, _ = strconv.ParseUint(part[8], seedBase, 64)
	// Writing the id out again catches every part that is unknown or out of range.
	if err == nil && (r.id() != id || !r.valid()) {
		err = errNotAnID
	}
	return r, err
}

func number(digits string, otherwise int) int {
	if n, err := strconv.Atoi(digits); err == nil {
		return n
	}
	return otherwise
}

// valid reports whether some spec could have led to the recipe.
func (r *recipe) valid() bool {
	switch {
	case !sideLimits.holds(r.rows), !sideLimits.holds(r.cols), !keyLimits.holds(r.keys),
		r.robots < 1, r.robots > puzzle.MaxRobots, !r.fits(),
		r.walls != anyWalls && (r.family != &scatter || r.walls > allWalls),
		r.aim == stretched && !r.family.stretches:
		return false
	case r.family == &exhaustive:
		count, ok := r.count()
		return ok && r.seed < uint64(count) && r.aim == Any
	}
	return r.seed < 1<<seedBits
}
