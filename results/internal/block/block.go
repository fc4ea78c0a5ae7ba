// Package block describes a report as one list of blocks, and renders it for a terminal, Markdown,
// LaTeX and a web page. Blocks hold raw text, which only the renderers escape. A block that is nil or
// empty is left out.
package block

import (
	"image/color"
	"slices"

	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A Block is a part of a report. The page shows every kind, and each other medium those that suit it.
type Block interface{ html(*page) }

// A Group is blocks in order.
type Group []Block

// Columns is a [Group] whose blocks stand side by side on a wide page. A drawing that comes first is kept small.
type Columns []Block

// A Medium is a set of renderers.
type Medium int

// The media.
const (
	Terminal Medium = 1 << iota
	Markdown
	LaTeX
	Page
	Files = Markdown | LaTeX | Page
)

type only struct {
	media Medium
	Group
}

// On returns blocks that only some renderers show.
func On(media Medium, blocks ...Block) Block { return only{media, blocks} }

// Section returns a main section, or nil if no medium shows anything of its body.
func Section(title string, body ...Block) Block {
	if flatten(Terminal|Files, body...) == nil {
		return nil
	}
	return Group{Heading(2, title), Group(body)}
}

// A Tone makes text stand out more or less. It is also the text's class on the page.
type Tone string

// The tones.
const (
	Muted   Tone = "muted"
	Strong  Tone = "strong"
	Warning Tone = "warning"
	Alarm   Tone = "alarm"
)

// A Paragraph is running text. A terminal shows its Label first, and indents the other lines as far.
type Paragraph struct {
	Label, Text string
	tone        Tone
	level       int // of a heading
}

// Say returns a plain paragraph.
func Say(text string) Paragraph { return Paragraph{Text: text} }

// Heading starts a section. Level 1 is the report's conclusion, and level 2 a main section.
func Heading(level int, text string) Paragraph { return Paragraph{Text: text, level: level} }

// In returns the paragraph in a tone.
func (b Paragraph) In(tone Tone) Paragraph {
	b.tone = tone
	return b
}

type gap struct{}

// Gap is an empty line on a terminal, which puts none between paragraphs by itself.
var Gap Block = gap{}

// A List is short notes.
type List []string

// Facts is names with their values, which only the page shows.
type Facts [][2]string

// Code is text whose lines matter, such as a program's output. A long one is shortened.
type Code struct {
	Title, Text string
	// Copy marks a command or a grid, which is never shortened or broken.
	Copy bool
}

// Verbatim returns a command or a grid, to be copied. The title may be empty.
func Verbatim(title, text string) Code { return Code{Title: title, Text: text, Copy: true} }

// excerpt returns safe lines that fit the given rows and columns. A long text keeps its start, which
// names the error, and its end, where standard error ends.
func (c Code) excerpt(rows, columns int) []string {
	lines := text.Lines(c.Text)
	if len(lines) > rows {
		head := rows / 3
		gap := "… " + text.Plural(len(lines)-rows+1, "line") + " left out …"
		lines = slices.Concat(lines[:head], []string{gap}, lines[len(lines)-(rows-head-1):])
	}
	return text.Each(lines, func(line string) string { return text.Clip(line, columns) })
}

// A Drawing shows a puzzle, with a route if it has one. The page adds the remark, and a command to be copied.
type Drawing struct {
	Title, Remark, Command string
	Puzzle                 puzzle.Puzzle
	Route                  string
}

// A Gallery is drawings in a row, which only the page shows.
type Gallery struct {
	Title string
	// Swatch, unless nil, is the colour that stands for the gallery's solver in the plots.
	Swatch   color.Color
	Drawings []Drawing
	// Thumbnails gives each drawing a third of the width.
	Thumbnails bool
}

// A Figure is a plot, which only the page shows.
type Figure struct {
	Title, Caption, SVG string
	Spots               []Spot
}

// A Spot is a point of a figure that opens a drawing. X and Y are shares of the figure's size, from its top left.
type Spot struct {
	X, Y    float64
	Drawing Drawing
}

// Folds is a list with a line for each item. The page opens an item's body on a click.
type Folds []Fold

// A Fold is an item of [Folds]. A terminal shows its Note in place of its Body.
type Fold struct {
	Label, Text, Note string
	Body              Block
}

// flatten returns the blocks that some media show, without their groups.
func flatten(media Medium, blocks ...Block) (flat []Block) {
	for _, b := range blocks {
		switch b := b.(type) {
		case Group:
			flat = append(flat, flatten(media, b...)...)
		case only:
			if b.media&media != 0 {
				flat = append(flat, flatten(media, b.Group)...)
			}
		case Columns:
			if inner := flatten(media, b...); inner != nil && media == Page {
				flat = append(flat, b)
			} else {
				flat = append(flat, inner...)
			}
		default:
			if !isEmpty(b) {
				flat = append(flat, b)
			}
		}
	}
	return flat
}

func isEmpty(b Block) bool {
	switch b := b.(type) {
	case Paragraph:
		return b.Text == ""
	case Code:
		return b.Text == ""
	case List:
		return len(b) == 0
	case Bars:
		return len(b) == 0
	case Gallery:
		return len(b.Drawings) == 0
	case Table:
		return len(b.Rows) == 0
	}
	return b == nil
}
