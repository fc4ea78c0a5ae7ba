package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/atomicfile"
	"github.com/keymaze/keymaze/results/internal/text"
)

var allVerdicts = []results.Verdict{
	results.OK, results.Wrong, results.Timeout, results.Memory, results.Crash, results.Malformed, results.Unsupported,
}

// writeCSV writes a row for each solver. A figure that is not known is an empty field.
func writeCSV(w io.Writer, s *results.Summary) error {
	header := []string{"solver", "rank"}
	for _, verdict := range allVerdicts {
		header = append(header, verdict.String())
	}
	header = append(header, "answer_sum", "median_ns", "mean_ns", "p99_ns", "total_ns", "par2_ns", "ratio", "ratio_low", "ratio_high",
		"ratio_puzzles", "peak_memory_bytes", "overhead", "complete", "mixed_machines")
	rows := []string{strings.Join(header, ",")}
	for _, solver := range s.Solvers {
		row := []string{text.CSV(solver.Name), known(float64(solver.Rank))}
		for _, verdict := range allVerdicts {
			row = append(row, fmt.Sprint(solver.Verdicts[verdict]))
		}
		var ratio, low, high, shared float64
		if r := solver.Ratio; r != nil {
			if ratio, shared = r.Value, float64(r.Puzzles); r.Low != nil {
				low, high = *r.Low, *r.High
			}
		}
		row = append(row, fmt.Sprint(solver.AnswerSum))
		for _, figure := range []float64{
			solver.Median, solver.Mean, solver.P99, solver.Total, solver.PAR2, ratio, low, high, shared, float64(solver.PeakMemory),
		} {
			row = append(row, known(figure))
		}
		row = append(row, text.CSV(solver.Overhead), fmt.Sprint(s.Complete), fmt.Sprint(s.Mixed))
		rows = append(rows, strings.Join(row, ","))
	}
	_, err := fmt.Fprintln(w, strings.Join(rows, "\n"))
	return err
}

func known(figure float64) string {
	if figure == 0 {
		return ""
	}
	return strconv.FormatFloat(figure, 'f', -1, 64)
}

// A timesTable writes a row for each puzzle as the batches go by. Without any there is no file.
type timesTable struct {
	path    string
	file    *atomicfile.File
	batches int64
}

func (t *timesTable) begin(run results.Run) (err error) {
	if t.file, err = atomicfile.Create(t.path); err != nil {
		return err
	}
	fmt.Fprint(t.file, "index,batch,name,family,rows,cols,keys")
	if len(run.Corpus.Sweep.Values) > 0 {
		fmt.Fprint(t.file, ",sweep")
	}
	for _, solver := range run.Solvers {
		fmt.Fprintf(t.file, ",%s,%s", text.CSV(solver.Name+"_ns"), text.CSV(solver.Name+"_verdict"))
	}
	fmt.Fprintln(t.file)
	return nil
}

func (t *timesTable) add(run results.Run, r *results.Range) error {
	if t.file == nil {
		if err := t.begin(run); err != nil {
			return err
		}
	}
	b, sweep := r.Batch, run.Corpus.Sweep.Values
	for i := range b.Names {
		row := strconv.AppendInt(t.file.AvailableBuffer(), r.Index(i), 10)
		row = strconv.AppendInt(append(row, ','), t.batches, 10)
		row = append(append(row, ','), text.CSV(b.Names[i])...)
		row = append(append(row, ','), text.CSV(b.Families[i])...)
		for _, n := range [...]int{b.Rows[i], b.Cols[i], b.Keys[i]} {
			row = strconv.AppendInt(append(row, ','), int64(n), 10)
		}
		if len(sweep) > 0 {
			row = strconv.AppendFloat(append(row, ','), sweep[r.Index(i)%int64(len(sweep))], 'g', 6, 64)
		}
		for solver := range b.Timings {
			row = appendTime(append(row, ','), &b.Timings[solver], i)
			row = append(append(row, ','), b.Timings[solver].Verdicts[i].String()...)
		}
		if _, err := t.file.Write(append(row, '\n')); err != nil {
			return t.file.Commit() // which fails likewise, and names the file
		}
	}
	t.batches++
	return nil
}

// appendTime is several times as quick as formatting a float: a time is whole.
func appendTime(row []byte, timings *results.Timings, i int) []byte {
	ns, ok := timings.Time(i)
	if !ok {
		return row
	}
	return strconv.AppendInt(row, int64(ns), 10)
}

func (t *timesTable) commit() error {
	if t.file == nil {
		return nil
	}
	return t.file.Commit()
}

func (t *timesTable) discard() {
	if t.file != nil {
		t.file.Discard()
	}
}
