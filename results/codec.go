package results

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"

	"github.com/keymaze/keymaze/solvers/puzzle"
)

// A line of records.jsonl is a Record as JSON, with a checksum as its last member. Nine tenths of
// a timed run is its timings, so they come last in a batch, and are written and read by hand.
const (
	timingsMark  = `,"timings":[`
	checksumSize = len(`,"crc":"01234567"}` + "\n")
)

var (
	castagnoli  = crc32.MakeTable(crc32.Castagnoli)
	errChecksum = errors.New("damaged record: the checksum does not match")
	errTimings  = errors.New("damaged record: unreadable timings")
)

// storedRecord is a Record as far as encoding/json handles it: all but the timings.
type storedRecord struct {
	Range  *storedRange `json:"range,omitempty"`
	Shrunk *Shrunk      `json:"shrunk,omitempty"`
	End    *End         `json:"end,omitempty"`
}

type storedRange struct {
	Range
	Columns *storedBatch `json:"batch,omitempty"` // hides Range.Batch
}

type storedBatch struct {
	Batch
	// Grids holds some of the batch's puzzles, by their position in it.
	Grids map[int]puzzle.Puzzle `json:"grids,omitempty"`
	Rest  struct{}              `json:"timings,omitzero"` // hides Batch.Timings
}

// appendRecord appends a record's line. Of its batch's puzzles it stores only grids.
func appendRecord(line []byte, record Record, grids map[int]puzzle.Puzzle) ([]byte, error) {
	stored := storedRecord{Shrunk: record.Shrunk, End: record.End}
	var batch *Batch
	if r := record.Range; r != nil {
		stored.Range = &storedRange{Range: *r}
		if batch = r.Batch; batch != nil {
			stored.Range.Columns = &storedBatch{Batch: *batch, Grids: grids}
		}
	}
	start := len(line)
	buffer := bytes.NewBuffer(line)
	if err := json.NewEncoder(buffer).Encode(stored); err != nil {
		return line, err
	}
	line = bytes.TrimSuffix(buffer.Bytes(), []byte("}\n"))
	if batch != nil {
		line = append(bytes.TrimSuffix(line, []byte("}}")), timingsMark...)
		line = append(appendEach(line, batch.Timings, appendTimings), "]}}"...)
	}
	return appendChecksum(line, line[start:]), nil
}

func appendChecksum(line, body []byte) []byte {
	return fmt.Appendf(line, `,"crc":"%08x"}`+"\n", crc32.Checksum(body, castagnoli))
}

func appendEach[T any](line []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	for i, item := range items {
		if i > 0 {
			line = append(line, ',')
		}
		line = appendItem(line, item)
	}
	return line
}

func appendTimings(line []byte, t Timings) []byte {
	line = append(line, '{')
	if slices.ContainsFunc(t.Verdicts, func(v Verdict) bool { return v != OK }) {
		line = appendEach(append(line, `"verdicts":[`...), t.Verdicts, func(line []byte, v Verdict) []byte {
			return append(append(append(line, '"'), v.String()...), '"')
		})
		line = append(line, "],"...)
	}
	line = appendInts(append(line, `"answers":`...), t.Answers)
	line = append(appendEach(append(line, `,"rounds_ns":[`...), t.Rounds, appendInts), ']')
	if t.SelfTimed {
		line = append(line, `,"self_timed":true`...)
	}
	return append(line, '}')
}

func appendInts[T int | int64](line []byte, values []T) []byte {
	line = append(line, '[')
	for i, value := range values {
		if i > 0 {
			line = append(line, ',')
		}
		line = strconv.AppendInt(line, int64(value), 10)
	}
	return append(line, ']')
}

// decodeRecord reads a whole line, newline included. The record shares no memory with it.
func decodeRecord(line []byte) (Record, error) {
	if bare, ok := bytes.CutSuffix(line, []byte("\r\n")); ok { // as a checkout on Windows leaves it
		line = slices.Concat(bare, []byte("\n"))
	}
	body := line[:max(0, len(line)-checksumSize)]
	if !bytes.Equal(line[len(body):], appendChecksum(nil, body)) {
		return Record{}, errChecksum
	}
	// No string can hold the mark, since its quotes would be escaped.
	head, timings, timed := bytes.Cut(body, []byte(timingsMark))
	closing := "}"
	if timed {
		closing = "}}}"
	}
	var stored storedRecord
	if err := json.Unmarshal(slices.Concat(head, []byte(closing)), &stored); err != nil {
		return Record{}, fmt.Errorf("damaged record: %w", err)
	}
	record := Record{Shrunk: stored.Shrunk, End: stored.End}
	if stored.Range == nil {
		return record, nil
	}
	record.Range = &stored.Range.Range
	if columns := stored.Range.Columns; columns != nil {
		record.Range.Batch = &columns.Batch
		return record, columns.finish(timings)
	}
	return record, nil
}

// finish fills in the batch's puzzles, and its timings from what follows timingsMark.
func (b *storedBatch) finish(timings []byte) error {
	n := len(b.Names)
	b.Puzzles = make([]puzzle.Puzzle, n)
	for i := range b.Puzzles {
		b.Puzzles[i] = b.Grids[i]
	}
	c := cursor{rest: timings}
	for c.more() {
		b.Timings = append(b.Timings, c.timings(n))
	}
	if c.expect("}}"); c.failed || len(c.rest) > 0 {
		return errTimings
	}
	return nil
}

// A cursor reads what appendTimings wrote. Once it has failed, every list ends.
type cursor struct {
	rest   []byte
	failed bool
}

func (c *cursor) take(literal string) (ok bool) {
	c.rest, ok = bytes.CutPrefix(c.rest, []byte(literal))
	return ok
}

func (c *cursor) expect(literal string) { c.failed = !c.take(literal) || c.failed }

// more moves to the next item of a list, or past its end.
func (c *cursor) more() bool { return !c.failed && (c.take(",") || !c.take("]")) }

func (c *cursor) timings(n int) Timings {
	t := Timings{Verdicts: make([]Verdict, n)}
	c.expect("{")
	if c.take(`"verdicts":[`) {
		for t.Verdicts = t.Verdicts[:0]; c.more(); {
			t.Verdicts = append(t.Verdicts, c.verdict())
		}
		c.expect(",")
	}
	c.expect(`"answers":`)
	t.Answers = readInts[int](c, n)
	for c.expect(`,"rounds_ns":[`); c.more(); {
		t.Rounds = append(t.Rounds, readInts[int64](c, n))
	}
	t.SelfTimed = c.take(`,"self_timed":true`)
	c.expect("}")
	return t
}

func (c *cursor) verdict() (v Verdict) {
	c.expect(`"`)
	name, rest, _ := bytes.Cut(c.rest, []byte(`"`))
	c.rest, c.failed = rest, c.failed || v.UnmarshalText(name) != nil
	return v
}

func readInts[T int | int64](c *cursor, n int) []T {
	c.expect("[")
	values := make([]T, 0, n)
	if c.take("]") {
		return values
	}
	value, sign, digits := T(0), T(1), 0
	for i, char := range c.rest {
		switch {
		case char-'0' < 10:
			value, digits = 10*value+T(char-'0'), digits+1
		case char == '-' && digits == 0:
			sign = -1
		case char == ',' && digits > 0:
			values = append(values, sign*value)
			value, sign, digits = 0, 1, 0
		default:
			c.rest, c.failed = c.rest[i+1:], c.failed || char != ']' || digits == 0
			return append(values, sign*value)
		}
	}
	c.failed = true
	return nil
}
