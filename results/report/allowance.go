package report

import (
	"encoding/base64"
	"html/template"
	"strings"

	"github.com/keymaze/keymaze/results/draw"
	"github.com/keymaze/keymaze/results/internal/plots"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

const (
	// pageAllowance leaves a fifth of the page's 5 MB for its frame and its main table.
	pageAllowance = 4_000_000
	// maxDrawnCells keeps one huge grid from taking the room and the time of all other pictures.
	maxDrawnCells = 512 * 512
)

// An allowance is the bytes that are left for the parts of a page that grow with the run.
type allowance struct {
	left    int
	refused bool
}

func (a *allowance) take(bytes int) bool {
	if bytes > a.left {
		a.refused = true
		return false
	}
	a.left -= bytes
	return true
}

// escapedSize is the most that safe text takes in the page.
func escapedSize(s string) int { return len(template.HTMLEscapeString(s)) + 4*strings.Count(s, "+") }

// text returns s, or "" if it does not fit.
func (a *allowance) text(s string) string {
	if a.take(escapedSize(s)) {
		return s
	}
	return ""
}

func (a *allowance) table(t *table) bool {
	const cellMarkup = len(`<td class="number"></td>`)
	bytes := 0
	for _, r := range t.Rows {
		for _, cell := range r.Cells {
			bytes += cellMarkup + escapedSize(cell)
		}
	}
	return a.take(bytes)
}

type plotCard struct {
	Title, Caption string
	Source         template.URL
}

// plot returns one card, or none if it does not fit.
func (a *allowance) plot(f plots.Figure, svg []byte) []plotCard {
	source := "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg)
	if !a.take(escapedSize(source)) {
		return nil
	}
	return []plotCard{{f.Title, f.Caption, template.URL(source)}}
}

// A card is a puzzle with a few words.
type card struct {
	Title, Remark string
	// Picture is empty for a grid that is too large to draw.
	Picture template.HTML
}

// card returns one card, or none if it does not fit.
func (a *allowance) card(title, remark string, p puzzle.Puzzle, route string) []card {
	const words = 1000 // with their markup, once the template has clipped them
	if a.refused && a.left < 100*words {
		return nil // drawing would be in vain
	}
	var svg strings.Builder
	if cells := len(p.Cells()); cells == 0 || cells > maxDrawnCells || draw.SVG(&svg, p, route) != nil {
		svg.Reset()
	}
	if !a.take(words + svg.Len()) {
		return nil
	}
	// The picture holds no text but a valid puzzle's letters and some numbers.
	return []card{{title, remark, template.HTML(svg.String())}}
}
