package submission

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers/external/internal/judge"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
)

// A kind is the form in which a file holds code. An author's candidates are preferred in this order.
type kind int

const (
	sourceFile  kind = iota
	renamedFile      // such as solution.py.txt
	notebook
	markdown
	notCode
)

func kindOf(name string) kind {
	switch {
	case judge.IsSource(name):
		return sourceFile
	case hasExtension(name, ".txt") && judge.IsSource(withoutExtension(name)):
		return renamedFile
	case hasExtension(name, ".ipynb"):
		return notebook
	case hasExtension(name, ".md") || hasExtension(name, ".markdown"):
		return markdown
	}
	return notCode
}

func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// Stem returns a file's name without its extension, or without both of those in solution.py.txt.
func Stem(name string) string {
	if kindOf(name) == renamedFile {
		name = withoutExtension(name)
	}
	return withoutExtension(name)
}

// extensions has the names of languages that are not their extension too.
var extensions = map[string]string{
	"python": ".py", "python3": ".py", "py3": ".py", "ipython": ".py", "c++": ".cpp", "golang": ".go", "rust": ".rs",
	"kotlin": ".kt", "c#": ".cs", "csharp": ".cs", "javascript": ".js", "node": ".js", "typescript": ".ts",
}

// extensionOf returns the extension of a language or a fence's tag, or "" if it cannot be built.
func extensionOf(language string) string {
	language = strings.ToLower(strings.TrimSpace(language))
	if judge.IsSource("." + language) {
		return path.Ext("." + language)
	}
	return extensions[strings.TrimRight(language, "0123456789. ")] // As in C++17.
}

func unknownLanguage(name string) error {
	if name == "" {
		return damage{errors.New("the language of its code is not stated: give --language")}
	}
	const known = "c, cpp, csharp, go, java, javascript, kotlin, python, rust and typescript"
	return damage{fmt.Errorf("%q is no known language: they are %s", name, known)}
}

// errNoEntry says that a file or a reply holds no solution.
var errNoEntry = errors.New("no shortestPathAllKeys is defined in it")

// code is source text, with the extension of its language.
type code struct{ source, extension string }

// convert takes the code out of a file.
func (r *reader) convert(name, content string) (code, error) {
	switch kindOf(name) {
	case notebook:
		return r.fromNotebook(content)
	case markdown:
		return r.fromReply(content, "")
	}
	return code{content, path.Ext(strings.TrimSuffix(strings.ToLower(name), ".txt"))}, nil
}

func (r *reader) isEntry(c code) bool { return judge.Defines(c.extension, c.source, r.Whole) }

// filter returns a new slice of the items to keep.
func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// lines is a text that a notebook stores either whole or as a list of lines.
type lines string

func (l *lines) UnmarshalJSON(data []byte) error {
	var parts []string
	if json.Unmarshal(data, &parts) != nil {
		return json.Unmarshal(data, (*string)(l))
	}
	*l = lines(strings.Join(parts, ""))
	return nil
}

var (
	// magic matches a line that is for IPython or the shell, and foreignCell a cell that is not Python at all.
	magic       = lazy.Regexp(`(?m)^([ \t]*)(%%?[a-z]{2,}\b|![a-z./]).*`)
	foreignCell = lazy.Regexp(`^\s*%%(bash|sh|script|html|markdown|latex)\b`)
)

// fromNotebook joins the cells of code. It leaves out those that ended in an error for their author,
// unless they define the solution.
func (r *reader) fromNotebook(content string) (code, error) {
	type output struct {
		Type string `json:"output_type"`
	}
	var book struct {
		Metadata struct{ Kernelspec struct{ Language string } }
		Cells    []struct {
			Type    string `json:"cell_type"`
			Source  lines
			Outputs []output
		}
	}
	if err := json.Unmarshal([]byte(content), &book); err != nil {
		return code{}, damage{fmt.Errorf("it is a damaged notebook: %w", err)}
	}
	language := cmp.Or(book.Metadata.Kernelspec.Language, r.Language, "python")
	extension := extensionOf(language)
	if extension == "" {
		return code{}, unknownLanguage(language)
	}
	var joined strings.Builder
	for _, cell := range book.Cells {
		source := string(cell.Source)
		failed := slices.Contains(cell.Outputs, output{"error"}) && !r.isEntry(code{source, extension})
		if cell.Type == "code" && !failed && !foreignCell().MatchString(source) {
			joined.WriteString(source + "\n\n")
		}
	}
	if extension != ".py" {
		return code{joined.String(), extension}, nil
	}
	return code{magic().ReplaceAllString(joined.String(), "${1}pass"), extension}, nil
}
