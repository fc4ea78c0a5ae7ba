package judge

import (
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
	"github.com/keymaze/keymaze/solvers/external/internal/sanitizer"
)

var nativeVariables = []string{
	"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX", "SDKROOT",
}

var cpp = &language{
	name: "C++", extensions: []string{".cpp", ".cc", ".cxx"}, function: "shortestPathAllKeys",
	signatures: []string{
		"class Solution { public: int shortestPathAllKeys(vector<string>& grid); };",
		"int shortestPathAllKeys(vector<string>& grid);",
		"either with a const vector<string>& or a vector<string>",
	},
	tools: []string{"g++", "clang++"}, version: []string{"--version"}, variables: nativeVariables,
	driver: "native", sanitizers: true,
	locate: locateC, list: listHeaders, variants: cppBuilds, prepare: prepareC, compile: compileC, run: runC,
}

var plainC = &language{
	name: "C", extensions: []string{".c"}, function: "shortestPathAllKeys",
	signatures: []string{
		"int shortestPathAllKeys(char** grid, int gridSize);",
		"int shortestPathAllKeys(const char** grid, int gridSize);",
	},
	tools: []string{"gcc", "clang"}, version: []string{"--version"}, variables: nativeVariables,
	driver: "native", sanitizers: true,
	locate: locateC, list: listHeaders, variants: gridTypes, prepare: prepareC, compile: compileC, run: runC,
}

func locateC(_ context.Context, t *toolchain) {
	for _, variable := range []string{"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"} {
		t.searchPath(variable)
	}
}

// tellingWarnings are those of -Wall, in gcc or clang, that point at a wrong result and not at style.
var tellingWarnings = []string{
	"uninitialized", "maybe-uninitialized", "sometimes-uninitialized", "init-self", "return-type",
	"array-bounds", "aggressive-loop-optimizations", "stringop-overflow", "return-local-addr", "return-stack-address",
	"dangling-pointer", "use-after-free", "overflow", "integer-overflow", "constant-conversion", "div-by-zero",
	"division-by-zero", "shift-count-overflow", "shift-count-negative", "sequence-point", "unsequenced",
	"bool-compare", "tautological-compare", "logical-not-parentheses", "unused-value",
	"sizeof-pointer-memaccess", "sizeof-array-argument", "memset-elt-size", "memset-transposed-args", "parentheses",
}

// nativeFlags returns the compiler and the flags that everything in the solution's language is built with.
func nativeFlags(ctx context.Context, p *Program) []string {
	args := []string{p.toolchain.path, "-O2", "-Wall", "-Wno-sign-compare"}
	if !p.options.Bare {
		args = append(args, "-DONLINE_JUDGE")
	}
	if p.options.Sanitize {
		args = append(args, sanitizer.Flags...)
	}
	if !p.isCPP() {
		return append(args, "-std=gnu11")
	}
	// Compilers know a standard by its working name first, and go on accepting that.
	standard := "-std=gnu++2b"
	if _, err := query(ctx, p.toolchain.path, standard, "-E", "-x", "c++", "-"); err != nil {
		standard = "-std=gnu++2a"
	}
	if p.variant == quickBuild {
		args = append(args, quickFlags(p.toolchain)...)
	}
	return append(args, standard, "-Wno-narrowing")
}

func (p *Program) isCPP() bool { return p.language.name == "C++" }

// dialect returns the compiler's name for the solution's language.
func (p *Program) dialect() string { return strings.ToLower(p.language.name) }

var (
	standardInclude = lazy.Regexp(
		`#\s*include\s*<([a-z_]+|bits/stdc\+\+\.h|(std\w+|assert|ctype|float|limits|math|string|time)\.h)>`)
	anyInclude = lazy.Regexp(`include|import|embed`)
)

