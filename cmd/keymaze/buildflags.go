package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/keymaze/keymaze/solvers"
)

// parseFlags splits the values of --flags into words, by the name of their solver.
func parseFlags(values []string) (map[string][]string, error) {
	flags := map[string][]string{}
	for _, value := range values {
		name, line, named := strings.Cut(value, "=")
		if !named || strings.HasPrefix(strings.TrimSpace(value), "-") { // As in -march=native.
			name, line = "", value
		}
		words, err := shellquote.Split(line)
		if err != nil {
			return nil, fmt.Errorf("--flags %q: %w", value, err)
		}
		flags[name] = append(flags[name], withAbsolutePaths(words)...)
	}
	return flags, nil
}

// pathOption matches an option of a compiler that takes a path, in the same word or the next.
const pathOption = `^(-[ILB]|-i(system|quote|dirafter|nclude|macros)|@|-r(eference)?:|-cp$|` +
	`--?class-?path$|-pgo=|-[fC]profile-use=)`

// withAbsolutePaths makes the paths among flags mean the same in the cache, where the compiler runs.
// A path follows an option that takes one, or is a file with an extension, such as a second source file.
func withAbsolutePaths(words []string) []string {
	pattern, awaited := regexp.MustCompile(pathOption), false
	for i, word := range words {
		option := pattern.FindString(word)
		if option != "" || awaited || filepath.Ext(word) != "" {
			paths := filepath.SplitList(word[len(option):])
			for n, path := range paths {
				if _, err := os.Stat(path); err == nil && !filepath.IsAbs(path) {
					paths[n], _ = filepath.Abs(path) // The current folder has just been searched.
				}
			}
			words[i] = option + strings.Join(paths, string(filepath.ListSeparator))
		}
		awaited = option == word
	}
	return words
}

// checkBuildFlags refuses flags that no solver took, since the run would seem to have tried them.
func (o *solverOptions) checkBuildFlags() error {
	entries := o.config.Solvers
	flagged := func(e solvers.Entry) bool { return e.Flags != "" || e.Err != nil }
	for name, words := range o.build.Flags {
		i := slices.IndexFunc(entries, func(e solvers.Entry) bool { return e.Name == name })
		switch {
		case len(words) == 0:
		case name == "" && !slices.ContainsFunc(entries, flagged):
			return errors.New("--flags without a NAME= is for compiled files, and there is none")
		case name != "" && i < 0:
			return fmt.Errorf("--flags: no solver is named %q", name)
		case name != "" && !flagged(entries[i]):
			return fmt.Errorf("--flags: solver %q is not built from a source file", name)
		}
	}
	if o.build.Sanitize && !slices.ContainsFunc(entries, isSanitized) {
		o.note("--sanitize changes nothing here, since it is for C and C++ source files.")
	}
	return nil
}

func isSanitized(e solvers.Entry) bool { return strings.HasPrefix(e.Flags, "-fsanitize=") }

// reproduce returns, by name, the start of the command that verifies each solver alone.
func (o *solverOptions) reproduce() map[string][]string {
	commands := map[string][]string{}
	for _, entry := range slices.Concat(solvers.Catalogue(), o.config.Solvers) { // A built-in one may join the run.
		flags := typed(o.Flags(), func(name string) bool {
			return name == "timeout" || name == "memory-limit" || name == "no-sandbox" || name == "language" ||
				name == "input-file" && isAoC(entry)
		})
		commands[entry.Name] = slices.Concat([]string{os.Args[0], "verify"}, o.alone(entry), flags)
	}
	return commands
}

// alone returns the words that name one solver, with the flags that it was built with.
func (o *solverOptions) alone(entry solvers.Entry) []string {
	value := cmp.Or(entry.Value, entry.Name)
	if entry.Flags == "" {
		return []string{"--solver", value}
	}
	var words []string
	if o.build.Sanitize && isSanitized(entry) {
		words = append(words, "--sanitize")
	}
	if all := shellquote.Join(o.build.Flags[""]...); all != "" && strings.Contains(entry.Flags, all) {
		words = append(words, "--flags", all)
	}
	if own := o.build.Flags[entry.Name]; len(own) > 0 {
		// A file of a folder would have another name by itself.
		value = entry.Name + "=" + strings.TrimPrefix(value, entry.Name+"=")
		words = append(words, "--flags", entry.Name+"="+shellquote.Join(own...))
	}
	return append([]string{"--solver", value}, words...)
}
