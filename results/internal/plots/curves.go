package plots

import (
	"math"
	"slices"
	"time"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/results/internal/timing"
)

// addCurves adds a line for each solver. Only the featured are marked, if any is.
func (f *Figure) addCurves(marked bool, pointsOf func(solver int) plotter.XYs) {
	f.addSolvers(func(solver, at int) {
		points := pointsOf(solver)
		if at == crowd {
			points = thinned(points)
		}
		f.add(styleOf(at, marked && at != crowd || len(points) == 1), points...)
	})
	f.addLegend(marked)
}

// thinned keeps a few points of a line, since hundreds of full lines would take megabytes.
func thinned(points plotter.XYs) (kept plotter.XYs) {
	const most = 25
	for i, point := range points {
		if i%(1+len(points)/most) == 0 || i == len(points)-1 {
			kept = append(kept, point)
		}
	}
	return kept
}

// growth plots how time grows with something about the puzzles. It leaves the x axis to its caller.
func growth(s *results.Summary, name, title string, pointsOf func(solver int) plotter.XYs) *Figure {
	f := newFigure(s, name, title)
	f.addCurves(true, pointsOf)
	f.y.log("time per puzzle (geometric mean)", timeTick)
	return f
}

func (d *Data) bySize(s *results.Summary) *Figure {
	f := growth(s, "size", "Time against grid size", func(i int) plotter.XYs { return d.solvers[i].bySize.trend() })
	f.Caption = "Puzzles of about the same number of cells make one point. Both axes are logarithmic."
	f.x.log("cells in the grid", round)
	return f
}

func (d *Data) byKeys(s *results.Summary) *Figure {
	f := growth(s, "keys", "Time against keys", func(i int) plotter.XYs { return d.solvers[i].byKeys.trend() })
	f.Caption = "On this logarithmic axis, a straight line is a time that each key multiplies by the same factor."
	f.x.linear("keys", 1, round)
	return f
}

// sweep is nil unless the run is one.
func sweep(s *results.Summary) *Figure {
	i := slices.IndexFunc(s.Breakdowns, func(b timing.Breakdown) bool { return b.Sweep })
	if i < 0 {
		return nil
	}
	b, parameter := s.Breakdowns[i], text.Clip(s.Breakdowns[i].By, 16)
	f := growth(s, "sweep", "Sweep over "+parameter, func(solver int) (points plotter.XYs) {
		for _, g := range b.Groups {
			if g.Times[solver] > 0 {
				points = append(points, xy(g.Value, g.Times[solver]))
			}
		}
		return points
	})
	f.Caption = "A ring marks where two solvers cross: each is clearly the faster on one side of it."
	if len(b.Crossings) > 0 {
		f.Title += ", with rings where solvers cross"
		f.plot.Add(rings(s, b))
	}
	switch b.By {
	case "size":
		f.x.linear("size (rows and columns)", 1, round)
	case "walls":
		f.x.linear("walls (share of the cells)", 0.01, round)
	default:
		f.x.linear(parameter, 1, round)
	}
	return f
}

// rings marks the crossings, with one ring for those that are close together.
func rings(s *results.Summary, b timing.Breakdown) layer {
	ring := draw.GlyphStyle{Color: ink, Radius: 6.5, Shape: draw.RingGlyph{}}
	return func(c draw.Canvas, at locator) {
		var drawn spacer
		for _, crossing := range b.Crossings {
			if p, ok := meeting(s, b.Groups, crossing); ok && drawn.claim(at(p.X, p.Y), ring.Radius) {
				c.DrawGlyph(ring, at(p.X, p.Y))
			}
		}
	}
}

// meeting returns where the lines of a crossing's solvers meet. They may not, if the two solved
// different puzzles.
func meeting(s *results.Summary, groups []timing.Group, c timing.Crossing) (plotter.XY, bool) {
	below, above := SolverNamed(s, c.Below), SolverNamed(s, c.Above)
	gap := func(g timing.Group) float64 { return math.Log(g.Times[above] / g.Times[below]) }
	for i, right := range groups[1:] {
		left := groups[i]
		share := gap(left) / (gap(left) - gap(right))
		if left.Value >= c.From && right.Value <= c.To && share >= 0 && share <= 1 && !math.IsInf(gap(right), 0) {
			ns := left.Times[below] * math.Pow(right.Times[below]/left.Times[below], share)
			return xy(left.Value+share*(right.Value-left.Value), ns), true
		}
	}
	return plotter.XY{}, false
}

