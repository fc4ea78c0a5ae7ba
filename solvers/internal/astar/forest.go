package astar

import (
	"math"

	"github.com/keymaze/keymaze/solvers/internal/budget"
)

// A forestBound holds for any robots and any copies of keys. The legs that are left join each
// missing key to another or to a robot, so they are no shorter than a spanning tree of the robots,
// taken as one, and the keys, each taken at whichever copy is nearest.
type forestBound struct {
	plan    *plan
	toKey   [][maxKeys]int32 // from each stop
	between [maxKeys][maxKeys]int32
}

func (f *forestBound) prepare(b *budget.Budget, p *plan) error {
	if err := budget.Resize(b, &f.toKey, len(p.stops)); err != nil {
		return err
	}
	f.plan = p
	var unreached [maxKeys]int32
	budget.Fill(unreached[:], far)
	budget.Fill(f.between[:], unreached)
	for from, stop := range p.stops {
		toKey := &f.toKey[from]
		*toKey = unreached
		for to := range p.stops {
			for key := range members(p.stops[to].keys) {
				toKey[key] = min(toKey[key], p.distance(from, to))
			}
		}
		for own := range members(stop.keys) {
			for key := range members(p.keys) {
				f.between[own][key] = min(f.between[own][key], toKey[key])
			}
		}
	}
	return nil
}

func (f *forestBound) of(s state) (weight int) {
	var outside [maxKeys]struct{ key, link int32 }
	left := 0
	for key := range members(f.plan.keys &^ s.held()) {
		link := int32(far)
		for robot := range f.plan.regions {
			link = min(link, f.toKey[s.at(robot)][key])
		}
		outside[left].key, outside[left].link = int32(key), link
		left++
	}
	for edges := &f.toKey[s.at(0)]; left > 0; left-- {
		lightest := math.MaxInt
		for i := range outside[:left] {
			o := &outside[i]
			o.link = min(o.link, edges[o.key])
			lightest = min(lightest, int(o.link)<<5|i)
		}
		weight += lightest >> 5
		edges, outside[lightest&31] = &f.between[outside[lightest&31].key], outside[left-1]
	}
	return weight
}
