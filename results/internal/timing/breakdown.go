package timing

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/results/internal/text"
)

// A Breakdown splits the puzzles of a timed run into groups.
type Breakdown struct {
	// By is "family", "size", "keys" or "walls". Sweep says that the run varied it on purpose.
	By     string  `json:"by"`
	Sweep  bool    `json:"sweep,omitempty"`
	Groups []Group `json:"groups"`
	// Crossings are the places in a sweep where one solver overtakes another.
	Crossings []Crossing `json:"crossings,omitempty"`
}

// A Group is the puzzles that have one family, size, number of keys or value of a sweep.
type Group struct {
	Label string `json:"label"`
	// Value is the sweep's value, the number of keys, or the most cells. A family has none.
	Value   float64 `json:"value"`
	Puzzles int64   `json:"puzzles"`
	// Times holds each solver's geometric mean in nanoseconds, and 0 for one that has no times.
	Times []float64 `json:"geomean_ns"`
	// Ranks holds each solver's rank within the group.
	Ranks []int `json:"ranks"`
	Lead  *Lead `json:"lead,omitempty"`
}

// A Crossing says that solver Below is clearly the faster of two where the swept value is From, and
// solver Above where it is To. At no value in between is either.
type Crossing struct {
	Below string  `json:"below"`
	Above string  `json:"above"`
	From  float64 `json:"from"`
	To    float64 `json:"to"`
}

// A Puzzle is what groupings go by.
type Puzzle struct {
	Index       int64
	Family      string
	Cells, Keys int
}

// A Grouping gathers the times of one [Breakdown].
type Grouping struct {
	by      string
	sweep   gen.Sweep
	samples map[groupKey]*Sample
}

// A groupKey is a family or a number.
type groupKey struct {
	family string
	value  float64
}

// Groupings returns all ways to group a run's puzzles, and first its sweep if that has values.
func Groupings(sweep gen.Sweep) (all []*Grouping) {
	if len(sweep.Values) > 0 {
		all = append(all, &Grouping{sweep.Parameter, sweep, map[groupKey]*Sample{}})
	}
	for _, by := range []string{"family", "size", "keys"} {
		if by != sweep.Parameter {
			all = append(all, &Grouping{by: by, samples: map[groupKey]*Sample{}})
		}
	}
	return all
}

func (g *Grouping) swept() bool { return len(g.sweep.Values) > 0 }

const (
	maxFamilies   = 24 // A corpus's own labels can make any number. Later ones share a group.
	smallestCells = 16
)

func (g *Grouping) keyOf(p Puzzle) groupKey {
	switch {
	case g.swept():
		return groupKey{value: g.sweep.Values[g.sweep.Step(p.Index)]}
	case g.by == "keys":
		return groupKey{value: float64(p.Keys)}
	case g.by == "size": // the cells, rounded up to a power of four
		exponent := (bits.Len(uint(max(smallestCells, p.Cells)-1)) + 1) / 2
		return groupKey{value: math.Pow(4, float64(exponent))}
	}
	key := groupKey{family: cmp.Or(p.Family, "(none)")}
	if g.samples[key] == nil && len(g.samples) >= maxFamilies {
		key.family = "(others)"
	}
	return key
}

func (g *Grouping) label(key groupKey) string {
	if g.by != "size" || g.swept() {
		return cmp.Or(key.family, strconv.FormatFloat(key.value, 'g', 6, 64))
	}
	least, most := int64(1), int64(key.value)
	if most > smallestCells {
		least = most/4 + 1
	}
	return text.Count(least) + "-" + text.Count(most) + " cells"
}

// Add takes a batch and its puzzles.
func (g *Grouping) Add(batch *Batch, puzzles []Puzzle) {
	members := map[*Sample][]int{}
	for i, p := range puzzles {
		key := g.keyOf(p)
		if g.samples[key] == nil {
			g.samples[key] = NewSample(len(batch.times))
		}
		members[g.samples[key]] = append(members[g.samples[key]], i)
	}
	for sample, positions := range members {
		sample.Add(batch, positions)
	}
}

// Breakdown ranks the solvers in each group. The groups are in the order of their values, and then of their labels.
func (g *Grouping) Breakdown(solvers []Entrant) Breakdown {
	b := Breakdown{By: g.by, Sweep: g.swept()}
	for key, sample := range g.samples {
		group := Group{Label: g.label(key), Value: key.value, Puzzles: sample.puzzles}
		group.Ranks, group.Lead = sample.Rank(solvers)
		for solver := range solvers {
			group.Times = append(group.Times, sample.geomean(solver))
		}
		b.Groups = append(b.Groups, group)
	}
	slices.SortFunc(b.Groups, func(a, b Group) int {
		return cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(a.Label, b.Label))
	})
	if b.Sweep {
		b.Crossings = g.crossings(b.Groups, solvers)
	}
	return b
}

// crossings follows each pair of solvers that did not fail along a sweep. Among many it follows only
// those that are clearly the fastest at some value.
func (g *Grouping) crossings(groups []Group, solvers []Entrant) (found []Crossing) {
	var followed []int
	for a, solver := range solvers {
		wins := func(g Group) bool { return g.Lead != nil && g.Lead.Clear && g.Lead.Fastest == solver.Name }
		if solver.Failed || text.Many(len(solvers)) && !slices.ContainsFunc(groups, wins) {
			continue
		}
		for _, b := range followed {
			found = append(found, g.crossingsOf(groups, solvers, a, b)...)
		}
		followed = append(followed, a)
	}
	slices.SortStableFunc(found, func(a, b Crossing) int { return cmp.Compare(a.To, b.To) })
	return found
}

// crossingsOf goes past values with no clear difference.
func (g *Grouping) crossingsOf(groups []Group, solvers []Entrant, a, b int) (found []Crossing) {
	leader, led := -1, 0.0
	for _, group := range groups {
		ratio := g.samples[groupKey{value: group.Value}].Ratio(a, b)
		if !ratio.Clear() {
			continue
		}
		faster := a
		if ratio.Value > 1 {
			faster = b
		}
		if leader >= 0 && faster != leader {
			found = append(found, Crossing{solvers[leader].Name, solvers[faster].Name, led, group.Value})
		}
		leader, led = faster, group.Value
	}
	return found
}