// listHeaders asks for the headers of the entry, and of any source files among the user's flags.
func listHeaders(ctx context.Context, p *Program, _ []string) (headers []string, err error) {
	if p.hasUsualSettings() && !anyInclude().MatchString(standardInclude().ReplaceAllString(p.source, "")) {
		return nil, nil // The toolchain's version stands for the standard headers.
	}
	isSource := func(flag string) bool { return filepath.IsAbs(flag) && IsSource(flag) }
	flags := slices.DeleteFunc(slices.Clone(p.options.Flags), isSource)
	for i, source := range slices.Concat([]string{p.localEntry()}, p.options.Flags) {
		if i > 0 && !isSource(source) {
			continue
		}
		args := []string{"-iquote", ".", "-x", p.dialect(), source, "-M", "-MG", "-MF"}
		listed, err := p.askForFiles(ctx, slices.Concat(nativeFlags(ctx, p), flags, args)...)
		if err != nil {
			return nil, err
		}
		headers = append(headers, listed...)
	}
	return headers, nil
}

// gridTypes returns the types that a C solution may take its grid as.
func gridTypes(p *Program) []string {
	if p.options.Whole {
		return []string{"char**"}
	}
	return []string{"char**", "const char**"}
}

var solutionClass = lazy.Regexp(`\bSolution\b`)

// support returns the C file that goes with the solution: the driver, or else only the setting up.
func (p *Program) support() string {
	if p.options.Whole {
		return driverFolder + "/setup.c"
	}
	return driverFolder + "/driver.c"
}

func prepareC(ctx context.Context, p *Program) error {
	args := append(nativeFlags(ctx, p), "-o", executable(), "-iquote", p.home())
	switch runtime.GOOS { // Elsewhere the program can widen its own stack.
	case "darwin":
		args = append(args, "-Wl,-stack_size,0x10000000")
	case "windows":
		args = append(args, "-Wl,--stack,0x10000000")
	}
	source := p.entryCopy()
	if !p.options.Whole {
		source = driverFolder + "/" + driverFolder + p.language.extensions[0]
	}
	// The support comes first, since its constructor must run before the solution's.
	args = append(args, "-x", p.dialect(), p.support(), "-x", p.dialect(), source, "-x", "none")
	if p.isCPP() {
		// This folder comes last, so its bits/stdc++.h serves only where the library has none.
		args = append(args, "-idirafter", driverFolder+"/include")
		if solutionClass().MatchString(p.code()) {
			args = append(args, "-DKEYMAZE_CLASS")
		}
	} else {
		args = append(args, "-lm", "-DKEYMAZE_GRID="+p.variant)
		if strings.Contains(p.source, "UT_hash_handle") && !strings.Contains(p.source, "struct UT_hash_handle") {
			args = append(args, "-include", "uthash.h")
		}
	}
	p.compiler.Args = slices.Concat(args, p.options.Flags)
	p.compiler.Env = []string{"LC_ALL=C"} // Warnings are picked out by their English words.
	return nil
}

var noUthash = lazy.Regexp(`uthash\.h(: No such file|' file not found)`)

func compileC(ctx context.Context, p *Program, command child.Command) (string, error) {
	if p.options.Sanitize { // An empty library shows whether it has them. The build reports a fault of the machine.
		_, err := query(ctx, p.toolchain.path, sanitizer.Option, "-shared", "-o", os.DevNull, "-x", "c", "-")
		if err != nil && !errors.Is(err, solvers.ErrMachine) {
			const format = "%w with sanitizers: %s cannot link with %s"
			return "", fmt.Errorf(format, ErrNoToolchain, p.toolchain.path, sanitizer.Option)
		}
	}
	p.usePrebuilt(ctx, &command)
	output, err := runTool(ctx, p, command)
	if err == nil || ctx.Err() != nil || errors.Is(err, solvers.ErrMachine) {
		return output, err
	}
	if cause := firstError(output); cause == "" || isDrivers(cause) {
		// Warnings have crowded out the errors, or an open brace has swallowed the driver's code.
		command.Args = append(command.Args, "-w", "-fsyntax-only", "-DKEYMAZE_UNCALLED")
		if alone, err := runTool(ctx, p, command); err != nil {
			output = driverLine().ReplaceAllString(alone, entryName+".c:")
		}
	}
	switch {
	case p.isCPP() || !noUthash().MatchString(output):
		return output, err
	case runtime.GOOS == "darwin":
		return "", notInstalled("uthash", "brew install uthash")
	}
	return "", notInstalled("uthash", "sudo apt install uthash-dev")
}

// runC always sets the sanitizers' options, since the user's own flags may ask for them too.
func runC(p *Program, _ int64) child.Command { return p.native(sanitizer.Env(false)...) }
