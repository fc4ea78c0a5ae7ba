package judge

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// findBelow returns the wanted files below a folder, nearest first. It stops early in a huge tree, such
// as a home folder, and leaves out hidden folders and those that build tools fill.
func findBelow(root string, wanted func(path string) bool) (paths []string) {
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
			case len(paths) < mostFiles && wanted(path) && isRegular(path):
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// above returns the files of a name in a folder and in those above it.
func above(dir, name string) (paths []string) {
	for ; ; dir = filepath.Dir(dir) {
		if path := filepath.Join(dir, name); exists(path) {
			paths = append(paths, path)
		}
		if dir == filepath.Dir(dir) {
			return paths
		}
	}
}

// resolved follows the links in a path, if it exists.
func resolved(path string) string {
	target, _ := filepath.EvalSymlinks(path)
	return cmp.Or(target, path)
}

// RealPath returns the absolute path of a file, without links if it exists.
func RealPath(path string) string {
	path, _ = filepath.Abs(path) // Without a current folder, reading the file has failed already.
	return resolved(path)
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// WriteFiles writes some files below a folder, by their paths with slashes.
func WriteFiles(dir string, files map[string]string) error {
	for name, content := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return machineFault(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			return machineFault(err)
		}
	}
	return nil
}
