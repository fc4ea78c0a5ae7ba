package gen

import (
	"fmt"

	"github.com/keymaze/keymaze/gen/internal/rng"
)

// A corpus opens with a ramp, over which sizes and keys grow from the least to the most, so that a
// solver's first failure tends to be small. The tour of extremes follows, and then plain chance.
const rampLength = 64

// A mix chooses the recipe for each index. Past the tour, every choice is drawn from that index's
// own stream, so that every Nth puzzle of a corpus is as good a sample as all of it.
type mix struct {
	request
	seed    uint64
	members []member
	weight  int // of all members
	tour    []recipe
}

// A member is a family in a mix.
type member struct {
	*family
	maxKeys int // that it can hold in the largest grid

	// Which of its layouts reach minSteps often enough, at its largest.
	longAsItIs, longIfStretched bool
}

func newMix(q request, seed uint64) (*mix, error) {
	m := &mix{request: q, seed: seed}
	var refusal error
	for _, f := range q.families {
		joined, err := m.admit(f)
		if err != nil && q.named {
			return nil, err
		}
		if err != nil {
			refusal = err
			continue
		}
		m.members = append(m.members, joined)
	}
	if len(m.members) == 0 {
		return nil, refusal
	}
	if q.minSteps > 0 {
		if err := m.keepLongEnough(); err != nil {
			return nil, err
		}
	} else {
		m.planTour()
	}
	for _, f := range m.members {
		m.weight += f.weight
	}
	return m, nil
}

func (m *mix) admit(f *family) (member, error) {
	r := m.base(f)
	if !f.fits(r.shape) {
		return member{}, specErrorf("Spec.Families %s does not fit in %s: "+
			"it needs more room, such as Spec.Rows/Cols %s", f.Name, m.describeShape(), leastSquare(f, r.shape))
	}
	if !r.fits() {
		return member{}, specErrorf("Spec.Solvable no: %s leaves no cell for a wall to shut a key in",
			m.describeShape())
	}
	for r.keys <= m.keys.Max && r.fits() {
		r.keys++
	}
	return member{family: f, maxKeys: r.keys - 1}, nil
}

func leastSquare(f *family, s shape) string {
	s.rows, s.cols = 1, 1
	for !f.fits(s) {
		s.rows, s.cols = s.rows+1, s.cols+1
	}
	return fmt.Sprintf("%dx%d", s.rows, s.cols)
}

// base returns a recipe of the roomiest shape, without a seed.
func (m *mix) base(f *family) recipe {
	r := recipe{family: f, shape: m.roomiest(), walls: anyWalls, aim: m.solvable}
	if f == &scatter {
		r.walls = m.walls
	}
	return r
}

func (m *mix) recipe(i int64) recipe {
	if stop := i - rampLength; stop >= 0 && stop < int64(len(m.tour)) {
		return m.tour[stop]
	}
	random := rng.ForIndex(m.seed, i)
	f := m.pick(&random)
	rows, cols, keys := m.rows, m.cols, Range{m.keys.Min, f.maxKeys}
	if i < rampLength {
		// The ramp starts a little way up, where there are enough puzzles not to repeat.
		const head = 12
		part, whole := int(i)+head, rampLength+head
		rows, cols, keys = rows.bottom(part, whole), cols.bottom(part, whole), keys.bottom(part, whole)
	} else {
		rows, cols, keys = favourExtremes(&random, f.family, rows, cols, keys)
	}
	r := m.draw(&random, f.family, rows, cols, keys)
	if r.aim == Any && random.Percent(f.spoiled) {
		r.aim = No
		if !r.fits() {
			r.aim = Any
		}
	}
	return r
}

func (m *mix) pick(random *rng.Source) *member {
	i := 0
	for ticket := random.Below(m.weight); ticket >= m.members[i].weight; i++ {
		ticket -= m.members[i].weight
	}
	return &m.members[i]
}

// bottom returns the lowest part/whole of r.
func (r Range) bottom(part, whole int) Range { return Range{r.Min, r.Min + (r.Max-r.Min)*part/whole} }

// top returns the highest part/whole of r.
func (r Range) top(part, whole int) Range { return Range{r.Max - (r.Max-r.Min)*part/whole, r.Max} }

func (r Range) least() Range { return Range{r.Min, r.Min} }

func (r Range) most() Range { return Range{r.Max, r.Max} }

// favourExtremes sometimes narrows the ranges to their ends. Tables overflow at the largest size
// only, which an even draw would hardly ever give.
func favourExtremes(random *rng.Source, f *family, rows, cols, keys Range) (_, _, _ Range) {
	const largest, flat = 6, 12 // percentages
	switch roll := random.Below(100); {
	case roll < largest:
		return rows.most(), cols.most(), keys.most()
	case !f.extreme:
	case roll < largest+flat:
		return rows.least(), cols.most(), keys
	case roll < largest+2*flat:
		return rows.most(), cols.least(), keys
	case roll < largest+3*flat:
		return rows.most(), cols.most(), keys
	}
	return rows, cols, keys
}

// draw returns a recipe within the ranges, or if the keys need it, in a larger grid of the request.
func (m *mix) draw(random *rng.Source, f *family, rows, cols, keys Range) recipe {
	const tries = 8
	r := m.base(f)
	r.seed = random.Uint64() >> (64 - seedBits)
	r.keys = random.Between(keys.Min, keys.Max)
	for range tries {
		r.rows, r.cols = random.Between(rows.Min, rows.Max), random.Between(cols.Min, cols.Max)
		if r.fits() {
			return r
		}
	}
	for !r.fits() {
		if r.cols == m.cols.Max || r.rows < m.rows.Max && random.Percent(50) {
			r.rows++
		} else {
			r.cols++
		}
	}
	return r
}

// planTour lists each variant of each family at its smallest, flattest, tallest and largest.
func (m *mix) planTour() {
	random := rng.ForIndex(m.seed, -1)
	for _, f := range m.members {
		keys := Range{m.keys.Min, f.maxKeys}
		corners := [][3]Range{
			{m.rows.least(), m.cols.least(), keys.least()},
			{m.rows.least(), m.cols.most(), keys},
			{m.rows.most(), m.cols.least(), keys},
			{m.rows.most(), m.cols.most(), keys.most()},
		}
		for _, c := range corners {
			for variant := range max(1, f.variants) {
				r := m.draw(&random, f.family, c[0], c[1], c[2])
				for f.variants > 0 && r.variant() != variant {
					r = m.draw(&random, f.family, c[0], c[1], c[2])
				}
				m.tour = append(m.tour, r)
			}
		}
	}
	rng.Shuffle(&random, m.tour)
}
