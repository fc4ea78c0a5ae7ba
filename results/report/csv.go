package report

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/block"
	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/results/internal/timing"
)

// figuresTable is summary.csv, with a row for each solver. A figure that is not known is an empty field.
func figuresTable(s *results.Summary) (t block.Table) {
	add := func(title string, figure any) { t.Add(block.Number, title, fmt.Sprint(figure)) }
	for _, p := range s.Solvers {
		t.AddRow(block.Row{})
		t.Add(block.Name, "solver", p.Name)
		add("rank", known(float64(p.Rank)))
		for _, verdict := range allVerdicts {
			add(verdict.String(), p.Verdicts[verdict])
		}
		add("answer_sum", p.AnswerSum)
		add("median_ns", known(math.Round(p.Median)))
		add("mean_ns", known(math.Round(p.Mean)))
		add("p99_ns", known(math.Round(p.P99)))
		add("total_ns", known(math.Round(p.Total)))
		add("par2_ns", known(math.Round(p.PAR2)))
		ratio := cmp.Or(p.Ratio, &timing.Ratio{})
		add("ratio", known(text.Round(ratio.Value, 4)))
		add("ratio_low", known(text.Round(*cmp.Or(ratio.Low, new(0.0)), 4)))
		add("ratio_high", known(text.Round(*cmp.Or(ratio.High, new(0.0)), 4)))
		add("ratio_puzzles", known(float64(ratio.Puzzles)))
		add("peak_memory_bytes", known(float64(p.PeakMemory)))
		t.Add(block.Words, "overhead", p.Overhead)
		add("complete", s.Complete)
		add("mixed_machines", s.Mixed)
		add("tried", p.Tried())
		if share, ok := passed(s, p); ok {
			add("share_passed", share)
		} else {
			add("share_passed", "")
		}
		add("slowest_ns", known(text.Round(float64(p.SlowestTime), 3)))
		t.Add(block.Words, "first_failure", firstFailure(p))
		t.Add(block.Words, "cause", p.Cause)
	}
	return t
}

// firstFailure reads like "wrong on case 7: expected 8, got 6".
func firstFailure(p solverSummary) string {
	if p.BuildError != "" {
		return "did not build: " + text.Truncate(text.Gist(p.BuildError), 200)
	}
	if len(p.Failures) == 0 {
		return text.Truncate(text.Gist(p.Fault), 200)
	}
	f := p.Failures[0]
	where := text.PuzzleName(f.Name, f.Index)
	return fmt.Sprintf("%s on %s: %s", f.Verdict, where, text.Truncate(gist(f.Evidence), 200))
}

func known(figure float64) string {
	if figure == 0 {
		return ""
	}
	return strconv.FormatFloat(figure, 'f', -1, 64)
}

func timesHeader(run results.Run) []string {
	header := []string{"index", "batch", "name", "family", "rows", "cols", "keys"}
	if len(run.Corpus.Sweep.Values) > 0 {
		header = append(header, "sweep")
	}
	for _, solver := range run.Solvers {
		header = append(header, text.Cell(solver.Name+"_ns"), text.Cell(solver.Name+"_verdict"))
	}
	return header
}

// timesRows returns the rows of times.csv for a run's nth batch, after the header if it is the first.
func timesRows(run results.Run, r *results.Range, nth int) (rows [][]string) {
	if nth == 0 {
		rows = append(rows, timesHeader(run))
	}
	b, sweep := r.Batch, run.Corpus.Sweep
	for i := range b.Names {
		row := []string{
			fmt.Sprint(r.Index(i)), strconv.Itoa(nth), text.Cell(b.Names[i]), text.Cell(b.Families[i]),
			strconv.Itoa(b.Rows[i]), strconv.Itoa(b.Cols[i]), strconv.Itoa(b.Keys[i]),
		}
		if len(sweep.Values) > 0 {
			row = append(row, strconv.FormatFloat(sweep.Values[sweep.Step(r.Index(i))], 'g', 6, 64))
		}
		for _, timings := range b.Timings {
			ns, _ := timings.Time(i)
			row = append(row, known(ns), timings.Verdicts[i].String())
		}
		rows = append(rows, row)
	}
	return rows
}
