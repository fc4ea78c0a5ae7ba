package aoc

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
)

// copyFolder carries out the plan. The copy lasts until [child.RemoveTemp].
//
// The files are copied and never linked, since a program can write through a link. A copy has the whole
// path of the original below its root, so that a relative path means the same in both.
func (s *instance) copyFolder(ctx context.Context) (err error) {
	s.root, err = child.MkdirTemp()
	if err != nil {
		return err
	}
	for _, dir := range s.folders {
		if err := os.MkdirAll(s.path(dir), 0o700); err != nil {
			return err
		}
	}
	for _, path := range s.files {
		if err := errors.Join(context.Cause(ctx), copyFile(path, s.path(path))); err != nil {
			return err
		}
	}
	for _, path := range s.packages {
		if err := os.Symlink(path, s.path(path)); err != nil {
			return err
		}
	}
	return nil
}

// path returns where in the copy a path of the user's is.
func (s *instance) path(original string) string { return filepath.Join(s.root, s.below(original)) }

// below returns a path of the user's from the root of the copy.
func (p *plan) below(original string) string {
	path := p.abs(original)
	volume := filepath.VolumeName(path)
	return filepath.Join("files", strings.TrimSuffix(volume, ":"), path[len(volume):])
}

// restorePaths rewrites what a program printed, so that it speaks of the user's files and not the copies.
func (s *instance) restorePaths(output string) string {
	output = strings.ReplaceAll(output, s.path(".")+string(filepath.Separator), "")
	return strings.ReplaceAll(output, filepath.Join(s.root, "files"), "")
}

// puzzleFile holds the same as standard input. It is outside the user's folders, where it can hide none of their files.
const puzzleFile = "input.txt"

// fill writes the texts to the files that stand for the user's input. Their names are from the root of the copy.
func (s *instance) fill(texts map[string]string) error {
	// A root keeps these writes inside the copy, whatever links the program has left in it.
	root, err := os.OpenRoot(s.root)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // It holds no data.
	for name, text := range texts {
		_ = root.Remove(name) // It may be read-only. If it stays, the write says why.
		err := errors.Join(root.MkdirAll(filepath.Dir(name), 0o700), root.WriteFile(name, []byte(text), 0o600))
		if err != nil {
			return err
		}
	}
	return nil
}

// copyFile keeps the time of the file, by which build tools tell what is up to date. It leaves out a
// file that has gone, or that the program could not have read either.
func copyFile(from, to string) error {
	source, err := os.Open(from)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil
	}
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }() // It was only read.
	info, err := source.Stat()
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o700)); err != nil {
		return err
	}
	// A process that is forked while the copy is open would hold it, and so keep it from being run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close(), os.Chtimes(to, info.ModTime(), info.ModTime()))
}
