package aoc

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers/external/internal/judge"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// defaultInput is the file that holds the puzzle unless others are named.
const defaultInput = "input.txt"

// A plan says what the copies of a folder hold. All its paths are the absolute ones of the originals.
type plan struct {
	// dir is the folder in which the program runs.
	dir string
	// copied holds those words of the command that are paths to be taken from the copy.
	copied []string
	// files are those that are copied, and vaults those among them that the puzzle replaces.
	files  []string
	vaults []vaultFile
	// leftOut says that some files below dir did not fit the limits on a copy.
	leftOut bool

	folders []string
	// packages are linked, and not copied.
	packages []string
	// inputs are the files that get the unsplit puzzle, whatever they held.
	inputs []string
}

// choose plans copies of the current folder, for a command and some more files that are to hold the puzzle.
func (p *plan) choose(ctx context.Context, words, inputs []string) error {
	here, err := os.Getwd()
	if err == nil {
		p.dir, err = filepath.EvalSymlinks(here) // It is from there that .. leads up.
	}
	if err != nil {
		return err
	}
	for _, name := range inputs {
		if paths.IsFolder(name) {
			return fmt.Errorf("the input file %s is a folder", name)
		}
		if filepath.IsAbs(name) {
			return fmt.Errorf("the input file %s cannot be replaced: the program must open it by a relative path", name)
		}
		p.inputs = append(p.inputs, p.abs(name))
	}
	var named []string
	for i, word := range words {
		if !runsFromCopy(here, word, i == 0) {
			continue
		}
		p.copied, named = append(p.copied, word), append(named, p.abs(word))
		if paths.IsFile(word) && (i > 0 || judge.IsSource(word)) {
			named = append(named, filepath.Dir(p.abs(word))) // For the modules beside it.
		}
	}
	p.chooseFiles(ctx, named)
	p.chooseVaults(named)
	usual := p.abs(defaultInput)
	if len(inputs) == 0 && (!paths.Exists(usual) || !slices.ContainsFunc(p.vaults, p.inDir)) {
		p.inputs = append(p.inputs, usual)
	}
	return context.Cause(ctx)
}

// runsFromCopy reports whether a word of the command is the path of something of the user's, as
// opposed to an installed program, a device or no path at all.
func runsFromCopy(here, word string, isProgram bool) bool {
	info, err := os.Lstat(word)
	switch {
	case err != nil, strings.Contains(word, "node_modules"):
		return false
	case judge.IsSource(word):
		return true
	case isProgram:
		// A virtual environment's interpreter finds its packages by where it is.
		virtual := paths.IsFile(filepath.Join(filepath.Dir(word), "..", "pyvenv.cfg"))
		if virtual || !info.Mode().IsRegular() || filepath.Base(word) == word {
			return false
		}
	}
	_, isInput := readVault(word)
	return !filepath.IsAbs(word) || paths.Within(here, word) || isInput && info.Mode().IsRegular()
}

// abs returns the absolute form of a path from the program's folder.
func (p *plan) abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(p.dir, path)
}

func (p *plan) inDir(v vaultFile) bool { return paths.Within(p.dir, v.path) }

// largestExample is the longest side of an example in the puzzle's text.
const largestExample = 24

var exampleName = lazy.Regexp(`(?i)test|example|sample`)

// chooseVaults finds the files to replace, nearest first. It spares the examples from the puzzle's
// text, on which a program may test itself. They are small and no legal vaults, and they either say
// what they are or lie beside a real input.
func (p *plan) chooseVaults(named []string) {
	hasReal := false
	for _, path := range p.files {
		if v, ok := readVault(path); ok {
			p.vaults = append(p.vaults, v)
			hasReal = hasReal || !isExample(v.puzzle) && p.inDir(v)
		}
	}
	p.vaults = slices.DeleteFunc(p.vaults, func(v vaultFile) bool {
		name := filepath.Base(v.path)
		asked := name == defaultInput || slices.Contains(named, v.path)
		return !asked && isExample(v.puzzle) && (hasReal || exampleName().MatchString(name))
	})
}

func isExample(p puzzle.Puzzle) bool {
	return max(p.Rows(), p.Cols()) <= largestExample && puzzle.AoC.Check(p) != nil
}
