package block

import (
	"strings"
	"testing"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// everything has each kind of block, with the given text wherever one takes any.
func everything(t *testing.T, s string) Block {
	t.Helper()
	grid, err := puzzle.Parse("@a")
	if err != nil {
		t.Fatal(err)
	}
	table := Table{Main: true}
	table.AddRow(Row{})
	table.Add(Name, s, s)
	table.Add(Number, "n", "1")
	drawing := Drawing{Title: s, Remark: s, Puzzle: grid, Command: s}
	return Group{
		Heading(2, s), Say(s), nil, Say(""), List{s}, Facts{{s, s}}, table,
		Code{Title: s, Text: s}, Bars{{s, 10, "ten"}, {"b", 0.01, s}, {"c", 0, "none"}}, Gap, Gap,
		Columns{Gallery{Title: s, Drawings: []Drawing{drawing}}},
		Figure{Title: s, Caption: s, Spots: []Spot{{Drawing: drawing}}},
		Folds{{Label: s, Text: s, Note: s, Body: Say(s)}},
	}
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestLaTeX(t *testing.T) {
	wantText(t, ToLaTeX(everything(t, "a_b")), `% a\_b
% a\_b
\begin{tabular}{lr}
\hline
a\_b & n \\
\hline
a\_b & 1 \\
\hline
\end{tabular}
`)
}

func TestBarsAreToScaleAndHideNoValue(t *testing.T) {
	bars := Bars{{"all", 10, "10"}, {"half", 5, "5"}, {"tiny", 0.01, "0.01"}, {"none", 0, "0"}}
	wantText(t, ToTerminal(bars, false),
		"all     10  "+strings.Repeat("█", 30)+"\nhalf     5  "+strings.Repeat("█", 15)+"\ntiny  0.01  █\nnone     0\n")
}

func TestTextIsEscapedExactlyOnce(t *testing.T) {
	page := ToPage("<&>", everything(t, "<&>"))
	rest := strings.Split(page, "&lt;&amp;&gt;")
	if len(rest) != 1+26 || strings.Contains(strings.Join(rest, ""), "&") {
		t.Errorf("the page has the text %d times:\n%s", len(rest)-1, page)
	}
	rest = strings.Split(ToMarkdown(everything(t, "<&>")), `\<\&\>`)
	if len(rest) != 1+7 || strings.ContainsAny(strings.Join(rest, ""), `<&>\`) {
		t.Errorf("around the text, Markdown has %q", rest)
	}
	if out := ToTerminal(everything(t, "\x1b"), false); strings.Contains(out, "\x1b") || strings.Contains(out, `\\`) {
		t.Errorf("the terminal gets %q", out)
	}
}

func TestEachMediumShowsOnlyItsOwn(t *testing.T) {
	b := Group{On(Terminal, Say("t")), On(Markdown|LaTeX, Say("m"), On(LaTeX, Say("l"))), Gap, Say("all")}
	wantText(t, ToTerminal(b, false)+ToMarkdown(b)+ToLaTeX(b), "t\n\nall\n"+"m\n\nall\n"+"% m\n% l\n% all\n")
}

func TestWhatIsFoldedAwayIsLeftOutFirst(t *testing.T) {
	huge := Code{Text: strings.Repeat("x", pageBudget*2/3), Copy: true}
	inner := Folds{{Label: "inner", Body: Say("deepest")}}
	page := ToPage("", Group{Folds{{Label: "outer", Body: Group{huge, inner, Say("kept")}}}, Say("after"), huge})
	if len(page) > 5e6 {
		t.Errorf("the page takes %d bytes", len(page))
	}
	_, rest, _ := strings.Cut(page, "<main>")
	for part := range strings.FieldsSeq("outer inner deepest </details> kept </details> after xx warning") {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order", part)
		}
	}
}

func TestSpreadsheetGetsNegativeNumbersButNoFormula(t *testing.T) {
	var table Table
	table.AddRow(Row{})
	table.Add(Name, "name", "-1")
	table.Add(Number, "sum", "-1")
	wantText(t, ToCSV(table), "name,sum\n'-1,-1\n")
}

func TestEmptySectionIsLeftOut(t *testing.T) {
	b := Group{Section("empty", Say(""), Columns{Gallery{}}), Section("full", Say("text"))}
	wantText(t, ToMarkdown(b), "### full\n\ntext\n")
}
