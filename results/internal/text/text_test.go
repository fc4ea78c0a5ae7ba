package text

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestFormats(t *testing.T) {
	for _, test := range [][2]string{
		{Line("a\x1b[0m\n\xff\u202eé"), `a\x1b[0m\n\xff\u202eé`},
		{Clip("abcdefghij", 5), "ab…ij"},
		{Clip("日本語日本語", 6), "日…語"},
		{strings.Join(Lines("a\tb\r\nc\n\n"), "|"), "a    b|c"},
		{strings.Join(Wrap(strings.Fields("aa bb cc dddddd"), 5), "|"), "aa bb|cc|dd…dd"},
		{Markdown("a|b *c* <i> [d](http://e)"), `a\|b \*c\* \<i\> \[d\](http\://e)`},
		{strings.Join(Words("a 7.40 µs, 2 solvers"), "|"), "a|7.40 µs,|2|solvers"},
		{Gist("exit status 1\nx.py:3: in f\nIndexError: no"), "IndexError: no"},
		{Gist("exit status 1\nit uses lodash"), "exit status 1: it uses lodash"},
		{Gist("it reports:\n  an overflow\nmore"), "it reports: an overflow"},
		{Gist("exit status 1"), "exit status 1"},
		{Markdown("1. one"), `1\. one`},
		{Cell("=1+1"), "'=1+1"},
		{Cell(" @a"), "' @a"},
		{Shell("keymaze", "--solver", "a=b.cpp", "it's", ""), `keymaze --solver 'a=b.cpp' "it's" ''`},
		{Number(9.999), "10.0"},
		{Number(0.07123), "0.0712"},
		{Number(12345), "12,300"},
		{Number(99.99), "100"},
		{Number(0), "0"},
		{Duration(7400), "7.40 µs"},
		{Duration(999.7e6), "1.00 s"},
		{Rate(135e3), "135k"},
		{Percent(0.1), "10%"},
		{Percent(0.035), "3.5%"},
		{Plural(2000, "puzzle"), "2,000 puzzles"},
		{List([]string{"a", "b", "c"}), "a, b and c"},
	} {
		if test[0] != test[1] {
			t.Errorf("got %q, want %q", test[0], test[1])
		}
	}
}

func TestShellSplitsBackIntoTheWords(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Skip("bash is not on PATH")
	}
	words := []string{"a b", "it's", `"$HOME"`, "*", "~", "#", "", "a\nb'\\", "\x1b[0m", "é"}
	out, err := exec.Command(bash, "-c", `printf '%s\0' `+Shell(words...)).Output()
	if want := strings.Join(words, "\x00") + "\x00"; err != nil || string(out) != want {
		t.Errorf("got %q and %v, want %q", out, err, want)
	}
}

func TestFileNames(t *testing.T) {
	names := []string{"a/b", "a_b", "mine.cpp", "Mine.cpp", "../up", "", "NUL", "-rf", "x", "x.original"}
	want := []string{"a_b-2", "a_b", "mine.cpp", "Mine.cpp-2", "_._up", "_", "_NUL", "_rf", "x", "x.original-2"}
	if got := FileNames(names, ".txt", ".original.txt"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGistDropsFoldersButNoWords(t *testing.T) {
	for complaint, want := range map[string]string{
		"In function f:\nsubs/ann lee/a.cpp:3:1: error: no": "a.cpp:3:1: error: no",
		"hw 3.zip/Ann Lee/a.py:3: SyntaxError: no":          "a.py:3: SyntaxError: no",
		"cannot read subs/a.py: denied":                     "cannot read subs/a.py: denied",
	} {
		if got := Gist(complaint); got != want {
			t.Errorf("Gist(%q) = %q, want %q", complaint, got, want)
		}
	}
}

func TestLaTeX(t *testing.T) {
	for raw, want := range map[string]string{
		`\input{x} 50% #1 a_b & $`: `\textbackslash{}input\{x\} 50\% \#1 a\_b \& \$`,
		"[1] *x --y ~^":            `{[}1{]} {*}x -{}-{}y \textasciitilde{}\textasciicircum{}`,
		"2 µs, 3× (1–2)":           `2 \textmu{}s, 3$\times$ (1--2)`,
		"Jose\u0301 解\n":           `José {[U+89E3]}\textbackslash{}n`,
	} {
		if got := LaTeX(raw); got != want {
			t.Errorf("LaTeX(%q) = %s, want %s", raw, got, want)
		}
	}
}

func TestSpeed(t *testing.T) {
	got := []string{Speed(0.00921), Speed(61_422)}
	if want := []string{"109× as fast", "61,400× as slow"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
