package features

import "slices"

// A route between two stops is worth keeping if every other is longer or passes a lock that it does not.
type route struct{ locks, steps int }

// A ranking says how far down a route comes among those between its stops, from 0.
type ranking func(r route, all []route) int

func ahead(all []route, before func(other route) bool) (n int) {
	for _, other := range all {
		if before(other) {
			n++
		}
	}
	return n
}

func byLength(r route, all []route) int {
	return ahead(all, func(o route) bool { return o.steps < r.steps })
}

func byLocks(r route, all []route) int {
	return ahead(all, func(o route) bool { return count(o.locks) < count(r.locks) }) + amongEquals(r, all)
}

func byEither(r route, all []route) int { return min(byLength(r, all), byLocks(r, all)) }

// amongEquals ranks a route by length among those that pass as many locks.
func amongEquals(r route, all []route) int {
	return ahead(all, func(o route) bool { return count(o.locks) == count(r.locks) && o.steps < r.steps })
}

func byDetour(r route, all []route) (extra int) {
	for _, other := range all {
		extra = max(extra, r.steps-other.steps)
	}
	return extra
}

// someRoutes returns a solver that keeps, between two stops, only the routes that rank below a limit.
func someRoutes(rank ranking) func(*Probe, int) int {
	return func(p *Probe, limit int) int {
		g := p.keyGraph()
		losesOne := func(all []route) bool {
			return slices.ContainsFunc(all, func(r route) bool { return rank(r, all) >= limit })
		}
		if !slices.ContainsFunc(g.allRoutes(), losesOne) {
			return g.answer
		}
		kept := make(legs, p.sets)
		for pair, all := range g.allRoutes() {
			from, to := pair/maxKeys, pair%maxKeys
			for held := range kept {
				kept[held][from][to] = never
			}
			for _, r := range all {
				if rank(r, all) < limit {
					kept.add(from, to, r)
				}
			}
		}
		kept.joinAtHeldKeys()
		return p.tour(kept, pruning{})
	}
}

// allRoutes returns the routes of each pair of a stop and a key.
func (g *graph) allRoutes() [][]route {
	for pair := len(g.routes); pair < stops*maxKeys; pair++ {
		g.routes = append(g.routes, g.passing.routes(pair/maxKeys, pair%maxKeys))
	}
	return g.routes
}

// routes leaves out those through the lock of the key that they lead to.
func (l legs) routes(from, to int) (all []route) {
	for locks := range l {
		steps := l[locks][from][to]
		needed := steps < never && locks>>to&1 == 0
		for rest := locks; needed && rest != 0; rest &= rest - 1 {
			needed = steps < l[locks&^(rest&-rest)][from][to]
		}
		if needed {
			all = append(all, route{locks, int(steps)})
		}
	}
	return all
}

func (l legs) add(from, to int, r route) {
	for held := r.locks; held < len(l); held = (held + 1) | r.locks {
		l[held][from][to] = min(l[held][from][to], int32(r.steps))
	}
}

// joinAtHeldKeys makes up for a lost route by way of keys that are held, as some solutions can.
func (l legs) joinAtHeldKeys() {
	for held := range l {
		for via := range maxKeys {
			for from := 0; from < stops && held>>via&1 != 0; from++ {
				for to, steps := range &l[held][via] {
					l[held][from][to] = min(l[held][from][to], l[held][from][via]+steps)
				}
			}
		}
	}
}
