package board

import "github.com/keymaze/keymaze/solvers/internal/kernel"

// floodOpenGround is flood for a grid in which every key can be had with the locks shut, and is not Ready for any
// other. It leaves out of the points each lock that cannot shorten a walk, which on open ground is most of them.
func (g *Graph) floodOpenGround(rows, cols int) Outcome {
	places := g.points & (startPoint | keyPoints)
	cells := g.cellsFrom(0)
	var fromCentre kernel.Row
	for place, moves := 0, cells.movesTo(rows/2, cols/2); place <= Start; place, moves = place+1, moves>>8 {
		fromCentre[place] = 3 * uint16(uint8(moves))
	}
	outcome := g.floodInwards(&schedule{pending: places}, &fromCentre)
	if outcome != Ready || g.floods.Found[0]|1<<g.floods.Sources[0] != places {
		return Unfit
	}
	locks := g.locksOnTheWay(cells)
	g.points = places | locks
	if locks == 0 {
		return Ready
	}
	return g.floodInwards(&schedule{pending: locks, unreached: places}, &fromCentre)
}

// locksOnTheWay returns the locks through which some two places would be nearer than they are, were there no walls.
// Every lock on a shorter walk is one of those.
func (g *Graph) locksOnTheWay(places eightCells) pointSet {
	const gather = 0x0002040810204081 // moves the top bit of each byte into the top byte
	locks := g.cellsFrom(kernel.FirstLock)
	var toLocks [kernel.FirstLock]uint64 // by place
	toLocks[Start] = locks.movesTo(places.at(Start))
	var nearer uint64
	for a := range uint(g.keys) % kernel.FirstLock {
		toLocks[a] = locks.movesTo(places.at(a))
		for i := range a + 1 {
			b := (i + Start) % kernel.FirstLock // the start, and then each earlier key
			moves := uint64(min(g.legs[0][a][b], g.legs[0][b][a], 0x7f))
			nearer |= ^(((toLocks[a] + toLocks[b]) | tops) - moves*ones)
		}
	}
	return pointSet(nearer&tops*gather>>56) << kernel.FirstLock & g.points
}

// eightCells has a byte of each word for a cell, so that one sum serves them all.
type eightCells struct{ rows, cols uint64 }

const ones, tops = 0x0101010101010101, 0x8080808080808080

// cellsFrom returns the cells of eight points. That of a point which is not placed means nothing.
func (g *Graph) cellsFrom(first int) (c eightCells) {
	for i := 7; i >= 0; i-- {
		row, col := g.Locate(first + i)
		c.rows, c.cols = c.rows<<8|uint64(row), c.cols<<8|uint64(col)
	}
	return c
}

func (c eightCells) at(i uint) (row, col int) {
	return int(uint8(c.rows >> (i % 8 * 8))), int(uint8(c.cols >> (i % 8 * 8)))
}

// movesTo returns the moves from each cell to another, were there no walls.
func (c eightCells) movesTo(row, col int) uint64 { return apart(c.rows, row) + apart(c.cols, col) }

// apart returns the absolute difference in each byte.
func apart(lines uint64, line int) uint64 {
	difference := (lines | tops) - uint64(line)*ones
	negative := ^difference & tops >> 7
	return (difference&^tops ^ negative*0x7f) + negative
}
