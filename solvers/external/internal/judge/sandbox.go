package judge

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

// confine returns the sandbox of the solution's compiler or program, less the folder of its build.
func (p *Program) confine() *child.Sandbox {
	here, _ := os.Getwd()
	home, _ := os.UserHomeDir()
	private := []string{here, home, os.TempDir()}
	if !p.solution.isNamed() {
		private = append(private, p.place) // Its classmates' files are near it.
	}
	t := p.toolchain
	read := slices.Concat(without(t.own, private), without(t.libraries, private), flagPaths(p.options.Flags))
	if p.language == javaScript || p.language == typeScript {
		for _, dir := range paths.Above(p.folder(), "node_modules") {
			if p.solution.isNamed() || paths.Resolved(dir) == dir { // A submitted link may lead anywhere.
				read = append(read, dir)
			}
		}
	}
	// The toolchain's settings come last, since it has made their paths absolute.
	return &child.Sandbox{Read: read, Env: slices.Concat(p.variables(), t.env)}
}

// without leaves out the folders that hold a private path, as a PYTHONPATH of "." does.
func without(folders, private []string) []string {
	return slices.DeleteFunc(slices.Clone(folders), func(dir string) bool {
		dir = paths.Resolved(dir)
		holds := func(path string) bool { return paths.Within(dir, paths.Resolved(path)) }
		return !filepath.IsAbs(dir) || slices.ContainsFunc(private, holds)
	})
}

// flagPath matches a path in a flag, as in -I/a, --sysroot=/a, -Wl,-rpath,/a and /a.jar:/b.jar.
var flagPath = lazy.Regexp(`(?:^|^-[A-Za-z]|^-i(?:system|quote|dirafter)|[=,:@])(/[^=,:]*)`)

func flagPaths(flags []string) (found []string) {
	for _, flag := range flags {
		for _, match := range flagPath().FindAllStringSubmatch(flag, -1) {
			found = append(found, match[1])
		}
	}
	return found
}
