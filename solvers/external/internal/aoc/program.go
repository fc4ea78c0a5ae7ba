// Package aoc runs a whole Advent of Code program, unedited. It makes a private copy of the user's folder,
// puts a vault wherever the program may look for its input, and finds the answer in what it prints.
//
// What is known of the puzzle itself, and of the habits of its programs, is in bench/aoc.
package aoc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/command"
	"github.com/keymaze/keymaze/solvers/external/internal/judge"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// Prefix comes before the command in a value of --solver.
const Prefix = "aoc:"

// placeholder stands, in a command, for the path of a file that holds the puzzle.
const placeholder = "{}"

// A Program is what the instances of an aoc: solver share.
type Program struct {
	// Words is the command. If its first word is a source file, keymaze builds that.
	Words []string
	line  string
	plan
	// takesSplit says that for part 2 the program wants a vault that is already split.
	takesSplit atomic.Bool

	// built is nil unless there is a source file. It has the user's own input, if that is compiled in.
	built    *judge.Program
	solution judge.Solution
	options  judge.Options

	// spare holds the roots of the copies that no instance is using. They are kept for what a command such as
	// "cargo run" has built in them.
	mu    sync.Mutex
	spare []string
}

// Parse returns the program that a command runs in the current folder.
func Parse(line string) (*Program, error) {
	words, err := command.Split(line)
	if paths.IsFile(line) { // A file's name may have spaces.
		words, err = []string{line}, nil
	}
	switch {
	case err != nil:
	case paths.IsFolder(words[0]):
		err = errors.New("that is a folder; go there, and give the command that runs the program, " +
			"as in 'aoc:cargo run --release'")
	case slices.Contains(words, "<"):
		err = errors.New("no shell runs the command; leave out < and its file, " +
			"since the vault comes on standard input anyway")
	case len(words) > 1 && isMissingSource(words[1]): // Its interpreter's complaint would pass for a missing input.
		err = fmt.Errorf("there is no file %s", words[1])
	case !isSourceFile(words[0]):
		_, err = command.Find(words[0])
	case len(words) == 1:
		words = append(words, placeholder)
	}
	return &Program{Words: words, line: line}, err
}

func isSourceFile(word string) bool { return judge.IsSource(word) && paths.IsFile(word) }

func isMissingSource(word string) bool {
	_, err := os.Stat(word)
	return judge.IsSource(word) && !strings.HasPrefix(word, "-") && errors.Is(err, os.ErrNotExist)
}

// Name takes a name from the first argument that is a file and no input, or else from the program.
func (p *Program) Name() string {
	for _, word := range p.Words[1:] {
		if _, isVault := readVault(word); paths.IsFile(word) && !isVault && !strings.HasSuffix(word, ".txt") {
			return paths.Stem(word)
		}
	}
	return paths.Stem(p.Words[0])
}

// Entry makes the program ready to run. The options are for a source file, and the puzzle is also written to
// the input files.
func (p *Program) Entry(ctx context.Context, options judge.Options, inputFiles []string) (solvers.Entry, error) {
	entry := solvers.Entry{Description: Prefix + p.line, Overhead: child.StartUp, Rules: puzzle.AoC, New: p.newInstance}
	// The fingerprint covers the command, the files that it names, and the source files below the folder.
	settings, files := slices.Concat(p.Words, inputFiles), slices.Clone(p.Words)
	if isSourceFile(p.Words[0]) {
		if err := p.build(ctx, options); err != nil {
			return solvers.Entry{}, err
		}
		settings, entry.Origin = append(settings, p.built.Fingerprint()), p.built.Origin()
	} else if path, err := exec.LookPath(p.Words[0]); err == nil {
		files[0] = path
	}
	if err := p.choose(ctx, p.Words, inputFiles); err != nil {
		return solvers.Entry{}, err
	}
	for _, path := range slices.Sorted(slices.Values(p.files)) {
		if judge.IsSource(path) && paths.Within(p.dir, path) {
			files = append(files, path)
		}
	}
	entry.Fingerprint = Prefix + command.Fingerprint(settings, files)
	return entry, nil
}

// includesData matches the macros with which Rust compiles a file in, from any folder.
var includesData = lazy.Regexp(`\binclude_(str|bytes)!`)

func (p *Program) build(ctx context.Context, options judge.Options) (err error) {
	path := p.Words[0]
	p.solution, p.options = judge.Solution{Entry: path}, options
	if source, _ := os.ReadFile(path); includesData().Match(source) { // The build says why it cannot be read.
		// From src/bin/day18.rs, the inputs are two folders up.
		if p.solution.Folder, err = filepath.Abs(filepath.Join(filepath.Dir(path), "..", "..")); err != nil {
			return err
		}
	}
	p.built, err = judge.Build(ctx, p.solution, options)
	switch {
	case !errors.Is(err, judge.ErrCompile):
		return err
	case !judge.IsCompiled(path):
		return fmt.Errorf("%w\n%s", err, interpreterAdvice)
	}
	return fmt.Errorf("%w\nIf it is part of a project, give the command that runs it, "+
		"such as 'aoc:cargo run --release', 'aoc:go run .' or 'aoc:java -cp out Day18'", err)
}

// TakeSplit says whether every instance of the program gets a split vault for part 2.
func (p *Program) TakeSplit(split bool) { p.takesSplit.Store(split) }

// OwnVaults returns the vaults among the user's files, unsplit. The largest come first, and then the nearest.
func (p *Program) OwnVaults() (own []puzzle.Case) {
	for _, vault := range p.vaults {
		name, err := filepath.Rel(p.dir, vault.path)
		if whole, ok := unsplit(vault.puzzle); ok && err == nil {
			own = append(own, puzzle.Case{Puzzle: whole, File: name})
		}
	}
	slices.SortStableFunc(own, func(a, b puzzle.Case) int { return cmp.Compare(b.Puzzle.Rows(), a.Puzzle.Rows()) })
	return own
}
