package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A parsed is the value of a flag. It keeps the text as it was typed, for the command that repeats
// a run.
type parsed[T any] struct {
	into       *T
	parse      func(string) (T, error)
	kind, text string
}

// value returns a flag's value. Kind names it in the help, and preset is its default, if it has one.
func value[T any](into *T, parse func(string) (T, error), kind, preset string) pflag.Value {
	v := &parsed[T]{into: into, parse: parse, kind: kind}
	if preset != "" {
		if err := v.Set(preset); err != nil {
			panic(err)
		}
	}
	return v
}

func (v *parsed[T]) String() string { return v.text }
func (v *parsed[T]) Type() string   { return v.kind }

func (v *parsed[T]) Set(text string) (err error) {
	v.text = text
	*v.into, err = v.parse(text)
	return err
}

// checked returns a parser that takes what parse does and valid accepts. Of anything else it says what it wants.
func checked[T any](parse func(string) (T, error), valid func(T) bool, want string) func(string) (T, error) {
	return func(text string) (T, error) {
		v, err := parse(text)
		if err != nil || !valid(v) {
			return v, errors.New("want " + want)
		}
		return v, nil
	}
}

// optional makes a parser fill a pointer, which is nil for a flag that was not given.
func optional[T any](parse func(string) (T, error)) func(string) (*T, error) {
	return func(text string) (*T, error) {
		v, err := parse(text)
		return &v, err
	}
}

// between returns a parser of the whole numbers from least to most.
func between(least, most int) func(string) (int, error) {
	within := func(n int) bool { return least <= n && n <= most }
	return checked(strconv.Atoi, within, fmt.Sprintf("a whole number from %d to %d", least, most))
}

// oneOf returns a parser of the names in a table.
func oneOf[T any](table map[string]T, want string) func(string) (T, error) {
	return func(text string) (T, error) {
		v, ok := table[text]
		if !ok {
			return v, errors.New("want " + want)
		}
		return v, nil
	}
}

var (
	parseSolvable = oneOf(map[string]gen.Solvability{"yes": gen.Yes, "no": gen.No, "any": gen.Any}, "yes, no or any")
	parseRules    = oneOf(map[string]puzzle.Rules{"leetcode": puzzle.LeetCode, "aoc": puzzle.AoC}, "leetcode or aoc")
	parseDuration = checked(time.ParseDuration, func(d time.Duration) bool { return d > 0 },
		"a time above zero with its unit, such as 500ms, 10s or 2h")
	parsePoints = checked(parseFloat, func(points float64) bool { return points > 0 && points <= 1e9 },
		"a positive number, such as 100 or 7.5")
)

func parseFloat(text string) (float64, error) { return strconv.ParseFloat(text, 64) }

func parseCount(text string) (int64, error) {
	digits := strings.NewReplacer("_", "", ",", "").Replace(text)
	if n, err := strconv.ParseInt(digits, 10, 64); err == nil && n > 0 {
		return n, nil
	}
	if x, err := parseFloat(digits); err == nil && x >= 1 && x < 1<<62 && x == math.Trunc(x) {
		return int64(x), nil
	}
	return 0, errors.New("want a count of 1 or more, such as 5000 or 1e9")
}

func parseSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, errors.New("want a whole number from 0 to 2^64-1")
	}
	return seed, nil
}

func parseShrink(text string) (time.Duration, error) {
	budget, err := time.ParseDuration(text)
	switch {
	case err != nil || budget < 0:
		return 0, errors.New("want a time with its unit, such as 500ms or 10s, or 0 for no shrinking")
	case budget == 0:
		return bench.NoShrink, nil
	}
	return budget, nil
}

func parseMemory(text string) (int64, error) {
	if n, err := humanize.ParseBytes(text); err == nil && n >= 1<<10 && n < 1<<60 {
		return int64(n), nil
	}
	return 0, errors.New("want a size of 1KiB or more with its unit, such as 256MiB or 2GiB")
}

func parseRange(text string) (*gen.Range, error) {
	low, high, isRange := strings.Cut(text, "..")
	if !isRange {
		high = low
	}
	least, lowErr := strconv.Atoi(low)
	most, highErr := strconv.Atoi(high)
	switch {
	case lowErr != nil || highErr != nil:
		return nil, errors.New("want a whole number such as 6, or a range such as 1..6")
	case least > most:
		return nil, fmt.Errorf("the range is empty, as %d is more than %d", least, most)
	}
	return &gen.Range{Min: least, Max: most}, nil
}

// A size is the ranges of the rows and of the columns.
type size struct{ rows, cols *gen.Range }

func parseSize(text string) (size, error) {
	rowsText, colsText, isPair := strings.Cut(strings.ToLower(text), "x")
	if !isPair {
		colsText = rowsText
	}
	rows, rowsErr := parseRange(rowsText)
	cols, colsErr := parseRange(colsText)
	if rowsErr != nil || colsErr != nil {
		return size{}, errors.New("want rows x columns such as 30x30, or a rising range for both such as 5..30")
	}
	return size{rows, cols}, nil
}

// parseFraction reads 0.25 or 25%.
func parseFraction(text string) (float64, error) {
	number, isPercent := strings.CutSuffix(text, "%")
	x, err := parseFloat(number)
	if err != nil || x < 0 || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, errors.New("want a fraction that is not negative, such as 0.25 or 25%")
	}
	if isPercent {
		x /= 100
	}
	return x, nil
}

func parseSlowdown(text string) (float64, error) {
	x, err := parseFraction(text)
	if x >= 1 && !strings.HasSuffix(text, "%") {
		return 0, fmt.Errorf("that would allow %g%%: write the percent sign, as in 10%%", 100*x)
	}
	return x, err
}

func parseShard(text string) (results.Shard, error) {
	indexText, countText, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(indexText)
	count, countErr := strconv.Atoi(countText)
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return results.Shard{}, errors.New("want I/N with I from 1 to N, such as 3/8")
	}
	return results.Shard{Index: index, Count: count}, nil
}
