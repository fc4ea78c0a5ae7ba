package gen

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/keymaze/keymaze/gen/internal/board"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Range is the whole numbers from Min to Max, both included.
type Range struct{ Min, Max int }

func (r Range) holds(n int) bool { return r.Min <= n && n <= r.Max }

func (r Range) text() string {
	if r.Min == r.Max {
		return strconv.Itoa(r.Min)
	}
	return fmt.Sprintf("%d..%d", r.Min, r.Max)
}

// Solvability says whether puzzles must have an answer.
type Solvability int

// The values of Solvability.
const (
	Any Solvability = iota
	Yes
	No
)

// A Spec says which puzzles to make. The zero Spec is a mix of legal LeetCode tests.
type Spec struct {
	Seed uint64

	// Preset gives the defaults of Families, Rows, Cols and Keys. It is "leetcode" or "aoc".
	// Left empty, it is "aoc" if the only family is vault, and otherwise "leetcode".
	Preset string
	// Families are the names to draw from, in any order. See [Families].
	Families []string

	// Rows, Cols and Keys are drawn from these ranges, as far as the pieces fit in the grid.
	Rows, Cols, Keys *Range
	// Robots is the number of starts. Zero means one.
	Robots int
	// Walls is the chance that a cell of scatter is a wall, to the nearest thousandth. It makes
	// scatter the default family.
	Walls *float64

	Solvable Solvability
	// MinSteps is the least answer. Above zero, it implies that puzzles are solvable.
	MinSteps int

	// Exhaustive lists every puzzle within Rows, Cols and Keys once, and ignores Seed.
	Exhaustive bool

	// Sweep, if it has values, overrides Keys, Rows and Cols, or Walls.
	Sweep Sweep
}

// A SpecError says why the puzzles of a spec cannot be made. It names fields as in "Spec.Keys".
type SpecError string

func (e SpecError) Error() string { return string(e) }

func specErrorf(format string, args ...any) error { return SpecError(fmt.Sprintf(format, args...)) }

var (
	sideLimits = Range{1, puzzle.MaxSide}
	keyLimits  = Range{0, board.MaxKeys}
)

type preset struct {
	families   []*family
	side, keys Range
}

var leetCodeSide, leetCodeKeys = puzzle.LeetCode.Limits()

var presets = map[string]preset{
	"leetcode": {
		[]*family{&scatter, &maze, &braid, &rooms, &detour, &gauntlet, &edge},
		Range{1, leetCodeSide}, Range{1, leetCodeKeys},
	},
	"aoc": {[]*family{&vault}, Range{81, 81}, Range{26, 26}},
}

// A request is a Spec that is checked and has its defaults filled in, less the seed.
type request struct {
	preset           string
	families         []*family
	named            bool // the families were asked for, so none may be left out
	rows, cols, keys Range
	robots           int
	walls            int
	solvable         Solvability
	minSteps         int
	exhaustive       bool
}

func newRequest(s Spec) (request, error) {
	q := request{
		preset: s.Preset, named: len(s.Families) > 0, robots: cmp.Or(s.Robots, 1), walls: anyWalls,
		solvable: s.Solvable, minSteps: s.MinSteps, exhaustive: s.Exhaustive,
	}
	for _, name := range s.Families {
		if _, err := findFamily(name); err != nil {
			return q, specErrorf("Spec.Families: %v", err)
		}
	}
	unnamed := func(f *family) bool { return !slices.Contains(s.Families, f.Name) }
	q.families = slices.DeleteFunc(slices.Clone(families), unnamed)
	if q.preset == "" {
		q.preset = "leetcode"
		if slices.Equal(q.families, presets["aoc"].families) {
			q.preset = "aoc"
		}
	}
	defaults, ok := presets[q.preset]
	if !ok {
		return q, specErrorf("Spec.Preset: there is no preset %q: choose leetcode or aoc", q.preset)
	}
	q.rows, q.cols = *cmp.Or(s.Rows, &defaults.side), *cmp.Or(s.Cols, &defaults.side)
	q.keys = *cmp.Or(s.Keys, &defaults.keys)
	if s.Walls != nil {
		if inRange := *s.Walls >= 0 && *s.Walls <= 1; !inRange {
			return q, specErrorf("Spec.Walls %v: the share of walls must be from 0 to 1", *s.Walls)
		}
		q.walls = int(math.Round(*s.Walls * allWalls))
		defaults.families = []*family{&scatter}
	}
	if !q.named {
		q.families = defaults.families
	}
	if err := cmp.Or(q.checkLimits(), q.checkConflicts()); err != nil {
		return q, err
	}
	if q.minSteps > 0 {
		q.solvable = Yes
	}
	if q.minSteps > 0 || q.solvable == No {
		q.keys.Min = max(q.keys.Min, 1)
	}
	if s := q.roomiest(); !s.holdsPieces() {
		return q, specErrorf("%s: the starts, keys and locks need %d cells, but the grid has only %d",
			q.describeShape(), s.pieces(), s.cells())
	}
	return q, nil
}

