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
}

func dimensionsOf(run Run) []dimension {
	dimensions := []dimension{byFamily(), bySize(), byKeys()}
	if sweep := run.Corpus.Sweep; len(sweep.Values) > 0 {
		dimensions = slices.DeleteFunc(dimensions, func(d dimension) bool { return d.by == sweep.Parameter })
		dimensions = slices.Insert(dimensions, 0, bySweep(sweep))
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

// breakdowns leaves out each dimension in which all puzzles are alike, unless it was swept.
func (t *timetable) breakdowns(solvers []SolverSummary) []Breakdown {
	var breakdowns []Breakdown
	for i, d := range t.dimensions {
		samples := t.split(i)
		if len(samples) == 0 || len(samples) == 1 && !d.sweep {
			continue
		}
		breakdown := Breakdown{By: d.by, Sweep: d.sweep}
		for _, id := range slices.Sorted(maps.Keys(samples)) {
			group := samples[id].group(solvers)
			group.Label, group.Value = d.describe(int(id))
			breakdown.Groups = append(breakdown.Groups, group)
		}
		slices.SortStableFunc(breakdown.Groups, func(a, b Group) int {
			return cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(a.Label, b.Label))
		})
		breakdowns = append(breakdowns, breakdown)
	}
	return breakdowns
}

// split returns the sample of each group of a dimension.
func (t *timetable) split(dimension int) map[uint16]sample {
	samples := map[uint16]sample{}
	for _, batch := range t.batches {
		for i, group := range batch.groups[dimension] {
			s := samples[group]
			if len(s) == 0 || s[len(s)-1].batch != batch {
				s = append(s, part{batch: batch})
				samples[group] = s
			}
			last := &s[len(s)-1]
			last.at = append(last.at, int32(i))
		}
	}
	return samples
}

func (s sample) group(solvers []SolverSummary) Group {
	group := Group{Lead: s.lead(solvers, s.order(solvers))}
	for _, p := range s {
		group.Puzzles += int64(len(p.at))
	}
	for solver := range solvers {
		group.Times = append(group.Times, s.geomean(solver))
	}
	return group
}
