package plots

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image/png"
	"io"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/fakerun"
	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/results/internal/timing"
)

func gather(t *testing.T, plan fakerun.Plan) (*Data, *results.Summary) {
	t.Helper()
	var data Data
	for done := int64(0); done < plan.Corpus.Count; done += plan.Batch {
		data.Add(plan.Run, plan.Range(done))
	}
	return &data, plan.RecordIn(t, results.Store{})
}

// wordsOf fails unless the figure is well-formed SVG with real coordinates, and returns its text.
func wordsOf(t *testing.T, f *Figure) string {
	t.Helper()
	svg := []byte(f.SVG().File)
	if bytes.Contains(svg, []byte("NaN")) || bytes.Contains(svg, []byte("Inf")) {
		t.Fatalf("%s: a coordinate is no number", f.Name)
	}
	var words strings.Builder
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return words.String()
		} else if err != nil {
			t.Fatalf("%s: %v", f.Name, err)
		}
		if data, ok := token.(xml.CharData); ok {
			words.Write(data)
		}
	}
}

func always(ns float64) func(int, int64, int) float64 {
	return func(int, int64, int) float64 { return ns }
}

func TestDegenerateRuns(t *testing.T) {
	for name, change := range map[string]func(*fakerun.Plan){
		"one puzzle":  func(p *fakerun.Plan) { p.Corpus.Count, p.Rounds = 1, 1 },
		"one solver":  func(p *fakerun.Plan) { p.Solvers = p.Solvers[:1] },
		"equal times": func(p *fakerun.Plan) { p.Time = always(1000) },
		"no time":     func(p *fakerun.Plan) { p.Time = always(0) },
		"centuries": func(p *fakerun.Plan) {
			p.Time = func(s int, _ int64, _ int) float64 { return float64(s) * 9e18 }
		},
		"one times out": func(p *fakerun.Plan) {
			p.Corpus.Count, p.Verdict = 2, fakerun.FailOn(1, results.Timeout, 0, 1)
		},
		"all time out": func(p *fakerun.Plan) {
			p.Verdict = func(int, int64) results.Verdict { return results.Timeout }
		},
		"none shared": func(p *fakerun.Plan) {
			p.Verdict = func(s int, i int64) results.Verdict {
				return results.Unsupported * results.Verdict((int64(s)+i)%2)
			}
		},
		"many solvers": func(p *fakerun.Plan) {
			for i := range 18 {
				p.Solvers = append(p.Solvers, results.Solver{Name: fmt.Sprint(strings.Repeat("long ", 9), i)})
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			plan := fakerun.New(20, "a", "b")
			plan.Corpus.Sweep = gen.Sweep{Parameter: "walls", Values: []float64{0, 0.25}}
			change(&plan)
			data, s := gather(t, plan)
			figures := data.Figures(s)
			for _, f := range figures {
				words := wordsOf(t, f)
				for _, spot := range f.SVG().Spots {
					if !(spot.X > 0 && spot.X < 1 && spot.Y > 0 && spot.Y < 1) {
						t.Errorf("%s has a spot at %g, %g", f.Name, spot.X, spot.Y)
					}
				}
				empty := strings.Contains(words, "No solver has a time")
				if !slices.Contains(Names, f.Name) || !strings.Contains(words, f.Title) || empty != (s.Baseline == "") {
					t.Errorf("%s reads %q", f.Name, words)
				}
			}
			if len(figures) < 6 {
				t.Fatalf("only %d figures", len(figures))
			}
			var file bytes.Buffer
			if err := figures[len(figures)-1].PNG(&file); err != nil {
				t.Fatal(err)
			}
			if config, err := png.DecodeConfig(&file); err != nil || config.Width != 1040 {
				t.Errorf("the PNG is %d wide: %v", config.Width, err)
			}
			if err := figures[1].PDF(io.Discard); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestSeriesDifferWithoutTheirColours(t *testing.T) {
	seen := map[string]bool{}
	for at := 0; !text.Many(at + 1); at++ {
		pattern := fmt.Sprint(styleOf(at, false).line.Dashes)
		if seen[pattern] {
			t.Errorf("solver %d repeats the dashes %s", at, pattern)
		}
		seen[pattern] = true
	}
}

func TestPDFHoldsItsText(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("pdftotext is not on PATH")
	}
	data, s := gather(t, fakerun.New(20, "José (1)", `b\😀`))
	var file bytes.Buffer
	if err := data.Figures(s)[1].PDF(&file); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "pdftotext", "-", "-")
	command.Stdin = &file
	out, err := command.CombinedOutput()
	if words := string(out); err != nil || strings.Contains(words, "Error") ||
		!strings.Contains(words, `b\? against José (1)`) || !strings.Contains(words, "10 µs") {
		t.Errorf("the PDF reads %q: %v", words, err)
	}
}

func TestSpotIsWhereItsDotIsDrawn(t *testing.T) {
	data, s := gather(t, fakerun.New(20, "a", "b"))
	f := data.Figures(s)[1]
	var canvas recorder.Canvas
	f.paint(draw.NewCanvas(&canvas, figureWidth, f.fullHeight()))
	spots := f.SVG().Spots
	if len(spots) < 3 {
		t.Fatalf("only %d spots", len(spots))
	}
	for _, spot := range spots {
		want := vg.Point{X: vg.Length(spot.X) * figureWidth, Y: vg.Length(1-spot.Y) * f.fullHeight()}
		if !slices.ContainsFunc(canvas.Actions, func(action recorder.Action) bool {
			dot, ok := action.(*recorder.Fill)
			return ok && dot.Path[1].Type == vg.ArcComp && !(&spacer{want}).claim(dot.Path[1].Pos, 0.01)
		}) {
			t.Errorf("no dot is at %v, for %s", want, spot.Name)
		}
	}
}

func TestEveryFigureSaysThatTheRunIsUnfinished(t *testing.T) {
	plan := fakerun.New(20, "a", "b")
	plan.After = nil
	data, s := gather(t, plan)
	figures := data.Figures(s)
	if len(figures) == 0 {
		t.Fatal("there are no figures")
	}
	for _, f := range figures {
		if !strings.Contains(wordsOf(t, f), "Unfinished") {
			t.Errorf("%s does not say so", f.Name)
		}
	}
}

func TestDotsComeFromTheWholeRun(t *testing.T) {
	plan := fakerun.New(10*maxPoints, "a")
	plan.Rounds, plan.Time = 1, func(_ int, index int64, _ int) float64 { return float64(1 + index) }
	data, _ := gather(t, plan)
	late, odd := 0.0, 0.0
	dots := data.sample.Items
	for _, point := range dots {
		late, odd = late+math.Floor(point[0]/(5*maxPoints+1)), odd+math.Mod(point[0], 2)
	}
	if len(dots) != maxPoints || math.Abs(late/maxPoints-0.5) > 0.05 || math.Abs(odd/maxPoints-0.5) > 0.05 {
		t.Errorf("of %d dots, %g are from the second half and %g are odd", len(dots), late, odd)
	}
}

func TestProfileCountsWinsAndLeavesOutFailures(t *testing.T) {
	plan := fakerun.New(4, "a", "b")
	plan.Verdict = fakerun.FailOn(0, results.Timeout, 3)
	data, _ := gather(t, plan)
	for solver, want := range [][2]float64{{0.75, 0.75}, {0.25, 1}} {
		line := staircase(data.solvers[solver].behind, 4, 3)
		if got := [2]float64{line[0].Y, line[len(line)-1].Y}; got != want {
			t.Errorf("solver %d goes from %g to %g, want %v", solver, got[0], got[1], want)
		}
	}
}

func TestRingIsWhereTheLinesMeet(t *testing.T) {
	s := &results.Summary{Solvers: []results.SolverSummary{{Name: "steep"}, {Name: "flat"}}}
	groups := []timing.Group{
		{Value: 1, Times: []float64{1, 4}},
		{Value: 2, Times: []float64{2, 4}},
		{Value: 4, Times: []float64{8, 4}},
	}
	got, ok := meeting(s, groups, timing.Crossing{Below: "steep", Above: "flat", From: 1, To: 4})
	if want := (plotter.XY{X: 3, Y: 4}); !ok || math.Hypot(got.X-want.X, got.Y-want.Y) > 1e-9 {
		t.Errorf("the lines meet at %v, want %v", got, want)
	}
}

func TestRowsAreNamedWhileTheyHaveRoom(t *testing.T) {
	for solvers, want := range map[int]string{mostNames: "s30 ", 300: "no. 291 "} {
		plan := fakerun.New(4)
		for i := range solvers {
			plan.Solvers = append(plan.Solvers, results.Solver{Name: fmt.Sprint("s", i)})
		}
		data, s := gather(t, plan)
		f := data.Figures(s)[0]
		if words := wordsOf(t, f); !strings.Contains(words, want) || f.fullHeight() > 600 {
			t.Errorf("the ratios of %d solvers are %v high, and read %q", solvers, f.fullHeight(), words)
		}
	}
}
