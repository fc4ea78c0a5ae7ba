package judge

import (
	"fmt"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
)

// goPackages are those that a solution may use without importing them.
var goPackages = []string{
	"bufio", "bytes", "cmp", "container/heap", "container/list", "container/ring", "errors", "fmt", "log", "maps",
	"math", "math/big", "math/bits", "math/rand", "os", "slices", "sort", "strconv", "strings", "sync", "time", "unicode",
}

// adaptGo makes the file a package of its own, where no name of its can clash with the driver's and
// a main is a function like any other, and adds the imports that it lacks.
func adaptGo(source string) string {
	const clause = "package solution\n"
	source = withoutPackageClause(source)
	header := clause
	for _, missing := range missingImports(clause + source) {
		header += fmt.Sprintf("import %q\n", missing)
	}
	return header + "//line keymaze_solution.go:1:1\n" + source
}

// withoutPackageClause also drops the comments above the clause, which may be build constraints.
func withoutPackageClause(source string) string {
	var tokens scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(source))
	tokens.Init(file, []byte(source), nil, 0)
	if _, first, _ := tokens.Scan(); first != token.PACKAGE {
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
			delete(undeclared, path.Base(majorVersion.ReplaceAllString(importPath, "")))
		}
	}
	return slices.DeleteFunc(slices.Clone(goPackages), func(p string) bool { return !undeclared[path.Base(p)] })
}

var (
	majorVersion = regexp.MustCompile(`/v\d+$`)
	goRelease    = regexp.MustCompile(`1\.\d+`)
)

// goModule asks for the newest language that the toolchain knows.
func goModule(tool toolchain) map[string]string {
	return map[string]string{"go.mod": "module driver\n\ngo " + goRelease.FindString(tool.version) + "\n"}
}

func compileGo(tool toolchain) child.Command {
	// The user's settings for their own projects, such as cross-compiling, must not apply.
	env := []string{"GOENV=off", "GOFLAGS=", "GOOS=", "GOARCH=", "GO111MODULE=on", "GOWORK=off", "GOPROXY=off", "CGO_ENABLED=0"}
	if dir, ok := spareGoCache(); ok {
		env = append(env, "GOCACHE="+dir)
	}
	return child.Command{Args: []string{tool.path, "build", "-o", executable(), "driver.go"}, Env: env}
}

// spareGoCache returns a folder for the go command's cache, without which it does not build, if it
// would have none.
func spareGoCache() (string, bool) {
	if os.Getenv("GOCACHE") != "" {
		return "", false
	}
	if dir, err := os.UserCacheDir(); err == nil && writable(filepath.Join(dir, "go-build")) {
		return "", false
	}
	for _, locate := range cacheRoots() {
		if root, err := locate(); err == nil && writable(filepath.Join(root, "go-build")) {
			return filepath.Join(root, "go-build"), true
		}
	}
	return "", false
}

func writable(dir string) bool {
	draft, err := newDraft(dir)
	return err == nil && os.Remove(draft) == nil
}

func runGo(tool toolchain, dir string, memory int64) child.Command {
	command := runNative(tool, dir, memory)
	command.Env = []string{fmt.Sprintf("GOMEMLIMIT=%dMiB", heapMiB(memory))}
	return command
}
