package report

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/fakerun"
	"github.com/keymaze/keymaze/results/internal/machine"
	"github.com/keymaze/keymaze/results/internal/text"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

func printed(t *testing.T, s *results.Summary) string {
	t.Helper()
	var out strings.Builder
	must(t, Print(&out, s, false))
	return out.String()
}

func printedPlan(t *testing.T, plan fakerun.Plan) string {
	t.Helper()
	return printed(t, plan.RecordIn(t, results.Store{}))
}

func TestPrintRanking(t *testing.T) {
	plan := fakerun.New(640, "bfs", "dijkstra")
	plan.Time = func(solver int, index int64, _ int) float64 {
		return [][]float64{{16000, 1000}, {2000, 2000}}[solver][index%2]
	}
	plan.Solvers[0].Fingerprint, plan.Solvers[1].Fingerprint = "built-in bfs", "built-in dijkstra"
	wantEqual(t, "output", "\n"+printedPlan(t, plan), `
640 puzzles (made up), 5 rounds, in 10.0 ms

rank  solver    verdicts   median     mean      p99            vs bfs (95% CI)
   1  dijkstra  640 ok    2.00 µs  2.00 µs  2.00 µs  2.00× as fast (1.98–2.02)
   2  bfs       640 ok    8.50 µs  8.50 µs  16.0 µs                   baseline
puzzles/s: 500k for dijkstra, 118k for bfs

dijkstra is the fastest: 2.00× as fast as bfs (95% interval 1.98 to 2.02).
Total time for one pass: dijkstra 1.28 ms, bfs 5.44 ms.

By family (geometric mean of the times):
family   puzzles      bfs  dijkstra  fastest
maze         320  16.0 µs   2.00 µs  dijkstra, by 8.00×
scatter      320  1.00 µs   2.00 µs  bfs, by 2.00×

The winner changes with family: dijkstra at maze; bfs at scatter.
By size and keys, no solver clearly beats dijkstra anywhere.
`)
}

func TestPrintFailure(t *testing.T) {
	plan, _ := withShrunk(t, fakerun.New(10, "bfs", "mine"))
	plan.Rounds = 0
	s := plan.RecordIn(t, results.Store{})
	s.Dir = "-my run"
	path := filepath.FromSlash("./-my run/failures/mine.txt")
	wantEqual(t, "output", "\n"+printed(t, s), `
10 puzzles (made up), in 1.00 ms

solver  verdicts       answer sum
bfs     10 ok                  80
mine    8 ok, 2 wrong          78

mine failed.

mine failed (wrong) on p3
It is the first of 2 failures. Shrunk from 3x5 to 1x4.

  A@.a

expected 2, got 1

The right route, from bfs:
  A @─→─a

  1 key in 2 moves
    1. a  at move 2  R2

For the judge:
  ["A@.a"]
To reproduce:
  keymaze verify --solver 'my solver.cpp' '`+path+`'
`)
}

