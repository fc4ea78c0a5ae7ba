package failure

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/keymaze/keymaze/bench/internal/strong"
	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/external"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Each file in testdata/faulty is a right, model-written solution that shares no code with the catalogue.
// It ends with its mistakes, one a line, as edits:
//
//	// CAUSE|CAUSE: OLD  ->  NEW ;; OLD  ->  NEW
//
// The causes are those that would be true of it, and "-" says that it should get none.
type faultySolution struct {
	name, source string
	puzzles      string // the heading above its line
	causes       []string
}

func faultySolutions(tb testing.TB) []faultySolution {
	tb.Helper()
	paths, _ := filepath.Glob("testdata/faulty/*")
	var all []faultySolution
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		lists := strings.Split(string(text), "// Mistakes")
		number := 0
		for _, list := range lists[1:] {
			lines := strings.Split(strings.TrimSuffix(list, "\n"), "\n// ")
			for _, line := range lines[1:] {
				causes, edits, _ := strings.Cut(line, ": ")
				number++
				all = append(all, faultySolution{
					name: fmt.Sprint(number, "-", filepath.Base(path)), source: edited(tb, lists[0], edits),
					puzzles: strings.Trim(lines[0], " :"), causes: strings.Split(causes, "|"),
				})
			}
		}
	}
	return all
}

func edited(tb testing.TB, source, edits string) string {
	tb.Helper()
	for edit := range strings.SplitSeq(edits, " ;; ") {
		before, after, found := strings.Cut(edit, "  ->")
		if !found || !strings.Contains(source, before) {
			tb.Errorf("the edit %q does not apply", edit)
		}
		source = strings.ReplaceAll(source, before, strings.TrimSpace(after))
	}
	return source
}

// BenchmarkCauses needs g++, Java and node, and -benchtime 1x. At least 7 in 8 of the real mistakes must get
// their cause, no solution may get another, and 9 in 10 of all must get a cause or a skill. The work is counted,
// so the result does not depend on the load. With -short it takes every seventh solution in JavaScript,
// among them one that leaks every key but c, and so comes close to a known mistake.
func BenchmarkCauses(b *testing.B) {
	cases := map[string][]puzzle.Case{
		"":          append(strong.Set(), sampled(b, 2000, gen.Spec{Seed: 1})...),
		"in part 1": generated(b, 500, 21, 8, gen.Spec{Seed: 1, Preset: "aoc"}),
		"in part 2": generated(b, 500, 21, 8, gen.Spec{Seed: 1, Preset: "aoc", Robots: 4}),
	}
	var tried, mistaken, explained, advised int
	for i, solution := range faultySolutions(b) {
		if testing.Short() && (i%7 != 2 || filepath.Ext(solution.name) != ".js") {
			continue
		}
		b.Run(solution.name, func(b *testing.B) {
			tried++
			d := diagnosed(b, solution, cases[solution.puzzles])
			if d.Cause != "" || d.Skill != nil {
				advised++
			}
			if d.Cause != "" && !slices.Contains(solution.causes, d.Cause) {
				b.Fatalf("got the cause %s, want %s", d.Cause, solution.causes)
			}
			if solution.causes[0] == "-" {
				return
			}
			mistaken++
			if d.Cause != "" {
				explained++
			}
		})
	}
	fmt.Printf("%d of %d real mistakes got their cause. With the made-up and double ones, "+
		"%d of %d got a cause or a skill.\n", explained, mistaken, advised, tried)
	if mistaken == 0 || 8*explained < 7*mistaken || 10*advised < 9*tried {
		b.Error("want some real mistakes, a cause for 7 in 8 of them, and a cause or a skill for 9 in 10 of all")
	}
}

func diagnosed(b *testing.B, solution faultySolution, cases []puzzle.Case) *results.Diagnosis {
	b.Helper()
	path := filepath.Join(b.TempDir(), solution.name)
	if err := os.WriteFile(path, []byte(solution.source), 0o600); err != nil {
		b.Fatal(err)
	}
	entries, err := external.Options{}.Resolve(b.Context(), path)
	if err != nil {
		b.Fatal(err)
	}
	b.ResetTimer()
	config := counted
	config.Options.Timeout = 10 * time.Second
	shrunk, _ := explainFirst(b, entries[0], cases, config)
	p, d := shrunk.Puzzle, shrunk.Diagnosis
	b.Logf("%s on %dx%d: want %s, got %q, on %d of %d with %d failures; the skill is %q",
		shrunk.Verdict, p.Rows(), p.Cols(), solution.causes, d.Cause, d.Agreed, d.Tried, d.Wrong,
		cmp.Or(d.Skill, &results.Skill{}).Name)
	return d
}

func TestEveryFaultyEditApplies(t *testing.T) {
	if n := len(faultySolutions(t)); n < 100 {
		t.Errorf("only %d faulty solutions were read", n)
	}
}
