package child

import (
	"errors"
	"io"
	"os"
	"sync"
	"time"
)

// How long a pipe may stay open after its program has ended: before those that hold it are
// killed, and then before it is given up.
const (
	strayGrace = 10 * time.Millisecond
	finalGrace = 250 * time.Millisecond
)

// An outputPipe comes from a program. It ends soon after the program does, even if a process that
// escaped being killed holds the other end.
type outputPipe struct {
	file    *os.File
	overdue bool
}

// expectEnd says that the program has ended. Windows has no deadlines on pipes, but nothing escapes
// there either.
func (o *outputPipe) expectEnd() { _ = o.file.SetReadDeadline(time.Now().Add(strayGrace)) }

func (o *outputPipe) Read(buffer []byte) (int, error) {
	n, err := o.file.Read(buffer)
	switch {
	case !errors.Is(err, os.ErrDeadlineExceeded):
		return n, err
	case o.overdue:
		return n, io.EOF
	}
	o.overdue = true
	killWriters(o.file)
	_ = o.file.SetReadDeadline(time.Now().Add(finalGrace))
	return o.Read(buffer)
}

// TailSize is how many bytes a Tail keeps.
const TailSize = 64 << 10

// A Tail keeps the end of what is written to it. It is safe for concurrent use.
type Tail struct {
	mu   sync.Mutex
	kept []byte
}

// Write never fails.
func (t *Tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, end(data)...)
	if len(t.kept) > 2*TailSize {
		t.kept = append(t.kept[:0], end(t.kept)...)
	}
	return len(data), nil
}

// Reset forgets what was written.
func (t *Tail) Reset() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = t.kept[:0]
}

func (t *Tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(end(t.kept))
}

func end(data []byte) []byte { return data[max(0, len(data)-TailSize):] }
