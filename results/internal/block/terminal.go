package block

import (
	"cmp"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/results/draw"
	"github.com/keymaze/keymaze/results/internal/text"
)

const terminalWidth = 80

// escapeCodes holds the parameter of each tone's escape code.
var escapeCodes = map[Tone]string{Muted: "2", Strong: "1", Warning: "33", Alarm: "1;31"}

type terminal struct {
	strings.Builder
	colour bool
	// whole keeps all of a long [Code].
	whole bool
	// gap says that an empty line goes before the next one.
	gap bool
}

// ToTerminal renders blocks in 80 columns, except for lines that are meant to be copied.
func ToTerminal(b Block, colour bool) string { return (&terminal{colour: colour}).render(b) }

// ToText is [ToTerminal] for a file: it has no colour, and shortens no [Code].
func ToText(b Block) string { return (&terminal{whole: true}).render(b) }

func (t *terminal) render(document Block) string {
	var previous Paragraph
	for _, b := range flatten(Terminal, document) {
		switch b := b.(type) {
		case gap:
			t.gap = true
		case Paragraph:
			t.paragraph(b)
		case List:
			for _, item := range b {
				t.paragraph(Say(item))
			}
		case Code:
			t.code(b)
		case Bars:
			t.table(b.table(), previous.level > 0)
		case Table:
			t.table(b, previous.level > 0)
		case Drawing:
			t.drawing(b)
		case Folds:
			t.folds(b)
		}
		previous, _ = b.(Paragraph)
	}
	return t.String()
}

// line adds a line that is already safe.
func (t *terminal) line(tone Tone, line string) {
	if t.gap && t.Len() > 0 {
		t.WriteString("\n")
	}
	t.gap = false
	line = strings.TrimRight(line, " ")
	if t.colour && tone != "" {
		line = "\x1b[" + escapeCodes[tone] + "m" + line + "\x1b[0m"
	}
	t.WriteString(line + "\n")
}

func (t *terminal) paragraph(p Paragraph) {
	if p.level > 0 {
		t.gap, p.tone = true, cmp.Or(p.tone, Strong)
	}
	label := text.Line(p.Label)
	for _, line := range text.Wrap(text.Words(text.Line(p.Text)), terminalWidth-text.Width(label)) {
		t.line(p.tone, label+line)
		label = strings.Repeat(" ", text.Width(label))
	}
}

// quote adds safe lines, indented, under a title that may be empty.
func (t *terminal) quote(title string, lines ...string) {
	if title != "" {
		t.paragraph(Say(title + ":"))
	}
	for _, line := range lines {
		t.line("", "  "+line)
	}
}

// code breaks a wide line and does not clip it, since a compiler's says what matters after a long path.
func (t *terminal) code(c Code) {
	if c.Copy || t.whole {
		t.quote(c.Title, text.Lines(c.Text)...)
		return
	}
	const rows, columns, indent = 24, terminalWidth - 2, "    "
	var lines []string
	for _, line := range c.excerpt(rows, 3*columns) {
		if text.Width(line) > columns {
			line = strings.Join(text.Wrap(strings.Fields(line), columns-len(indent)), "\n"+indent)
		}
		lines = append(lines, strings.Split(line, "\n")...)
	}
	t.quote(c.Title, lines...)
}

func (t *terminal) drawing(d Drawing) {
	t.gap = true
	if picture, err := draw.Text(d.Puzzle, d.Route, t.colour, 0); err != nil {
		t.paragraph(Say("The recorded route cannot be drawn: " + err.Error()))
	} else {
		t.quote(d.Title, strings.Split(strings.TrimRight(picture, "\n"), "\n")...)
	}
	t.gap = true
}

func (t *terminal) folds(folds Folds) {
	const maxLabel, maxText = 26, 200
	width := 0
	for _, f := range folds {
		width = max(width, text.Width(text.Clip(f.Label, maxLabel)))
	}
	for _, f := range folds {
		label := gutter + column{}.pad(text.Clip(f.Label, width), width) + gutter
		// A long text is wrapped, since a compiler says what matters after the file and the line.
		t.paragraph(Paragraph{Label: label, Text: text.Truncate(f.Text, maxText)})
		if f.Note != "" {
			t.line("", "    "+text.Clip(f.Note, terminalWidth-4))
		}
	}
}

// table puts spare columns that have no room below it, as sentences, unless the rows are many.
func (t *terminal) table(table Table, afterHeading bool) {
	t.gap = t.gap || !afterHeading
	widths := table.fit()
	if titles := table.titles(); strings.Join(titles, "") != "" {
		t.row(Muted, table.columns, titles, widths)
	}
	for _, r := range table.Rows {
		var tone Tone
		if r.Failed {
			tone = Alarm
		}
		t.row(tone, table.columns, r.cells, widths)
	}
	label := slices.IndexFunc(table.columns, func(c column) bool { return !c.numeric() })
	for i, c := range table.columns {
		var items []string
		for _, r := range table.Rows {
			if widths[i] == 0 && r.cells[i] != None && !text.Many(len(table.Rows)) {
				items = append(items, r.cells[i]+" for "+r.cells[label])
			}
		}
		if items != nil {
			t.paragraph(Say(text.Clip(c.title, 48) + ": " + strings.Join(items, ", ")).In(Muted))
		}
	}
	t.gap = true
}

func (t *terminal) row(tone Tone, columns []column, cells []string, widths []int) {
	for line, height := 0, 1; line < height; line++ {
		var padded []string
		for i, c := range columns {
			if widths[i] > 0 {
				lines := append(c.fold(cells[i], widths[i]), "")
				height = max(height, len(lines)-1)
				padded = append(padded, c.pad(lines[min(line, len(lines)-1)], widths[i]))
			}
		}
		t.line(tone, strings.Join(padded, gutter))
	}
}

func (c column) pad(cell string, width int) string {
	space := strings.Repeat(" ", max(0, width-text.Width(cell)))
	if c.numeric() {
		return space + cell
	}
	return cell + space
}
