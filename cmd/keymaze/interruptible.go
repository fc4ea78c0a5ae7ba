package main

import (
	"context"
	"io"
	"os"
)

// interruptible returns a reader that fails once the context has ended, even while it waits for a
// pipe or a terminal.
func interruptible(ctx context.Context, r io.Reader) io.Reader {
	mayWait := true
	if file, ok := r.(*os.File); ok {
		info, err := file.Stat()
		mayWait = err != nil || !info.Mode().IsRegular()
	}
	return &contextReader{ctx: ctx, r: r, mayWait: mayWait}
}

type contextReader struct {
	ctx     context.Context
	r       io.Reader
	mayWait bool
	buffer  []byte // A read that was given up on may still write here.
}

func (c *contextReader) Read(p []byte) (int, error) {
	if c.ctx.Err() != nil {
		return 0, context.Cause(c.ctx)
	}
	if !c.mayWait {
		return c.r.Read(p)
	}
	if len(c.buffer) < len(p) {
		c.buffer = make([]byte, len(p))
	}
	var n int
	done := make(chan error, 1)
	go func(buffer []byte) {
		var err error
		n, err = c.r.Read(buffer)
		done <- err
	}(c.buffer[:len(p)])
	select {
	case err := <-done:
		return copy(p, c.buffer[:n]), err
	case <-c.ctx.Done():
		return 0, context.Cause(c.ctx)
	}
}
