package astar

import (
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers/internal/budget"
	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Route returns a shortest route for the grid that Solve has just solved.
func (s *Search) Route(b *budget.Budget, grid *padded.Grid) string {
	p, w := &s.plan, &s.walker
	path, moves := s.states.Path(s.goal), s.states.Node(s.goal).Cost()
	w.budget, w.grid, w.plan, w.held, w.robot = b, grid, p, 0, 0
	budget.Resize(b, &w.toward, grid.Size)
	budget.Empty(b, &w.queue, grid.Size)
	defer w.route.Reset()
	b.GrowRoute(&w.route, moves+len(path)+len(p.regions))
	for robot, region := range p.regions {
		w.at[robot] = p.cellOf(region.start)
		w.makeDetours(robot)
	}
	for i := 1; i < len(path); i++ {
		before, after, robot := unpack(path[i-1]), unpack(path[i]), 0
		for before.at(robot) == after.at(robot) {
			robot++
		}
		w.walk(robot, p.cellOf(after.at(robot)))
	}
	return w.route.String()
}

func (p *plan) cellOf(stop int) int32 { return p.Nodes[p.stops[stop].node].Cell }

// A walker spells out a route on the grid.
type walker struct {
	*plan  // whose detours it uses up
	budget *budget.Budget
	grid   *padded.Grid
	at     [puzzle.MaxRobots]int32
	held   uint32
	robot  int // the last that moved
	route  strings.Builder

	toward []byte // for each cell that a search has reached, 1 + the move that leads to its goal
	queue  []int32
}

// walk takes a robot to a cell by a shortest way, with the detours that begin along it.
func (w *walker) walk(robot int, goal int32) {
	steps := w.grid.Steps()
	for w.at[robot] != goal {
		w.search(w.at[robot], goal)
		if robot != w.robot {
			w.route.WriteByte(byte('1' + robot))
			w.robot = robot
		}
		for moving := true; moving; moving = w.at[robot] != goal && w.detourAt(w.at[robot]) < 0 {
			move := w.toward[w.at[robot]] - 1
			w.at[robot] += int32(steps[move])
			w.held, _ = padded.Enter(w.grid.Cells[w.at[robot]], w.held)
			w.route.WriteByte(padded.Moves[move])
		}
		w.makeDetours(robot)
	}
}

func (w *walker) detourAt(cell int32) int {
	return slices.IndexFunc(w.detours, func(d detour) bool { return d.from == cell })
}

// makeDetours makes the detours from where a robot stands, in the order in which they were folded.
func (w *walker) makeDetours(robot int) {
	next := w.detourAt(w.at[robot])
	if next < 0 {
		return
	}
	trip := w.detours[next]
	w.detours = slices.Delete(w.detours, next, next+1)
	w.walk(robot, trip.to)
	w.walk(robot, trip.from) // which makes the next one on arriving
}

// search fills in toward, by a BFS from the goal through the core's open locks. A lock in a
// tree offers no choice, and the plan has checked that its key is held on coming to it.
func (w *walker) search(from, goal int32) {
	clear(w.toward)
	w.toward[goal] = 1
	queue := w.queue[:1]
	queue[0] = goal
	for head := 0; w.toward[from] == 0; head++ {
		if head%4096 == 0 {
			w.budget.Poll()
		}
		for move, step := range w.grid.Steps() {
			cell := queue[head] - int32(step)
			held := ^uint32(0)
			if w.InCore(cell) {
				held = w.held
			}
			if _, allowed := padded.Enter(w.grid.Cells[cell], held); allowed && w.toward[cell] == 0 {
				w.toward[cell] = byte(move + 1)
				queue = append(queue, cell)
			}
		}
	}
}
