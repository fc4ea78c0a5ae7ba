package report

import (
	"slices"
	"strings"

	"github.com/keymaze/keymaze/results/internal/text"
)

// A table is the same on a terminal, in Markdown and on the page. Its text is not yet escaped.
type table struct {
	Columns []column
	Rows    []row
}

// A column holds words, or numbers, which go flush right and are never broken.
type column struct {
	Title   string
	Numeric bool
}

type row struct {
	Cells  []string
	Failed bool
}

func words(title string) column   { return column{Title: title} }
func numbers(title string) column { return column{Title: title, Numeric: true} }

// tableOf starts a table with a row for each item. The function that it returns adds a column.
func tableOf[T any](items []T, failed func(T) bool) (*table, func(column, func(T) string)) {
	t := &table{}
	for _, item := range items {
		t.Rows = append(t.Rows, row{Failed: failed != nil && failed(item)})
	}
	return t, func(c column, cell func(T) string) {
		t.Columns = append(t.Columns, c)
		for i, item := range items {
			t.Rows[i].Cells = append(t.Rows[i].Cells, cell(item))
		}
	}
}

func (t *table) markdown() string {
	var titles, rules []string
	for _, c := range t.Columns {
		rule := "---"
		if c.Numeric {
			rule = "--:"
		}
		titles, rules = append(titles, text.Markdown(c.Title)), append(rules, rule)
	}
	lines := []string{strings.Join(titles, " | "), strings.Join(rules, " | ")}
	for _, r := range t.Rows {
		var cells []string
		for _, cell := range r.Cells {
			cells = append(cells, text.Markdown(cell))
		}
		lines = append(lines, strings.Join(cells, " | "))
	}
	return "| " + strings.Join(lines, " |\n| ") + " |"
}

const (
	gutter        = 2
	maxTitleWidth = 30
	// A column is not narrowed so far as to clip a word of up to this width.
	maxWordWidth = 22
)

// print fits the table to the terminal. It narrows the columns of words, and if that is not enough
// goes on below with the columns that are left, beside the first column of words again.
func (t *table) print(out *terminal) {
	widths := t.widths(maxWordWidth)
	for limit := terminalWidth / 2; limit >= 14; limit-- {
		if narrower := t.widths(limit); span(narrower) <= terminalWidth {
			widths = narrower
			break
		}
	}
	label := slices.IndexFunc(t.Columns, func(c column) bool { return !c.Numeric })
	var block, used []int
	for i, width := range widths {
		if span(used)+gutter+width > terminalWidth {
			t.printBlock(out, block, widths)
			out.blank()
			block, used = []int{label}, []int{widths[label]}
		}
		block, used = append(block, i), append(used, width)
	}
	t.printBlock(out, block, widths)
}

func span(widths []int) int {
	total := -gutter
	for _, width := range widths {
		total += width + gutter
	}
	return total
}

func (t *table) widths(limit int) []int {
	widths := make([]int, len(t.Columns))
	for i, c := range t.Columns {
		room := limit
		if c.Numeric {
			room = terminalWidth / 2
		}
		for _, r := range t.Rows {
			for word := range strings.FieldsSeq(text.Line(r.Cells[i])) {
				room = max(room, min(text.Width(word), maxWordWidth))
			}
		}
		widths[i] = text.Width(text.Clip(c.Title, maxTitleWidth))
		for _, r := range t.Rows {
			for _, line := range fold(r.Cells[i], room) {
				widths[i] = max(widths[i], text.Width(line))
			}
		}
	}
	return widths
}

// fold breaks a cell into lines of a width, after its commas where that is enough.
func fold(cell string, width int) (lines []string) {
	for item := range strings.SplitAfterSeq(text.Clip(cell, 2*terminalWidth), ", ") {
		item = strings.TrimSuffix(item, " ")
		if last := len(lines) - 1; last >= 0 && text.Width(lines[last])+1+text.Width(item) <= width {
			lines[last] += " " + item
		} else {
			lines = append(lines, text.Wrap(item, width)...)
		}
	}
	return lines
}

func (t *table) printBlock(out *terminal, block, widths []int) {
	printRow := func(style style, cell func(column int) []string) {
		for line, more := 0, true; more; line++ {
			more = false
			padded := make([]string, len(block))
			for at, i := range block {
				lines := cell(i)
				if line < len(lines) {
					padded[at], more = lines[line], more || line+1 < len(lines)
				}
				padded[at] = t.Columns[i].pad(padded[at], widths[i])
			}
			out.line(style, strings.TrimRight(strings.Join(padded, strings.Repeat(" ", gutter)), " "))
		}
	}
	printRow(faint, func(i int) []string { return []string{text.Clip(t.Columns[i].Title, widths[i])} })
	for _, r := range t.Rows {
		style := plain
		if r.Failed {
			style = red
		}
		printRow(style, func(i int) []string { return fold(r.Cells[i], widths[i]) })
	}
}

func (c column) pad(cell string, width int) string {
	space := strings.Repeat(" ", max(0, width-text.Width(cell)))
	if c.Numeric {
		return space + cell
	}
	return cell + space
}
