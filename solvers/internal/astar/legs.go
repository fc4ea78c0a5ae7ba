package astar

// A leg is a shortest walk to a stop, for the keys that are held.
type leg struct{ to, length int }

// movers returns the robots whose legs are worth trying. If the keys of others can change nothing
// about a robot's next leg, that leg may as well be the next of all.
func (p *plan) movers(held uint32) (robots uint32) {
	if !p.apart || len(p.regions) == 1 {
		return 1<<len(p.regions) - 1
	}
	for robot, region := range p.regions {
		own := region.keys &^ held
		if own == 0 {
			continue
		}
		awaited := region.coreLocks
		for _, stop := range p.stops[region.first:region.end] {
			if stop.keys&own != 0 && stop.needs&own == 0 {
				awaited |= stop.needs
			}
		}
		if awaited&^(held|own) == 0 {
			return 1 << robot
		}
		robots |= 1 << robot
	}
	return robots
}

// left returns the stops that a robot, if it is apart, has yet to make.
func (p *plan) left(robot int, held uint32) (stops stopSet) {
	for i := p.regions[robot].first; i < p.regions[robot].end; i++ {
		stops |= min(p.stops[i].keys&^held, 1) << (i % maxStops)
	}
	return stops
}

// dropWasteful removes the legs that walk past a branch which could be cleared now, and in which the
// robot does not end. It must go in and out at some time, and can do it no cheaper than in passing.
// Of two such branches at one fork, the first goes first.
func (p *plan) dropWasteful(legs []leg, at int, held uint32, left, ends stopSet) []leg {
	var needed, barred edgeSet
	for i := range members(left) {
		stop := &p.stops[i]
		needed |= stop.above
		barred |= stop.above * edgeSet(min(stop.gates&^held|ends>>i&1, 1))
	}
	ready, from := needed&^barred, &p.stops[at]
	kept := legs[:0]
	for _, leg := range legs {
		to := &p.stops[leg.to]
		passed, later := from.below, edgeSet(0)
		for edge := range members(from.above ^ to.above) {
			passed |= p.edges[edge].siblings
			later |= p.edges[edge].siblings & -(1 << edge & ready & to.above)
		}
		if passed&ready&^(from.above|to.above|later) == 0 {
			kept = append(kept, leg)
		}
	}
	return kept
}

// appendLegs appends a robot's legs to the keys that are missing, but for those that pass one on
// the way.
func (p *plan) appendLegs(legs []leg, from state, robot int) []leg {
	at, missing := from.at(robot), ^from.held()
	point := p.stops[at].point
	region := &p.regions[p.pointFacts()[point].region]
	ways, inTrees := p.core.from(point), p.inTrees[at*len(p.stops):]
	var roundLocks []int32
	for to := region.first; to < region.end; to++ {
		stop := &p.stops[to]
		way := &ways[stop.point]
		if stop.keys&missing == 0 || (stop.needs|way.unavoidable)&missing != 0 {
			continue
		}
		length := way.length
		if way.locks&missing != 0 {
			if roundLocks == nil {
				roundLocks = p.core.distances(p.Points, p.Direct, point, from.held())
			}
			length = roundLocks[stop.point]
		} else if way.keys&missing != 0 {
			continue
		}
		if length != far {
			legs = append(legs, leg{to, int(length + inTrees[to])})
		}
	}
	return legs
}
