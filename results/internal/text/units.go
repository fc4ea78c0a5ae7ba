package text

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// Number writes x, which must not be negative, to three significant digits.
func Number(x float64) string {
	x = Round(x, 3) // first, so that 9.999 becomes 10.0 and not 10.00
	if x == 0 || x >= 100 {
		return humanize.Commaf(x)
	}
	return strconv.FormatFloat(x, 'f', 2-int(math.Floor(math.Log10(x)+1e-9)), 64)
}

// Rounded writes x to at most so many significant digits, with commas and no zeros at the end of a fraction.
func Rounded(x float64, digits int) string { return humanize.Commaf(Round(x, digits)) }

// Speed writes one time over another, such as "109× as fast" for 0.00921 or "2.00× as slow" for 2.
func Speed(ratio float64) string {
	if ratio > 1 {
		return Number(ratio) + "× as slow"
	}
	return Number(1/ratio) + "× as fast"
}

// Round keeps some significant digits of x.
func Round(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	return rounded
}

// Duration writes nanoseconds in the unit that suits them, such as "7.40 µs".
func Duration(ns float64) string { return DurationAs(ns, Number) }

// DurationAs is [Duration] with another way to write the number.
func DurationAs(ns float64, number func(float64) string) string {
	return scaled(ns, number, " ns", " µs", " ms", " s")
}

// Rate writes a number of events in a short form, such as "135k".
func Rate(perSecond float64) string { return scaled(perSecond, Number, "", "k", "M", "G") }

func scaled(x float64, number func(float64) string, units ...string) string {
	for len(units) > 1 && x >= 999.5 {
		x, units = x/1000, units[1:]
	}
	return number(x) + units[0]
}

// Percent writes a fraction, such as "12%" or "3.5%".
func Percent(fraction float64) string {
	decimals := 0
	if math.Abs(fraction) < 0.2 {
		decimals = 1
	}
	return strings.TrimSuffix(strconv.FormatFloat(100*fraction, 'f', decimals, 64), ".0") + "%"
}

// Bytes writes a size, such as "12 MiB".
func Bytes(n int64) string { return humanize.IBytes(uint64(max(0, n))) }

// Count writes n with commas.
func Count[N int | int64](n N) string { return humanize.Comma(int64(n)) }

// Plural writes n of a noun whose plural takes an s, such as "1 puzzle" or "2,000 puzzles".
func Plural[N int | int64](n N, noun string) string {
	return Count(n) + " " + Verb(int(n), noun, noun+"s")
}

// PuzzleName returns a puzzle's name, or its index in words if it has none.
func PuzzleName(name string, index int64) string {
	return cmp.Or(name, "the puzzle at index "+strconv.FormatInt(index, 10))
}

// Verb returns the form that goes with n subjects.
func Verb(n int, singular, plural string) string {
	if n == 1 {
		return singular
	}
	return plural
}

// Each returns the text of each item.
func Each[T any](items []T, format func(T) string) (texts []string) {
	for _, item := range items {
		texts = append(texts, format(item))
	}
	return texts
}

// List joins items as "a, b and c".
func List(items []string) string { return ListFirst(items, len(items)) }

// Many reports whether n solvers are too many to pair each with each, or to show each in full.
func Many(n int) bool { return n > 10 }

// Few is [List], but names only the first five of [Many].
func Few(items []string) string {
	if Many(len(items)) {
		return ListFirst(items[:5], len(items))
	}
	return List(items)
}

// ListFirst is [List] of the first few of n items, such as "a, b and 7 more".
func ListFirst(items []string, n int) string {
	if n > len(items) {
		return strings.Join(items, ", ") + " and " + Count(n-len(items)) + " more"
	}
	if n < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:n-1], ", ") + " and " + items[n-1]
}
