package judge

import (
	"cmp"
	"context"
	"fmt"
	"go/build"
	"go/parser"
	"go/scanner"
	"go/token"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

var golang = &language{
	name: "Go", extensions: []string{".go"}, function: "shortestPathAllKeys",
	signatures: []string{"func shortestPathAllKeys(grid []string) int"},
	tools:      []string{"go"}, version: []string{"env", "GOVERSION", "GOROOT", "GOMODCACHE"},
	variables: []string{"GOAMD64", "GOARM64", "GOARM", "GO386", "GOEXPERIMENT", "GOFIPS140"},
	driver:    "go", packages: true,
	locate: locateGo, list: listGo, prepare: prepareGo, run: runGo,
}

// locateGo takes the toolchain's folder and the module cache from the last lines of its version.
func locateGo(_ context.Context, t *toolchain) {
	modules := lastLine(t.version)
	t.own = append(t.own, modules)
	t.addRoot(lastLine(strings.TrimSuffix(strings.TrimSpace(t.version), modules)), "bin/go")
}

// localGo keeps the go command from turning to another toolchain for the go.mod of the current folder.
const localGo = "GOTOOLCHAIN=local"

// goPackages are those that a solution may use without importing them.
var goPackages = []string{
	"bufio", "bytes", "cmp", "container/heap", "container/list", "container/ring", "errors", "fmt", "log", "maps",
	"math", "math/big", "math/bits", "math/rand", "os", "runtime", "runtime/debug", "slices", "sort", "strconv",
	"strings", "sync", "time", "unicode", "unicode/utf8",
}

// gods is the one module beyond the standard library that the judge has.
const gods = "github.com/emirpasic/gods"

// godsPackages are those of its packages that a solution may use without importing them.
var godsPackages = []string{
	gods + "/lists/arraylist", gods + "/lists/doublylinkedlist", gods + "/maps/hashmap", gods + "/maps/treemap",
	gods + "/queues/arrayqueue", gods + "/queues/linkedlistqueue", gods + "/queues/priorityqueue",
	gods + "/sets/hashset", gods + "/sets/treeset", gods + "/stacks/arraystack", gods + "/trees/avltree",
	gods + "/trees/binaryheap", gods + "/trees/redblacktree",
}

// godsVersions are the judge's own versions of it, with what matches an import from each.
var godsVersions = []struct {
	module, version string
	imported        func() *regexp.Regexp
}{
	{gods, "v1.18.1", lazy.Regexp(`"` + gods + `/[^v]`)},
	{gods + "/v2", "v2.0.0-alpha", lazy.Regexp(`"` + gods + `/v2/`)},
}

var (
	moduleLine    = lazy.Regexp(`(?m)^\s*module\s+"?([^\s"]+)`)
	packageClause = lazy.Regexp(`(?m)^package\s+(\w+)`)
	majorVersion  = lazy.Regexp(`/v\d+$`)
	goRelease     = lazy.Regexp(`1\.\d+`)
)

// listGo returns the files of the entry's package, of the packages of its module that it imports at
// any depth, and those that they embed.
func listGo(_ context.Context, p *Program, others []string) ([]string, error) {
	var goMod, module string
	if found := paths.Above(p.folder(), "go.mod"); len(found) > 0 && p.owns(found[0]) {
		content, _ := os.ReadFile(found[0]) // Without it, the compiler says which import it cannot find.
		goMod, module = found[0], submatch(moduleLine(), string(content))
	}
	var files []string
	loader := p.goLoader(others)
	for dirs, i := []string{p.folder()}, 0; i < len(dirs); i++ {
		found, _ := loader.ImportDir(dirs[i], 0) // The compiler will say it better.
		for _, name := range slices.Concat(found.GoFiles, found.InvalidGoFiles) {
			files = append(files, filepath.Join(dirs[i], name))
		}
		for _, pattern := range found.EmbedPatterns {
			matches, _ := filepath.Glob(filepath.Join(dirs[i], strings.TrimPrefix(pattern, "all:")))
			for _, match := range matches {
				files = slices.Concat(files, []string{match}, findBelow(match, p.owns))
			}
		}
		for _, imported := range found.Imports {
			below, ours := strings.CutPrefix(imported+"/", module+"/")
			if dir := filepath.Join(filepath.Dir(goMod), below); ours && !slices.Contains(dirs, dir) {
				dirs, files = append(dirs, dir), append(files, goMod)
			}
		}
	}
	return p.relative(files), nil
}

// goLoader reads packages as the go command does, except that the entry's has only the entry and
// those of the others that have the same package clause.
func (p *Program) goLoader(others []string) *build.Context {
	loader := build.Default
	loader.CgoEnabled = false
	clause := submatch(packageClause(), p.source)
	loader.OpenFile = func(path string) (io.ReadCloser, error) {
		neighbour := filepath.Dir(path) == p.folder() && path != p.place
		ignored := io.NopCloser(strings.NewReader("//go:build ignore\n\npackage main"))
		if !paths.IsFile(path) || neighbour && !slices.Contains(others, filepath.Base(path)) {
			return ignored, nil
		}
		source, err := p.read(path)
		switch {
		case neighbour && submatch(packageClause(), source) != clause:
			return ignored, nil
		case path == p.place || neighbour && clause == "":
			source = "package " + cmp.Or(clause, "main") + "\n" + withoutPackageClause(source)
		}
		return io.NopCloser(strings.NewReader(source)), err
	}
	return &loader
}

// prepareGo makes the solution's files a module, in the newest language that the toolchain knows.
func prepareGo(_ context.Context, p *Program) error {
	module := "solution"
	for name, content := range p.own {
		if path.Base(name) == "go.mod" {
			module = submatch(moduleLine(), content)
		}
	}
	targets := slices.DeleteFunc(p.ownCopies(), func(name string) bool { return path.Dir(name) != p.home() })
	if !p.options.Whole {
		for _, name := range targets {
			p.files[name] = adaptGo(p.files[name], path.Base(name))
		}
		p.placeGoDriver(module)
		targets = []string{p.home() + "/" + driverFolder}
	}
	p.compiler = p.goBuild(targets)

	goMod := "module " + module + "\n\ngo " + goRelease().FindString(p.toolchain.version) + "\n"
	modules := lastLine(p.toolchain.version)
	for _, g := range godsVersions {
		imports := func(name string) bool { return g.imported().MatchString(p.files[name]) }
		if !slices.ContainsFunc(p.ownCopies(), imports) {
			continue
		}
		if !paths.Exists(filepath.Join(modules, g.module+"@"+g.version)) {
			return notInstalled("gods", "go mod download "+g.module+"@"+g.version)
		}
		goMod += "require " + g.module + " " + g.version + "\n"
	}
	p.files[ownFolder+"/go.mod"] = goMod
	return nil
}

// goBuild returns the command that builds a package or some files, given by their paths in the build folder.
func (p *Program) goBuild(targets []string) child.Command {
	// Without debugging information, which no stack trace needs, linking is quicker.
	args := append([]string{
		p.toolchain.path, "build", "-mod=mod", "-buildvcs=false", "-buildmode=exe", "-ldflags=-w",
		"-o", "../" + executable(),
	}, p.options.Flags...)
	for _, target := range targets {
		args = append(args, "."+strings.TrimPrefix(target, ownFolder))
	}
	// The user's settings for their own projects, such as cross-compiling, must not apply.
	cache := goCache()
	env := []string{
		"GOENV=off", "GOFLAGS=", "GOOS=", "GOARCH=", "GO111MODULE=on", "GOWORK=off", "CGO_ENABLED=0", localGo,
		"GOPROXY=off", "GOSUMDB=off", "GOMODCACHE=" + lastLine(p.toolchain.version), "GOCACHE=" + cache,
	}
	return child.Command{Args: args, Dir: ownFolder, Env: env, Write: []string{cache}}
}

// placeGoDriver moves the driver into the solution's module, below the solution's package.
func (p *Program) placeGoDriver(module string) {
	solution := module + strings.TrimPrefix(p.home(), ownFolder)
	imports := strings.NewReplacer("driver/solution", solution, "driver/stdin", solution+"/"+driverFolder+"/stdin")
	for _, name := range slices.Collect(maps.Keys(p.files)) {
		if strings.HasPrefix(name, driverFolder+"/") {
			moved := path.Join(p.home(), strings.TrimPrefix(name, driverFolder+"/solution/"))
			p.files[moved] = imports.Replace(p.files[name])
			delete(p.files, name)
		}
	}
}

// adaptGo makes the file a package of its own, where no name of its can clash with the driver's and
// a main is a function like any other, and adds the imports that it lacks.
func adaptGo(source, name string) string {
	const clause = "package solution\n"
	source = withoutPackageClause(source)
	header := clause
	for _, missing := range missingImports(clause + source) {
		header += fmt.Sprintf("import %q\n", missing)
	}
	return header + "//line " + name + ":1:1\n" + source
}

// withoutPackageClause also drops the comments above the clause, which may be build constraints.
func withoutPackageClause(source string) string {
	var tokens scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(source))
	tokens.Init(file, []byte(source), nil, 0)
	_, first, _ := tokens.Scan()
	if first != token.PACKAGE {
		return source
	}
	tokens.Scan() // The name.
	semicolon, _, text := tokens.Scan()
	end := file.Offset(semicolon)
	if text == ";" {
		end++
	}
	return blank(source[:end]) + source[end:]
}

