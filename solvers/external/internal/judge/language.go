package judge

import (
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
	tools      []string // the compilers or interpreters that will do, the preferred one first
	version    []string // the arguments that make a tool print its version
	driver     string   // the folder under _drivers, whose files are copied to the build folder
	copy       string   // where in the build folder the solution goes

	// adapt, if set, returns the solution as the driver needs it, with every line where it was.
	adapt func(source string) string
	// generate, if set, returns more files for the build folder.
	generate func(toolchain) map[string]string
	// compile, if set, returns the command to run in the build folder.
	compile func(toolchain) child.Command
	run     func(tool toolchain, dir string, memory int64) child.Command
}

var languages = []*language{
	{
		name: "C++", extensions: []string{".cpp", ".cc", ".cxx"}, function: "shortestPathAllKeys",
		tools: []string{"g++", "clang++"}, version: []string{"--version"},
		driver: "cpp", copy: "keymaze_solution.cpp",
		compile: compileCPP, run: runNative,
	},
	{
		name: "Python", extensions: []string{".py"}, function: "shortestPathAllKeys",
		tools: []string{"python3", "python"}, version: []string{"-c", pythonVersion},
		driver: "python", copy: "keymaze_solution.py",
		run: runPython,
	},
	{
		name: "Java", extensions: []string{".java"}, function: "shortestPathAllKeys",
		tools: []string{"javac"}, version: []string{"-J" + noPerfData, "-version"},
		driver: "java", copy: "keymaze_solution.java",
		adapt: adaptJava, compile: compileJava, run: runJava,
	},
	{
		name: "Go", extensions: []string{".go"}, function: "shortestPathAllKeys",
		tools: []string{"go"}, version: []string{"version"},
		driver: "go", copy: "solution/keymaze_solution.go",
		adapt: adaptGo, generate: goModule, compile: compileGo, run: runGo,
	},
	{
		name: "JavaScript", extensions: []string{".js", ".mjs", ".cjs"}, function: "shortestPathAllKeys",
		tools: []string{"node", "nodejs"}, version: []string{"--version"},
		driver: "javascript", copy: "keymaze_solution.js",
		adapt: adaptJavaScript, run: runJavaScript,
	},
	{
		name: "Rust", extensions: []string{".rs"}, function: "shortest_path_all_keys",
		tools: []string{"rustc"}, version: []string{"--version"},
		driver: "rust", copy: "keymaze_solution.rs",
		adapt: adaptRust, compile: compileRust, run: runNative,
	},
}

// languageOf returns the language of a file, or nil.
func languageOf(path string) *language {
	for _, l := range languages {
		if slices.Contains(l.extensions, strings.ToLower(filepath.Ext(path))) {
			return l
		}
	}
	return nil
}

func extensions() []string {
	var all []string
	for _, l := range languages {
		all = append(all, l.extensions...)
	}
	return all
}

// files returns the content of the build folder, by path.
func (l *language) files(source string, tool toolchain) (map[string]string, error) {
	files := map[string]string{}
	if l.generate != nil {
		files = l.generate(tool)
	}
	if l.adapt != nil {
		source = l.adapt(source)
	}
	files[l.copy] = source

	root := "_drivers/" + l.driver
	return files, fs.WalkDir(drivers, root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := drivers.ReadFile(path)
		files[strings.TrimPrefix(path, root+"/")] = string(content)
		return err
	})
}

// blank returns text with a space for each byte but line breaks, so that what follows keeps its place.
func blank(text string) string {
	blanked := []byte(text)
	for i, c := range blanked {
		if c != '\n' {
			blanked[i] = ' '
		}
	}
	return string(blanked)
}

// heapMiB returns the heap for a runtime that collects garbage only as its heap fills. It leaves
// room within memory for the runtime itself, or garbage alone would pass the limit.
func heapMiB(memory int64) int64 { return max(memory>>20*3/4-48, 16) }
