package block

import (
	"encoding/base64"
	"html"
	"strings"

	"github.com/keymaze/keymaze/results/draw"
	"github.com/keymaze/keymaze/results/internal/text"
)

func short(s string) string { return text.Clip(s, 100) }

func each[T any](items []T, render func(T) markup) markup {
	return markup(strings.Join(text.Each(items, func(item T) string { return string(render(item)) }), ""))
}

func (gap) html(*page) {}

func (g Group) html(p *page) {
	for _, b := range flatten(Page, g) {
		b.html(p)
	}
}

func (columns Columns) html(p *page) {
	class := "columns"
	if _, ok := columns[0].(Drawing); ok {
		class = "beside"
	}
	if p.add(`<div class="%s">`, class) {
		for _, column := range columns {
			if flatten(Page, column) != nil && p.add("<div>") {
				Group{column}.html(p)
				p.write("</div>")
			}
		}
		p.write("</div>")
	}
}

func (b Paragraph) html(p *page) {
	element := [...]string{"p", "h1", "h2", "h3", "h4"}[b.level]
	p.add(`<%s class="%s">%s</%[1]s>`, element, b.tone, b.Text)
}

func (l List) html(p *page) {
	p.add("<ul>%s</ul>", each(l, func(item string) markup { return tag("<li>%s</li>", item) }))
}

func (facts Facts) html(p *page) {
	p.add("<dl>%s</dl>", each(facts, func(f [2]string) markup { return tag("<dt>%s</dt><dd>%s</dd>", f[0], f[1]) }))
}

func (bars Bars) html(p *page) {
	p.add(`<dl class="bars">%s</dl>`, each(bars, func(b Bar) markup {
		return tag(`<dt>%s</dt><dd style="--bar: %d%%">%s</dd>`, short(b.Label), bars.length(b, 100), b.Text)
	}))
}

func (folds Folds) html(p *page) {
	for _, f := range folds {
		if p.add("<details><summary><b>%s</b> %s</summary>", short(f.Label), text.Truncate(f.Text, 200)) {
			p.later(f.Body)
			p.write("</details>")
		}
	}
}

func (c Code) html(p *page) { p.add("%s", c.markup()) }

func (c Code) markup() (m markup) {
	if c.Text == "" {
		return ""
	}
	if c.Title != "" {
		m = tag("<h4>%s</h4>", c.Title)
	}
	class, lines := "copy", text.Lines(c.Text)
	if !c.Copy {
		class, lines = "", c.excerpt(60, 400)
	}
	return m + tag(`<pre class="%s">%s</pre>`, class, markup(html.EscapeString(strings.Join(lines, "\n"))))
}

// html gives the rows at most half of the room, so that a huge table leaves some for the failures.
func (t Table) html(p *page) {
	class := "scroll"
	if t.Main {
		class += " main"
	}
	if t.Main && text.Many(len(t.Rows)) {
		class += " long"
	}
	titles := each(t.columns, func(c column) markup { return tag(`<th class="%s">%s</th>`, c.kind, short(c.title)) })
	reserved := max(0, p.room/2)
	p.room -= reserved
	if p.add(`<div class="%s" tabindex="0"><table><thead><tr>%s</tr></thead><tbody>`, class, titles) {
		for i := 0; i < len(t.Rows) && t.addRowTo(p, t.Rows[i]); {
			i++
		}
		p.write("</tbody></table></div>")
	}
	p.room += reserved
}

func (t Table) addRowTo(p *page, r Row) bool {
	var attributes, cells markup
	if r.Failed {
		attributes = ` class="failed"`
	}
	if r.Bar > 0 {
		attributes += tag(` style="--bar: %d%%"`, r.Bar)
	}
	for i, c := range t.columns {
		cell := tag("%s", short(r.cells[i]))
		if value, interval, ok := strings.Cut(r.cells[i], " ("); ok && c.kind == Interval {
			cell = tag("%s <span>(%s</span>", value, interval) // A narrow page keeps the span on one line.
		}
		cells += tag(`<td class="%s">%s</td>`, c.kind, cell)
	}
	return p.add("<tr%s>%s</tr>", attributes, cells)
}

func (g Gallery) html(p *page) {
	var swatch markup
	if g.Swatch != nil {
		r, g, b, _ := g.Swatch.RGBA()
		swatch = tag(`<span class="swatch" style="background: #%02x%02x%02x"></span>`, r>>8, g>>8, b>>8)
	}
	if g.Title != "" {
		p.add("<h3>%s%s</h3>", swatch, short(g.Title))
	}
	class := "gallery"
	if g.Thumbnails {
		class += " thumbnails"
	}
	if p.add(`<div class="%s">`, class) {
		for _, d := range g.Drawings {
			d.html(p)
		}
		p.write("</div>")
	}
}

func (d Drawing) html(p *page) {
	const (
		maxCells = 512 * 512 // A larger grid would take the room and the time of all other pictures.
		minRoom  = 100_000   // With less, a drawing might be made only to be left out.
	)
	if p.room < minRoom {
		p.leftOut = true
		return
	}
	var svg strings.Builder
	picture := markup("<p>The grid is too large to draw.</p>")
	if len(d.Puzzle.Cells()) <= maxCells && draw.SVG(&svg, d.Puzzle, d.Route) == nil {
		picture = markup(svg.String()) // It holds no text but a valid puzzle's letters and some numbers.
	}
	p.add(`<figure class="drawing"><figcaption><b>%s</b> %s</figcaption>%s%s</figure>`,
		short(d.Remark), short(d.Title), picture, Verbatim("", d.Command).markup())
}

// html lays a button over each spot. A browser opens its popover by mouse, touch or keyboard, with no script.
func (f Figure) html(p *page) {
	const button = `<button class="spot" popovertarget="spot%d" style="left: %.2f%%; top: %.2f%%"` +
		` aria-label="%s"></button><span class="tip" aria-hidden="true">%[4]s</span>` +
		`<div id="spot%[1]d" popover><button class="close" popovertarget="spot%[1]d">Close</button>`
	image := markup(base64.StdEncoding.EncodeToString([]byte(f.SVG)))
	if !p.add(`<figure class="plot"><div><img src="data:image/svg+xml;base64,%s" alt="%s">`, image, f.Title) {
		return
	}
	for _, spot := range f.Spots {
		p.spots++
		if p.add(button, p.spots, 100*spot.X, 100*spot.Y, short(spot.Drawing.Title)) {
			p.later(spot.Drawing)
			p.write("</div>")
		}
	}
	if f.Spots != nil {
		f.Caption += " The rings are outliers: point at one for its id, and click it to see the puzzle."
	}
	p.write(tag("</div><figcaption>%s</figcaption></figure>", f.Caption))
}
