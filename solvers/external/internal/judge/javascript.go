package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

var (
	javaScript = nodeLanguage("JavaScript", ".js", ".mjs", ".cjs")
	typeScript = nodeLanguage("TypeScript", ".ts", ".mts", ".cts")
)

const nodeVersion = `"node " + process.version + "\n" + process.execPath`

func nodeLanguage(name string, extensions ...string) *language {
	return &language{
		name: name, extensions: extensions, function: "shortestPathAllKeys",
		signatures: []string{
			"function shortestPathAllKeys(grid), at the top level or exported",
			"class Solution { shortestPathAllKeys(grid) }, static or not",
		},
		tools: []string{"node", "nodejs"}, version: []string{"-p", nodeVersion},
		variables: []string{"NODE_PATH", "NODE_OPTIONS"}, driver: "javascript", script: true,
		locate: locateNode, list: listModules, prepare: prepareScript, run: runScript,
	}
}

// locateNode keeps the packages of the current folder within reach.
func locateNode(_ context.Context, t *toolchain) {
	here, _ := os.Getwd()
	t.searchPath("NODE_PATH", paths.Above(here, "node_modules")...)
}

// bundleName is the script that holds a solution and its modules.
const bundleName = "bundle.cjs"

func (p *Program) isTypeScript() bool { return p.language.name == "TypeScript" }

// listModules returns the files that esbuild loads, with the settings that a whole program is read by.
func listModules(_ context.Context, p *Program, _ []string) ([]string, error) {
	_, files := p.bundle(p.source, esbuild.BuildOptions{Bundle: true, Format: esbuild.FormatESModule})
	for _, name := range []string{"package.json", "tsconfig.json"} {
		if found := paths.Above(p.folder(), name); p.options.Whole && len(found) > 0 {
			files = append(files, found[0])
		}
	}
	return p.relative(files), nil
}

// bundle runs esbuild on source as the entry file, and also returns the solution's files that it loaded.
// It runs in this process, so no sandbox keeps it from the files of others.
func (p *Program) bundle(source string, options esbuild.BuildOptions) (result esbuild.BuildResult, loaded []string) {
	var mu sync.Mutex
	load := func(module esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
		installed := strings.Contains(filepath.ToSlash(module.Path), "/node_modules/")
		if installed && (isCode(module.Path) || p.solution.isNamed()) {
			return esbuild.OnLoadResult{}, nil
		}
		if !p.owns(module.Path) || !paths.IsFile(module.Path) {
			return esbuild.OnLoadResult{}, errors.New("it imports a file that is not its own")
		}
		mu.Lock()
		defer mu.Unlock()
		loaded = append(loaded, module.Path)
		content, err := p.read(module.Path)
		return esbuild.OnLoadResult{Contents: &content, Loader: esbuild.LoaderDefault}, err
	}
	options.Plugins = []esbuild.Plugin{{Name: "own files", Setup: func(build esbuild.PluginBuild) {
		build.OnLoad(esbuild.OnLoadOptions{Filter: ".", Namespace: "file"}, load)
	}}}
	options.Stdin = &esbuild.StdinOptions{
		Contents: source, Loader: esbuild.LoaderJS, Sourcefile: entryName + ".js", ResolveDir: p.folder(),
	}
	if p.isTypeScript() {
		options.Stdin.Loader = esbuild.LoaderTS
	}
	if !p.options.Whole || !p.isTypeScript() { // The driver, or node, finds the packages.
		options.Packages = esbuild.PackagesExternal
	}
	if !p.options.Whole || p.solution.Alone {
		options.TsconfigRaw = "{}"
	}
	options.AbsWorkingDir, options.Platform, options.Target = p.folder(), esbuild.PlatformNode, esbuild.ES2022
	options.Outfile, options.SourcesContent = entryName, esbuild.SourcesContentExclude
	return esbuild.Build(options), loaded
}

// className matches the declaration of a class, by a name that cannot be a keyword.
var className = lazy.Regexp(`\bclass\s+([A-Z]\w*)`)

// prepareScript makes one script of the solution and its modules, with a source map for line numbers.
func prepareScript(_ context.Context, p *Program) error {
	result, _ := p.bundle(p.source, esbuild.BuildOptions{})
	switch {
	case len(result.Errors) > 0:
	case p.options.Whole && !p.isTypeScript(): // It runs where it lies, so only its syntax is of interest.
		return nil
	case p.options.Whole:
		result, _ = p.bundle(p.source, esbuild.BuildOptions{
			Bundle: true, Sourcemap: esbuild.SourceMapInline,
			Define: map[string]string{"__dirname": "process.env.KEYMAZE_DIRNAME"},
		})
	default:
		result = p.bundleForDriver()
	}
	for _, file := range result.OutputFiles {
		p.files[bundleName+filepath.Ext(file.Path)] = string(file.Contents)
	}
	return p.syntaxError(result.Errors)
}

// bundleForDriver hands the driver the entry's function and classes, whether they are exported or not.
func (p *Program) bundleForDriver() esbuild.BuildResult {
	source := p.source + "\n;keymazeDeclare(typeof " + p.function + " == 'function' && " + p.function
	owners := []string{"Solution", "solution"}
	for _, match := range className().FindAllStringSubmatch(p.source, -1) {
		owners = append(owners, match[1])
	}
	for _, owner := range owners {
		source += fmt.Sprintf(", typeof %s != 'undefined' && %[1]s", owner)
	}
	result, _ := p.bundle(source+");", esbuild.BuildOptions{
		// A file with no modules may still require a missing one, on a line that never runs.
		Bundle: len(p.own) > 0, Format: esbuild.FormatCommonJS, Sourcemap: esbuild.SourceMapExternal,
		// Only a _ that the file never declares is replaced, which tells the driver that it needs lodash.
		Define: map[string]string{"_": "globalThis._"},
	})
	return result
}

func (p *Program) syntaxError(messages []esbuild.Message) error {
	if len(messages) == 0 {
		return nil
	}
	var lines []string
	for _, message := range messages {
		if at := message.Location; at != nil {
			file := p.home() + "/" + at.File
			message.Text = fmt.Sprintf("%s:%d:%d: SyntaxError: %s", file, at.Line, at.Column+1, message.Text)
		}
		lines = append(lines, p.restore(message.Text, driverFolder+"/none"))
	}
	return &compileError{path: p.path, cause: lines[0], output: strings.Join(lines, "\n")}
}

func runScript(p *Program, mebibytes int64) child.Command {
	heap := strconv.FormatInt(mebibytes, 10)
	script := cmp.Or(p.script, p.place)
	command := child.Command{Args: slices.Concat([]string{p.toolchain.path}, p.options.Flags)}
	switch {
	case !p.options.Whole:
		command.Args = append(command.Args, p.built(driverFolder+"/driver.cjs"), heap, p.folder())
	case p.isTypeScript():
		command.Args = append(command.Args, "--max-old-space-size="+heap, "--enable-source-maps", p.built(bundleName))
		command.Env = []string{"KEYMAZE_DIRNAME=" + filepath.Dir(script)}
	default:
		command.Args = append(command.Args, "--max-old-space-size="+heap, script)
	}
	return command
}
