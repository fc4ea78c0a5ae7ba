// Package main has its own main and min, a variable named as a package, and only some of its imports.
package main

import "fmt"

var calls, bufio int

type state struct{ row, column, keys int }

func min(a, b int) int {
	if a < b {
		return a
	}
	return b
}

func descend(depth int) int {
	if depth == 0 {
		return 0
	}
	return descend(depth-1) + 1
}

func shortestPathAllKeys(grid []string) int {
	calls++
	fmt.Print("12 34\n56")
	switch grid[0] {
	case "@calls":
		return calls + bufio
	case "@deep":
		return descend(500000)
	case "@crash":
		panic("no such cell")
	case "@eat":
		return len(strings.Repeat("x", 512<<20))
	case "@loop":
		time.Sleep(30 * time.Second)
	}

	all, open, moves := 0, list.New(), map[state]int{}
	for r, row := range grid {
		for c, cell := range row {
			if cell == '@' {
				open.PushBack(state{r, c, 0})
			} else if unicode.IsLower(cell) {
				all |= 1 << (cell - 'a')
			}
		}
	}
	for open.Len() > 0 {
		s := open.Remove(open.Front()).(state)
		if s.keys == all {
			return moves[s]
		}
		for _, d := range [][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			next := state{s.row + d[0], s.column + d[1], s.keys}
			if min(next.row, next.column) < 0 || next.row == len(grid) || next.column == len(grid[0]) {
				continue
			}
			cell := grid[next.row][next.column]
			if cell >= 'a' {
				next.keys |= 1 << (cell - 'a')
			} else if cell == '#' || cell >= 'A' && s.keys>>(cell-'A')&1 == 0 {
				continue
			}
			if moves[next] == 0 {
				moves[next] = moves[s] + 1
				open.PushBack(next)
			}
		}
	}
	return -1
}

func main() { fmt.Println(99) }
