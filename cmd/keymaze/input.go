package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/keymaze/keymaze/gen/corpus"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

const stdinArgument = "-"

// An input reads the puzzles of files, folders of cases and standard input, one after another.
type input struct {
	ctx   context.Context
	stdin io.Reader
	names []string
	split bool
	// steady says that the input can be read again.
	steady bool

	opened int
	file   *os.File
	reader *corpus.Reader
	peeked *puzzle.Case
}

// newInput fails at once for a missing file, rather than after the work on those before it.
func newInput(ctx context.Context, stdin io.Reader, names []string, split bool) (*input, error) {
	in := &input{ctx: ctx, stdin: stdin, names: names, split: split, steady: true}
	for _, name := range names {
		if name == stdinArgument {
			in.steady = false
			continue
		}
		info, err := os.Stat(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, errors.Unwrap(err))
		}
		in.steady = in.steady && (info.Mode().IsRegular() || info.IsDir())
	}
	return in, nil
}

// Next returns the next puzzle, or io.EOF after the last of all.
func (in *input) Next() (puzzle.Case, error) {
	if c := in.peeked; c != nil {
		in.peeked = nil
		return *c, nil
	}
	for {
		if in.reader != nil {
			switch c, err := in.reader.Next(); {
			case err == nil:
				return c, nil
			case !errors.Is(err, io.EOF):
				return c, cmp.Or(context.Cause(in.ctx), err) // An interrupted read is no fault of the file.
			}
			in.close()
		}
		if in.opened == len(in.names) {
			return puzzle.Case{}, io.EOF
		}
		if err := in.open(in.names[in.opened]); err != nil {
			return puzzle.Case{}, err
		}
		in.opened++
		in.reader.Split = in.split
	}
}

// Buffered reports whether Next would return without waiting for a pipe or a person.
func (in *input) Buffered() bool {
	return in.steady || in.peeked != nil || in.reader != nil && in.reader.Buffered()
}

// peek reads the first puzzle ahead of time.
func (in *input) peek() error {
	c, err := in.Next()
	if err == nil {
		in.peeked = &c
	}
	return err
}

func (in *input) open(name string) (err error) {
	if name == stdinArgument {
		in.reader = corpus.NewReader(interruptible(in.ctx, in.stdin), "stdin")
		return nil
	}
	if info, statErr := os.Stat(name); statErr == nil && info.IsDir() {
		in.reader, err = corpus.OpenCases(name)
		return err
	}
	if in.file, err = openInterruptibly(in.ctx, name); err == nil {
		in.reader = corpus.NewReader(interruptible(in.ctx, in.file), name)
	}
	return err
}

func (in *input) close() {
	if in.reader != nil {
		_ = in.reader.Close()
	}
	if in.file != nil {
		_ = in.file.Close() // It was only read.
	}
	in.reader, in.file = nil, nil
}

// count reads the input a second time, and returns how many puzzles it has, or 0 if it cannot tell.
func (in *input) count(ctx context.Context) (puzzles int64) {
	if !in.steady {
		return 0
	}
	again := &input{ctx: ctx, names: in.names}
	defer again.close()
	for ; ctx.Err() == nil; puzzles++ {
		if _, err := again.Next(); err != nil {
			return puzzles
		}
	}
	return 0
}

func (in *input) String() string {
	const shown = 3
	if len(in.names) > shown {
		return fmt.Sprintf("%s and %d more files", strings.Join(in.names[:shown-1], ", "), len(in.names)-shown+1)
	}
	if len(in.names) == 1 && in.names[0] == stdinArgument {
		return "standard input"
	}
	return strings.Join(in.names, ", ")
}

// identity hashes the contents of the files, and is "" for input that cannot be read twice.
func (in *input) identity() (string, error) {
	if !in.steady {
		return "", nil
	}
	all := sha256.New()
	for _, name := range in.names {
		paths := []string{name}
		if entries, err := os.ReadDir(name); err == nil {
			paths = nil
			for _, entry := range entries {
				if suffix := filepath.Ext(entry.Name()); suffix == ".in" || suffix == ".ans" {
					paths = append(paths, filepath.Join(name, entry.Name()))
				}
			}
		}
		for _, path := range paths {
			sum, err := hashFile(in.ctx, path)
			if err != nil {
				return "", err
			}
			all.Write(sum)
		}
	}
	return fmt.Sprintf("sha256:%x", all.Sum(nil)), nil
}

func hashFile(ctx context.Context, path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // It was only read.
	hash := sha256.New()
	_, err = io.Copy(hash, interruptible(ctx, file))
	return hash.Sum(nil), err
}
