package block

import (
	_ "embed"
	"fmt"
	"html"
	"strings"

	"github.com/keymaze/keymaze/results/internal/text"
)

//go:embed page.css
var pageStyle string

const pageStart = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>%s</title>
<style>%s</style>
</head>
<body>
<main>
<p class="brand">keymaze report</p>
`

// pageBudget leaves some of the page's 5 MB for the tags that close what was opened.
const pageBudget = 4_900_000

// markup is HTML. Every plain string that reaches the page goes through [tag], which escapes it.
type markup string

func tag(format markup, args ...any) markup {
	for i, arg := range args {
		if s, ok := arg.(string); ok {
			args[i] = html.EscapeString(text.Clip(s, 4000))
		}
	}
	return markup(fmt.Sprintf(string(format), args...))
}

// placeholder stands for a block that is still to be filled in. No escaped text holds it.
const placeholder = "\x00"

type page struct {
	strings.Builder
	// folded has a block for each placeholder.
	folded  []Block
	room    int
	leftOut bool
	spots   int
}

// ToPage renders blocks as one HTML file of under 5 MB, which needs no script and no network.
func ToPage(title string, b Block) string {
	p := &page{room: pageBudget}
	p.add(pageStart, short(title), markup(pageStyle))
	Group{b}.html(p)
	for p.folded != nil { // A fold may hold more.
		parts, folded := strings.Split(p.String(), placeholder), p.folded
		p.Builder, p.folded = strings.Builder{}, nil
		for i, b := range folded {
			p.WriteString(parts[i])
			Group{b}.html(p)
		}
		p.WriteString(parts[len(folded)])
	}
	if p.leftOut {
		p.WriteString(`<p class="warning">Some of the run is left out to keep this page small. ` +
			"The run folder has all of it.</p>\n")
	}
	return p.String() + "</main>\n</body>\n</html>\n"
}

// add writes a [tag], and reports false if there is no room for it.
func (p *page) add(format markup, args ...any) bool {
	m := tag(format, args...)
	if len(m) > p.room {
		p.leftOut = true
		return false
	}
	p.write(m)
	return true
}

// write needs no room, so that it can close what was opened.
func (p *page) write(m markup) {
	p.room -= len(m) + 1
	p.WriteString(string(m) + "\n")
}

// later keeps a place for a block, and fills it once all that is in plain view has had its room.
func (p *page) later(b Block) {
	p.WriteString(placeholder)
	p.folded = append(p.folded, b)
}
