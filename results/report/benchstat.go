package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/stats"
	"github.com/keymaze/keymaze/results/internal/text"
)

// benchSamples holds the time of each solver in each round. Benchstat takes its samples for repeats
// of the same work, which rounds are and batches are not.
type benchSamples [][]benchSample

// A benchSample gives a round's mean, and its geometric mean, which one interruption hardly moves.
type benchSample struct{ times, logs stats.Cluster }

func (b *benchSamples) add(batch *results.Batch) {
	for solver, timings := range batch.Timings {
		if solver == len(*b) {
			*b = append(*b, make([]benchSample, len(timings.Rounds)))
		}
		for round, times := range timings.Rounds {
			for i, ns := range times {
				if timings.Verdicts[i] == results.OK {
					sample, ns := &(*b)[solver][round], float64(max(1, ns))
					sample.times.Add(ns)
					sample.logs.Add(math.Log(ns))
				}
			}
		}
	}
}

// separator matches what the benchmark format takes for one.
var separator = text.Pattern(`[\pZ/=]`)

// file leaves out solvers that failed, since benchstat would rank them.
func (b benchSamples) file(s *results.Summary) string {
	m := s.Run.Machine
	var out strings.Builder
	fmt.Fprintf(&out, "goos: %s\ngoarch: %s\npkg: keymaze\ncpu: %s\n",
		text.Line(m.OS), text.Line(m.Arch), text.Line(m.CPU))
	if !s.Complete {
		fmt.Fprintln(&out, "run: unfinished")
	}
	if s.Mixed {
		fmt.Fprintln(&out, "machines: mixed")
	}
	taken := map[string]bool{}
	for i, solver := range s.Solvers {
		name := separator().ReplaceAllString(text.Line(solver.Name), "_")
		for taken[name] {
			name += "_"
		}
		taken[name] = true
		if solver.Rank == 0 {
			continue
		}
		for _, round := range b[i] {
			// Without the usual suffix, benchstat would take the end of a name such as "try-2" for it.
			fmt.Fprintf(&out, "BenchmarkSolve/solver=%s-1\t%d\t%.1f ns/op\t%.1f geomean-ns/op\n",
				name, round.times.N, round.times.Mean(), math.Exp(round.logs.Mean()))
		}
	}
	return out.String()
}
