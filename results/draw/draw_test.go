package draw

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

func parse(t testing.TB, grid ...string) puzzle.Puzzle {
	t.Helper()
	p, err := puzzle.Parse(grid...)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestText(t *testing.T) {
	tests := []struct {
		name, grid, route, want string
	}{
		{"no route", "@.a.# ###.# b.A.B", "", `
@.a.#
###.#
b.A.B
`},
		{"one way", "@.a.# ###.# b.A.B", "RRRDDLLL", `
@─→─a─┐ #
##### ↓ #
b───A─┘ B

2 keys in 8 moves
  1. a  at move 2  R2
  2. b  at move 8  R D2 L3
`},
		{"doubling back", "bA..a ##@##", "URRLLLL", `
b─A─┮━━━a
### @ ###

2 keys in 7 moves (─ walked once, ━ more than once)
  1. a  at move 3  U R2
  2. b  at move 7  L4
`},
		{"robots that take turns", "@.Ba #### b..@", "R2LLL1RR", `
1─→─B─a
#######
b───←─2

2 keys in 6 moves
  1. b  at move 4  robot 2  L3
  2. a  at move 6  robot 1  R R2
`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			p := parse(t, strings.Fields(test.grid)...)
			got, err := Text(p, test.route, false, 0)
			if err != nil || got != test.want[1:] {
				t.Errorf("got %v\n%s\nwant%s", err, got, test.want)
			}
			coloured, _ := Text(p, test.route, true, 0)
			stripped := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured, "")
			if coloured == got || stripped != got {
				t.Errorf("colour must add escape codes and nothing else:\n%q", coloured)
			}
		})
	}
}

func TestBadInputIsAnError(t *testing.T) {
	formats := map[string]func(io.Writer, puzzle.Puzzle, string, ...solvers.Counts) error{
		"SVG": SVG,
		"PNG": PNG,
		"Text": func(_ io.Writer, p puzzle.Puzzle, route string, _ ...solvers.Counts) error {
			_, err := Text(p, route, false, 0)
			return err
		},
	}
	for name, format := range formats {
		var out bytes.Buffer
		if err := format(&out, parse(t, "@#a"), "RR"); err == nil || !strings.Contains(err.Error(), "wall") {
			t.Errorf("%s of a route through a wall: %v", name, err)
		}
		if err := format(&out, puzzle.Puzzle{}, ""); err == nil {
			t.Errorf("%s drew the zero puzzle", name)
		}
		if out.Len() > 0 {
			t.Errorf("%s wrote before it failed", name)
		}
	}
}

// svgLabels returns the text of a picture, and fails if it is not well formed.
func svgLabels(t *testing.T, svg []byte) (labels []string) {
	t.Helper()
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return labels
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok && len(bytes.TrimSpace(text)) > 0 {
			labels = append(labels, string(text))
		}
	}
}

func TestSVGListsKeysInOrder(t *testing.T) {
	var out bytes.Buffer
	if err := SVG(&out, parse(t, "aB@.b"), "RRLLLL"); err != nil {
		t.Fatal(err)
	}
	labels := svgLabels(t, out.Bytes())
	want := []string{"2 keys in 6 moves", "1", "b", "move 2", "2", "a", "move 6"}
	if len(labels) < len(want) || !slices.Equal(labels[len(labels)-len(want):], want) {
		t.Errorf("labels %q do not end in %q", labels, want)
	}
}

// inksAcross lists the inks met on the way down the middle of a cell.
func inksAcross(m image.Image, pic *picture, at point) (inks []ink) {
	centre := pic.centre(at)
	for dy := -pic.side / 2; dy < pic.side/2; dy++ {
		pixel := color.RGBAModel.Convert(m.At(int(centre.x), int(centre.y)+dy))
		for c := range firstRouteInk + routeInks {
			if pixel == c.rgb() {
				inks = append(inks, c)
			}
		}
	}
	return slices.Compact(inks)
}

func TestPNGShowsEveryPassInItsOwnLane(t *testing.T) {
	p, route := parse(t, "bA@...aBc", "#########"), "RRRRLLLLLLRRRRRRRR"
	var out bytes.Buffer
	if err := PNG(&out, p, route); err != nil {
		t.Fatal(err)
	}
	m, err := png.Decode(&out)
	if err != nil {
		t.Fatal(err)
	}
	pic, _ := newPicture(p, route, nil)
	want := []ink{floorInk, firstRouteInk + 1, floorInk, firstRouteInk, floorInk, firstRouteInk + 2, floorInk}
	if got := inksAcross(m, pic, point{4, 0}); !slices.Equal(got, want) {
		t.Errorf("a cell that three legs cross has inks %v, want %v", got, want)
	}
	if got := inksAcross(m, pic, point{4, 1}); !slices.Equal(got, []ink{wallInk}) {
		t.Errorf("a wall has inks %v", got)
	}
}

// noise is a square of random cells, with a start in the corner.
func noise(t testing.TB, side int, cells string) puzzle.Puzzle {
	random := rand.New(rand.NewPCG(1, 2))
	grid := make([]string, side)
	for y := range grid {
		row := make([]byte, side)
		for x := range row {
			row[x] = cells[random.IntN(len(cells))]
		}
		grid[y] = string(row)
	}
	grid[0] = "@" + grid[0][1:]
	return parse(t, grid...)
}

// zigzag is open ground, and a route that turns at each of a million moves before it takes the key.
func zigzag(t testing.TB) (puzzle.Puzzle, string) {
	const side = puzzle.MaxSide
	grid := slices.Repeat([]string{strings.Repeat(".", side)}, side)
	grid[0], grid[side-1] = "@"+grid[0][1:], "a"+grid[0][1:]
	band := strings.Repeat("RDRU", 1000) + "DD" + strings.Repeat("LDLU", 1000) + "DD"
	return parse(t, grid...), strings.Repeat(band, 125) + strings.Repeat("D", side-1-4*125)
}

func TestPicturesStaySmall(t *testing.T) {
	type example struct {
		p     puzzle.Puzzle
		route string
	}
	examples := map[string]example{
		"least":   {parse(t, "@a"), "R"},
		"no keys": {parse(t, "@"), ""},
		"one row": {parse(t, "@"+strings.Repeat(".", 2046)+"a"), strings.Repeat("R", 2047)},
		"letters": {noise(t, 200, "abcXYZ"), ""},
	}
	if os.Getenv("CI") == "true" && !testing.Short() { // They take seconds.
		examples["largest"] = example{noise(t, puzzle.MaxSide, ".#"), ""}
		p, route := zigzag(t)
		examples["winding"] = example{p, route}
	}
	for name, e := range examples {
		t.Run(name, func(t *testing.T) {
			var vector, bitmap bytes.Buffer
			if err := errors.Join(SVG(&vector, e.p, e.route), PNG(&bitmap, e.p, e.route)); err != nil {
				t.Fatal(err)
			}
			svgLabels(t, vector.Bytes())
			if vector.Len() > 1<<20 || bitmap.Len() > 3<<20 {
				t.Errorf("the SVG has %d bytes and the PNG %d", vector.Len(), bitmap.Len())
			}
			size, err := png.DecodeConfig(&bitmap)
			tooSmall := size.Width < e.p.Cols() || size.Height < e.p.Rows()
			if err != nil || tooSmall || max(size.Width, size.Height) > 3000 {
				t.Errorf("the PNG is %dx%d: %v", size.Width, size.Height, err)
			}
		})
	}
}
