package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/bench"
	"github.com/keymaze/keymaze/bench/aoc"
	"github.com/keymaze/keymaze/gen/corpus"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

func isAoC(entry solvers.Entry) bool { return entry.Rules == puzzle.AoC }

func (o *solverOptions) hasAoC() bool { return slices.ContainsFunc(o.config.Solvers, isAoC) }

// relaxForAoC raises the limits that were left at their defaults.
func (o *solverOptions) relaxForAoC() {
	if !o.Flags().Changed("timeout") {
		o.config.Limits.Timeout = aoc.Timeout
	}
	if !o.Flags().Changed("memory-limit") {
		o.config.Limits.Memory = aoc.Memory
	}
}

// splitsForAoC reports whether an aoc: program gets a split vault, by --split or since some puzzle in the files is
// split already. It does not look into a pipe.
func (o *solverOptions) splitsForAoC(files []string) bool {
	if o.split || !o.hasAoC() {
		return o.split
	}
	in, err := corpus.OpenNames(o.Context(), nil, files, bench.Find)
	if err != nil || !in.Rereadable {
		return false
	}
	defer in.Close()
	for {
		if c, err := in.Next(); err != nil || c.Puzzle.Robots() > 1 {
			return err == nil
		}
	}
}

// An aocCheck is what a command knows of its aoc: programs and their puzzles.
type aocCheck struct {
	// partTwo says that some of the puzzles are split, by --split or from the start.
	partTwo bool
	// generated says that the puzzles are not the user's own.
	generated bool

	// fullSize says that some program only handles vaults of the real size.
	fullSize  bool
	bothParts []string
}

// probeAoC tries each aoc: program, to find out which part it answers and in which form it takes a vault. It says
// what stands in the way of checking it, and confines one that only handles full-size vaults to them.
func (o *solverOptions) probeAoC(partTwo, generated bool) error {
	o.aoc = aocCheck{partTwo: partTwo, generated: generated}
	for i, entry := range o.config.Solvers {
		if !isAoC(entry) {
			continue
		}
		stop := o.showProgress(task{verb: "trying a few vaults"})
		profile, err := aoc.Probe(o.Context(), entry, partTwo, o.config.Limits)
		stop()
		if err != nil {
			return fmt.Errorf("%s: %w", entry.Name, err)
		}
		if profile.TakesSplit {
			o.note("%s does not split a vault itself, so it is given split ones.", entry.Name)
		}
		if profile.BothParts {
			o.aoc.bothParts = append(o.aoc.bothParts, entry.Name)
		}
		switch obstacle := o.obstacle(entry.Name, profile); {
		case profile.Kind == aoc.FullSizeOnly:
			o.aoc.fullSize, o.config.Solvers[i] = true, aoc.AtFullSize(entry)
			o.note("%s only handles vaults of 81x81 with 26 keys: "+
				"it failed on each smaller one that was tried. It is checked on full-size vaults alone.", entry.Name)
		case obstacle != "" && o.aoc.generated:
			return errors.New(obstacle)
		case obstacle != "": // It may yet be right on the user's own puzzles.
			o.note("%s", obstacle)
		}
	}
	return nil
}

// obstacle says why a program's answers show nothing about its search, or returns "".
func (o *solverOptions) obstacle(name string, profile aoc.Profile) (text string) {
	switch {
	case profile.Kind == aoc.IgnoresInput:
		text = fmt.Sprintf("%s seems to ignore its input: it gave the same answer, %d, for different vaults.\n"+
			"If it reads a file, open that by a relative path, and name it with --input-file.\n"+
			"If the input is compiled in, give a command that also builds it, as in 'aoc:cargo run --release'.\n"+
			"If it does read its input, it never finds a route, or that number is not its answer: "+
			"name your input file to see what it prints.",
			name, profile.Answer)
	case profile.Kind != aoc.OtherPart:
		return ""
	case o.split:
		text = name + " answers part 1, and --split checks part 2: leave out --split."
	case o.aoc.partTwo:
		text = name + " answers part 1, and a vault with four robots checks part 2."
	default:
		text = name + " answers part 2, and not part 1: add --split."
	}
	if o.aoc.partTwo {
		text += "\nIf it reads a vault that you split by hand, name that file with --input-file. " +
			"The file must exist if it has marks of your own for the robots."
	}
	return text
}

// concludeAoC says which programs are right on their own input by luck, and how to check the other part.
func (o *solverOptions) concludeAoC(summary *results.Summary) error {
	part, checked := 1, "part 1 was checked. To check part 2, add --split"
	switch {
	case o.split:
		part, checked = 2, "part 2 was checked. To check part 1, leave out --split"
	case !o.aoc.generated:
		checked = "part 1 was checked, or part 2 if the vault was split already. To check part 2, add --split"
	case o.aoc.partTwo:
		part, checked = 2, "part 2 was checked. To check part 1, leave out --robots"
	}
	for i, entry := range o.config.Solvers {
		failures := summary.Solvers[i].Failures
		if !isAoC(entry) || !o.aoc.generated || len(failures) == 0 || failures[0].Verdict != results.Wrong {
			continue
		}
		file, err := aoc.RightOnOwnInput(o.Context(), entry, o.aoc.partTwo, o.config.Limits)
		if err != nil {
			return err
		}
		if file != "" {
			note(o.OutOrStdout(), "\n%s is right on your own input, %s, and wrong on generated vaults.\n"+
				"The run is not broken: its answer to part %d rests on luck.", entry.Name, file, part)
		}
	}
	for _, name := range o.aoc.bothParts {
		o.note("%s printed both parts, and %s.", name, checked)
	}
	return nil
}

// vaults returns the vaults that the flags ask for. If other flags than --size and --keys shape the puzzles,
// it reports false, and makes aoc their preset unless they ask for other puzzles.
func (o *runOptions) vaults() (aoc.Vaults, bool) {
	if o.spec.Preset == "" && !o.picksFamilies() {
		o.spec.Preset = "aoc"
	}
	return aoc.Vaults{
		Seed: o.spec.Seed, Split: o.split, FullSize: o.aoc.fullSize,
		Rows: o.spec.Rows, Cols: o.spec.Cols, Keys: o.spec.Keys,
	}, o.given("count", "seed", "size", "keys") == ""
}

// useVaults makes vaults like the real ones the source of the run, and reports whether it did.
func (o *verifyOptions) useVaults() (bool, error) {
	vaults, asked := o.vaults()
	if stored, resumed := o.resumed(); resumed && !strings.HasSuffix(stored.Corpus.Identity, "keys spread") {
		vaults.Unspread, asked = true, !o.shaped() // An earlier version began the run.
	}
	if !asked {
		return false, nil
	}
	switch {
	case o.counted():
		vaults.Count = o.count
	case o.config.For > 0:
		vaults.Count = bench.Endless
	}
	o.config.Source, _ = vaults.Source()
	_, err := vaults.At(o.Context(), 0) // A shape that cannot be made should leave no run folder behind.
	return true, err
}
