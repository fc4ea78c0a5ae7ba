package timing

import (
	"slices"
	"testing"
)

// steady returns three rounds that each take the given nanoseconds. A puzzle with 0 is not solved.
func steady(ns ...int64) *Times {
	times := NewTimes([][]int64{ns, ns, ns})
	for i, time := range ns {
		if time > 0 {
			times.Set(i, float64(time))
		}
	}
	return times
}

func TestRatiosPairTheSameRoundAndOnlySharedPuzzles(t *testing.T) {
	drifting := NewTimes([][]int64{{200, 7}, {800, 7}, {9000, 7}})
	drifting.Set(0, 200)
	drifting.Set(1, 7)
	base := NewTimes([][]int64{{100, 0}, {400, 0}, {10, 0}})
	base.Set(0, 10)
	if got := drifting.over(base); !slices.Equal(got.Each, []float64{2, 0}) || !slices.Equal(got.Solved, []int{0}) {
		t.Errorf("ratios = %v of the puzzles %v, want 2 of the first alone", got.Each, got.Solved)
	}
}

func TestDecliningTheHardPuzzlesEarnsNoRank(t *testing.T) {
	sample := NewSample(2)
	sample.Add(NewBatch([]*Times{steady(20, 0), steady(10, 5000)}, sample), []int{0, 1})
	ranks, lead := sample.Rank([]Entrant{{Name: "picky"}, {Name: "whole"}})
	if !slices.Equal(ranks, []int{2, 1}) || lead.Fastest != "whole" || lead.Ratio.Value != 2 {
		t.Errorf("ranks = %v, lead = %+v", ranks, lead)
	}
}

func TestChangeMatchesPlacesAndTakesOutTheControl(t *testing.T) {
	forwards, backwards := func(i int) int { return i }, func(i int) int { return 2 - i }
	oldControl, newControl := steady(10, 10, 10), steady(20, 20, 20)
	var change, control Change
	change.AddOld(steady(100, 1000, 7000), oldControl, forwards)
	change.AddNew(steady(0, 6000, 600), newControl, backwards)
	control.AddOld(oldControl, nil, forwards)
	control.AddNew(newControl, nil, backwards)
	shift := change.Shift(&control.Pair)
	if shift.Typical.Value != 3 || shift.InTotal.Value != 3 || shift.Typical.Puzzles != 2 {
		t.Errorf("typical = %+v, total = %+v, want 3 on two puzzles", shift.Typical, shift.InTotal)
	}
}

func TestRatioInWords(t *testing.T) {
	r := Ratio{Value: 0.5, Low: new(0.4), High: new(0.8)}
	for got, want := range map[string]string{
		r.String():                     "0.500 (0.400–0.800)",
		r.Speed():                      "2.00× as fast (1.25–2.50)",
		r.Inverse().Against("100%"):    "2.00× as slow as 100% (95% interval 1.25 to 2.50)",
		Ratio{Value: 3}.Speed():        "3.00× as slow",
		Ratio{Value: 3}.Against("bfs"): "3.00× as slow as bfs (too little was measured for an interval)",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
