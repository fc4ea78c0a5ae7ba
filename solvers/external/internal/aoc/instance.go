package aoc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/judge"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// An instance runs a program for one puzzle after another, in a copy of the folder that is its own.
type instance struct {
	*Program
	*child.Launcher
	root   string // of the copy
	closed bool
	// onlyIn, if set, is the one folder whose files get the puzzle.
	onlyIn string

	// These are of the last answer.
	both  bool
	doubt interface{ Check(right int) error }
}

func (p *Program) newInstance(ctx context.Context, limits solvers.Limits) (solvers.Solver, error) {
	s := &instance{Program: p}
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.spare) - 1; last >= 0 {
		s.root, p.spare = p.spare[last], p.spare[:last]
	} else if err := s.copyFolder(ctx); err != nil {
		return nil, fmt.Errorf("%w: copying the program's folder: %w", solvers.ErrMachine, err)
	}
	s.Launcher = child.NewLauncher(s.command(p.built, child.MemoryOf(limits)))
	return s, nil
}

// Close hands the copy of the folder back, for the next instance.
func (s *instance) Close() error {
	err := s.Launcher.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed {
		s.spare, s.closed = append(s.spare, s.root), true
	}
	return err
}

// command returns the command that runs the program, or a build of it, in the copy.
func (s *instance) command(built *judge.Program, memory int64) child.Command {
	args := make([]string, len(s.Words))
	for i, word := range s.Words {
		switch {
		case slices.Contains(s.copied, word) && (i == 0 || filepath.IsAbs(word)):
			args[i] = s.path(word)
		case i == 0 && filepath.Base(word) != word:
			args[i] = s.abs(word)
		default:
			args[i] = strings.ReplaceAll(word, placeholder, filepath.Join(s.root, puzzleFile))
		}
	}
	command := child.Command{Args: args, Memory: memory, Restore: s.restorePaths}
	if built != nil {
		command = built.At(args[0]).Command(memory)
		command.Args = append(command.Args, args[1:]...)
		restoreSource := command.Restore
		command.Restore = func(output string) string { return s.restorePaths(restoreSource(output)) }
	}
	command.Dir, command.Write = s.path("."), []string{s.root}
	command.Read = append(command.Read, s.packages...)
	// Installed packages are used where they are. Python would write beside them, and cargo may have
	// been told to build among the user's files.
	command.Env = append(command.Env, "PYTHONDONTWRITEBYTECODE=1", "CARGO_TARGET_DIR="+s.path("target"))
	return command
}

// Solve takes the answer to part 2 if p is split, and otherwise to part 1.
func (s *instance) Solve(ctx context.Context, p puzzle.Puzzle) (int, error) {
	s.both, s.doubt = false, nil
	texts, err := s.inputTexts(p)
	if err != nil {
		return 0, err
	}
	if err := s.fill(texts); err != nil {
		return 0, err
	}
	if err := s.rebuild(ctx, texts); err != nil {
		return 0, err
	}
	answers := scanner{seen: map[int]bool{}}
	var output child.Tail
	process, err := s.RunOnce(ctx, []byte(texts[puzzleFile]), io.MultiWriter(&answers, &output))
	if process == nil || ctx.Err() != nil && err != nil || errors.Is(err, solvers.ErrMemory) {
		return 0, err
	}
	printed := output.String() + "\n" + process.Stderr.String()
	if err != nil {
		return 0, s.explain(err, printed)
	}
	part := min(p.Robots(), 2)
	moves, err := answers.answer(part)
	if errors.Is(err, errNoAnswer) { // Go's println and most loggers write to standard error, as do warnings.
		answers = scanner{strict: true, seen: answers.seen}
		_, _ = io.WriteString(&answers, process.Stderr.String())
		moves, err = answers.answer(part)
	}
	if err != nil {
		return 0, s.explain(child.Malformed("%v\n%s", err, s.Excerpt(printed)), printed)
	}
	s.both = answers.both()
	if answers.plainlyLabelled[part] {
		return moves, nil
	}
	command := s.Command // The check may run while a later puzzle rebuilds the program.
	s.doubt = check(func(right int) error {
		// The scanner saw all the short lines. The end of the output has its long ones too.
		if !answers.seen[right] && !slices.Contains(numbersIn(withoutOthers(plain(printed))), right) {
			return nil
		}
		return child.Malformed("%d was read as its answer, but it also printed %d, which is right; "+
			"print the answer on a line \"Part %d: N\"\n%s", moves, right, part, command.Excerpt(printed))
	})
	return moves, nil
}