func TestPrintSays(t *testing.T) {
	for phrase, change := range map[string]func(*fakerun.Plan){
		"no clear difference between the fastest, a and b": func(p *fakerun.Plan) {
			p.Time = func(int, int64, int) float64 { return 900 }
		},
		"too little was measured for an interval": func(p *fakerun.Plan) {
			p.Rounds = 1
		},
		"PAR-2: 144 µs for a": func(p *fakerun.Plan) {
			p.Verdict = fakerun.FailOn(1, results.Timeout, 1)
		},
		"over the 59 puzzles": func(p *fakerun.Plan) {
			p.Verdict = fakerun.FailOn(1, results.Unsupported, 1)
		},
		"* The times of b include start-up overhead.": func(p *fakerun.Plan) {
			p.Solvers[1].Overhead = "start-up"
		},
		"b joined the run": func(p *fakerun.Plan) {
			p.Solvers[1].Joined = true
		},
		"Peak memory: b 12 MiB.": func(p *fakerun.Plan) {
			p.Edit = func(r *results.Range) { r.Tallies[1].PeakMemory = 12 << 20 }
		},
		"time was up, after 60 puzzles": func(p *fakerun.Plan) {
			p.After[0].End.Reason = results.TimeUp
		},
		"times are mixed": func(p *fakerun.Plan) {
			p.OtherMachines = make([]machine.Machine, 1)
		},
		"2 different machines": func(p *fakerun.Plan) {
			p.Rounds, p.OtherMachines = 0, make([]machine.Machine, 1)
		},
		"shard 2/3": func(p *fakerun.Plan) {
			p.Shard = results.Shard{Index: 2, Count: 3}
		},
		"disagree on 1 puzzle": func(p *fakerun.Plan) {
			p.Edit = func(r *results.Range) { r.Disagreements = 1 }
		},
		"no puzzle got two answers": func(p *fakerun.Plan) {
			p.Edit = func(r *results.Range) { r.Unchecked = r.Count }
		},
		"--keep-going counts them all": func(p *fakerun.Plan) {
			p.KeepGoing, p.Verdict = false, fakerun.FailOn(1, results.Crash, 1)
		},
		"not shrunk yet": func(p *fakerun.Plan) {
			p.After, p.Verdict = nil, fakerun.FailOn(1, results.Crash, 1)
		},
		"With rising keys, a is overtaken by b between 1 and 3.": func(p *fakerun.Plan) {
			p.Corpus.Sweep = gen.Sweep{Parameter: "keys", Values: []float64{1, 2, 3}}
			p.Time = func(solver int, index int64, _ int) float64 {
				return []float64{1000 * float64(1+index%3), 2000}[solver]
			}
		},
	} {
		plan := fakerun.New(60, "a", "b")
		change(&plan)
		wantPhrases(t, printedPlan(t, plan), phrase)
	}
}

func TestPrintSaysOfAFailure(t *testing.T) {
	wide, err := puzzle.Parse("@" + strings.Repeat(".", 200))
	must(t, err)
	for phrase, change := range map[string]func(*results.Shrunk){
		"flaky":                      func(s *results.Shrunk) { s.Flaky = true },
		"a smaller puzzle may exist": func(s *results.Shrunk) { s.OutOfTime = true },
		"got memory; no referee": func(s *results.Shrunk) {
			s.Evidence = results.Evidence{Puzzle: s.Puzzle, Verdict: results.Memory}
		},
		"At 1x201, the grid is too": func(s *results.Shrunk) { s.Puzzle = wide },
		"route cannot be drawn":     func(s *results.Shrunk) { s.Route = "LL" },
		"left out … noise":          func(s *results.Shrunk) { s.Detail = strings.Repeat("noise\n", 500) },
		"noise the last words": func(s *results.Shrunk) {
			s.Detail = strings.Repeat("noise\n", 500) + "the last words"
		},
	} {
		plan, shrunk := withShrunk(t, fakerun.New(10, "bfs", "mine"))
		change(shrunk)
		wantPhrases(t, printed(t, plan.RecordIn(t, results.Store{Dir: t.TempDir()})), phrase)
	}
}

func TestFailureBeforeTheFirstBatchEndedCountsAsChecked(t *testing.T) {
	s := &results.Summary{Solvers: []solverSummary{{Name: "bad"}, {Name: "good"}}}
	wantEqual(t, "without a failure", conclusion(s), "Nothing was checked yet.")
	s.Solvers[0].Failures = make([]results.Failure, 1)
	wantEqual(t, "with one", conclusion(s), "bad failed.")
}

func TestFalseStatedAnswer(t *testing.T) {
	plan := fakerun.New(10, "a", "b")
	plan.Edit = func(r *results.Range) {
		r.Stated.Verdicts = map[results.Verdict]int64{results.OK: 9, results.Wrong: 1}
		evidence := results.Evidence{
			Puzzle: fakerun.Grid(), Verdict: results.Wrong, Got: new(6), Expected: new(fakerun.Answer),
			Route: fakerun.Route, Referee: "bfs",
		}
		r.Failures = []results.Failure{
			{Solver: results.StatedAnswer, Index: 4, Name: "cases.jsonl:5", Evidence: evidence},
		}
	}
	s, files := reported(t, writeTables, plan)
	wantPhrases(t, printed(t, s),
		"The corpus states 1 false answer.", "a false answer for cases.jsonl:5", "expected 8, got 6",
		text.Shell("keymaze", "verify", filepath.Join(s.Dir, "failures", "stated-answer.jsonl")))
	wantEqual(t, "case", files["failures/stated-answer.jsonl"],
		`{"id":"cases.jsonl:5","grid":["@.a.#","###.#","b.A.B"],"answer":6}`+"\n")
}

