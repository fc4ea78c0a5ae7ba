package aoc

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

// The limits on a copy, which keep it cheap beside a large folder. A file that the command names is
// always copied.
const (
	maxEntries   = 3000
	maxBytes     = 64 << 20
	maxFileBytes = 32 << 20
	// maxAlike is for the files of one folder that have the same extension.
	maxAlike = 500
	// maxOuterFileBytes is for a file above or beside the program's folder.
	maxOuterFileBytes = 1 << 20

	maxDepth = 8
	// A build cache is copied as deep as its products, such as target/release/day18.
	cacheDepth = 1
	// A copy reaches usualHeight folders up, or as far as maxHeight to take in the root of a project.
	usualHeight, maxHeight = 2, 5
)

// rootMarks show that their folder is the root of a project.
var rootMarks = []string{".git", "go.mod", "Cargo.toml", "package.json"}

// A folder is one that the walk has yet to list.
type folder struct {
	path string
	// crowding is the product of the numbers of entries in the folders on the way to it. Taking the least
	// first reaches src/main/java/Day18.java before the thousands of files in a build folder.
	crowding float64
	// depth is how many more levels below it are copied.
	depth int
	outer bool
}

// A walk chooses the files of a plan.
type walk struct {
	*plan
	pending []folder // by crowding
	seen    map[string]bool
	bytes   int64
}

func (p *plan) chooseFiles(ctx context.Context, named []string) {
	w := walk{plan: p, seen: map[string]bool{}}
	w.pushWithParents(p.dir)
	for _, path := range named {
		switch info, err := os.Stat(path); {
		case err != nil || w.seen[path]:
		case info.Mode().IsRegular():
			w.seen[path] = true
			p.files = append(p.files, path)
		case paths.Within(p.dir, path):
			w.push(folder{path: path, crowding: 1, depth: maxDepth})
		default:
			w.pushWithParents(path)
		}
	}
	for len(w.pending) > 0 && ctx.Err() == nil && w.hasRoom(0) {
		next := w.pending[0]
		w.pending = w.pending[1:]
		w.list(next)
	}
	p.leftOut = p.leftOut || slices.ContainsFunc(w.pending, func(f folder) bool { return !f.outer })
}

func (w *walk) pushWithParents(dir string) {
	w.push(folder{path: dir, crowding: 1, depth: maxDepth, outer: dir != w.dir})
	var parents []string
	height := usualHeight
	for len(parents) < maxHeight && !isShared(dir) {
		dir = filepath.Dir(dir)
		parents = append(parents, dir)
		if slices.ContainsFunc(rootMarks, func(name string) bool { return paths.Exists(filepath.Join(dir, name)) }) {
			height = max(height, len(parents))
		}
	}
	for i, parent := range parents[:min(height, len(parents))] {
		w.push(folder{path: parent, crowding: float64(int(8) << i), depth: maxDepth, outer: true})
	}
}

// isShared reports whether a folder holds all sorts of things, and so is no part of one project.
func isShared(dir string) bool {
	home, _ := os.UserHomeDir()
	return dir == paths.Resolved(home) || dir == paths.Resolved(os.TempDir()) || dir == filepath.Dir(dir)
}

func (w *walk) push(f folder) {
	if w.seen[f.path] {
		return
	}
	w.seen[f.path] = true
	at, _ := slices.BinarySearchFunc(w.pending, f, func(a, b folder) int {
		return cmp.Or(cmp.Compare(a.crowding, b.crowding), strings.Compare(a.path, b.path))
	})
	w.pending = slices.Insert(w.pending, at, f)
}

func (w *walk) hasRoom(bytes int64) bool {
	return len(w.files)+len(w.folders) < maxEntries && w.bytes+bytes <= maxBytes
}

func (w *walk) list(f folder) {
	entries, _ := os.ReadDir(f.path) // The program could not read it either.
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
	}
	switch {
	case f.path == w.dir:
	case has("pyvenv.cfg"): // It works only where it was made, and is used from there.
		return
	case has("run.json") && has("records.jsonl"): // Its vaults are ours, and not the user's.
		return
	case has("CACHEDIR.TAG"):
		f.depth = min(f.depth, cacheDepth)
	case f.outer && isShared(f.path):
		f.depth = 0
	}
	w.folders = append(w.folders, f.path)
	alike := map[string]int{}
	for _, entry := range entries {
		name := entry.Name()
		if name == ".git" || name == "__pycache__" || f.outer && strings.HasPrefix(name, ".") {
			continue
		}
		alike[filepath.Ext(name)]++
		if alike[filepath.Ext(name)] > maxAlike {
			w.leftOut = w.leftOut || !f.outer
			continue
		}
		path := filepath.Join(f.path, name)
		switch info, err := os.Stat(path); {
		case err != nil:
		case info.Mode().IsRegular():
			w.addFile(path, info, f.outer)
		case name == "node_modules" && runtime.GOOS != "windows": // There a link takes special rights.
			w.addPackages(path)
		case info.IsDir() && f.depth > 0 && !leadsBack(path):
			w.push(folder{path, f.crowding * float64(len(entries)), f.depth - 1, f.outer})
		}
	}
}

func (w *walk) addFile(path string, info fs.FileInfo, outer bool) {
	switch {
	case w.seen[path], outer && info.Size() > maxOuterFileBytes:
	case info.Size() > maxFileBytes || !w.hasRoom(info.Size()):
		w.leftOut = w.leftOut || !outer
	default:
		w.files = append(w.files, path)
		w.bytes += info.Size()
	}
}

// addPackages takes in node's packages one by one, so that the caches which tools keep beside them
// are the copy's own.
func (w *walk) addPackages(dir string) {
	w.folders = append(w.folders, dir)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); name == ".bin" || !strings.HasPrefix(name, ".") {
			w.packages = append(w.packages, filepath.Join(dir, name))
		}
	}
}

// leadsBack reports whether a path is a link to a folder that holds it.
func leadsBack(path string) bool {
	return paths.Within(paths.Resolved(path), paths.Resolved(filepath.Dir(path)))
}
