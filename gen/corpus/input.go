package corpus

import (
	"bytes"
	"fmt"
	"io"
)

const (
	// maxLine bounds a line of text. Lists and JSON are not read by line, so it does not bind them.
	maxLine    = 64 << 10
	bufferSize = 2 * maxLine
	// maxPuzzleBytes bounds the input that one puzzle takes. The largest grid has 4 MiB of cells;
	// rows that spell out each cell get an allowance on top.
	maxPuzzleBytes = 16 << 20
)

// An input is a window on decoded text in which every line ends with \n.
//
// To the parser, a failed read looks like the end of the text. Whoever calls the parser checks
// ranDry and err afterwards, and discards what was made of a text that only seemed to end.
type input struct {
	raw     io.Reader
	decoded io.Reader // nil before the first read
	cursor

	buf  []byte
	base int64 // the offset of buf[0]
	// heldCRs is how many \r ended the last read. What they mean depends on the next byte.
	heldCRs int
	// pinned is set while lookAhead needs the text from offset pin.
	pinned bool
	pin    int64

	puzzleStart int64 // the offset from which maxPuzzleBytes counts
	wait        bool  // whether fill may read
	ranDry      bool  // whether fill has been asked for more than there is
	err         error // why there is no more
}

// A cursor is a place in the text.
type cursor struct {
	offset int64
	position
}

// window returns the unread text that is at hand. It is valid until the next fill.
func (in *input) window() []byte { return in.buf[in.offset-in.base:] }

// peek returns the window, with at least n bytes unless the text ends first.
func (in *input) peek(n int) []byte {
	for len(in.window()) < n {
		if !in.fill() {
			break
		}
	}
	return in.window()
}

// peekLine returns the rest of the line without its newline, and whether there is any text left.
// A longer line than maxLine is cut to maxLine+1 bytes.
func (in *input) peekLine() (line []byte, ok bool) {
	for searched := 0; ; {
		line = in.window()
		line = line[:min(len(line), maxLine+1)]
		if i := bytes.IndexByte(line[searched:], '\n'); i >= 0 {
			return line[:searched+i], true
		}
		if searched = len(line); searched > maxLine {
			return line, true
		}
		if !in.fill() {
			return in.window(), searched > 0
		}
	}
}

// skip moves past n bytes of the window, none of which is a newline.
func (in *input) skip(n int) {
	in.position = in.after(in.window()[:n])
	in.offset += int64(n)
}

// skipLines moves past n bytes of the window that hold so many lines, each with its newline.
func (in *input) skipLines(n, lines int) {
	in.offset += int64(n)
	in.position = position{in.line + lines, 1}
}

// skipLine moves past what peekLine returned, and past its newline if it has one.
func (in *input) skipLine(line []byte) {
	if window := in.window(); len(line) < len(window) && window[len(line)] == '\n' {
		in.skipLines(len(line)+1, 1)
	} else {
		in.skip(len(line))
	}
}

// lookAhead runs look and then puts the cursor back. To look, the text ends where the buffer does.
func (in *input) lookAhead(look func()) {
	start, wasPinned := in.cursor, in.pinned
	if !wasPinned {
		in.pinned, in.pin = true, in.offset
	}
	look()
	in.cursor, in.pinned = start, wasPinned
}

// allow keeps up to n of the bytes that have been read from counting towards maxPuzzleBytes.
func (in *input) allow(n int) { in.puzzleStart = min(in.puzzleStart+int64(n), in.offset) }

// fill adds to the window, and reports whether it could.
func (in *input) fill() bool {
	if in.err == nil && in.offset-in.puzzleStart > maxPuzzleBytes {
		in.err = fmt.Errorf("more than %d MiB for one puzzle, which is the limit", maxPuzzleBytes>>20)
	}
	if in.wait && in.err == nil {
		if !in.makeRoom() {
			return false
		}
		had := len(in.buf)
		for tries := 0; len(in.buf) == had && in.err == nil; tries++ {
			if tries == 100 {
				in.err = io.ErrNoProgress
				break
			}
			in.read()
		}
		if len(in.buf) > had {
			return true
		}
	}
	in.ranDry = true
	return false
}

// makeRoom drops the text that is no longer needed, and reports whether a read has room.
func (in *input) makeRoom() bool {
	keep := in.offset
	if in.pinned {
		keep = in.pin
	}
	if keep > in.base {
		in.buf = append(in.buf[:0], in.buf[keep-in.base:]...)
		in.base = keep
	}
	return cap(in.buf)-len(in.buf) > len("\r\r")
}

func (in *input) read() {
	if in.decoded == nil {
		if in.decoded, in.err = decode(in.raw); in.err != nil {
			return
		}
	}
	free := in.buf[len(in.buf):cap(in.buf)]
	held := copy(free, "\r\r"[:in.heldCRs])
	n, err := in.decoded.Read(free[held:])
	text := free[:held+n]
	for in.heldCRs = 0; err == nil && in.heldCRs < 2 && bytes.HasSuffix(text, []byte("\r")); in.heldCRs++ {
		text = text[:len(text)-1]
	}
	in.buf, in.err = in.buf[:len(in.buf)+len(unifyNewlines(text))], err
}

// unifyNewlines turns \r\n, \r and \r\r\n into \n, in place. The last is what a Windows program
// writes when it adds \r to a \r\n.
func unifyNewlines(text []byte) []byte {
	unified := text[:0]
	for {
		line, rest, found := bytes.Cut(text, []byte("\r"))
		if !found && len(unified) == 0 {
			return text
		}
		if unified = append(unified, line...); !found {
			return unified
		}
		switch {
		case bytes.HasPrefix(rest, []byte("\n")):
			rest = rest[1:]
		case bytes.HasPrefix(rest, []byte("\r\n")):
			rest = rest[2:]
		}
		unified, text = append(unified, '\n'), rest
	}
}
