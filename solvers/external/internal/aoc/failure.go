package aoc

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
)

// A setupError is a failure that comes before any search, and that no other vault would mend.
type setupError struct{ error }

func (e setupError) Unwrap() error { return e.error }

// Setup marks the error for bench/aoc, which stops at it.
func (setupError) Setup() {}

var (
	// missingModule matches how languages say that a library or a part of the program is missing.
	missingModule = lazy.Regexp(strings.Join([]string{
		`ModuleNotFoundError|ImportError: `, // Python
		`Cannot find (module|package) `,     // node
		`cannot load such file`,             // Ruby
		`Can't locate \S+ in @INC`,          // Perl
		`NoClassDefFoundError|Could not find or load main|Unable to access jarfile`, // Java
		`no required module provides|is not in std|go.mod file not found`,           // Go
		"could not find `Cargo.toml`|no matching package named",                     // Rust
		`Could not find module `,                                    // Haskell
		`module '.+' not found`,                                     // Lua
		`Package \S+ not found`,                                     // Julia
		`there is no package called`,                                // R
		`Failed opening required`,                                   // PHP
		`error while loading shared libraries|Library not loaded: `, // a native program
	}, "|"))
	// otherDialect matches the complaint of an interpreter that is not the one that the program was written for.
	otherDialect = lazy.Regexp(`(?m)^SyntaxError: `)
	// missingFile matches how languages say that a file is missing. A group, if any, has its name.
	missingFile = lazy.Regexp(strings.Join([]string{
		`No such file or directory: ['"](.+?)['"]`,                                     // Python
		`ENOENT: no such file or directory, \w+ '(.+?)'`,                               // node
		`open (.+?): (?:no such file|The system cannot find)`,                          // Go
		`FileNotFoundException: (.+?) \((?:No such|The system)`,                        // Java
		`NoSuchFileException: (\S+)`,                                                   // Java
		`Could not find (?:file|a part of the path) ['"](.+?)['"]`,                     // C#
		`No such file or directory @ rb_sysopen - (.+?) \(`,                            // Ruby
		`([^\s:]*(?:[./]|input)[^\s:]*): (?:open\w*File: does not exist|No such file)`, // Haskell, C and shells
		`(?i:no such file|kind: NotFound|(?:not|n't|to) (?:open|read|find) (?:the )?(?:input )?file|file not found)`,
	}, "|"))
	// missingArgument matches a program's complaint, or its source line in a trace.
	missingArgument = lazy.Regexp(`(?i)\busage:|argv\[|\bargs\[|arguments are required`)
)

const interpreterAdvice = "If it needs another interpreter, give the command that runs it, " +
	"such as 'aoc:python2 day18.py'"

// explain adds to a failure what the program's output shows that it lacks.
func (s *instance) explain(err error, printed string) error {
	if s.leftOut {
		err = fmt.Errorf("%w\nIt ran in a copy of its folder that lacks some files, for their size or number", err)
	}
	hasPlaceholder := strings.Contains(strings.Join(s.Words, " "), placeholder)
	switch {
	case missingModule().MatchString(printed):
		return setupError{fmt.Errorf("it cannot start, for want of a module: %w\n"+
			"Install that, or put aoc: before the very command with which you run the program", err)}
	case otherDialect().MatchString(printed):
		return setupError{fmt.Errorf("it cannot start: %w\n%s", err, interpreterAdvice)}
	case missingFile().MatchString(printed):
		return setupError{s.withFileAdvice(err, printed)}
	case !hasPlaceholder && missingArgument().MatchString(printed):
		return fmt.Errorf("%w\nIf it takes the path of its input as an argument, put %s there in the command",
			err, placeholder)
	}
	return err
}

func (s *instance) withFileAdvice(err error, printed string) error {
	var name string
	for _, match := range missingFile().FindAllStringSubmatch(printed, -1) {
		name = cmp.Or(cmp.Or(match[1:]...), name)
	}
	if filepath.IsAbs(name) && s.restorePaths(name) != name {
		name, _ = filepath.Rel(s.path("."), name) // Both are in the copy.
	}
	advice := "add: --input-file " + shellquote.Join(cmp.Or(name, "NAME"))
	if filepath.IsAbs(name) {
		advice = "have it open a relative path, and name that with --input-file."
	}
	return fmt.Errorf("it tried to read %s, which is missing: %w\nIf that is its input, %s",
		cmp.Or(name, "a file"), err, advice)
}
