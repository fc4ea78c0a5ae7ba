package judge

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

var rust = &language{
	name: "Rust", extensions: []string{".rs"}, function: "shortest_path_all_keys",
	signatures: []string{
		"impl Solution { fn shortest_path_all_keys(grid: Vec<String>) -> i32 }",
		"fn shortest_path_all_keys(grid: Vec<String>) -> i32, if there is no impl Solution",
		"either with &[String], &Vec<String>, &[&str] or Vec<&str>, and any type of integer",
	},
	tools: []string{"rustc"}, version: []string{"--version"}, variables: []string{"RUSTC_BOOTSTRAP"}, driver: "rust",
	locate: locateRust, list: listRust, variants: editions, prepare: prepareRust, compile: compileRust, run: runRust,
}

func locateRust(ctx context.Context, t *toolchain) {
	t.addRoot(lastLine(t.ask(ctx, "--print", "sysroot")), "bin/rustc")
	t.addProgram("cc")
	t.searchPath("LIBRARY_PATH")
}

var (
	// outerTrait matches the solution as the impl of a trait from the crate that the file was cut from.
	outerTrait = lazy.Regexp(
		`\b(impl\s+)(?:super|crate)::[\w:]+(\s+for\s+Solution\s*\{[^{}]*\bfn\s+(?i:shortest_?path_?all_?keys)\b)`)
	solutionImpl = lazy.Regexp(`\bimpl\b[^{;]*\bSolution\b`)
	cratePath    = lazy.Regexp(`\bcrate::(Solution\b)?`)
	readsFile    = lazy.Regexp(`\bmod\b[^{]*;|include`)
	oldRust      = lazy.Regexp(`^rustc 1\.([0-7]?\d|8[0-4])\.`)
)

func listRust(ctx context.Context, p *Program, _ []string) ([]string, error) {
	if !readsFile().MatchString(p.source) {
		return nil, nil
	}
	args := []string{p.toolchain.path, "--edition=2021", "--crate-name=solution", p.localEntry()}
	flags := slices.DeleteFunc(slices.Clone(p.options.Flags), isEdition)
	return p.askForFiles(ctx, slices.Concat(args, flags, []string{"--emit=dep-info="})...)
}

func isEdition(flag string) bool { return strings.HasPrefix(flag, "--edition=") }

// editions starts with the judge's. The one before is for files that use a word such as gen as a name.
func editions(p *Program) []string {
	if i := slices.IndexFunc(p.options.Flags, isEdition); i >= 0 {
		return p.options.Flags[i : i+1]
	}
	if p.options.Bare || oldRust().MatchString(p.toolchain.version) {
		return []string{"--edition=2021"}
	}
	return []string{"--edition=2024", "--edition=2021"}
}

// prepareRust makes the solution a module of the driver. It adds the judge's names by a glob, which
// yields to whatever the solution declares or imports itself, and a way in that reaches a private method.
func prepareRust(_ context.Context, p *Program) error {
	driver := driverFolder + "/driver.rs"
	args := []string{p.toolchain.path, p.variant, "-Copt-level=3", "--cap-lints=allow", "-o", executable()}
	flags := slices.DeleteFunc(slices.Clone(p.options.Flags), isEdition)
	if p.options.Whole {
		p.compiler.Args = slices.Concat(args, []string{p.entryCopy()}, flags)
		return nil
	}
	p.compiler.Args = slices.Concat(args, []string{driver}, flags)
	for _, name := range p.ownCopies() {
		source := outerTrait().ReplaceAllString(p.files[name], "${1}KeymazeProblem${2}")
		p.files[name] = cratePath().ReplaceAllStringFunc(source, func(path string) string {
			if name == p.entryCopy() && path == "crate::Solution" {
				return path // The driver declares one for a solution that was cut from a crate.
			}
			return strings.Replace(path, "::", "::"+entryName+"::", 1)
		})
	}
	if oldRust().MatchString(p.toolchain.version) {
		p.files[driver] = strings.ReplaceAll(p.files[driver], "unsafe extern", "extern")
	}
	if !solutionImpl().MatchString(p.code()) {
		call := driverFolder + "/" + driverFolder + ".rs"
		p.files[call] = strings.ReplaceAll(p.files[call], "Solution::", "")
	}
	top := strings.Repeat("../", strings.Count(p.entryCopy(), "/"))
	p.files[p.entryCopy()] += fmt.Sprintf("\nuse crate::judge::*; #[path = \"%s%s/%[2]s.rs\"] pub mod %[2]s;\n",
		top, driverFolder)
	return nil
}

// judgeCrates are the crates that the judge has, as cargo names their versions.
var judgeCrates = []string{"rand@0.8", "regex@1", "itertools@0.14"}

var unresolvedCrate = lazy.Regexp(`error\[E04(?:32|33|63)\].*\x60(rand|regex|itertools)\b`)

// cratesFolder returns the cargo project in which the user builds the judge's crates for this compiler.
func cratesFolder(p *Program) string {
	root, _ := cacheRoot() // Without one, the crates are in the current folder.
	return filepath.Join(root, "crates-"+strings.Fields(p.toolchain.release + " rustc")[1])
}

// compileRust offers the judge's crates if the user has built them, and else says how to if one is needed.
func compileRust(ctx context.Context, p *Program, command child.Command) (string, error) {
	dir := cratesFolder(p)
	if libraries := filepath.Join(dir, "target", "release", "deps"); paths.Exists(libraries) {
		command.Read = append(command.Read, libraries)
		command.Args = append(command.Args, "-L", libraries)
		for _, crate := range judgeCrates {
			name, _, _ := strings.Cut(crate, "@")
			command.Args = append(command.Args, "--extern", name)
		}
	}
	output, err := runTool(ctx, p, command)
	name := submatch(unresolvedCrate(), output)
	if err == nil || name == "" || paths.Exists(filepath.Join(dir, "target", "release", "libcrates.rlib")) {
		return output, err
	}
	return "", notInstalled(name, fmt.Sprintf("(cargo new --lib --name crates %s; cd %[1]s && cargo add %s && "+
		"cargo build --release --target-dir target)", shellquote.Join(dir), strings.Join(judgeCrates, " ")))
}

func runRust(p *Program, _ int64) child.Command { return p.native() }
