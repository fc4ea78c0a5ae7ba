package block

import (
	"math"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/results/internal/text"
)

// None fills a cell that has no figure.
const None = "–"

// A Table is filled row by row. Each row must get the same columns, in the same order.
type Table struct {
	columns []column
	Rows    []Row
	// Main marks the report's main table, which is the one that LaTeX gets. On the page it scrolls if it
	// is long, and a phone hides its spare columns.
	Main bool
}

// A Row is a line of a table.
type Row struct {
	Failed bool
	// Bar is the percentage of the row that the page shades.
	Bar   int
	cells []string
}

// A Kind says what a column holds, and so how it is made to fit. It is also the column's class on the page.
type Kind string

// The kinds of column. The numeric ones go flush right.
const (
	Name     Kind = "name"          // loses its middle
	Message  Kind = "wraps message" // loses its end
	Words    Kind = "wraps"         // is broken between its words
	Number   Kind = "number"        // is always shown whole
	Spare    Kind = "number spare"  // may be left out
	Interval Kind = "number wraps"  // may be broken before its brackets, on the page
)

type column struct {
	kind  Kind
	title string
}

func (c column) numeric() bool { return c.kind == Number || c.kind == Spare || c.kind == Interval }

// AddRow starts a row.
func (t *Table) AddRow(r Row) { t.Rows = append(t.Rows, r) }

// Add adds a cell to the last row.
func (t *Table) Add(kind Kind, title, cell string) {
	if len(t.Rows) == 1 {
		t.columns = append(t.columns, column{kind, title})
	}
	last := &t.Rows[len(t.Rows)-1]
	last.cells = append(last.cells, cell)
}

func (t Table) titles() []string {
	return text.Each(t.columns, func(c column) string { return c.title })
}

const gutter = "  "

// fit returns the width of each column on a terminal, and 0 for one that is left out. Until they fit it
// wraps words, then drops spare columns from the right, and then narrows the widest text.
func (t Table) fit() []int {
	const maxTitle, wrapAt = 30, 24
	widths := make([]int, len(t.columns))
	excess := -terminalWidth - len(gutter)
	for i, c := range t.columns {
		widths[i] = max(1, text.Width(text.Clip(c.title, maxTitle)))
		for _, r := range t.Rows {
			widths[i] = max(widths[i], text.Width(text.Clip(r.cells[i], terminalWidth)))
		}
		excess += widths[i] + len(gutter)
	}
	for i, c := range t.columns {
		if c.kind == Words {
			cut := max(0, min(excess, widths[i]-wrapAt))
			widths[i], excess = widths[i]-cut, excess-cut
		}
	}
	for i, c := range slices.Backward(t.columns) {
		if c.kind == Spare && excess > 0 {
			widths[i], excess = 0, excess-widths[i]-len(gutter)
		}
	}
	for limit := terminalWidth; limit > 4; limit-- {
		for i, c := range t.columns {
			if !c.numeric() && widths[i] == limit && excess > 0 {
				widths[i], excess = limit-1, excess-1
			}
		}
	}
	return widths
}

// fold breaks a cell into lines, after its commas where that is enough.
func (c column) fold(cell string, width int) []string {
	switch c.kind {
	case Message:
		return []string{text.Truncate(cell, width)}
	case Words:
		var items []string
		for item := range strings.SplitAfterSeq(text.Clip(cell, 2*terminalWidth), ", ") {
			items = append(items, text.Wrap(strings.Fields(item), width)...)
		}
		return text.Wrap(items, width)
	}
	return []string{text.Clip(cell, width)}
}

// Bars is a bar chart. The largest value fills the width.
type Bars []Bar

// A Bar is a row of a bar chart. Text is its value in words.
type Bar struct {
	Label string
	Value float64
	Text  string
}

// length returns a bar's length in a chart of the given width. It is 0 only for a value of 0.
func (bars Bars) length(bar Bar, width float64) int {
	largest := math.SmallestNonzeroFloat64
	for _, other := range bars {
		largest = max(largest, other.Value)
	}
	return int(math.Ceil(width * bar.Value / largest))
}

// table draws the bars with characters. Its columns have no titles.
func (bars Bars) table() (t Table) {
	for _, b := range bars {
		t.AddRow(Row{})
		t.Add(Name, "", b.Label)
		t.Add(Number, "", b.Text)
		t.Add(Name, "", strings.Repeat("█", bars.length(b, 30)))
	}
	return t
}