func missingImports(source string) []string {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
	if err != nil {
		return nil // The compiler will say it better.
	}
	undeclared := map[string]bool{}
	for _, name := range file.Unresolved {
		undeclared[name.Name] = true
	}
	for _, spec := range file.Imports {
		if spec.Name != nil {
			delete(undeclared, spec.Name.Name)
		} else {
			importPath := spec.Path.Value[1 : len(spec.Path.Value)-1]
			delete(undeclared, path.Base(majorVersion().ReplaceAllString(importPath, "")))
		}
	}
	known := slices.Concat(goPackages, godsPackages)
	return slices.DeleteFunc(known, func(p string) bool { return !undeclared[path.Base(p)] })
}

// goCache returns a folder for the go command's cache, without which it does not build: the user's
// own, or else one in ours.
func goCache() string {
	users, _ := os.UserCacheDir() // Without one, the path is not absolute.
	ours, _ := cacheRoot()
	choices := []string{os.Getenv("GOCACHE"), filepath.Join(users, "go-build"), filepath.Join(ours, "go-build")}
	for _, dir := range choices {
		if filepath.IsAbs(dir) && writable(dir) {
			return dir
		}
	}
	return ""
}

func runGo(p *Program, heap int64) child.Command {
	return p.native(fmt.Sprintf("GOMEMLIMIT=%dMiB", heap))
}
