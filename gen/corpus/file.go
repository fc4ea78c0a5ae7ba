package corpus

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A file is a sink that writes beside its target and then takes its place, if the target is one that
// can be replaced.
type file struct {
	stream
	path   string // as the user gave it
	out    *os.File
	packer io.WriteCloser // nil without compression
	// target is what out is renamed to, or "" if it is written in place.
	target string
	// borrowed is set if out is standard output or standard error, which stay open.
	borrowed bool
}

func createFile(path string, format Format) (sink, error) {
	f := &file{path: path}
	if err := f.open(); err != nil {
		return nil, writeError(path, err)
	}
	f.stream = stream{to: f.out, format: format}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".gz":
		f.packer = gzip.NewWriter(f.out)
	case ".zst":
		packer, err := zstd.NewWriter(f.out, zstd.WithEncoderConcurrency(1))
		if err != nil {
			f.abort()
			return nil, writeError(path, err)
		}
		f.packer = packer
	}
	if f.packer != nil {
		f.to = f.packer
	}
	return f, nil
}

func (f *file) open() error {
	old, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return f.openBeside()
	case err != nil:
		return err
	case old.IsDir():
		return errors.New("it is a folder")
	}
	// /dev/stdout can lead to a regular file, which the shell holds open and may be appending to.
	for _, standard := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := standard.Stat(); err == nil && os.SameFile(old, info) {
			f.out, f.borrowed = standard, true
			return nil
		}
	}
	// A regular file is opened too, since renaming over it would not notice that it is read-only.
	if f.out, err = os.OpenFile(f.path, os.O_WRONLY, 0); err != nil || !old.Mode().IsRegular() {
		return err
	}
	if err := errors.Join(f.out.Close(), f.openBeside()); err != nil {
		return err
	}
	_ = f.out.Chmod(old.Mode().Perm()) // some file systems have no permissions to keep
	return nil
}

func (f *file) openBeside() (err error) {
	if f.target, err = followLinks(f.path); err != nil {
		return err
	}
	dir, _ := filepath.Split(f.target)
	f.out, err = os.OpenFile(dir+temporaryName(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	return err
}

func (f *file) write(c puzzle.Case) error { return writeError(f.path, f.stream.write(c)) }

func (f *file) commit() error {
	err := f.stream.commit()
	if err == nil && f.packer != nil {
		err = f.packer.Close()
	}
	if err == nil && f.target != "" {
		err = f.out.Sync()
	}
	if err == nil && !f.borrowed {
		err = f.out.Close()
	}
	if err == nil && f.target != "" {
		err = os.Rename(f.out.Name(), f.target)
	}
	return writeError(f.path, err)
}

// abort leaves an archive unfinished, so that whoever reads it from a pipe sees the cut. Its own
// errors would only hide the one that led to it.
func (f *file) abort() {
	if !f.borrowed {
		_ = f.out.Close()
	}
	if f.target != "" {
		_ = os.Remove(f.out.Name())
	}
}

func temporaryName() string { return ".keymaze-tmp-" + rand.Text() }

// followLinks returns the path that writing to path would create or change. Unlike
// filepath.EvalSymlinks, it follows a link to something that does not exist yet. It cleans no path,
// since a .. after a link does not cancel it.
func followLinks(path string) (string, error) {
	for range 40 {
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil // it is no link
		}
		if !filepath.IsAbs(target) {
			dir, _ := filepath.Split(path)
			target = dir + target
		}
		path = target
	}
	return "", errors.New("too many links")
}

// writeError makes an error name the path that the user knows, and not a temporary one.
func writeError(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return &fs.PathError{Op: "write", Path: path, Err: err}
}
