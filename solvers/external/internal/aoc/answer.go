package aoc

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

const (
	// maxLine is the length past which a line is a dump of data, and is not read.
	maxLine = 400
	// maxKept numbers of one kind are enough to show that there are too many.
	maxKept = 4
	// maxSeen is far above the answer to any real vault.
	maxSeen = 100_000
)

// errNoAnswer is the error for output that offers no number as an answer.
var errNoAnswer = errors.New("it printed no answer")

// A scanner finds the answers in what a program prints, among labels, maps, debug lines and timings. Where
// the output can be read in two ways it says so, and does not choose. It reads in constant space.
type scanner struct {
	// strict passes over a number that is only mentioned, with no label and no word for an answer.
	strict bool

	line []byte
	// seen holds every number up to maxSeen that may be an answer, however it was printed.
	seen map[int]bool
	// offered holds the numbers by part, with 0 for those that have no label, and by strength.
	offered [3][strengths][]int
	// heading is the part named by the last label that had no number beside it.
	heading int
	// plainlyLabelled says that a part's label had a number beside it, and nothing else.
	plainlyLabelled [3]bool
	// wordedLast says that a worded number came after the last bare one.
	wordedLast bool
}

// Write never fails.
func (s *scanner) Write(data []byte) (int, error) {
	for _, b := range data {
		if b == '\r' || b == '\n' {
			s.endLine()
		} else if len(s.line) < maxLine {
			s.line = append(s.line, b)
		}
	}
	return len(data), nil
}

func (s *scanner) endLine() {
	line := string(s.line)
	s.line = s.line[:0]
	if line == "" || len(line) == maxLine {
		return
	}
	for _, p := range phrases(line) {
		text := withoutOthers(p.text)
		for _, value := range numbersIn(text) {
			if value >= puzzle.Unsolvable && value <= maxSeen {
				s.seen[value] = true
			}
		}
		values, strength := offers(text, p.part > 0)
		switch {
		case len(values) > 0 && p.part > 0:
			s.add(p.part, strength, values)
			s.heading = 0
			s.plainlyLabelled[p.part] = s.plainlyLabelled[p.part] || strength == bare
		case s.strict && strength == mentioned && p.part == 0:
		case len(values) > 0:
			s.add(s.heading, strength, values)
		case p.isHeading():
			s.heading = p.part
		}
	}
}

func (s *scanner) add(part int, strength strength, values []int) {
	kept := &s.offered[part][strength]
	for _, value := range values {
		repeats := part > 0 && slices.Contains(*kept, value)
		if !repeats && len(*kept) < maxKept {
			*kept = append(*kept, value)
		}
	}
	if part == 0 && strength != mentioned {
		s.wordedLast = strength == worded
	}
}

// plainest returns the numbers that are offered most plainly for a part.
func (s *scanner) plainest(part int) ([]int, strength) {
	for strength := bare; strength > mentioned; strength-- {
		if values := s.offered[part][strength]; len(values) > 0 {
			return values, strength
		}
	}
	return s.offered[part][mentioned], mentioned
}

// answer returns the answer to part 1 or 2, once all is written: the number that is labelled with
// the part, or else the one or two numbers that have no label, in order.
func (s *scanner) answer(part int) (int, error) {
	s.endLine()
	labelled, labelledStrength := s.plainest(part)
	other, _ := s.plainest(3 - part)
	values, strength := s.plainest(0)
	switch {
	case len(labelled) > 0 && labelledStrength == mentioned && strength > mentioned: // "Part 1 has 81 rows", "4250"
		return sole(slices.Concat(labelled, values), part)
	case len(labelled) > 0:
		return sole(labelled, part)
	case strength == bare && s.wordedLast: // "26", "Steps: 4250"
		return sole(slices.Concat(values, s.offered[0][worded]), part)
	case len(other) > 0 && (len(values) == 0 || strength == mentioned):
		return 0, fmt.Errorf("it printed an answer to part %d, but none to part %d; "+
			"part 2 is checked on a split vault, and part 1 on a whole one", 3-part, part)
	case len(values) == 0:
		return 0, fmt.Errorf(`%w that can be told from the rest; print it on a line "Part %d: N"`, errNoAnswer, part)
	case len(values) == 2 && len(other) == 0 && strength != mentioned:
		return values[part-1], nil
	}
	return sole(values, part)
}

// both reports whether the output answers each of the two parts, and not with one number.
func (s *scanner) both() bool {
	_, firstErr := s.answer(1)
	_, secondErr := s.answer(2)
	unlabelled, _ := s.plainest(0)
	first, _ := s.plainest(1)
	second, _ := s.plainest(2)
	return firstErr == nil && secondErr == nil && len(unlabelled)+len(first)+len(second) > 1
}

func sole(values []int, part int) (int, error) {
	if len(values) == 1 {
		return values[0], nil
	}
	list := strings.ReplaceAll(strings.Trim(fmt.Sprint(values), "[]"), " ", ", ")
	if len(values) >= maxKept {
		list += " or a later number"
	}
	return 0, fmt.Errorf("its output is ambiguous: any of %s could be the answer to part %d; "+
		`print that on a line "Part %[2]d: N", and no other number with that label`, list, part)
}
