// Package strong holds the legal LeetCode tests that begin a plain verify: the extremes of every
// feature, and what breaks the known mistakes, strongest first.
package strong

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

//go:generate go run ./generate strong.jsonl

//go:embed strong.jsonl
var file []byte

// A Line is one puzzle of the file. It holds no answer, since every run finds that anew.
type Line struct {
	ID   string        `json:"id"`
	Grid puzzle.Puzzle `json:"grid"`
}

// Set returns the puzzles.
func Set() []puzzle.Case { return slices.Clone(set()) }

var set = sync.OnceValue(func() (cases []puzzle.Case) {
	for text := range bytes.Lines(file) {
		var line Line
		if err := json.Unmarshal(text, &line); err != nil {
			panic(err)
		}
		cases = append(cases, puzzle.Case{Puzzle: line.Grid, ID: line.ID, Family: "strong"})
	}
	return cases
})

const (
	// Extremes is how many puzzles at the start of the set have every extreme among them.
	Extremes = 20
	// Required is how many a pass needs, however slow the solver. They break the known mistakes.
	Required = 40
)

// Within returns the first puzzles of the set that meet some constraints, up to a number. None has a wall round it.
func Within(allowed mutate.Constraints, most int) (found []puzzle.Puzzle) {
	for _, c := range set() {
		if allowed.Walled || len(found) == most {
			break
		}
		if p, legal := allowed.ToPuzzle(mutate.GridOf(c.Puzzle)); legal {
			found = append(found, p)
		}
	}
	return found
}

// Turned returns the extremes, rotated and mirrored in every way. What a solver prunes, and how long it
// takes, may depend on the order in which it tries the directions.
func Turned() (cases []puzzle.Case) {
	for turn := mutate.Turns - 1; turn > 0; turn-- { // The last turns swap rows and columns, which changes most.
		for _, c := range set()[:Extremes] {
			c.Puzzle, c.ID = mutate.Turned(c.Puzzle, turn), fmt.Sprint(c.ID, "-turn-", turn)
			cases = append(cases, c)
		}
	}
	return cases
}

// Identity changes with the puzzles, so that no run is resumed or merged with another set.
func Identity() string {
	hash := sha256.New()
	for _, c := range set() {
		fmt.Fprintf(hash, "%v\n\n", c.Puzzle)
	}
	return fmt.Sprintf("strong=%.6x", hash.Sum(nil))
}
