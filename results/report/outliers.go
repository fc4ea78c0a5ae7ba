package report

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/block"
	"github.com/keymaze/keymaze/results/internal/outlier"
	"github.com/keymaze/keymaze/results/internal/plots"
	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

const (
	outliersFolder = "outliers"
	// minLoss is the least ratio of times that is worth explaining. Below it, one puzzle's may be noise.
	minLoss = 1.2
)

// losses shows the puzzles on which each of the user's solvers does worst against its rival. A terminal
// names all three for one such solver, the worst for a few, and none among many.
func losses(s *results.Summary) block.Block {
	losers := where(plots.Featured(s), func(i int) bool {
		// A wrong answer may be quick, so a loss to a solver that failed says nothing.
		p := s.Solvers[i]
		return plots.IsUsers(s, i) && slices.ContainsFunc(p.Losses, isLoss) &&
			!hasFailed(p) && !hasFailed(s.Solvers[plots.SolverNamed(s, p.Rival)])
	})
	var page, terminal block.Group
	for _, i := range losers {
		solver, rival := s.Solvers[i], plots.SolverNamed(s, s.Solvers[i].Rival)
		title := fmt.Sprintf("%s loses most to %s on", name(solver.Name), name(solver.Rival))
		gallery := block.Gallery{Title: title + " these puzzles", Thumbnails: true}
		terminal = append(terminal, block.Heading(3, title+":"))
		for nth, p := range where(solver.Losses, isLoss) {
			times := fmt.Sprintf("%s, %s against %s",
				text.Speed(p.Time/p.RivalTime), text.Duration(p.Time), text.Duration(p.RivalTime))
			d := block.Drawing{Title: nameOf(p), Remark: times, Puzzle: p.Grid, Command: explainCommand(s, p, i, rival)}
			gallery.Drawings = append(gallery.Drawings, d)
			if nth == 0 || len(losers) == 1 {
				terminal = append(terminal, block.Say(d.Title+": "+times), block.Verbatim("", d.Command))
			}
		}
		page = append(page, gallery)
	}
	if many(s) {
		terminal = nil
	}
	section := block.Section("Where time is lost", page)
	return block.Group{block.On(block.Terminal, terminal), block.On(block.Page, section)}
}

func isLoss(p outlier.Puzzle) bool { return p.Time >= minLoss*p.RivalTime && p.Grid != puzzle.Puzzle{} }

func nameOf(p outlier.Puzzle) string { return text.PuzzleName(p.Name, p.Index) }

// plotsOnPage gives the outliers of each figure their drawings.
func plotsOnPage(s *results.Summary, figures []*plots.Figure) (shown block.Columns) {
	for _, f := range figures {
		figure := block.Figure{Title: f.Title, Caption: f.Caption, SVG: f.SVG().File}
		for _, spot := range f.SVG().Spots {
			figure.Spots = append(figure.Spots, block.Spot{X: spot.X, Y: spot.Y, Drawing: block.Drawing{
				Title: nameOf(spot.Puzzle), Remark: spot.Times, Puzzle: spot.Grid,
				Command: explainCommand(s, spot.Puzzle, spot.Solvers...),
			}})
		}
		shown = append(shown, figure)
	}
	return shown
}

// explainCommand is empty if the run was started from Go, or if the puzzle needs a file and has none.
func explainCommand(s *results.Summary, p outlier.Puzzle, solvers ...int) string {
	var program string
	var flags []string
	for _, i := range solvers {
		solver := s.Run.Solvers[i]
		if len(solver.Reproduce) < 4 {
			return ""
		}
		program, flags = solver.Reproduce[0], joinFlags(flags, solver.Reproduce[2:]) // from "--solver" on
	}
	given, argument := inputOf(s, p), p.Name
	if !hasID(p.Name, given) {
		if s.Dir == "" {
			return ""
		}
		argument = pathIn(s, outlierFile(p))
	}
	if given != p.Grid {
		flags = append(flags, "--split")
	}
	return text.Shell(append([]string{program, "explain", argument}, flags...)...)
}

// joinFlags joins the flags of two solvers. Those at the end of both, such as the limits, are kept once.
func joinFlags(first, second []string) []string {
	for i, word := range first {
		shared := len(second) - (len(first) - i)
		if word != "" && word[0] == '-' && shared > 0 && slices.Equal(first[i:], second[shared:]) {
			return slices.Concat(first[:i], second)
		}
	}
	return slices.Concat(first, second)
}

// inputOf returns a puzzle as it was before the run split it.
func inputOf(s *results.Summary, p outlier.Puzzle) puzzle.Puzzle {
	if whole, ok := p.Grid.Unsplit(); ok && s.Run.Corpus.Split {
		return whole
	}
	return p.Grid
}

// hasID makes the puzzle again, since a file may give an edited puzzle the id that it once had.
func hasID(name string, p puzzle.Puzzle) bool {
	made, err := gen.FromID(context.Background(), name)
	return err == nil && made.Puzzle == p
}

func outlierFile(p outlier.Puzzle) string {
	return filepath.Join(outliersFolder, fmt.Sprint(p.Index, ".txt"))
}

// addOutlierFiles saves the outliers that have no id, for the commands that explain them.
func addOutlierFiles(files derived, s *results.Summary) {
	for _, i := range plots.Featured(s) {
		if s.Run.Solvers[i].Reproduce == nil {
			continue
		}
		for _, p := range slices.Concat(s.Solvers[i].Slowest, s.Solvers[i].Losses) {
			if p.Grid != (puzzle.Puzzle{}) && files[outlierFile(p)] == nil && !hasID(p.Name, inputOf(s, p)) {
				files.addText(outlierFile(p), inputOf(s, p).String()+"\n")
			}
		}
	}
}

func slowestPuzzles(s *results.Summary) block.Block {
	var galleries block.Columns
	for slot, i := range plots.Featured(s) {
		solver := s.Solvers[i]
		g := block.Gallery{Title: solver.Name, Swatch: plots.Colour(slot), Thumbnails: true}
		for _, p := range solver.Slowest {
			d := block.Drawing{Title: nameOf(p), Remark: text.Duration(p.Time), Puzzle: p.Grid}
			g.Drawings = append(g.Drawings, d)
		}
		if solver.Hunt != nil {
			g.Drawings = huntDrawings(solver)
		}
		galleries = append(galleries, g)
	}
	return block.On(block.Page, block.Section("Slowest puzzles", galleries))
}