func (d *Data) cactus(s *results.Summary) *Figure {
	f := newFigure(s, "cactus", "Cactus plot")
	f.Caption = "How many puzzles each solver solves within a given time for each. " +
		"Lower is faster, and a line that ends early left puzzles unsolved."
	f.addCurves(false, func(solver int) plotter.XYs {
		points := d.solvers[solver].times.cumulative()
		if points == nil {
			return nil
		}
		return slices.Insert(points, 0, xy(0, points[0].Y))
	})
	f.x.cover(0, float64(s.Puzzles))
	f.x.linear("puzzles solved", max(1, float64(s.Puzzles)/5), round)
	f.y.log("time allowed per puzzle", timeTick)
	return f
}

func (d *Data) profile(s *results.Summary) *Figure {
	f := newFigure(s, "profile", "Performance profile")
	f.Caption = "The share of puzzles on which each solver is within a factor of the fastest on that puzzle. " +
		"The height at 1× is how often it wins, and a line that never reaches 100% has left some unsolved."
	widest := 2.0 // a few outliers must not squeeze the rest
	for solver, data := range d.solvers {
		if !leftOut(s, solver) {
			widest = max(widest, 1.2*data.behind.quantile(0.998))
		}
	}
	f.addCurves(false, func(i int) plotter.XYs { return staircase(d.solvers[i].behind, float64(s.Puzzles), widest) })
	f.x.log("time over that of the fastest solver on the puzzle", factorTick)
	f.y.cover(0, 1)
	f.y.linear("share of the puzzles", 0.2, percentTick)
	return f
}

// staircase runs from a factor of 1 to the widest. Between neighbouring bins it slopes, since steps
// that fine would show the bins and not the puzzles.
func staircase(factors bins, puzzles, widest float64) plotter.XYs {
	const neighbours = 1.03
	points := plotter.XYs{xy(1, 0)}
	for _, p := range factors.cumulative() {
		share, factor := p.X/puzzles, p.Y
		switch {
		case factor == 1:
			points[0].Y = share
		case factor > widest:
		case factor > neighbours*points[len(points)-1].X:
			points = append(holdUntil(points, factor), xy(factor, share))
		default:
			points = append(points, xy(factor, share))
		}
	}
	return holdUntil(points, widest)
}

// holdUntil keeps a line level up to x, if it ends before that.
func holdUntil(points plotter.XYs, x float64) plotter.XYs {
	if last := len(points) - 1; last >= 0 && x > points[last].X {
		return append(points, xy(x, points[last].Y))
	}
	return points
}

// search returns the plot of a hunt, and nil for any other run or for a hunt that timed nothing.
func search(s *results.Summary) *Figure {
	timed := func(p results.SolverSummary) bool { return p.Hunt != nil && len(p.Hunt.History) > 0 }
	if !slices.ContainsFunc(s.Solvers, timed) {
		return nil
	}
	f := newFigure(s, "search", "The search")
	f.Caption = "The time of the slowest puzzle found so far. The thin line is that of the worst sample. " +
		"A line may fall at its end, where the finds were timed again."
	for at, solver := range Featured(s) {
		thin := styleOf(at, false)
		thin.line.Width /= 3
		f.add(thin, record(s, solver, func(m results.Milestone) time.Duration { return m.WorstSample })...)
	}
	f.addCurves(false, func(solver int) plotter.XYs {
		return record(s, solver, func(m results.Milestone) time.Duration { return m.Slowest })
	})
	f.x.cover(0)
	f.x.linear("seconds into the hunt", 0.01, round)
	f.y.log("time on one puzzle", timeTick)
	return f
}

// record returns the steps by which one of a solver's records changed.
func record(s *results.Summary, solver int, of func(results.Milestone) time.Duration) (points plotter.XYs) {
	for _, m := range s.Solvers[solver].Hunt.History {
		if x := m.Elapsed.Seconds(); of(m) > 0 {
			points = append(holdUntil(points, x), xy(x, float64(of(m))))
		}
	}
	if s.Solvers[solver].Failed() > 0 {
		return points
	}
	return holdUntil(points, s.PuzzleTime.Seconds())
}
