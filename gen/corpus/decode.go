package corpus

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
)

// maxZstdWindow is what zstd --long uses. It bounds the memory that a file can ask for.
const maxZstdWindow = 128 << 20

// decode returns the text in r as UTF-8, unpacked if need be.
func decode(r io.Reader) (io.Reader, error) {
	text := &sniffer{Reader: bufio.NewReader(r)}
	switch {
	case text.begins("\x1f\x8b"):
		unpacked, err := gzip.NewReader(text.rest())
		if err != nil {
			return nil, archiveError("gzip", err)
		}
		text = &sniffer{Reader: bufio.NewReader(archive{unpacked, "gzip"})}
	case text.begins("\x28\xb5\x2f\xfd"), text.begins("\x50\x2a\x4d\x18"): // pzstd begins with the second
		// With a concurrency of 1 the decoder starts no goroutine, and so needs no closing.
		unpacked, err := zstd.NewReader(text.rest(), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return nil, archiveError("zstd", err)
		}
		text = &sniffer{Reader: bufio.NewReader(archive{unpacked, "zstd"})}
	}
	switch {
	case text.begins("PK\x03\x04"):
		return nil, errors.New("this is a zip archive or a workbook: unpack it, or save it as CSV")
	case text.begins("\xfd7zXZ"), text.begins("BZh9"):
		return nil, errors.New("xz and bzip2 are not read: unpack the file, or use gzip or zstd")
	case text.begins("\xff\xfe\x00\x00"), text.begins("\x00\x00\xfe\xff"):
		return nil, errors.New("UTF-32 is not read: save the file as UTF-8")
	case text.begins("\xff\xfe"), text.zeroAt(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(text.rest()), nil
	case text.begins("\xfe\xff"), text.zeroAt(0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Reader(text.rest()), nil
	case text.begins(byteOrderMark):
		_, _ = text.Discard(len(byteOrderMark)) // cannot fail: the bytes have been seen
	}
	return text.rest(), nil
}

const byteOrderMark = "\ufeff"

// A sniffer looks at the first bytes of a stream. It keeps the error that it meets, since a
// terminal reports its end only once.
type sniffer struct {
	*bufio.Reader
	err error
}

func (s *sniffer) byteAt(i int) (b byte, ok bool) {
	if s.Buffered() <= i && s.err != nil {
		return 0, false
	}
	head, err := s.Peek(i + 1)
	if err != nil {
		s.err = err
		return 0, false
	}
	return head[i], true
}

// begins stops at the first byte that differs, so that a short puzzle is not kept waiting.
func (s *sniffer) begins(magic string) bool {
	for i := range len(magic) {
		if b, ok := s.byteAt(i); !ok || b != magic[i] {
			return false
		}
	}
	return true
}

// zeroAt reports whether byte i is zero, as half of an ASCII character is in UTF-16.
func (s *sniffer) zeroAt(i int) bool {
	b, ok := s.byteAt(i)
	return ok && b == 0
}

// rest returns the stream from the first byte not discarded.
func (s *sniffer) rest() io.Reader {
	if s.err == nil {
		return s.Reader
	}
	return io.MultiReader(io.LimitReader(s.Reader, int64(s.Buffered())), failed{s.err})
}

type failed struct{ err error }

func (f failed) Read([]byte) (int, error) { return 0, f.err }

// An archive words the errors of a decompressor for the user.
type archive struct {
	unpacked io.Reader
	kind     string
}

func (a archive) Read(p []byte) (int, error) {
	n, err := a.unpacked.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = archiveError(a.kind, err)
	}
	return n, err
}

func archiveError(kind string, err error) error {
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return fmt.Errorf("the %s data is cut off", kind)
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return fmt.Errorf("the zstd window is over %d MiB, which is the limit", maxZstdWindow>>20)
	}
	return fmt.Errorf("cannot unpack the %s data: %w", kind, err)
}
