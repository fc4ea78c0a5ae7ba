package text

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const maxFileRunes = 50 // at four bytes each, a suffix still fits in a name of 255 bytes

var windowsDevice = Pattern(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// FileNames returns a different file name for each name, which on any system is a plain file in
// its folder. Ordinary names stay as they are. The names also stay apart, whatever their case,
// when any of the suffixes is added to each.
func FileNames(names []string, suffixes ...string) []string {
	if len(suffixes) == 0 {
		suffixes = []string{""}
	}
	taken := map[string]bool{}
	claim := func(stem string) bool {
		key := cases.Fold().String(norm.NFKD.String(stem))
		for _, suffix := range suffixes {
			if taken[key+suffix] {
				return false
			}
		}
		for _, suffix := range suffixes {
			taken[key+suffix] = true
		}
		return true
	}
	files := make([]string, len(names))
	for i, name := range names { // ordinary names choose first
		if fileName(name) == name && claim(name) {
			files[i] = name
		}
	}
	for i, name := range names {
		stem := fileName(name)
		for n, candidate := 2, stem; files[i] == ""; n++ {
			if claim(candidate) {
				files[i] = candidate
			}
			candidate = stem + "-" + strconv.Itoa(n)
		}
	}
	return files
}

func fileName(name string) string {
	runes := []rune(name)
	runes = runes[max(0, len(runes)-maxFileRunes):]
	for i, r := range runes {
		inner := r == '+' || i > 0 && (r == '-' || r == '.' && i < len(runes)-1)
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && !inner {
			runes[i] = '_'
		}
	}
	name = strings.ReplaceAll(string(runes), "..", "__")
	if name == "" || windowsDevice().MatchString(name) {
		return "_" + name
	}
	return name
}
