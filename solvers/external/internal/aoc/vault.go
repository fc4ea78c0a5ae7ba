package aoc

import (
	"os"
	"strings"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

const (
	maxVaultBytes = 64 << 10
	space         = " \t\r\n"
)

// A vaultFile is a file of the user's that holds a grid inside a wall.
type vaultFile struct {
	path   string
	puzzle puzzle.Puzzle
	// A program that was written for this file may rely on how its lines end, and on the characters
	// that mark its robots, which are in reading order.
	lineBreak, ending string
	marks             []rune
}

// readVault reads a file, and reports whether it holds a grid that begins with a wall, and nothing else.
func readVault(path string) (vaultFile, bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxVaultBytes {
		return vaultFile{}, false
	}
	content, _ := os.ReadFile(path) // One that cannot be read holds no vault.
	text := strings.TrimLeft(string(content), "\ufeff"+space)
	if !strings.HasPrefix(text, "###") {
		return vaultFile{}, false
	}
	v := vaultFile{path: path, lineBreak: "\n", ending: text[len(strings.TrimRight(text, space)):]}
	if strings.Contains(text, "\r\n") {
		v.lineBreak = "\r\n"
	}
	plain := strings.Map(func(r rune) rune {
		if strings.ContainsRune(space+"#.", r) || r <= 'z' && (puzzle.IsKey(byte(r)) || puzzle.IsLock(byte(r))) {
			return r
		}
		v.marks = append(v.marks, r)
		return puzzle.Start
	}, text)
	v.puzzle, err = puzzle.Parse(strings.Fields(plain)...)
	if err != nil {
		return vaultFile{}, false
	}
	// Other characters are robots only where a vault has its start, or its four.
	_, isSplit := v.puzzle.Unsplit()
	_, err = v.puzzle.Split()
	return v, plain == text || isSplit || err == nil
}

func (v vaultFile) isSplit() bool { return v.puzzle.Robots() > 1 }

// marked returns a grid with the file's characters for its robots, if it has as many.
func (v vaultFile) marked(grid string) string {
	pieces := strings.Split(grid, string(puzzle.Start))
	if len(pieces) != len(v.marks)+1 {
		return grid
	}
	for i, mark := range v.marks {
		pieces[i] += string(mark)
	}
	return strings.Join(pieces, "")
}

// format lays a puzzle out as the file is.
func (v vaultFile) format(p puzzle.Puzzle) string {
	return v.marked(strings.Join(p.Grid(), v.lineBreak)) + v.ending
}

// unsplit returns a vault as the site gives it, unless it has neither one start nor the four of a split.
func unsplit(p puzzle.Puzzle) (puzzle.Puzzle, bool) {
	if p.Robots() == 1 {
		return p, true
	}
	return p.Unsplit()
}
