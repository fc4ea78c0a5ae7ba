package judge

import (
	"context"
	"embed"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
)

// The underscore keeps the go command from taking the Go driver for a package of this module.
//
//go:embed _drivers
var drivers embed.FS

// A language says how to build and run the solutions written in it.
type language struct {
	name       string
	extensions []string
	function   string   // what the judge calls
	signatures []string // the forms of it that the driver can call
	tools      []string // the compilers or interpreters that will do, the preferred one first
	version    []string // the arguments that make a tool print its version
	variables  []string // those of the environment that change a build
	driver     string   // the folder under _drivers whose files are copied to the build folder
	script     bool     // whether the tool is an interpreter, whose version ends in a line with its path
	sanitizers bool     // whether the tool may have sanitizers
	packages   bool     // whether a file uses the others beside it without naming them

	// locate finds what the tool needs in a sandbox.
	locate func(ctx context.Context, t *toolchain)
	// list, if set, returns the files that a build reads, given those of the solution's package.
	list func(ctx context.Context, p *Program, others []string) ([]string, error)
	// variants, if set, returns the ways to build, of which the first that compiles is taken.
	variants func(p *Program) []string
	// prepare changes the files of the build folder, and sets the compiler's command if there is one. Every
	// line of the solution keeps its number, or else a source map gives it.
	prepare func(ctx context.Context, p *Program) error
	// compile, if set, runs that command in place of [runTool].
	compile func(ctx context.Context, p *Program, command child.Command) (output string, err error)
	// run returns the command that starts the program. A runtime that collects garbage gets heap MiB.
	run func(p *Program, heap int64) child.Command
}

var languages []*language

// A declaration could not hold them, since their functions look languages up.
func init() {
	languages = []*language{cpp, plainC, python, java, kotlin, csharp, golang, javaScript, typeScript, rust}
}

// IsSource reports whether a path has the extension of a known language.
func IsSource(path string) bool { return languageOf(path) != nil }

// IsCompiled reports whether a path has the extension of a language that has a compiler.
func IsCompiled(path string) bool { return IsSource(path) && !languageOf(path).script }

// CanSanitize reports whether a path has the extension of a language that may have sanitizers.
func CanSanitize(path string) bool { return IsSource(path) && languageOf(path).sanitizers }

// languageOf returns the language of a file, or nil.
func languageOf(path string) *language {
	for _, l := range languages {
		if slices.Contains(l.extensions, strings.ToLower(filepath.Ext(path))) {
			return l
		}
	}
	return nil
}

// driverFiles returns the files of the driver by their paths in the build folder, with the names of
// the solution's function and folder filled in.
func (p *Program) driverFiles() map[string]string {
	files := map[string]string{}
	names := strings.NewReplacer(p.language.function, p.function, ownFolder, p.home())
	root := "_drivers/" + p.language.driver
	_ = fs.WalkDir(drivers, root, func(path string, _ fs.DirEntry, _ error) error {
		if content, err := drivers.ReadFile(path); err == nil { // Only a folder cannot be read.
			files[driverFolder+strings.TrimPrefix(path, root)] = names.Replace(string(content))
		}
		return nil
	})
	return files
}
