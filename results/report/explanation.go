package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/draw"
	"github.com/keymaze/keymaze/results/internal/block"
	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// largestDrawn is the longest side of a grid that an explanation draws on a terminal.
const largestDrawn = 130

// PrintExplanation draws the route and the searches for a terminal of some width. It ends with each solver's
// figures, and with what they say.
func PrintExplanation(w io.Writer, e *results.Explanation, width int, colour bool) (err error) {
	p, drawings := e.Case.Puzzle, "The grid is too large for a terminal. Draw it with --image.\n"
	if max(p.Rows(), p.Cols()) <= largestDrawn {
		if drawings, err = draw.Text(p, e.Route, colour, width, e.Counts()...); err != nil {
			return err
		}
	}
	figures := block.Group{searchesTable(e)}
	for _, sentence := range reasons(e) {
		figures = append(figures, block.Say(sentence), block.Gap)
	}
	title := block.ToTerminal(block.Say(puzzleInWords(e)), colour)
	return write(w, title+"\n"+drawings+"\n"+block.ToTerminal(figures, colour))
}

func puzzleInWords(e *results.Explanation) string {
	p := e.Case.Puzzle
	shape := fmt.Sprintf("%s is %dx%d, with %s", e.Case.Name(), p.Rows(), p.Cols(), text.Plural(p.Keys(), "key"))
	if p.Robots() > 1 {
		shape += " and " + text.Plural(p.Robots(), "robot")
	}
	switch {
	case e.Answer == nil:
		return shape + ". It is too hard for the referee within the limits."
	case *e.Answer == puzzle.Unsolvable:
		return shape + ". No route takes every key."
	}
	return shape + ". The best route takes " + text.Plural(*e.Answer, "move") + "."
}

func searchesTable(e *results.Explanation) (t block.Table) {
	for _, s := range e.Searches {
		answer := s.Verdict
		if s.Answer != nil && s.Failed {
			answer = fmt.Sprintf("%d (wrong)", *s.Answer)
		} else if s.Answer != nil {
			answer = strconv.Itoa(*s.Answer)
		}
		t.AddRow(block.Row{Failed: s.Failed})
		t.Add(block.Name, "solver", name(s.Solver))
		t.Add(block.Number, "answer", answer)
		t.Add(block.Number, "time", orNone(s.Failed || s.Answer != nil, duration(float64(s.Time))))
		if c, counted := cmp.Or(s.Counts, &solvers.Counts{}), s.Counts != nil; e.Counts() != nil {
			t.Add(block.Number, "work", orNone(counted, text.Count(c.Work)))
			t.Add(block.Words, "unit", orNone(counted, c.Unit))
			t.Add(block.Number, "widest frontier", orNone(counted, text.Count(c.PeakFrontier)))
		}
	}
	return t
}

// reasons says what each search did, and compares it with the first BFS that finished.
func reasons(e *results.Explanation) (said sentences) {
	finished := where(e.Searches, func(s results.Search) bool { return s.Answer != nil && !s.Failed })
	bfs := where(finished, func(s results.Search) bool { return s.Counts != nil && s.Counts.Visits != nil })
	for _, s := range e.Searches {
		switch c := s.Counts; {
		case s.Verdict == results.DidNotBuild:
			said.addf("%s did not build or load: %s", name(s.Solver), text.Gist(s.Detail))
		case s.Answer == nil:
			said = append(said, howFar(s, e.Answer))
		case s.Overhead != "":
			said.addf("The time of %s includes %s.", name(s.Solver), s.Overhead)
		case c == nil:
		case c.Work == 0:
			said.addf("%s knew the answer once it had read and simplified the grid, with no search.", name(s.Solver))
		case c.Visits != nil:
			said = append(said, overStates(s))
		case c.FirstReached != nil:
			said = append(said, overWords(s)+against(s, bfs))
		default:
			said = append(said, overGraph(s)+against(s, bfs))
		}
	}
	return append(said, fastestAndSlowest(finished))
}

// searcher names a solver, with the method that it chose if it has several.
func searcher(s results.Search) string {
	if s.Counts.Method != s.Counts.Solver {
		return fmt.Sprintf("%s, which chose %s here,", name(s.Solver), s.Counts.Method)
	}
	return name(s.Solver)
}

func howFar(s results.Search, answer *int) string {
	c := s.Counts
	if c == nil || c.Work == 0 {
		return fmt.Sprintf("%s gave no answer (%s).", name(s.Solver), text.Gist(s.Detail))
	}
	sentence := fmt.Sprintf("%s gave up (%s) after %s %s", name(s.Solver), s.Verdict, text.Count(c.Work), c.Unit)
	if c.Steps > 0 && answer != nil && *answer > 0 {
		sentence += fmt.Sprintf(", %s moves into a route of %s", text.Count(c.Steps), text.Count(*answer))
	}
	return sentence + "."
}

func overStates(s results.Search) string {
	c := s.Counts
	reached := len(where(c.Visits, func(visits int) bool { return visits > 0 }))
	return fmt.Sprintf("%s expands one state at a time. A state is a place with a set of keys, so each new set "+
		"means walking the grid again: it reached %s, with %s visits to each on average and %s to the busiest.",
		searcher(s), text.Plural(reached, "cell"), text.Number(float64(c.Work)/float64(reached)),
		text.Count(slices.Max(c.Visits)))
}

func overWords(s results.Search) string {
	return fmt.Sprintf("%s holds a state in a bit, and moves a whole word of them at once. It took %s.",
		searcher(s), text.Plural(s.Counts.Steps, "step"))
}

func overGraph(s results.Search) string {
	used, moves := 0, 0
	for _, edge := range s.Counts.Edges {
		if edge.Used {
			used, moves = used+1, moves+edge.Length
		}
	}
	sentence := searcher(s) + " goes from key to key, and finds the walks between them apart from the search."
	if used > 0 {
		sentence += fmt.Sprintf(" It used %s, of %s moves on average.",
			text.Plural(used, "edge"), text.Number(float64(moves)/float64(used)))
	}
	return sentence
}

// against compares a search's work with that of the first BFS, if there is any.
func against(s results.Search, bfs []results.Search) string {
	if bfs == nil || bfs[0].Counts.Work == 0 {
		return ""
	}
	ratio := float64(bfs[0].Counts.Work) / float64(s.Counts.Work)
	work := fmt.Sprintf("Each of its %s stood for %s states of", s.Counts.Unit, text.Number(ratio))
	if ratio < 1 {
		work = fmt.Sprintf("It needed %s %s for each state of", text.Number(1/ratio), s.Counts.Unit)
	}
	cost := func(s results.Search) string { return text.Duration(float64(s.Time) / float64(s.Counts.Work)) }
	return fmt.Sprintf(" %s %s. With the setting up shared out, each took %s, and each state %s.",
		work, name(bfs[0].Solver), cost(s), cost(bfs[0]))
}

func fastestAndSlowest(finished []results.Search) string {
	timed := where(finished, func(s results.Search) bool { return s.Time > 0 })
	if len(timed) < 2 {
		return ""
	}
	slices.SortFunc(timed, func(a, b results.Search) int { return cmp.Compare(a.Time, b.Time) })
	fastest, slowest := timed[0], timed[len(timed)-1]
	return fmt.Sprintf("Here %s was %s× as fast as %s. That is one puzzle, solved a few times over: "+
		"to rank solvers, use keymaze bench.",
		name(fastest.Solver), text.Number(float64(slowest.Time)/float64(fastest.Time)), name(slowest.Solver))
}