func (q request) checkLimits() error {
	switch {
	case q.rows.Min > q.rows.Max || q.cols.Min > q.cols.Max:
		return specErrorf("Spec.Rows/Cols %s: a range must go from low to high", q.size())
	case min(q.rows.Min, q.cols.Min) < sideLimits.Min || max(q.rows.Max, q.cols.Max) > sideLimits.Max:
		return specErrorf("Spec.Rows/Cols %s: rows and columns must be from 1 to %d", q.size(), sideLimits.Max)
	case q.keys.Min > q.keys.Max:
		return specErrorf("Spec.Keys %s: a range must go from low to high", q.keys.text())
	case !keyLimits.holds(q.keys.Min) || !keyLimits.holds(q.keys.Max):
		return specErrorf("Spec.Keys %s: keys must be from %d to %d", q.keys.text(), keyLimits.Min, keyLimits.Max)
	case q.robots < 1 || q.robots > puzzle.MaxRobots:
		return specErrorf("Spec.Robots %d: robots must be from 1 to %d", q.robots, puzzle.MaxRobots)
	case q.solvable < Any || q.solvable > No:
		return SpecError("Spec.Solvable must be yes, no or any")
	case q.minSteps < 0:
		return specErrorf("Spec.MinSteps %d: the number of steps cannot be negative", q.minSteps)
	}
	return nil
}

func (q request) checkConflicts() error {
	switch {
	case q.exhaustive && (q.named || q.walls != anyWalls || q.solvable != Any || q.minSteps > 0):
		return SpecError("Spec.Exhaustive lists every puzzle, " +
			"so it cannot go with Spec.Families, Spec.Walls, Spec.Solvable or Spec.MinSteps")
	case q.walls != anyWalls && !slices.Contains(q.families, &scatter):
		return SpecError("Spec.Walls applies only to scatter, which Spec.Families leaves out")
	case q.minSteps > 0 && q.solvable == No:
		return SpecError("Spec.MinSteps cannot go with Spec.Solvable no: an unsolvable puzzle has no steps")
	case q.keys.Max == 0 && q.solvable == No:
		return SpecError("Spec.Solvable no cannot go with Spec.Keys 0: a puzzle without keys is already solved")
	case q.keys.Max == 0 && q.minSteps > 0:
		return SpecError("Spec.MinSteps cannot go with Spec.Keys 0: a puzzle without keys is already solved")
	}
	return nil
}

// roomiest returns the shape that fits a family if any does.
func (q request) roomiest() shape { return shape{q.rows.Max, q.cols.Max, q.keys.Min, q.robots} }

func (q request) size() string {
	if q.rows == q.cols && q.rows.Min != q.rows.Max {
		return q.rows.text()
	}
	return q.rows.text() + "x" + q.cols.text()
}

func (q request) describeShape() string {
	text := fmt.Sprintf("Spec.Rows/Cols %s with Spec.Keys %s", q.size(), q.keys.text())
	if q.robots > 1 {
		text += fmt.Sprintf(" and Spec.Robots %d", q.robots)
	}
	return text
}

// A setting is one part of a request, under the name that stored identities give it.
type setting struct{ name, value string }

// settings returns all that decides the puzzles, apart from the seed.
func (q request) settings() []setting {
	names := []string{exhaustive.Name}
	if !q.exhaustive {
		names = nil
		for _, f := range q.families {
			names = append(names, f.Name)
		}
	}
	walls := "any"
	if q.walls != anyWalls {
		walls = strconv.FormatFloat(float64(q.walls)/allWalls, 'f', -1, 64)
	}
	return []setting{
		{"family", strings.Join(names, ",")},
		{"size", q.size()},
		{"keys", q.keys.text()},
		{"robots", strconv.Itoa(q.robots)},
		{"walls", walls},
		{"solvable", aimNames[q.solvable]},
		{"min-steps", strconv.Itoa(q.minSteps)},
	}
}
