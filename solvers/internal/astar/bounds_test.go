package astar

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/internal/testgrid"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// solved returns a search that has solved a puzzle, and so has its plan and bounds, or nil.
func solved(t *testing.T, p puzzle.Puzzle) *Search {
	t.Helper()
	b, grid, s := budget.New(1<<28), new(padded.Grid), new(Search)
	grid.Load(&b, padded.ShapeOf(p))
	moves, err := s.Solve(&b, grid)
	if err != nil {
		t.Fatal(err)
	}
	if moves == puzzle.Unsolvable {
		return nil
	}
	return s
}

// forPuzzles calls check on solvable puzzles of every terrain.
func forPuzzles(t *testing.T, count int, pieces []string, check func(puzzle.Puzzle, *Search)) {
	rng := rand.New(rand.NewPCG(1, 0))
	for _, pieces := range pieces {
		for i := range count {
			p := testgrid.New(rng, testgrid.Terrains[i%len(testgrid.Terrains)], 9, 9, pieces)
			if s := solved(t, p); s != nil {
				check(p, s)
			}
		}
	}
}

type position struct {
	state
	asleep sleepSet
}

// costsToGo returns the true cost from every position that legs lead to, by trying them all. With links,
// it tries only the legs that the shared search does.
func costsToGo(p *plan, links *linkTable) map[position]int {
	costs := map[position]int{}
	var visit func(from position) int
	visit = func(from position) int {
		if cost, known := costs[from]; known {
			return cost
		}
		best := far * min(int(p.keys&^from.held()), 1)
		for robot := range p.regions {
			for to, length := range successors(p, links, from, robot) {
				best = min(best, length+visit(to))
			}
		}
		costs[from] = best
		return best
	}
	visit(position{state: p.first()})
	return costs
}

func successors(p *plan, links *linkTable, from position, robot int) map[position]int {
	legs, asleep := p.appendLegs(nil, from.state, robot), sleepSet{}
	if links != nil {
		var later laterCosts
		links.findLaterCosts(&later, from.state)
		legs, asleep = links.dropRoundabout(nil, legs, from.held(), &later), from.asleep.after(robot, from.held())
	}
	lengths := map[position]int{}
	for _, l := range legs {
		if links == nil || !from.asleep.has(robot, links.from(from.at(robot))[l.to]) {
			lengths[position{from.after(robot, l.to, p.stops[l.to].keys), asleep}] = l.length
		}
	}
	return lengths
}

// An audit holds bounds to true costs, and fails if they were so seldom equal that it has shown little.
type audit struct {
	*testing.T
	tight int
}

func newAudit(t *testing.T) *audit {
	a := &audit{T: t}
	t.Cleanup(func() {
		if a.tight < 200 {
			t.Errorf("the bound was tight only %d times", a.tight)
		}
	})
	return a
}

func (a *audit) check(bound, cost int, at position, p puzzle.Puzzle) {
	if min(bound, far) > cost {
		a.Fatalf("the bound is %d where %d moves are left, at %+v on\n%s", bound, cost, at, p)
	}
	if bound == cost && cost > 0 && cost < far {
		a.tight++
	}
}

func TestTourBoundIsAdmissible(t *testing.T) {
	a, tuned := newAudit(t), false
	forPuzzles(t, 40, []string{testgrid.Pieces(6), "@abcdefghiAB"}, func(p puzzle.Puzzle, s *Search) {
		tours, costs := &s.separate.tours, costsToGo(&s.plan, nil)
		clear(tours.penalties)
		tours.least = 0
		for range 2 {
			for at, cost := range costs {
				a.check(tours.ofRobot(at.state, 0), cost, at, p)
			}
			tours.tune()
		}
		tuned = tuned || tours.least < 0
	})
	if !tuned {
		t.Error("no puzzle had penalties")
	}
}

func TestTourBoundsOfSeparateRobotsAddUp(t *testing.T) {
	a := newAudit(t)
	rng := rand.New(rand.NewPCG(3, 0))
	for i := range 200 {
		terrain := testgrid.Terrains[i%len(testgrid.Terrains)]
		top, bottom := testgrid.New(rng, terrain, 5, 7, "@abcdAEF"), testgrid.New(rng, terrain, 5, 7, "@efgBCG")
		p, _ := puzzle.New(7, top.Cells()+"#######"+bottom.Cells())
		s := solved(t, p)
		if s == nil {
			continue
		}
		for at, cost := range costsToGo(&s.plan, nil) {
			a.check(s.separate.tours.ofRobot(at.state, 0)+s.separate.tours.ofRobot(at.state, 1), cost, at, p)
		}
	}
}

