package main

import (
	"context"
	"io"
	"io/fs"
	"os"
)

// interruptible returns a reader that fails once the context has ended, even while it waits for a
// pipe or a terminal.
func interruptible(ctx context.Context, r io.Reader) io.Reader {
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return fileReader{ctx, file}
		}
	}
	return &waitingReader{ctx: ctx, r: r}
}

// A fileReader never has to wait.
type fileReader struct {
	ctx  context.Context
	file *os.File
}

func (f fileReader) Read(p []byte) (int, error) {
	if f.ctx.Err() != nil {
		return 0, context.Cause(f.ctx)
	}
	return f.file.Read(p)
}

// Stat lets the corpus reader see that it never has to.
func (f fileReader) Stat() (fs.FileInfo, error) { return f.file.Stat() }

type waitingReader struct {
	ctx    context.Context
	r      io.Reader
	buffer []byte // A read that was given up on may still write here.
}

func (w *waitingReader) Read(p []byte) (int, error) {
	if w.ctx.Err() != nil {
		return 0, context.Cause(w.ctx)
	}
	if len(w.buffer) < len(p) {
		w.buffer = make([]byte, len(p))
	}
	var n int
	done := make(chan error, 1)
	go func(buffer []byte) {
		var err error
		n, err = w.r.Read(buffer)
		done <- err
	}(w.buffer[:len(p)])
	select {
	case err := <-done:
		return copy(p, w.buffer[:n]), err
	case <-w.ctx.Done():
		return 0, context.Cause(w.ctx)
	}
}

// openInterruptibly is [os.Open], but gives up on a named pipe that is still waiting for its writer.
func openInterruptibly(ctx context.Context, name string) (*os.File, error) {
	var file *os.File
	done := make(chan error)
	go func() {
		var err error
		file, err = os.Open(name)
		select {
		case done <- err:
		case <-ctx.Done():
			_ = file.Close() // Nobody is left to read it.
		}
	}()
	select {
	case err := <-done:
		return file, err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}
