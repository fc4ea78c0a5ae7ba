package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/block"
	"github.com/keymaze/keymaze/results/internal/text"
)

// A mark is an author's row.
type mark struct {
	*results.Mark
	passed, tests int
	points        float64 // for passing every test
	cause, skill  string
	// feedback is the path of the author's text within the run folder.
	feedback string
}

func marksOf(s *results.Summary) (marks []mark) {
	for i, file := range fileStems(s.Solvers) {
		p := s.Solvers[i]
		marks = append(marks, mark{
			Mark: p.Mark, passed: int(p.Verdicts[results.OK]), tests: len(s.Run.Grading.Tests),
			points: s.Run.Grading.Points, cause: p.Cause, skill: p.Skill, feedback: path.Join("feedback", file+".txt"),
		})
	}
	return marks
}

func (m mark) share() float64  { return float64(m.passed) / float64(m.tests) }
func (m mark) passesAll() bool { return m.passed == m.tests }
func (m mark) graded() bool    { return m.Status != results.NotGraded }

// figure writes one of a mark's numbers, which are empty until it is graded.
func (m mark) figure(x float64) string {
	if !m.graded() {
		return ""
	}
	return decimal(x, 2)
}

func (m mark) value() string { return m.figure(m.points * m.share()) }

func decimal(x float64, places int) string {
	scale := math.Pow10(places)
	return strconv.FormatFloat(math.Round(x*scale)/scale, 'f', -1, 64)
}

// note is what the teacher should know of a row.
func (m mark) note() string {
	notes := slices.Clone(m.Notes)
	if m.Reason != "" {
		notes = slices.Insert(notes, 0, strings.TrimSuffix(text.Truncate(text.Gist(m.Reason), 300), ".")+".")
	}
	return strings.Join(notes, " ")
}

// addMarkFiles adds marks.csv, groups.csv and each author's feedback.
func addMarkFiles(files derived, s *results.Summary) {
	marks := marksOf(s)
	var t block.Table
	for _, m := range marks {
		t.AddRow(block.Row{})
		t.Add(block.Name, "author", m.Author)
		t.Add(block.Name, "id", m.ID)
		t.Add(block.Name, "group", m.Group)
		t.Add(block.Name, "status", m.Status)
		t.Add(block.Number, "passed", m.figure(float64(m.passed)))
		t.Add(block.Number, "tests", strconv.Itoa(m.tests))
		t.Add(block.Number, "mark", m.value())
		t.Add(block.Name, "cause", m.cause)
		t.Add(block.Name, "skill", m.skill)
		t.Add(block.Name, "file", m.File)
		t.Add(block.Name, "feedback", m.feedback)
		t.Add(block.Words, "note", m.note())
		files.addText(m.feedback, block.ToText(m.letter()))
	}
	files.addText("marks.csv", spreadsheet(t))
	if groups := groupTable(marks, 6); groups.Rows != nil {
		files.addText("groups.csv", spreadsheet(groups))
	}
}

// spreadsheet returns a table as CSV. Excel reads UTF-8 only after a byte order mark, which plain ASCII is spared.
func spreadsheet(t block.Table) string {
	file := block.ToCSV(t)
	if utf8.RuneCountInString(file) < len(file) {
		return "\uFEFF" + file
	}
	return file
}

// passAtK estimates without bias the chance that one of k samples passes, if c of n did (Chen and others,
// 2021). It is 1 - C(n-c, k) / C(n, k).
func passAtK(n, c, k int) float64 {
	allFail := 1.0
	for i := range k {
		allFail *= float64(max(n-c-i, 0)) / float64(n-i)
	}
	return 1 - allFail
}

// groupTable has a row for each group. Those who were not graded do not count in it.
func groupTable(marks []mark, places int) (t block.Table) {
	groups, largest := map[string][]mark{}, 0
	for _, m := range marks {
		if m.Group != "" && m.graded() {
			groups[m.Group] = append(groups[m.Group], m)
			largest = max(largest, len(groups[m.Group]))
		}
	}
	list := func(bars block.Bars) string {
		return strings.Join(text.Each(bars, func(b block.Bar) string { return b.Label + " (" + b.Text + ")" }), ", ")
	}
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		group := groups[name]
		t.AddRow(block.Row{})
		t.Add(block.Name, "group", name)
		t.Add(block.Number, "samples", strconv.Itoa(len(group)))
		for _, k := range []int{1, 5, 10} {
			if title := fmt.Sprint("pass@", k); k <= len(group) {
				t.Add(block.Number, title, decimal(passAtK(len(group), len(where(group, mark.passesAll)), k), places))
			} else if k <= largest {
				t.Add(block.Number, title, "")
			}
		}
		t.Add(block.Words, "causes", list(commonest(causes(group), 3, "")))
		t.Add(block.Words, "skills", list(commonest(skills(group), 3, "")))
	}
	return t
}

func causes(marks []mark) []string { return text.Each(marks, func(m mark) string { return m.cause }) }
func skills(marks []mark) []string { return text.Each(marks, func(m mark) string { return m.skill }) }

// commonest returns a bar for each of the labels that occur most, with the suffix after its count.
// The empty label does not count.
func commonest(labels []string, most int, suffix string) (bars block.Bars) {
	counts := map[string]int{}
	for _, label := range labels {
		counts[label]++
	}
	delete(counts, "")
	for _, label := range slices.Sorted(maps.Keys(counts)) {
		n := counts[label]
		bars = append(bars, block.Bar{Label: label, Value: float64(n), Text: text.Count(n) + suffix})
	}
	slices.SortStableFunc(bars, func(a, b block.Bar) int { return cmp.Compare(b.Value, a.Value) })
	return bars[:min(len(bars), most)]
}
