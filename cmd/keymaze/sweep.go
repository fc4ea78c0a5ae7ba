package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

const (
	maxSweepValues = 64
	// A range of sizes with no step of its own is thinned to this many, so that each has enough puzzles.
	sizeSweepValues = 12
)

// parseSweep reads NAME=VALUES, where the values are a list, LOW..HIGH or LOW..HIGH:STEP.
func parseSweep(text string) (results.Sweep, error) {
	name, list, _ := strings.Cut(text, "=")
	if name != "keys" && name != "size" && name != "walls" {
		return results.Sweep{}, errors.New("want keys=, size= or walls= and their values, such as keys=1..6")
	}
	var values []float64
	for item := range strings.SplitSeq(list, ",") {
		more, err := sweepValues(name, item)
		if err != nil {
			return results.Sweep{}, err
		}
		values = append(values, more...)
	}
	slices.Sort(values)
	values = slices.Compact(values)
	switch {
	case len(values) > maxSweepValues:
		return results.Sweep{}, fmt.Errorf("that is more than %d values", maxSweepValues)
	case name != "walls" && slices.ContainsFunc(values, func(x float64) bool { return x != math.Trunc(x) || x > puzzle.MaxSide }):
		return results.Sweep{}, fmt.Errorf("%s takes whole numbers up to %d", name, puzzle.MaxSide)
	}
	return results.Sweep{Parameter: name, Values: values}, nil
}

func sweepValues(name, item string) (values []float64, err error) {
	number := func(text string) float64 {
		if rows, cols, isPair := strings.Cut(text, "x"); isPair && rows == cols {
			text = rows
		}
		x, bad := parseFraction(text)
		if bad != nil {
			err = fmt.Errorf("%q is not a number or a range such as 1..6", item)
		}
		return x
	}
	bounds, stepText, stepped := strings.Cut(item, ":")
	lowText, highText, isRange := strings.Cut(bounds, "..")
	if !isRange {
		return []float64{number(item)}, err
	}
	low, high, step := number(lowText), number(highText), 1.0
	if stepped {
		step = number(stepText)
	} else if name == "walls" {
		step = 0.05
	}
	switch {
	case err != nil:
		return nil, err
	case low > high || step == 0:
		return nil, fmt.Errorf("the range %s holds nothing", item)
	case name == "size" && !stepped && low > 0 && high-low >= sizeSweepValues:
		for i := range sizeSweepValues {
			values = append(values, math.Round(low*math.Pow(high/low, float64(i)/(sizeSweepValues-1))))
		}
		return values, nil
	}
	for x := low; x < high+step/1000 && len(values) <= maxSweepValues; x += step {
		values = append(values, math.Round(x*1000)/1000)
	}
	return values, nil
}

// A sweeper is a generator for each value of a sweep. They take turns, so that a run that is cut
// short, and the drift of the machine, treat all values alike.
type sweeper []*gen.Generator

func newSweeper(spec gen.Spec, sweep results.Sweep) (s sweeper, err error) {
	for _, x := range sweep.Values {
		switch whole := (&gen.Range{Min: int(x), Max: int(x)}); sweep.Parameter {
		case "keys":
			spec.Keys = whole
		case "size":
			spec.Rows, spec.Cols = whole, whole
		default:
			spec.Walls = &x
		}
		generator, err := gen.New(spec)
		if err != nil {
			return nil, fmt.Errorf("--sweep at %s=%s: %w", sweep.Parameter, strconv.FormatFloat(x, 'g', -1, 64), err)
		}
		s = append(s, generator)
	}
	return s, nil
}

func (s sweeper) at(ctx context.Context, i int64) (puzzle.Case, error) {
	return s[i%int64(len(s))].At(ctx, i)
}
