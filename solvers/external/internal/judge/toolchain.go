package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

// ErrNoToolchain is wrapped by the error for a language that this machine cannot build or run.
var ErrNoToolchain = machineFault(errors.New("no toolchain"))

// A toolchain is a compiler or interpreter on this machine, with what it needs in a sandbox.
type toolchain struct {
	// path is the tool itself. The file on the PATH is often a version manager's shim, which never changes,
	// needs the user's home, and can take longer to start than a puzzle to solve.
	path string
	// version is all that the tool says of itself, and release the part that is the same wherever it is installed.
	version, release string
	// own are the toolchain's files, and libraries the folders in which it is told to look for more.
	own, libraries []string
	env            []string
	// fault is set if the machine kept the tool from answering.
	fault error
}

func findToolchain(ctx context.Context, l *language) (*toolchain, error) {
	var broken string
	for _, name := range l.tools {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		version, err := query(ctx, append([]string{path}, l.version...)...)
		switch {
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case err != nil:
			complaint := fmt.Sprintf("\n%s does not work (%v):\n%s", path, err, firstLines(version))
			broken += strings.TrimRight(complaint, ":\n")
			continue
		case l.script && filepath.IsAbs(lastLine(version)):
			path = lastLine(version)
		}
		t := &toolchain{path: path, version: version, release: cmp.Or(releaseIn(version), filepath.Base(path))}
		l.locate(ctx, t)
		t.addProgram(t.path)
		t.searchPath("LD_LIBRARY_PATH")
		return t, t.fault
	}
	return nil, fmt.Errorf("%w for %s: install %s and put it on the PATH%s",
		ErrNoToolchain, l.name, strings.Join(l.tools, " or "), broken)
}

// releaseIn returns the line that has a tool's name and version.
func releaseIn(version string) string {
	for line := range strings.Lines(version) {
		if strings.ContainsAny(line, "0123456789") && !strings.Contains(line, "Picked up") {
			return strings.TrimSpace(line)
		}
	}
	return ""
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndexByte(text, '\n')+1:]
}

// prefix returns the folder under which the tool is installed.
func (t *toolchain) prefix() string { return filepath.Dir(filepath.Dir(paths.Resolved(t.path))) }

// ask returns what the tool prints when given some arguments.
func (t *toolchain) ask(ctx context.Context, args ...string) string {
	output, err := query(ctx, append([]string{t.path}, args...)...)
	if errors.Is(err, solvers.ErrMachine) {
		t.fault = err
	}
	return strings.TrimSpace(output)
}

// addProgram adds a program and the prefix under which it is installed. A folder that only holds a link
// to it, as ~/bin may, stays closed.
func (t *toolchain) addProgram(name string) {
	path, err := exec.LookPath(name)
	if err != nil {
		return
	}
	t.own = append(t.own, path)
	dir := filepath.Dir(paths.Resolved(path))
	if filepath.Base(dir) == "bin" {
		t.own = append(t.own, child.Installation(filepath.Dir(dir))...)
	}
	// The packages of conda, Homebrew and Spack use each other's files.
	for _, mark := range []string{"conda-meta", "Cellar", ".spack-db"} {
		for _, found := range paths.Above(dir, mark) {
			t.own = append(t.own, filepath.Dir(found))
		}
	}
}

// addRoot adds a folder that holds nothing but a toolchain, and takes the tool from there.
func (t *toolchain) addRoot(root, tool string) {
	if !filepath.IsAbs(root) {
		return
	}
	if !slices.Contains([]string{"/", "/usr", "/usr/local"}, root) && filepath.Base(root) != ".local" {
		t.own = append(t.own, root)
	}
	if path, err := exec.LookPath(filepath.Join(root, tool)); err == nil {
		t.path = path
	}
}

// searchPath passes on a variable that lists folders, with some more in front.
func (t *toolchain) searchPath(variable string, first ...string) {
	folders := slices.Concat(first, filepath.SplitList(os.Getenv(variable)))
	if len(folders) == 0 {
		return
	}
	for i, dir := range folders {
		folders[i], _ = filepath.Abs(dir) // The current folder will be another.
	}
	t.libraries = append(t.libraries, folders...)
	t.env = append(t.env, variable+"="+strings.Join(folders, string(filepath.ListSeparator)))
}

// responses holds a *response for each query so far.
var responses sync.Map

type response struct {
	sync.Mutex
	known  bool
	output string
	err    error
}

// query runs a command that asks a tool about itself. It does so once for each folder and
// environment, which are what a version manager chooses by.
func query(ctx context.Context, args ...string) (string, error) {
	dir, _ := os.Getwd()
	stored, _ := responses.LoadOrStore(fmt.Sprint(args, dir, os.Environ()), new(response))
	r := stored.(*response)
	r.Lock()
	defer r.Unlock()
	if !r.known {
		r.output, r.err = child.Run(ctx, child.Command{Args: args, Env: []string{localGo}})
		r.known = ctx.Err() == nil && !errors.Is(r.err, solvers.ErrMachine)
	}
	return r.output, r.err
}