var sharedPieces = []string{"@@abcdefABCD", "@@@@abcdABC", "@aabbccddeABC", "@@aabbccdAB", "@@@aabbc"}

func forSharedPuzzles(t *testing.T, check func(puzzle.Puzzle, *Search)) {
	forPuzzles(t, 24, sharedPieces, func(p puzzle.Puzzle, s *Search) {
		if !s.plan.separate {
			check(p, s)
		}
	})
}

func TestForestBoundIsAdmissible(t *testing.T) {
	a, rng := newAudit(t), rand.New(rand.NewPCG(2, 0))
	forSharedPuzzles(t, func(p puzzle.Puzzle, s *Search) {
		forest, costs := &s.shared.forest, costsToGo(&s.plan, &s.shared.links)
		for at, cost := range costs {
			if cost == 0 {
				continue
			}
			var start penalties
			for i := range start {
				start[i] = rng.Int32N(4*forestScale) - 2*forestScale
			}
			forest.load(at.state, &at.asleep, &start)
			a.check(forest.ascend(ascent{rounds: 10, first: 0.3, last: 0.02}), cost, at, p)
			for robot := range s.plan.regions {
				for to, length := range successors(&s.plan, &s.shared.links, at, robot) {
					a.check(forest.after(robot, to.held()^at.held(), length), min(far, length+costs[to]), at, p)
				}
			}
		}
	})
}

func TestPatternBoundIsAdmissibleAtEverySize(t *testing.T) {
	a, b := newAudit(t), budget.New(1<<28)
	forSharedPuzzles(t, func(p puzzle.Puzzle, s *Search) {
		links, patterns := &s.shared.links, &s.shared.patterns
		costs := costsToGo(&s.plan, links)
		patterns.prepare(&b, links)
		for patterns.pattern != s.plan.keys {
			patterns.grow(&b)
			for at, cost := range costs {
				a.check(patterns.of(at.state, links.firstAwake(at.state, &at.asleep)), cost, at, p)
			}
		}
		want := costs[position{state: s.plan.first()}]
		if !strings.ContainsFunc(p.Cells(), unicode.IsUpper) && patterns.rootBound != want {
			t.Fatalf("with every key and no lock the bound is %d, want %d on\n%s", patterns.rootBound, want, p)
		}
	})
}

func TestSharedReductionsKeepAShortestRoute(t *testing.T) {
	all, kept := 0, 0
	forSharedPuzzles(t, func(p puzzle.Puzzle, s *Search) {
		plain, reduced := costsToGo(&s.plan, nil), costsToGo(&s.plan, &s.shared.links)
		if first := (position{state: s.plan.first()}); reduced[first] != plain[first] {
			t.Fatalf("the legs that are kept give %d, want %d on\n%s", reduced[first], plain[first], p)
		}
		for at := range reduced {
			for robot := range s.plan.regions {
				all += len(successors(&s.plan, nil, at, robot))
				kept += len(successors(&s.plan, &s.shared.links, at, robot))
			}
		}
	})
	if kept > all*3/4 {
		t.Errorf("%d of %d legs were kept, which tests little", kept, all)
	}
}

func TestShortBranchIsNotLeftForLater(t *testing.T) {
	for rows, want := range map[string]int{
		"@@......b ###a#####":                     1,
		"@@......b ###.##### ###.##### ###a#####": 2, // the other robot may end there
	} {
		p, _ := puzzle.Parse(strings.Fields(rows)...)
		s := solved(t, p)
		if legs := successors(&s.plan, &s.shared.links, position{state: s.plan.first()}, 1); len(legs) != want {
			t.Errorf("%s: %d legs are kept, want %d", rows, len(legs), want)
		}
	}
}

func TestCrossingsCountAChainOfLocks(t *testing.T) {
	p, _ := puzzle.Parse("bA@aBc")
	s := solved(t, p)
	if got := s.plan.folded + s.separate.tours.ofRobot(s.plan.first(), 0); got != 9 {
		t.Errorf("the bound is %d, want 9", got)
	}
}
