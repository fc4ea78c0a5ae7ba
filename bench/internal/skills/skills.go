// Package skills finds the first basic skill that a solver lacks.
//
// The skills form a ladder. The puzzles of each rung need only its skill and those below it, so the
// first failure says something true of a solver however many mistakes it has.
package skills

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/bench/internal/mutate"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// realVaultSide is that of every real Advent of Code input.
const realVaultSide = 81

// FirstLacking returns the first skill that a solver lacks, or nil. The solver is written for some rules,
// which may be empty, and has failed on a puzzle. It is given only puzzles that it must be able to take.
//
// try calls the solver, and returns the right answer too. It must report a failure only if that happens
// on the puzzle alone. The verdict unsupported counts neither for nor against a skill.
func FirstLacking(rules puzzle.Rules, failed puzzle.Puzzle, try func(puzzle.Puzzle) results.Evidence) *results.Skill {
	allowed := mutate.ConstraintsUnder(rules, failed)
	ladder := gridLadder
	if allowed.Vault {
		ladder = vaultLadder
	}
	var has []string
	for _, r := range rungsOf(ladder) {
		shown := false
		for _, p := range r.puzzles(allowed) {
			e := try(p)
			if !e.Verdict.Failed() || e.Expected == nil {
				shown = shown || e.Verdict == results.OK
				continue
			}
			if allowed.Vault && has == nil && failed.Rows() >= realVaultSide {
				return nil // The program may be written for the size of real inputs.
			}
			if !r.is(tooLow) || e.Got != nil && *e.Got > 0 && *e.Got < *e.Expected {
				return &results.Skill{Name: r.name, Description: r.description, Has: has, Evidence: e}
			}
			shown = false
			break
		}
		if shown {
			has = append(has, r.name)
		}
	}
	return nil
}

// Vaults returns the ladder's vaults that are allowed. They are small, and break most wrong programs.
func Vaults(allowed mutate.Constraints) (vaults []puzzle.Puzzle) {
	for _, r := range rungsOf(vaultLadder) {
		vaults = append(vaults, r.puzzles(allowed)...)
	}
	return vaults
}

// In a ladder's file, a skill is a paragraph "NAME OPTION...: DESCRIPTION". Its grids follow, indented.
var (
	//go:embed grids.txt
	gridLadder string
	//go:embed vaults.txt
	vaultLadder string
)

// The options of a skill.
const (
	bare      = "bare"    // the grids get no outer wall
	tooLow    = "too-low" // only an answer that is too low is blamed on the skill
	onlyPart1 = "part-1"
	onlyPart2 = "part-2"
)

// A rung is one skill, with the puzzles that test it.
type rung struct {
	name, description string
	options           []string
	grids             []mutate.Grid
}

func (r rung) is(option string) bool { return slices.Contains(r.options, option) }

func rungsOf(ladder string) (rungs []rung) {
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(ladder, "\r", ""), "\n\n") {
		switch heading, description, _ := strings.Cut(paragraph, ": "); {
		case strings.HasPrefix(paragraph, "//"):
		case description != "":
			words := strings.Fields(heading)
			rungs = append(rungs, rung{name: words[0], description: description, options: words[1:]})
		default:
			rows, last := strings.Fields(paragraph), &rungs[len(rungs)-1]
			cells := []byte(strings.Join(rows, ""))
			last.grids = append(last.grids, mutate.Grid{Rows: len(rows), Cols: len(rows[0]), Cells: cells})
		}
	}
	return rungs
}

// puzzles returns those that are allowed. A grid comes in four turns, so that no direction is left out.
// A vault comes once, since each call on one starts a program.
func (r rung) puzzles(allowed mutate.Constraints) (found []puzzle.Puzzle) {
	turns := []int{0, 3, 4, 7}
	if allowed.Vault {
		turns = turns[:1]
	}
	if r.is(bare) && allowed.Walled || r.is(onlyPart1) && allowed.Robots > 1 || r.is(onlyPart2) && allowed.Robots == 1 {
		return nil
	}
	allowed.Walled = !r.is(bare)
	for _, grid := range r.grids {
		for _, turn := range turns {
			if p, legal := allowed.ToPuzzle(grid.Turned(turn)); legal && !slices.Contains(found, p) {
				found = append(found, p)
			}
		}
	}
	return found
}
