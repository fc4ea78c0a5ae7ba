package external

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

// parseCommand returns the words of the command after a prefix, and an entry that lacks only a way
// to run them.
func parseCommand(prefix, line string) ([]string, solvers.Entry, error) {
	words, err := splitCommand(line)
	if err != nil {
		return nil, solvers.Entry{}, fmt.Errorf("%s%s: %w", prefix, line, err)
	}
	program, err := findProgram(words[0])
	if err != nil {
		return nil, solvers.Entry{}, fmt.Errorf("%s%s: %w", prefix, line, err)
	}

	// In "python3 mine.py" it is the script that tells one solver from another.
	files := slices.DeleteFunc(slices.Clone(words[1:]), func(word string) bool { return !paths.IsFile(word) })
	files = append(files, program)
	entry := solvers.Entry{
		Name: paths.Stem(files[0]), Description: prefix + line, Fingerprint: prefix + fingerprint(words, files),
	}
	return slices.Concat([]string{program}, words[1:]), entry, nil
}

func splitCommand(line string) ([]string, error) {
	if runtime.GOOS == "windows" { // There a backslash is part of a path, and no escape.
		line = escapeBackslashes(line)
	}
	words, err := shellquote.Split(line)
	if err == nil && len(words) == 0 {
		err = errors.New("no command")
	}
	return words, err
}

// quotedOrNot cuts a command into the stretches within double quotes, within single quotes, and between.
var quotedOrNot = lazy.Regexp(`"[^"]*"|'[^']*'|[^"']+`)

// escapeBackslashes doubles each backslash but those within single quotes, where nothing is an escape.
func escapeBackslashes(line string) string {
	return quotedOrNot().ReplaceAllStringFunc(line, func(stretch string) string {
		if stretch[0] == '\'' {
			return stretch
		}
		return strings.ReplaceAll(stretch, `\`, `\\`)
	})
}

func findProgram(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err == nil {
		return path, nil
	}
	if errors.Is(err, exec.ErrNotFound) && paths.IsFile(name) {
		return "", fmt.Errorf(`cannot run "%s": it is not on the PATH; for the file in this folder write ./%[1]s`, name)
	}
	for errors.Unwrap(err) != nil { // The wrappers only repeat the name.
		err = errors.Unwrap(err)
	}
	return "", fmt.Errorf(`cannot run "%s": %w`, name, err) // A path's backslashes must not be doubled.
}

// fingerprint covers content and not times or full paths, which differ between a cluster's nodes.
func fingerprint(words, files []string) string {
	digest := sha256.New()
	fmt.Fprintf(digest, "%q", words)
	for _, path := range files {
		if !paths.IsFile(path) { // Opening a named pipe would block.
			continue
		}
		// A program may be runnable and yet unreadable. Then its name has to do.
		if file, err := os.Open(path); err == nil {
			size, _ := io.Copy(digest, file)
			fmt.Fprintln(digest, size)
			_ = file.Close()
		}
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}
