package draw

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A heatMap sorts the cells that a search reached into a few levels, by a number that each has.
type heatMap struct {
	meaning     string
	values      []int // by cell
	least, most int   // A cell below the least was never reached.
}

const heatLevels = 4

// heatMapOf returns the zero heatMap, in which no cell was reached, for a search that is not over cells.
func heatMapOf(search solvers.Counts) heatMap {
	switch {
	case search.Visits != nil:
		return heatMap{"visits to each cell", search.Visits, 1, slices.Max(search.Visits)}
	case search.FirstReached != nil:
		return heatMap{"first reached at step", search.FirstReached, 0, slices.Max(search.FirstReached)}
	}
	return heatMap{}
}

// span is how many values share a level.
func (h heatMap) span() int { return (h.most-h.least)/heatLevels + 1 }

// level reports false for a cell that was never reached.
func (h heatMap) level(cell int) (int, bool) {
	if h.values == nil {
		return 0, false
	}
	return (h.values[cell] - h.least) / h.span(), h.values[cell] >= h.least
}

// ranges describes each level that is in use, as in "17-32".
func (h heatMap) ranges() (ranges []string) {
	for low := h.least; low <= h.most; low += h.span() {
		if high := min(low+h.span()-1, h.most); high > low {
			ranges = append(ranges, fmt.Sprint(low, "-", high))
		} else {
			ranges = append(ranges, fmt.Sprint(low))
		}
	}
	return ranges
}

// heading reads like "bfs: 1,200 states".
func heading(search solvers.Counts) string {
	words := fmt.Sprintf("%s: %s", search.Solver, text.Plural(search.Work, strings.TrimSuffix(search.Unit, "s")))
	if search.Err != nil {
		words += ", gave up"
	}
	return words
}

// worthDrawing leaves out the searches that did nothing.
func worthDrawing(searches []solvers.Counts) []solvers.Counts {
	return slices.DeleteFunc(slices.Clone(searches), func(search solvers.Counts) bool {
		return search.Work == 0 || heatMapOf(search).values == nil && len(search.Edges) == 0
	})
}

var (
	heatGlyphs = [heatLevels]string{"░", "▒", "▓", "█"}
	heatStyles = [heatLevels]string{"38;5;153", "38;5;117", "38;5;75", "38;5;33"}
)

// sideBySide draws searches for a terminal, with an empty line above each row of them. A search over cells
// shades the grid. One over the key graph is a table of its edges, in which those of the route are marked.
func (t *tour) sideBySide(searches []solvers.Counts, colour bool, width int) string {
	const gap = 3
	lines := []string{""}
	top, indent := 1, 0 // of the next drawing
	for _, search := range worthDrawing(searches) {
		s := newScreen(t, colour)
		s.writeSearch(search)
		drawing, widest := strings.Split(s.out.String(), "\n"), 0
		for _, line := range drawing {
			widest = max(widest, widthOf(line))
		}
		if indent+widest > width {
			top, indent = len(lines), 0
		}
		for y, line := range drawing {
			if top+y == len(lines) {
				lines = append(lines, "")
			}
			if line != "" {
				lines[top+y] += strings.Repeat(" ", indent-widthOf(lines[top+y])) + line
			}
		}
		indent += widest + gap
	}
	return strings.Join(lines, "\n")
}

var escapeCode = text.Pattern("\x1b[^m]*m")

func widthOf(line string) int { return text.Width(escapeCode().ReplaceAllString(line, "")) }

func (s *screen) writeSearch(search solvers.Counts) {
	s.write(heading(search), boldStyle)
	s.write("\n", plain)
	if s.heat = heatMapOf(search); s.heat.values == nil {
		s.writeEdges(search)
		return
	}
	s.writeGrid(false)
	s.write(s.heat.meaning+":", plain)
	for level, values := range s.heat.ranges() {
		if level%2 == 0 {
			s.write("\n", plain)
		}
		s.write(" "+heatGlyphs[level], heatStyles[level])
		s.write(" "+values, plain)
	}
	s.write("\n", plain)
}

// writeEdges writes a triangular table, with a row and a column for each node. Many nodes leave no room for lengths.
func (s *screen) writeEdges(search solvers.Counts) {
	const fewNodes = 9
	nodes, lengths := s.graphOf(search)
	legend, width := "+ an edge that was used", 1
	if len(nodes) <= fewNodes {
		legend = "lengths of the edges that were used"
		for _, length := range lengths {
			width = max(width, len(fmt.Sprint("*", length)))
		}
	}
	onRoute := s.edgesOfRoute()
	for i, node := range nodes[1:] {
		s.write(s.nodeName(node), keyStyle)
		for _, other := range nodes[:i+1] {
			length, used := lengths[edgeBetween(node, other)]
			mark, style := strconv.Itoa(length), plain
			switch {
			case !used:
				mark, style = ".", floorStyle
			case onRoute[edgeBetween(node, other)]:
				mark, style = ("*" + mark)[:min(width, 1+len(mark))], robotStyle(0)
			case len(nodes) > fewNodes:
				mark = "+"
			}
			s.write(fmt.Sprintf(" %*s", width, mark), style)
		}
		s.write("\n", plain)
	}
	s.write(" ", plain)
	for _, node := range nodes[:len(nodes)-1] {
		s.write(fmt.Sprintf(" %*s", width, s.nodeName(node)), keyStyle)
	}
	s.write("\n"+legend+"\n* on the best route\n", plain)
	if s.nodeName(nodes[0]) == fork {
		s.write(fork+" a fork, for the keys beyond it\n", plain)
	}
}

// fork names a node on an empty cell.
const fork = "^"

func (s *screen) nodeName(cell int) string {
	if s.Cells()[cell] == puzzle.Floor {
		return fork
	}
	name, _ := s.cellText(s.point(cell))
	return name
}

// An edge is the cells at its ends, the lower first.
type edge [2]int

func edgeBetween(a, b int) edge { return edge{min(a, b), max(a, b)} }

// graphOf returns the cells of the nodes, forks first and then by name, and the length of each edge that was used.
func (t *tour) graphOf(search solvers.Counts) (nodes []int, lengths map[edge]int) {
	lengths = map[edge]int{}
	for _, e := range search.Edges {
		nodes = append(nodes, e.From, e.To)
		if e.Used {
			lengths[edgeBetween(e.From, e.To)] = e.Length
		}
	}
	slices.SortFunc(nodes, func(a, b int) int { return cmp.Or(cmp.Compare(t.Cells()[a], t.Cells()[b]), a-b) })
	return slices.Compact(nodes), lengths
}

func (t *tour) edgesOfRoute() map[edge]bool {
	edges, last := map[edge]bool{}, slices.Clone(t.starts)
	for _, l := range t.taken {
		edges[edgeBetween(t.index(last[l.robot]), t.index(l.to))] = true
		last[l.robot] = l.to
	}
	return edges
}
