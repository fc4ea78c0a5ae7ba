// Package command reads the commands that users type, with no shell.
package command

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

// Split returns the words of a command, of which there is at least one.
func Split(line string) ([]string, error) {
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

// Find returns the path of a program, or says why it cannot be run.
func Find(name string) (string, error) {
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

// Fingerprint hashes words and the content of files. It leaves out their times and full paths, which differ
// between a cluster's nodes.
func Fingerprint(words, files []string) string {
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
