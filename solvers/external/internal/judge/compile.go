package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

// ErrCompile is wrapped by the error for a solution that its compiler rejects.
var ErrCompile = errors.New("does not compile")

// compilerLog is the file in a build folder that holds what the compiler printed.
const compilerLog = "compiler.log"

// compile runs the compiler in a build folder.
func (p *Program) compile(ctx context.Context, dir string) error {
	command := p.compiler
	if command.Args == nil {
		return nil
	}
	// Headers that are included by their absolute paths are read where they lie.
	command.Read = slices.DeleteFunc(slices.Clone(p.outside), func(file string) bool {
		return !p.owns(file) || p.solution.Folder == "" && !paths.Within(p.folder(), file)
	})
	command.Dir, command.Write = filepath.Join(dir, command.Dir), slices.Concat(command.Write, []string{dir})
	run := runTool
	if p.language.compile != nil {
		run = p.language.compile
	}
	output, err := run(ctx, p, command)
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, solvers.ErrMachine):
		return fmt.Errorf("%s: %w", p.path, err)
	case err != nil:
		return p.rejection(cmp.Or(output, err.Error()), dir)
	}
	_ = os.Chmod(filepath.Join(dir, executable()), 0o755) // A confined linker cannot. Some languages have none.
	return WriteFiles(dir, map[string]string{compilerLog: output})
}

// runTool runs a compiler, in the sandbox of its toolchain.
func runTool(ctx context.Context, p *Program, command child.Command) (string, error) {
	command.Sandbox = p.sandbox
	return child.Run(ctx, command)
}

// compileAll sets the command of a compiler that is given every source file. A whole program has no driver.
func (p *Program) compileAll(settings []string, driver ...string) {
	if p.options.Whole {
		driver = nil
	}
	p.compiler.Args = slices.Concat([]string{p.toolchain.path}, settings, p.options.Flags, p.ownCopies(), driver)
}

// A compileError gives a compiler's first error on its first line.
type compileError struct {
	path, cause, output string
	files               int // how many more files than the entry were built
}

func (e *compileError) Error() string {
	details := firstLines(strings.TrimPrefix(e.output, e.cause))
	return strings.TrimRight(fmt.Sprintf("%s %v: %s\n%s", e.path, ErrCompile, e.cause, details), "\n")
}

func (e *compileError) Unwrap() error { return ErrCompile }

var (
	// errorLine matches an error of any of the compilers. Rust gives the place on the next line.
	errorLine = lazy.Regexp(
		`(?m)^.*(\berror(\[\w+\]| CS\d+)?:|\wError:|undefined reference|\.go:\d+:).*(\n +--> .*)?`)
	rustPlace = lazy.Regexp(`(?m)^(error.*)\n +--> (.*)`)
	// driverLine matches the place of a message in a driver, and driverMessage all of the message.
	driverLine    = lazy.Regexp(`(?m)^\S*` + driverFolder + `[/.]\w[^\s:]*:(\d+:|\(.*?\):)*`)
	driverMessage = lazy.Regexp(`(?m)^.*` + driverFolder + `[/.]\w.*\n?((?: +\d* *[|=].*|\t.*)\n?)*`)
	// ownInstance matches the line of the solution that led to an error in one of the library's templates.
	ownInstance = lazy.Regexp(`(?m)^(\S*` + ownFolder + `/.*:\d+:) +(required from|note: in instantiation)`)
	// preamble matches the lines that only say where the next error is.
	preamble = lazy.Regexp(`\A(.*: (In|in|At) .*:\n|In file included .*\n| +from .*\n|# .*\n)+`)
)

func firstError(output string) string {
	return strings.TrimSpace(errorLine().FindString(rustPlace().ReplaceAllString(output, "$2: $1")))
}

// isDrivers reports whether an error is in the driver's code, and not the linker's about the solution's.
func isDrivers(cause string) bool {
	return driverLine().MatchString(cause) &&
		(!strings.Contains(cause, "undefined reference") || functionName().MatchString(cause+"("))
}

// rejection turns what a compiler printed into an error that shows none of the driver's code.
func (p *Program) rejection(output, dir string) error {
	output = rustPlace().ReplaceAllString(output, "$2: $1")
	cause := firstError(output)
	if isDrivers(cause) {
		cause, output, _ = strings.Cut(p.signatureAdvice(), "\n")
	}
	output = preamble().ReplaceAllString(driverMessage().ReplaceAllString(output, ""), "")
	if cause == "" {
		cause, _, _ = strings.Cut(output, "\n")
	}
	if place := ownInstance().FindStringSubmatch(output); place != nil && filepath.IsAbs(cause) {
		_, message, _ := strings.Cut(cause, " error:")
		cause = place[1] + " error:" + message
	}
	cause = driverLine().ReplaceAllString(cause, entryName+".c:")
	return &compileError{p.path, p.restore(cause, dir), p.restore(output, dir), len(p.own)}
}

// machineFault marks an error that is no fault of the solution's.
func machineFault(err error) error { return faultError{err} }

type faultError struct{ error }

func (e faultError) Unwrap() []error { return []error{e.error, solvers.ErrMachine} }

func notInstalled(name, command string) error {
	return machineFault(fmt.Errorf("it uses %s, %s; install it with: %s", name, Lacking, command))
}

// firstLines keeps a screenful, since later errors mostly follow from the first.
func firstLines(output string) string {
	const most = 30
	lines := strings.Split(strings.Trim(output, "\r\n"), "\n")
	if len(lines) > most {
		lines = append(lines[:most], "...")
	}
	return strings.Join(lines, "\n")
}

// warningLine matches a warning of gcc or clang about the solution itself, and gives its option.
var warningLine = lazy.Regexp(`(?m)^` + copiesPrefix + `.*?:[\d:]+ warning: .*\[-W([\w+-]+)=?\]`)

// mereStyle matches the part of -Wparentheses that is about code that mostly means what it says.
var mereStyle = lazy.Regexp(`'&&' within '\|\|'|explicit braces|arithmetic in operand`)

// warnings returns the first few of the compiler's warnings that could explain a wrong answer, one a line.
func (p *Program) warnings() string {
	const most = 5
	output, _ := os.ReadFile(p.built(compilerLog)) // An interpreted file has none.
	var lines []string
	for _, match := range warningLine().FindAllStringSubmatch(string(output), -1) {
		line, option := match[0], match[1]
		telling := slices.Contains(tellingWarnings, option) && !mereStyle().MatchString(line)
		if telling && !slices.Contains(lines, line) && len(lines) < most {
			lines = append(lines, line)
		}
	}
	return p.Restore(strings.Join(lines, "\n"))
}

// executable returns the name of a compiled program in its build folder.
func executable() string {
	if runtime.GOOS == "windows" {
		return "solver.exe"
	}
	return "solver"
}

// native returns the command that runs a compiled program, with some settings in its environment.
func (p *Program) native(env ...string) child.Command {
	return child.Command{Args: []string{p.built(executable())}, Env: env}
}
