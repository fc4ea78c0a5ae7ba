package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/keymaze/keymaze/results/draw"
	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A painter draws the picture that --image asks for.
type painter = func(io.Writer, puzzle.Puzzle, string, ...solvers.Counts) error

// painterFor returns nil for a file of an unknown kind.
func painterFor(path string) painter {
	return map[string]painter{".svg": draw.SVG, ".png": draw.PNG}[strings.ToLower(filepath.Ext(path))]
}

func parseImage(path string) (string, error) {
	if painterFor(path) == nil {
		return "", errors.New("the name must end in .svg or .png")
	}
	return path, nil
}

func saveImage(path string, p puzzle.Puzzle, route string, searches ...solvers.Counts) error {
	var picture bytes.Buffer
	if err := painterFor(path)(&picture, p, route, searches...); err != nil {
		return err
	}
	return os.WriteFile(path, picture.Bytes(), 0o666)
}
