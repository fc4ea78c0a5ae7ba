package judge

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

// A Solution is an entry file, and the other files that it may use. With only an Entry it is a file
// that was named by itself, which owns the files near it that it includes or imports.
type Solution struct {
	Entry string
	// Folder, if set, is its author's subfolder. It owns the files there, and no others.
	Folder string
	// Alone says that it owns only itself, as a file at the top level of a folder does.
	Alone bool
	// Shown, if set, is what messages call the entry file, in place of the path of a temporary copy.
	Shown string
}

// isNamed reports whether the user named it by itself, so that it did not come with those of others.
func (s Solution) isNamed() bool { return !s.Alone && s.Folder == "" }

// codeFile matches the names of headers and project files, which count as source files here.
var codeFile = lazy.Regexp(`(?i)(\.(h|hh|hpp|hxx|inc|inl|ipp|tpp|def)|\b(go\.mod|(package|tsconfig)\.json))$`)

func isCode(path string) bool { return IsSource(path) || codeFile().MatchString(path) }

// owns reports whether the solution may use a file, given by its absolute path. A file that was named
// by itself owns what is in its folder and below, and source files elsewhere.
func (p *Program) owns(path string) bool {
	switch {
	case p.solution.Alone:
		return false
	case p.solution.Folder != "":
		return paths.Within(p.solution.Folder, paths.Resolved(path))
	}
	return paths.Within(p.folder(), path) || isCode(paths.Resolved(path))
}

// folder returns the folder of the entry file.
func (p *Program) folder() string { return filepath.Dir(p.place) }

// relative rewrites paths so that they start from the entry's folder.
func (p *Program) relative(files []string) []string {
	for i, path := range files {
		files[i], _ = filepath.Rel(p.folder(), path) // Both are absolute.
	}
	return files
}

var (
	testName    = lazy.Regexp(`_test\.go$|Tests?\.(java|kt|cs)$`)
	testLibrary = lazy.Regexp(`(?mi)^\s*(import|using) .*\b(junit|testng|kotlin\.test|[xn]unit|TestTools)\b`)
)

// otherFileSets yields the sets of other files with which to try a build, in order. In a language
// whose files use each other without naming them, only the compiler can tell which set is right.
func (p *Program) otherFileSets(yield func([]string) bool) {
	if !p.language.packages || p.solution.Alone {
		yield(nil)
		return
	}
	if p.solution.isNamed() && !yield(nil) { // Its neighbours may well solve other problems.
		return
	}
	var helpers, withEntries []string
	for _, name := range p.sourcesNear(func(path string) bool { return languageOf(path) == p.language }) {
		source, _ := p.read(filepath.Join(p.folder(), name)) // If that fails, the compiler says what is undefined.
		if testName().MatchString(name) || testLibrary().MatchString(source) {
			continue
		}
		withEntries = append(withEntries, name)
		if !Defines(filepath.Ext(name), source, p.options.Whole) {
			helpers = append(helpers, name)
		}
	}
	sets := [][]string{helpers, withEntries, nil}
	if p.solution.isNamed() {
		sets = slices.DeleteFunc(sets, func(set []string) bool { return set == nil })
	}
	for _, set := range slices.CompactFunc(sets, slices.Equal) {
		if !yield(set) {
			return
		}
	}
}

// sourcesNear returns the wanted files that the solution may use, by their paths from the entry's folder.
func (p *Program) sourcesNear(wanted func(path string) bool) []string {
	return p.relative(findBelow(cmp.Or(p.solution.Folder, p.folder()), func(path string) bool {
		return path != p.place && wanted(path) && p.owns(path)
	}))
}

// findBelow returns the wanted files below a folder, nearest first. It stops early in a huge tree, such
// as a home folder, and leaves out hidden folders and those that build tools fill.
func findBelow(root string, wanted func(path string) bool) (found []string) {
	const mostFolders, mostFiles = 200, 1000
	generated := []string{"__MACOSX", "node_modules", "obj", "target"}
	folders := []string{root}
	for i := 0; i < min(len(folders), mostFolders); i++ {
		entries, _ := os.ReadDir(folders[i])
		for _, entry := range entries {
			switch path := filepath.Join(folders[i], entry.Name()); {
			case strings.HasPrefix(entry.Name(), ".") || slices.Contains(generated, entry.Name()):
			case entry.IsDir():
				folders = append(folders, path)
			case len(found) < mostFiles && wanted(path) && paths.IsFile(path):
				found = append(found, path)
			}
		}
	}
	return found
}
