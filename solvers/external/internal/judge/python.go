package judge

import (
	"cmp"
	"context"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

var python = &language{
	name: "Python", extensions: []string{".py"}, function: "shortestPathAllKeys",
	signatures: []string{
		"def shortestPathAllKeys(self, grid), in a class whose constructor takes no arguments",
		"def shortestPathAllKeys(grid)",
	},
	tools: []string{"python3", "python"}, version: []string{"-c", pythonVersion},
	variables: []string{"PYTHONPATH", "PYTHONOPTIMIZE"}, driver: "python", script: true,
	locate: locatePython, list: listPython, prepare: checkPython, run: runPython,
}

// pythonVersion fails on an interpreter too old for the driver, which "python" may well be.
const pythonVersion = `import sys; print(sys.implementation.name + " " + sys.version.split()[0]); ` +
	`print(sys.executable); sys.exit(0 if sys.version_info >= (3, 7) else "Python 3.7 or later is needed")`

// multiprocessing is a module that lets Python's own work in a sandbox.
//
//go:embed _drivers/sandbox/wrapper.py
var multiprocessing string

func locatePython(ctx context.Context, t *toolchain) {
	const script = `import site, sys; ` +
		`print("", site.getuserbase(), sys.prefix, sys.base_prefix, *sys.path[1:], sep="\0")`
	fields := strings.Split(t.ask(ctx, "-c", script), "\x00")
	if len(fields) < 4 {
		return
	}
	userBase, prefix, base, path := fields[1], fields[2], fields[3], fields[4:]
	var supplied []string
	if child.Unable() == nil {
		name := fmt.Sprintf("multiprocessing-%.16x", sha256.Sum256([]byte(multiprocessing)))
		// The solution's own build will say what is wrong with the cache.
		if dir, err := cached(name, map[string]string{"multiprocessing.py": multiprocessing}, nil); err == nil {
			supplied = []string{dir}
		}
	}
	t.searchPath("PYTHONPATH", supplied...)
	t.env = append(t.env, "PYTHONUSERBASE="+userBase, "PYTHONUTF8=1")
	t.own = slices.Concat(t.own, child.Installation(base), child.Installation(prefix))
	t.own = append(t.own, filepath.Join(prefix, "pyvenv.cfg"))
	// A project that is installed in its own virtual environment puts its whole folder on the path.
	t.libraries = without(append(t.libraries, path...), []string{prefix})
}

//go:embed _drivers/imports/imports.py
var pythonImports string

var (
	importLine = lazy.Regexp(`(?m)^\s*(import|from)\s[^#\n]*`)
	// importMachinery matches what lets a file import one that it does not name, or that is not beside it.
	importMachinery = lazy.Regexp(`(?s:sys.*\bpath\b)|\b(importlib|__import__|runpy|pkgutil|exec)\b`)
)

// IsShadowed reports whether a Python file that owns only itself would, if it were named by itself,
// import a neighbour such as another student's heapq.py.
func (s Solution) IsShadowed() bool {
	if !s.Alone || languageOf(s.Entry) != python || !paths.IsFile(s.Entry) {
		return false
	}
	source, _ := os.ReadFile(s.Entry) // Building it will say so.
	imports := strings.Join(importLine().FindAllString(string(source), -1), " ")
	return slices.ContainsFunc(identifier().FindAllString(imports, -1), func(name string) bool {
		return paths.Exists(filepath.Join(filepath.Dir(s.Entry), name+".py"))
	})
}

// standsAlone reports whether a file can import none but installed modules, which saves starting Python to ask.
func (p *Program) standsAlone() bool {
	if p.solution.Alone {
		return true
	}
	words := identifier().FindAllString(p.source, -1)
	neighbours, _ := os.ReadDir(p.folder())
	namesOne := slices.ContainsFunc(neighbours, func(entry os.DirEntry) bool {
		stem, _, _ := strings.Cut(entry.Name(), ".")
		return entry.Name() != filepath.Base(p.place) && slices.Contains(words, stem)
	})
	return p.solution.Folder == "" && !namesOne && !importMachinery().MatchString(p.source)
}

func listPython(ctx context.Context, p *Program, _ []string) ([]string, error) {
	if os.Getenv("PYTHONPATH") == "" && p.standsAlone() {
		return nil, nil
	}
	kinds := "code"
	if p.solution.Folder != "" {
		kinds = "data"
	}
	files, err := p.askForFiles(ctx, p.toolchain.path, "-I", "-S", "-c", pythonImports, p.localEntry(), kinds, "")
	if slices.Contains(files, "*") { // It computes the name of a module.
		files = append(files, p.sourcesNear(func(path string) bool { return filepath.Ext(path) == ".py" })...)
	}
	return files, err
}

const pythonSyntax = `import sys
try:
    compile(open(sys.argv[1], encoding="utf-8").read(), sys.argv[1], "exec")
except SyntaxError as error:
    sys.exit(f"{error.filename}:{error.lineno}:{error.offset}: {type(error).__name__}: {error.msg}")`

// checkPython finds the syntax errors of a whole program. Those of a solution show when its driver loads it.
func checkPython(_ context.Context, p *Program) error {
	if p.options.Whole {
		p.compiler.Args = []string{p.toolchain.path, "-I", "-S", "-c", pythonSyntax, p.entryCopy()}
	}
	return nil
}

func runPython(p *Program, _ int64) child.Command {
	script := p.built(driverFolder + "/driver.py")
	if p.options.Whole {
		script = cmp.Or(p.script, p.built(p.entryCopy()))
	}
	return child.Command{Args: slices.Concat([]string{p.toolchain.path, "-B"}, p.options.Flags, []string{script})}
}