func TestPrintFitsTheTerminal(t *testing.T) {
	var names []string
	for i := range 12 {
		names = append(names, fmt.Sprint(strings.Repeat("解/long ", i*i), i))
	}
	plan := fakerun.New(300, names...)
	plan.Corpus.Description = strings.Repeat("corpus", 50)
	plan.Verdict = func(solver int, index int64) results.Verdict {
		return results.Verdict(int64(solver/11) * index % 7)
	}
	plan.Edit = func(r *results.Range) {
		for i := range r.Failures {
			r.Failures[i].Name, r.Failures[i].Detail = strings.Repeat("id", 99), strings.Repeat("x", 999)
		}
	}
	out := printedPlan(t, plan)
	wantFit(t, out)
	wantPhrases(t, out, "43 malformed", "12.0× as slow (11.9–12.1)")
}

func TestColourChangesNoText(t *testing.T) {
	plan, _ := withShrunk(t, fakerun.New(10, "a", "b", "mine"))
	s := plan.RecordIn(t, results.Store{})
	var out strings.Builder
	must(t, Print(&out, s, true))
	wantPhrases(t, out.String(), "\x1b[1;31m")
	wantEqual(t, "text", regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(out.String(), ""), printed(t, s))
}

func TestPrintReturnsTheWritersError(t *testing.T) {
	reader, writer := io.Pipe()
	reader.CloseWithError(os.ErrClosed)
	if err := Print(writer, fakerun.New(1, "a").RecordIn(t, results.Store{}), false); !errors.Is(err, os.ErrClosed) {
		t.Errorf("error = %v", err)
	}
}

func compared(t *testing.T, before, after fakerun.Plan, control string) string {
	t.Helper()
	options := results.CompareOptions{MaxSlowdown: 0.1, Control: control}
	c, err := results.Compare(t.Context(), before.Record(t), after.Record(t), options)
	must(t, err)
	var out strings.Builder
	must(t, PrintComparison(&out, c))
	return out.String()
}

func TestPrintComparison(t *testing.T) {
	before := fakerun.New(640, "bfs", "slower", "faster", "broken")
	after := fakerun.New(640, "bfs", "slower", "faster", "broken", "extra")
	before.Time = func(int, int64, int) float64 { return 1000 }
	after.Time = func(solver int, _ int64, _ int) float64 { return []float64{1000, 1500, 600, 1000, 1000}[solver] }
	after.Verdict, after.Machine.CPU = fakerun.FailOn(3, results.Crash, 8), "Slide rule"
	wantPhrases(t, compared(t, before, after, "bfs"),
		"bfs 640 ok 1.00 µs 1.00 µs 1.00 (0.990–1.01)", "The change of bfs is taken to be the machine's",
		"slower 640 ok 1.00 µs 1.50 µs 1.50 (1.49–1.52)", "extra 640 ok – 1.00 µs –",
		"Regression: slower is at least 49% slower on the typical puzzle and at least 49% slower in total time, "+
			"where 10% is allowed. Regression: broken has a new failure (639 ok, 1 crash). "+
			"slower is 50% slower on the typical puzzle and 50% slower in total time. "+
			"faster is 1.67× as fast on the typical puzzle and 1.67× as fast in total time. "+
			"Added since the old run: extra.",
		"warning: The machines differ")
	wantPhrases(t, compared(t, before, before, ""), "No regression", "clears 10%")
	after.Rounds = 0
	wantPhrases(t, compared(t, after, after, ""),
		"broken 639 ok, 1 crash 639 ok, 1 crash", "No regression: no new failure. Still failing: broken.")
	before.Solvers[0].Joined = true
	wantPhrases(t, compared(t, after, before, ""), "and not judged: bfs.", "Failing no more: broken.")
}
