package astar

// A leg is a shortest walk to a stop, for the keys that are held.
type leg struct{ to, length int }

// movers returns the robots whose legs are worth trying. It is a partial-order reduction: a robot whose
// next leg no other robot's key can change forms a persistent set, so it moves alone (Godefroid,
// "Partial-Order Methods for the Verification of Concurrent Systems", 1996). Its leg can go first in any
// route, since it gets no longer, and a key taken sooner lengthens no other leg.
//
// In "@aB.c#@bAd", the first robot waits for nothing on its way to a, so only it moves.
func (p *plan) movers(held uint32) (robots uint32) {
	if len(p.regions) == 1 {
		return 1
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

// left returns the stops that a separate robot has yet to make.
func (p *plan) left(robot int, held uint32) (stops stopSet) {
	for i := p.regions[robot].first; i < p.regions[robot].end; i++ {
		stops |= min(p.stops[i].keys&^held, 1) << (i % maxStops)
	}
	return stops
}

// dropDominated is dominance pruning by an exchange argument. A branch is ready if it has keys left,
// all its locks are open and the robot does not end in it. The robot must go in and out of it at some
// time, and can do so no cheaper than in passing, so a leg that walks past one is dropped. Of two ready
// branches at one fork, the lower edge goes first.
//
// For example, with the robot bound to end at c:
//
//	@....c    The leg to c passes two ready branches, and the leg to b passes a's.
//	#a#b##    Only the leg to a is kept.
func (p *plan) dropDominated(legs []leg, at int, held uint32, left, ends stopSet) []leg {
	var needed, barred edgeSet
	for i := range members(left) {
		stop := &p.stops[i]
		needed |= stop.above
		lockedOrLast := min(stop.gates&^held|ends>>i&1, 1)
		barred |= stop.above * edgeSet(lockedOrLast)
	}
	ready, from := needed&^barred, &p.stops[at]
	kept := legs[:0]
	for _, leg := range legs {
		to := &p.stops[leg.to]
		passed, later := from.below, edgeSet(0)
		for edge := range members(from.above ^ to.above) { // the edges that the leg walks
			siblings, enteredReady := p.edges[edge].siblings, 1<<edge&ready&to.above
			passed |= siblings
			later |= siblings & -enteredReady // -bit is that bit and all higher ones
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
	var detoured []int32
	for to := region.first; to < region.end; to++ {
		stop := &p.stops[to]
		way := &ways[stop.point]
		if stop.keys&missing == 0 || (stop.needs|way.unavoidable)&missing != 0 {
			continue
		}
		length := way.length
		if way.locks&missing != 0 {
			if detoured == nil {
				detoured = p.core.distances(point, from.held())
			}
			length = detoured[stop.point]
		} else if way.keys&missing != 0 {
			continue
		}
		if length != far {
			legs = append(legs, leg{to, int(length + inTrees[to])})
		}
	}
	return legs
}
