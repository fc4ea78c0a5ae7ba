// Package paths answers questions about paths. One that cannot be examined counts as missing.
package paths

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// Exists reports whether a path leads to anything.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// IsFile reports whether a path leads to a regular file.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsFolder reports whether a path leads to a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Resolved follows the links in a path, if it exists.
func Resolved(path string) string {
	target, _ := filepath.EvalSymlinks(path)
	return cmp.Or(target, path)
}

// Within reports whether path is dir or lies below it.
func Within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// Stem returns a file's name without its folder and extension, unless that would leave nothing.
func Stem(path string) string {
	base := filepath.Base(path)
	return cmp.Or(strings.TrimSuffix(base, filepath.Ext(base)), base)
}

// Real returns the absolute form of a path, without links if it exists.
func Real(path string) string {
	absolute, _ := filepath.Abs(path) // Without a current folder, a relative path leads nowhere.
	return Resolved(absolute)
}

// Above returns the files of a name in a folder and in those above it.
func Above(dir, name string) (paths []string) {
	for ; ; dir = filepath.Dir(dir) {
		if path := filepath.Join(dir, name); Exists(path) {
			paths = append(paths, path)
		}
		if dir == filepath.Dir(dir) {
			return paths
		}
	}
}
