package puzzle

import (
	"errors"
	"fmt"
	"math/bits"
)

// A Step is one move of a route: the robot that made it and the cell that it entered, all
// counted from 0.
type Step struct {
	Robot, Row, Col int
}

// Replay walks a route and returns its moves. It fails if a move breaks a rule or a key is left.
//
// A route is a string of U, D, L and R. A digit 1-4 switches to that robot, counted in reading
// order, and robot 1 moves first.
func (p Puzzle) Replay(route string) ([]Step, error) {
	var robots []Step
	for robot, at := range p.starts() {
		robots = append(robots, Step{robot, at / p.cols, at % p.cols})
	}
	if robots == nil {
		return nil, errors.New("the puzzle is empty")
	}
	steps := make([]Step, 0, len(route))
	robot := &robots[0]
	var held uint32
	for _, letter := range route {
		switch letter {
		case 'U':
			robot.Row--
		case 'D':
			robot.Row++
		case 'L':
			robot.Col--
		case 'R':
			robot.Col++
		default:
			if letter < '1' || int(letter-'1') >= len(robots) {
				return nil, fmt.Errorf("after %d moves: %q is neither a move nor one of the %d robots", len(steps), letter, len(robots))
			}
			robot = &robots[letter-'1']
			continue
		}
		steps = append(steps, *robot)
		if robot.Row < 0 || robot.Row >= p.rows || robot.Col < 0 || robot.Col >= p.cols {
			return nil, fmt.Errorf("move %d leaves the grid", len(steps))
		}
		switch cell := p.Row(robot.Row)[robot.Col]; {
		case cell == Wall:
			return nil, fmt.Errorf("move %d runs into a wall", len(steps))
		case IsLock(cell) && held&(1<<(cell-'A')) == 0:
			return nil, fmt.Errorf("move %d enters lock %c without its key", len(steps), cell)
		case IsKey(cell):
			held |= 1 << (cell - 'a')
		}
	}
	if left := p.keySet() &^ held; left != 0 {
		return nil, fmt.Errorf("the route ends without key %c", 'a'+bits.TrailingZeros32(left))
	}
	return steps, nil
}