// Misreading returns a check for the last answer, should it prove wrong, or nil if a label left no doubt. The
// check fails if the program also printed the right answer, since the number that was read may be a debug line's.
func (s *instance) Misreading() interface{ Check(right int) error } { return s.doubt }

type check func(right int) error

func (c check) Check(right int) error { return c(right) }

// AnsweredBoth reports whether the last answer came with one to the other part.
func (s *instance) AnsweredBoth() bool { return s.both }

// inputTexts returns the text of each file that stands for the user's input. The vault is as the site gives it,
// but for a file that the user split by hand, and a program that takes nothing else.
func (s *instance) inputTexts(p puzzle.Puzzle) (map[string]string, error) {
	whole, ok := unsplit(p)
	if !ok {
		return nil, fmt.Errorf("%w: an Advent of Code vault has one start, or four in a split 3x3",
			solvers.ErrUnsupported)
	}
	split, err := whole.Split()
	if err != nil {
		split = whole
	}
	usual := whole.String() + "\n"
	takesSplit := p.Robots() > 1 && s.takesSplit.Load()
	if takesSplit {
		usual = split.String() + "\n"
	}
	texts := map[string]string{puzzleFile: usual}
	// The user may pass a file that was split by hand on standard input.
	if i := slices.IndexFunc(s.vaults, vaultFile.isSplit); i >= 0 && takesSplit && s.inDir(s.vaults[i]) {
		texts[puzzleFile] = s.vaults[i].marked(usual)
	}
	for _, path := range s.inputs {
		texts[s.below(path)] = usual
	}
	for _, vault := range s.vaults {
		given := whole
		if vault.isSplit() || takesSplit && slices.Contains(s.inputs, vault.path) {
			given = split
		}
		texts[s.below(vault.path)] = vault.format(given)
	}
	for name := range texts {
		if s.onlyIn != "" && filepath.Dir(name) != s.below(s.onlyIn) {
			texts[name] = ""
		}
	}
	return texts, nil
}

// rebuild builds a program that compiles input files in, with the given texts in their place.
func (s *instance) rebuild(ctx context.Context, texts map[string]string) error {
	if s.built == nil {
		return nil
	}
	options := s.options
	options.Replace = map[string]string{}
	for _, file := range s.built.Files()[1:] {
		if text, isInput := texts[s.below(paths.Resolved(file))]; isInput { // The plan's paths lead through no link.
			options.Replace[file] = text
		}
	}
	if len(options.Replace) == 0 {
		return nil
	}
	built, err := judge.Build(ctx, s.solution, options)
	if err != nil {
		return err
	}
	if next := s.command(built, s.Memory); !slices.Equal(next.Args, s.Args) {
		_ = s.Launcher.Close() // The next start makes a sandbox for the new build.
		s.Args, s.Read, s.Restore = next.Args, next.Read, next.Restore
	}
	return nil
}

// ReadFrom has this instance show whether a file is the program's input. Unless the file lies in the current
// folder, or beside one that the command names, only its own folder gets the puzzles from now on.
func (s *instance) ReadFrom(file string) {
	s.onlyIn = filepath.Dir(s.abs(file))
	beside := func(word string) bool { return filepath.Dir(s.abs(word)) == s.onlyIn }
	if s.onlyIn == s.dir || slices.ContainsFunc(s.copied, beside) {
		s.onlyIn = ""
	}
}
