package results

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
	"strconv"

	"github.com/keymaze/keymaze/results/internal/text"
)

// maxFamilies bounds the groups that a corpus's own labels can make. Later ones share a group.
const maxFamilies = 24

// A dimension is one way to group puzzles.
type dimension struct {
	by    string
	sweep bool
	// classify returns the group of a range's puzzle i, and describe that group's label and value.
	classify func(r *Range, i int) int
	describe func(group int) (string, float64)
	samples  map[int]*sample
}

func dimensionsOf(run Run) []dimension {
	dimensions := []dimension{byFamily(), bySize(), byKeys()}
	if sweep := run.Corpus.Sweep; len(sweep.Values) > 0 {
		dimensions = slices.DeleteFunc(dimensions, func(d dimension) bool { return d.by == sweep.Parameter })
		dimensions = slices.Insert(dimensions, 0, bySweep(sweep))
	}
	for i := range dimensions {
		dimensions[i].samples = map[int]*sample{}
	}
	return dimensions
}

func byFamily() dimension {
	var families []string
	return dimension{
		by: "family",
		classify: func(r *Range, i int) int {
			if group := slices.Index(families, r.Batch.Families[i]); group >= 0 {
				return group
			}
			if len(families) == maxFamilies {
				return maxFamilies
			}
			families = append(families, r.Batch.Families[i])
			return len(families) - 1
		},
		describe: func(group int) (string, float64) {
			if group == maxFamilies {
				return "(others)", 0
			}
			return cmp.Or(families[group], "(none)"), 0
		},
	}
}

// bySize puts grids together whose numbers of cells round up to the same power of four.
func bySize() dimension {
	const smallest = 2 // up to 16 cells
	return dimension{
		by: "size",
		classify: func(r *Range, i int) int {
			cells := max(1, r.Batch.Rows[i]*r.Batch.Cols[i])
			return max(smallest, (bits.Len(uint(cells-1))+1)/2)
		},
		describe: func(group int) (string, float64) {
			least, most := int64(1), int64(1)<<(2*group)
			if group > smallest {
				least = most/4 + 1
			}
			return text.Count(least) + "-" + text.Count(most) + " cells", float64(most)
		},
	}
}

func byKeys() dimension {
	return dimension{
		by:       "keys",
		classify: func(r *Range, i int) int { return r.Batch.Keys[i] },
		describe: func(keys int) (string, float64) { return strconv.Itoa(keys), float64(keys) },
	}
}

func bySweep(sweep Sweep) dimension {
	return dimension{
		by: sweep.Parameter, sweep: true,
		classify: func(r *Range, i int) int {
			return slices.Index(sweep.Values, sweep.Values[r.Index(i)%int64(len(sweep.Values))])
		},
		describe: func(group int) (string, float64) {
			return strconv.FormatFloat(sweep.Values[group], 'g', 6, 64), sweep.Values[group]
		},
	}
}

func (d dimension) add(r *Range, batch *logBatch) {
	members := map[int][]int{}
	for i := range int(r.Count) {
		group := d.classify(r, i)
		members[group] = append(members[group], i)
	}
	for group, puzzles := range members {
		if d.samples[group] == nil {
			d.samples[group] = newSample(len(batch.times))
		}
		d.samples[group].add(batch, puzzles)
	}
}

// tells is false where all puzzles are alike, unless the dimension was swept.
func (d dimension) tells() bool { return len(d.samples) > 1 || d.sweep && len(d.samples) == 1 }

func (d dimension) breakdown(solvers []SolverSummary) Breakdown {
	label := func(id int) string { label, _ := d.describe(id); return label }
	value := func(id int) float64 { _, value := d.describe(id); return value }
	ids := slices.SortedFunc(maps.Keys(d.samples), func(a, b int) int {
		return cmp.Or(cmp.Compare(value(a), value(b)), cmp.Compare(label(a), label(b)), cmp.Compare(a, b))
	})
	b := Breakdown{By: d.by, Sweep: d.sweep}
	var samples []*sample
	for _, id := range ids {
		s := d.samples[id]
		group := Group{Label: label(id), Value: value(id), Puzzles: s.puzzles}
		group.Ranks, group.Lead = s.standings(solvers)
		for solver := range solvers {
			group.Times = append(group.Times, s.geomean(solver))
		}
		b.Groups, samples = append(b.Groups, group), append(samples, s)
	}
	if d.sweep {
		b.Crossings = crossings(b.Groups, samples, solvers)
	}
	return b
}

// crossings follows each pair of ranked solvers along a sweep, past values with no clear difference.
func crossings(groups []Group, samples []*sample, solvers []SolverSummary) (found []Crossing) {
	for a, b := range pairsOf(len(solvers)) {
		leader, led := -1, 0.0
		for i, group := range groups {
			ratio := samples[i].ratio(a, b)
			if group.Ranks[a] == 0 || group.Ranks[b] == 0 || ratio == nil || !ratio.Clear() {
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
	}
	slices.SortStableFunc(found, func(a, b Crossing) int { return cmp.Compare(a.To, b.To) })
	return found
}
