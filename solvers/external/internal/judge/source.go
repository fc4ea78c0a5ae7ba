package judge

import (
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
)

// Decode returns a file's text in UTF-8, whatever an editor saved it as.
func Decode(raw []byte) string {
	source, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), raw) // These decoders replace bad bytes.
	return strings.ToValidUTF8(string(source), "?")                          // Such as a comment in GBK.
}

// anyName matches the name of the function in any case and with any underscores.
const anyName = `(?i:_*shortest_*path_*all_*keys_*)`

var (
	// prose matches the comments and strings of all the languages, closely enough to choose a name by.
	prose = lazy.Regexp(`(?s:/\*.*?\*/|""".*?""")|//.*|#.*|"[^"\n]*"`)
	// functionName matches the function, after the word before it.
	functionName = lazy.Regexp(`(?:(\w+)\s+)?\b(` + anyName + `)\s*[(=:<]`)
	typeKeyword  = lazy.Regexp(`^(class|struct|object|new|impl|type|namespace)$`)
	// definition matches the function after a keyword, before a body, or as a name that is given a function.
	definition = lazy.Regexp(`\b(def|fn|fun)\s+` + anyName + `\s*[(<]` +
		`|(^|[^.\w])` + anyName + `\s*\([^;{}()]*\)[^;(){}=\n]*\s*(\{|=>)` +
		`|\b` + anyName + `\s*(:[^=\n]*=|=|:)\s*(async|function|func|lambda|\(|\[|\w+\s*=>)`)
	// mainFunction matches where a whole program starts, in the languages that compile one.
	mainFunction = lazy.Regexp(`\b(main|Main)\s*\(|\bConsole\.Read`)

	commentOrString = lazy.Regexp(`(?s:/\*.*?\*/)|//.*|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])'`)
	identifier      = lazy.Regexp(`[\pL\pN_]+`)
	notLineBreak    = lazy.Regexp(`.`)
)

// Defines reports whether source text looks like the entry of a solution, and not like a helper, a
// test or prose. Any script may be a whole program.
func Defines(extension, source string, whole bool) bool {
	source = prose().ReplaceAllString(source, " ")
	if whole {
		return !IsCompiled(extension) || mainFunction().MatchString(source)
	}
	return definition().MatchString(source)
}

// findFunction returns the name that source gives to the function that the judge calls usual.
func findFunction(source, usual string) (string, error) {
	var found string
	for _, match := range functionName().FindAllStringSubmatch(prose().ReplaceAllString(source, " "), -1) {
		before, name := match[1], match[2]
		if !typeKeyword().MatchString(before) && (found == "" || name == usual) {
			found = name
		}
	}
	switch {
	case found != "":
		return found, nil
	case strings.Contains(source, usual):
		return usual, nil // The compiler or the driver knows better whether it is defined.
	}
	return "", fmt.Errorf("no %s in it; "+
		"run a whole program with contest:FILE, aoc:FILE, exec:COMMAND or pipe:COMMAND", usual)
}

// code returns the text of all the solution's files, with "" for each comment and string.
func (p *Program) code() string {
	code := commentOrString().ReplaceAllString(p.source, `""`)
	for _, source := range p.own {
		code += "\n" + commentOrString().ReplaceAllString(source, `""`)
	}
	return code
}

// blank turns all of text but its line breaks into spaces, so that what follows keeps its place.
func blank(text string) string { return notLineBreak().ReplaceAllString(text, " ") }

func submatch(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}
