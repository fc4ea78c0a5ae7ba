package aoc

import (
	"slices"
	"strconv"
	"strings"

	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
)

// A strength says how plainly some text offers a number as an answer.
type strength int

const (
	mentioned strength = iota // "done in 4250"
	worded                    // "Steps: 4250"
	bare                      // "4250"
	strengths
)

// The patterns are matched against lower case.
var (
	// colourOrFile may look like a label, or hide one.
	colourOrFile = lazy.Regexp(`\x1b\[[0-9;?]*[a-z]|\S+\.(txt|in)\b`)

	dayOrYear = lazy.Regexp(`\b((aoc|code|year) ?2019|2019\W{1,3}(day\W?)?18|day[ _-]?18)\b`)

	// noAnswer matches numbers that are plainly something else.
	noAnswer = lazy.Regexp(strings.Join([]string{
		`\d+([-/:]\d+){2,}(\.\d+)?`, // dates and clock times
		`\d+x\d+`,                   // sizes
		`(\d+[hm])*[\d.]+(e-?\d+)? ?(%|([nuµμm]?s|(nano|micro|milli)?sec(ond)?s?|millis|min(ute)?s?|[kmg]i?b)\b)`,
		`\b(time|elapsed|duration|runtime)( taken| elapsed)?( \(\S+\)| [nuµμm]?s)?[ :=]*[\d.]+`,
		`\d+ (keys?|doors?|locks?|robots?|states|nodes|edges|iterations)\b`,
	}, "|"))

	// label has a group for part 1 and a group for part 2, for each way to name them.
	label = lazy.Regexp(strings.Join([]string{
		`(?:\b|_)(?:part|pt|teil|partie|parte|star)[ _#.-]*(?:(0?1|one|a|i)|(0?2|two|b|ii))\b`,
		`\b(?:p|(?:answer|ans|solution|result|task|puzzle) ?#?)(?:(1)|(2))(?:\s*[:=]|\s+is\b| +-)`,
		`\b(?:(first|1st)|(second|2nd)) (?:part|star|half|answer|solution)\b`,
		`^\W*(?:(silver|p1|(?:day ?)?18a)|(gold|p2|(?:day ?)?18b))\b`,
		`^\W*(?:(first|one|(?:day ?)?18[/.-]1)|(second|two|(?:day ?)?18[/.-]2)) ?[:=]`,
	}, "|"))

	number      = lazy.Regexp(`\B-\d+\b|\b\d{1,3}(,\d{3})+\b|\b\d+(\.\d+)?(e-?\d+)?\b`)
	bareNumbers = lazy.Regexp(`^[\s(\[]*(?:some\(|ok\(|just )?(-?\d+)(?:\.0)?(?:(?:,\s*|\s+)(-?\d+))?[\s)\]]*$`)
	onlyNumber  = lazy.Regexp(`^[^\pL\d]*(is )?[\d,.]+[^\pL\d]*$`)

	answerWord = lazy.Regexp(`\b(steps?|moves|answer|ans|result|solution|shortest|fewest|minimum|min|best|` +
		`distance|length|cost)\b`)
	debugWord = lazy.Regexp(`\b(so far|new|current|trying|debug|depth|iterations?|states?|nodes?|visited|seen|` +
		`explored|expanded|queue|heap|cache|size|test|example|sample)\b`)
	countWord = lazy.Regexp(`\b(keys?|doors?|locks?|robots?|width|height|rows|columns|took)\W*\d`)
	// aside follows an answer, as in "4250 (900)" and "4250, in round 7".
	aside = lazy.Regexp(`(\d(?: steps)?) ?(?:[(\[].*|(?:[|;]|, ).*\pL.*)`)
	// closing is in a line about a part that is over, which is no heading for what follows.
	closing = lazy.Regexp(`\d|\b(done|finished|completed?|solved|end)\b`)
	mapRow  = lazy.Regexp(`^#\S*#$`)
)

// A phrase is the stretch of a line that one label covers. Part is 0 for a line with no label.
type phrase struct {
	part int
	text string
}

// plain returns output in lower case, with no colours and no names of files.
func plain(output string) string {
	return colourOrFile().ReplaceAllString(strings.ToLower(output), " ")
}

// phrases cuts a line at its labels.
func phrases(line string) []phrase {
	if mapRow().MatchString(line) {
		return nil
	}
	line = plain(line)
	labels := label().FindAllStringSubmatchIndex(line, -1)
	if len(labels) == 0 {
		return []phrase{{0, line}}
	}
	if first := labels[0]; len(labels) == 1 { // The number may stand on either side of it.
		return []phrase{{partOf(first), line[:first[0]] + " " + line[first[1]:]}}
	}
	found := make([]phrase, len(labels))
	for i, match := range slices.Backward(labels) {
		found[i], line = phrase{partOf(match), line[match[1]:]}, line[:match[0]]
	}
	return found
}

// partOf tells by which of its groups a label matched: the odd ones are for part 1.
func partOf(match []int) int {
	for group := 1; 2*group < len(match); group += 2 {
		if match[2*group] >= 0 {
			return 1
		}
	}
	return 2
}

// isHeading reports whether a phrase that offers no answer says which part the next lines are about.
func (p phrase) isHeading() bool {
	return p.part > 0 && !closing().MatchString(dayOrYear().ReplaceAllString(p.text, ""))
}

// withoutOthers blanks the numbers in lower-case text that are plainly no answer, such as times and sizes.
func withoutOthers(text string) string {
	return noAnswer().ReplaceAllString(dayOrYear().ReplaceAllString(text, " "), " ")
}

// offers returns the numbers that the text of a phrase offers as answers, and how plainly.
func offers(text string, labelled bool) ([]int, strength) {
	if labelled {
		text = aside().ReplaceAllString(text, "$1")
	}
	words := number().FindAllString(text, 3)
	switch match := bareNumbers().FindStringSubmatch(text); {
	case len(words) == 1 && onlyNumber().MatchString(text):
		return integers(words), bare
	case match != nil:
		return integers(match[1:]), bare
	case len(words) != 1 || debugWord().MatchString(text):
		return nil, mentioned
	case answerWord().MatchString(text):
		return integers(words), worded
	case countWord().MatchString(text):
		return nil, mentioned
	}
	return integers(words), mentioned
}

// numbersIn returns the whole numbers in some text.
func numbersIn(text string) []int {
	// A comma may group digits, as in 4,250, or part numbers, as in (136,720).
	return integers(number().FindAllString(text+" "+strings.ReplaceAll(text, ",", " "), -1))
}

// integers reads those words that are whole numbers, such as 4250, 4,250 and 4250.0.
func integers(words []string) (values []int) {
	for _, word := range words {
		digits := strings.TrimSuffix(strings.ReplaceAll(word, ",", ""), ".0")
		if value, err := strconv.Atoi(digits); err == nil && word != "0.0" { // That one is a time.
			values = append(values, value)
		}
	}
	return values
}
