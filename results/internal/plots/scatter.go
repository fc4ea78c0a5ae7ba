package plots

import (
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/outlier"
	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/results/internal/work"
)

// The plots here show single puzzles.

// A Spot is an outlier among them.
type Spot struct {
	outlier.Puzzle
	// Solvers are the places in the run of those that the dot is about, and Times gives theirs in words.
	Solvers []int
	Times   string
	// X and Y are the dot's values in a [Figure]. In an [SVG] they are shares of its size, from its top left.
	X, Y float64
}

func timeOf(s *results.Summary, solver int, ns float64) string {
	return shortName(s.Solvers[solver].Name) + " " + text.Duration(ns)
}

// rivalOf picks the best featured solver beside the baseline that has times or time-outs, or else -1.
// One of the user's comes before any that is built in.
func rivalOf(s *results.Summary) int {
	rival, featured := -1, Featured(s)
	for _, solver := range bySpeed(s) {
		p := s.Solvers[solver]
		fit := p.Name != s.Baseline && p.Timed+p.Verdicts[results.Timeout] > 0 && slices.Contains(featured, solver)
		if fit && (rival < 0 || IsUsers(s, solver) && !IsUsers(s, rival)) {
			rival = solver
		}
	}
	return rival
}

// outliers returns the puzzles on which either of two solvers lost most to the other, or was slowest.
func (d *Data) outliers(s *results.Summary, x, y int) (spots []Spot) {
	candidates := slices.Concat(s.Solvers[y].Losses, s.Solvers[y].Slowest, s.Solvers[x].Slowest)
	if s.Solvers[x].Rival == s.Solvers[y].Name {
		candidates = append(candidates, s.Solvers[x].Losses...)
	}
	for _, p := range candidates {
		if times := d.stored[p.Index]; times != nil && times[x] > 0 && times[y] > 0 {
			both := timeOf(s, y, times[y]) + " and " + timeOf(s, x, times[x])
			spots = append(spots, Spot{p, []int{y, x}, both, times[x], times[y]})
		}
	}
	return spots
}

// versus is nil unless the run has a baseline and a rival for it.
func (d *Data) versus(s *results.Summary) *Figure {
	x, y := SolverNamed(s, s.Baseline), rivalOf(s)
	if x < 0 || y < 0 {
		return nil
	}
	xName, yName := shortName(s.Solvers[x].Name), shortName(s.Solvers[y].Name)
	f := newFigure(s, "versus", yName+" against "+xName)
	f.Caption = fmt.Sprintf("Each dot is a puzzle. Below the diagonal %s is the faster, and above it %s. "+
		"A time-out is drawn at the limit.", yName, xName)
	if d.sample.Seen > maxPoints {
		f.Caption += " The dots are " + text.Count(maxPoints) + " puzzles, chosen at random, and the outliers."
	}
	f.height += 1.5 * legendRow
	var points plotter.XYs
	for _, times := range d.sample.Items {
		if times[x] > 0 && times[y] > 0 {
			points = append(points, xy(times[x], times[y]))
		}
	}
	colour := Colour(slices.Index(Featured(s), y))
	dots := dot(colour, 2.5)
	if len(points) >= maxPoints/10 {
		dots = dot(faded(colour, 0.4), 1.5)
	}
	f.add(dots, points...)
	f.outliers = d.outliers(s, x, y)
	for _, spot := range f.outliers {
		f.add(dot(colour, 2.5), xy(spot.X, spot.Y))
	}
	f.x.Min, f.x.Max = min(f.x.Min, f.y.Min), max(f.x.Max, f.y.Max) // so that the diagonal is a tie
	f.y.Min, f.y.Max = f.x.Min, f.x.Max
	f.x.log("time of "+xName, timeTick)
	f.y.log("time of "+yName, timeTick)
	f.plot.Add(layer(func(c draw.Canvas, _ locator) {
		c.StrokeLine2(guideLine, c.Min.X, c.Min.Y, c.Max.X, c.Max.Y)
		style := lettering(9.5, mutedInk)
		c.FillText(style, vg.Point{X: c.Min.X + 6, Y: c.Max.Y - 12}, xName+" is faster")
		style.XAlign = draw.XRight
		c.FillText(style, vg.Point{X: c.Max.X - 4, Y: c.Min.Y + 4}, yName+" is faster")
	}))
	return f
}

// timeAgainstWork is nil unless some work was counted.
func timeAgainstWork(s *results.Summary) *Figure {
	f := newFigure(s, "work", "Time against counted work")
	f.Caption = "Each mark is one of a sample of the puzzles, for a built-in solver. Further left is less work, " +
		"and lower for the same work is a cheaper step. Where the marks level off, setting up takes most " +
		"of the time. Puzzles that needed no search are left out."
	for at, solver := range Featured(s) {
		p, counts, dots := s.Solvers[solver], countsOf(s, solver), style{mark: styleOf(at, true).mark}
		if counts != nil {
			f.legend.add(label(p)+" ("+text.Clip(counts[0].Unit, 20)+")", dots)
		}
		dots.mark.Color, dots.mark.Radius = faded(Colour(at), 0.75), 2.2
		for _, count := range counts {
			x, y := float64(count.Work), count.Time
			f.add(dots, xy(x, y))
			if i := slices.IndexFunc(p.Slowest, func(o outlier.Puzzle) bool { return o.Index == count.Index }); i >= 0 {
				f.outliers = append(f.outliers, Spot{p.Slowest[i], []int{solver}, timeOf(s, solver, y), x, y})
			}
		}
	}
	if f.legend.entries == nil {
		return nil
	}
	f.x.log("work, in each solver's own unit", round)
	f.y.log("time on the puzzle", timeTick)
	return f
}

// countsOf returns a solver's counts above 0 in its commonest unit. That of auto depends on the puzzle.
func countsOf(s *results.Summary, solver int) (commonest []work.Count) {
	byUnit := map[string][]work.Count{}
	for _, count := range s.Work {
		if count.Solver == solver && count.Work > 0 && count.Time > 0 {
			byUnit[count.Unit] = append(byUnit[count.Unit], count)
		}
	}
	for _, unit := range slices.Sorted(maps.Keys(byUnit)) {
		if len(byUnit[unit]) > len(commonest) {
			commonest = byUnit[unit]
		}
	}
	return commonest
}
