package block

import (
	"encoding/csv"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/results/internal/text"
)

// ToMarkdown renders the text and the tables in GitHub's dialect of Markdown.
func ToMarkdown(b Block) string {
	var parts []string
	for _, b := range flatten(Markdown, b) {
		switch b := b.(type) {
		case Paragraph:
			// The text is for pasting into a larger document, so its sections start at the third level.
			marks := ""
			if b.level > 1 {
				marks = strings.Repeat("#", max(3, b.level)) + " "
			}
			parts = append(parts, marks+text.Markdown(b.Text))
		case List:
			parts = append(parts, "- "+strings.Join(text.Each(b, text.Markdown), "\n- "))
		case Bars:
			parts = append(parts, b.table().markdown())
		case Table:
			parts = append(parts, b.markdown())
		}
	}
	return strings.Join(parts, "\n\n") + "\n"
}

func (t Table) markdown() string {
	line := func(cells []string) string { return "| " + strings.Join(text.Each(cells, text.Markdown), " | ") + " |" }
	rows := text.Each(t.Rows, func(r Row) string { return "\n" + line(r.cells) })
	return line(t.titles()) + "\n|" + t.alignment(" --- |", " --: |") + strings.Join(rows, "")
}

// alignment has one of the two marks for each column.
func (t Table) alignment(left, right string) (marks string) {
	for _, c := range t.columns {
		if c.numeric() {
			marks += right
		} else {
			marks += left
		}
	}
	return marks
}

// ToLaTeX renders the main table as a tabular that needs no package. The text before it becomes comments.
func ToLaTeX(b Block) (file string) {
	for _, b := range flatten(LaTeX, b) {
		if p, ok := b.(Paragraph); ok {
			file += "% " + text.LaTeX(p.Text) + "\n"
		} else if t, ok := b.(Table); ok && t.Main {
			return file + t.latex()
		}
	}
	return file
}

func (t Table) latex() string {
	const rule = `\hline` + "\n"
	line := func(cells []string) string { return strings.Join(text.Each(cells, text.LaTeX), " & ") + ` \\` + "\n" }
	head := `\begin{tabular}{` + t.alignment("l", "r") + "}\n" + rule + line(t.titles()) + rule
	rows := text.Each(t.Rows, func(r Row) string { return line(r.cells) })
	return head + strings.Join(rows, "") + rule + `\end{tabular}` + "\n"
}

// ToCSV renders a table for a spreadsheet, which takes none of its text for a formula.
func ToCSV(t Table) string {
	lines := [][]string{text.Each(t.titles(), text.Cell)}
	for _, r := range t.Rows {
		cells := slices.Clone(r.cells)
		for i, c := range t.columns {
			if !c.numeric() {
				cells[i] = text.Cell(cells[i])
			}
		}
		lines = append(lines, cells)
	}
	var file strings.Builder
	_ = csv.NewWriter(&file).WriteAll(lines) // A Builder does not fail.
	return file.String()
}
