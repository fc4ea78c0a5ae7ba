package diagnose

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Facts returns what is certain about a failure, with no call of the solver.
func Facts(e results.Evidence) []string {
	switch {
	case e.Expected == nil:
		return nil
	case *e.Expected == puzzle.Unsolvable:
		return outOfReach(mutate.GridOf(e.Puzzle))
	case e.Got == nil:
		return nil
	case *e.Got == puzzle.Unsolvable:
		return []string{"It finds no route, though there is one."}
	case *e.Got < *e.Expected:
		return []string{"The answer is too low: no legal route that takes every key is so short."}
	}
	return []string{"The answer is too high: a shorter route takes every key."}
}

// outOfReach has a sentence for each set of keys that are shut away by the same locks.
func outOfReach(g mutate.Grid) (facts []string) {
	reach := g.Reach()
	shut, keyless := map[string][]string{}, 0 // the keys, by what they are behind
	for _, key := range letters(g.Keys()&^reach.Taken, 'a') {
		locks, behind := barrier(g, reach.Entered, key[0]), "walls"
		if locks != 0 {
			behind = listed("lock", letters(locks, 'A'))
		}
		shut[behind] = append(shut[behind], key)
		keyless |= locks &^ g.Keys()
	}
	for _, behind := range slices.Sorted(maps.Keys(shut)) {
		verb := english.PluralWord(len(shut[behind]), "is", "are")
		facts = append(facts, fmt.Sprintf("%s %s out of reach, behind %s.", listed("Key", shut[behind]), verb, behind))
	}
	for _, lock := range letters(keyless, 'A') {
		facts = append(facts, "Lock "+lock+" has no key.")
	}
	return facts
}

// barrier floods from a key to what the robots can enter, and returns the locks at which the two meet.
func barrier(g mutate.Grid, entered []bool, key byte) (locks int) {
	g.Flood(slices.Clone(entered), g.Where(key), func(at int) bool {
		for next := range g.Around(at, mutate.Directions) {
			if entered[next] {
				locks |= mutate.LockBit(g.Cells[at])
			}
		}
		return true
	})
	return locks
}

// letters spells out a set, with first for its lowest bit.
func letters(set int, first rune) (all []string) {
	for ; set != 0; set &= set - 1 {
		all = append(all, string(first+rune(bits.TrailingZeros(uint(set)))))
	}
	return all
}

// listed writes "locks A, B and C".
func listed(noun string, names []string) string {
	return english.PluralWord(len(names), noun, noun+"s") + " " + english.WordSeries(names, "and")
}

// A twin is a grid that is the same as the failure's to a right solver.
type twin struct {
	how  string
	grid mutate.Grid
}

// symmetryFacts say whether the solver does otherwise on a twin.
func (d *diagnoser) symmetryFacts() []string {
	g := mutate.GridOf(d.failure.Puzzle)
	reversed := slices.Sorted(slices.Values(g.Letters()))
	slices.Reverse(reversed)
	mirrored := d.compare("the grid is mirrored", "its borders or its order of directions matter",
		twin{"mirrored left to right", g.Turned(1)}, twin{"turned upside down", g.Turned(2)},
		twin{"with rows and columns swapped", g.Turned(4)})
	renamed := d.compare("the keys are renamed", "the letters matter to it",
		twin{"with the letters in reverse order", g.Renamed(reversed)})
	return append(mirrored, renamed...)
}

// compare returns a sentence on the twins that some change makes, or none if they could not be tried.
func (d *diagnoser) compare(change, conclusion string, twins ...twin) (fact []string) {
	for _, twin := range twins {
		p := twin.grid.Puzzle()
		if p == d.failure.Puzzle {
			continue
		}
		t, ok := d.observe(p)
		if !ok {
			return nil
		}
		if t.Got != d.failure.Got {
			return []string{fmt.Sprintf("On the same puzzle %s it %s, so %s.", twin.how, t.result(), conclusion)}
		}
		fact = []string{"It does the same when " + change + "."}
	}
	return fact
}

func (t observation) result() string {
	switch t.Got {
	case t.Right:
		return "is right"
	case noAnswer:
		return "gives no answer"
	}
	return fmt.Sprint("answers ", t.Got)
}
