package journal

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type entry struct {
	N    int
	Text string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// encode returns a line for each text. Entries are numbered from 1.
func encode(t *testing.T, texts ...string) []byte {
	t.Helper()
	var file bytes.Buffer
	for i, text := range texts {
		must(t, Write(&file, entry{i + 1, text}))
	}
	return file.Bytes()
}

func read(t *testing.T, path string, contents []byte) (numbers []int, intact Extent, err error) {
	t.Helper()
	if contents != nil {
		must(t, os.WriteFile(path, contents, 0o666))
	}
	intact, err = Read(t.Context(), path, func(e entry, _ []byte, _ int) error {
		numbers = append(numbers, e.N)
		return nil
	})
	return numbers, intact, err
}

func TestLineHasTheDocumentedForm(t *testing.T) {
	var line bytes.Buffer
	must(t, Write(&line, map[string]int{"a": 1}))
	if want := `{"a":1,"crc":"149cdbb2"}` + "\n"; line.String() != want {
		t.Errorf("line = %q, want %q", &line, want)
	}
}

func TestFileCutAnywhereKeepsItsWholeLinesAndGoesOn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "records")
	whole := encode(t, "a", `,"crc":"00000000"`, "line\nbreak")
	for size := range len(whole) + 1 {
		cut := whole[:size]
		numbers, intact, err := read(t, path, cut)
		want := Extent{Size: int64(bytes.LastIndexByte(cut, '\n') + 1)}
		if err != nil || intact != want || len(numbers) != bytes.Count(cut, []byte("\n")) {
			t.Fatalf("cut at %d: read %v, %+v, %v", size, numbers, intact, err)
		}
		if last, err := Last(path, func(entry) bool { return true }); err != nil || last.N != len(numbers) {
			t.Fatalf("cut at %d: the last is %v, %v", size, last, err)
		}
		file, err := Open(path, intact.Size)
		must(t, err)
		_, err = file.Write(encode(t, ""))
		must(t, errors.Join(err, file.Close()))
		stored, err := os.ReadFile(path)
		if want := slices.Concat(whole[:intact.Size], encode(t, "")); err != nil || !bytes.Equal(stored, want) {
			t.Fatalf("cut at %d: it goes on as %q, %v", size, stored, err)
		}
	}
}

func TestChangedByteIsAnErrorUnlessItIsInTheLastLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "records")
	whole := encode(t, "a", "b")
	second := len(whole) / 2
	for at := range whole {
		if whole[at] == '\n' {
			continue
		}
		damaged := slices.Clone(whole)
		damaged[at] ^= 1
		numbers, intact, err := read(t, path, damaged)
		if at < second && (err == nil || !strings.Contains(err.Error(), "records:1: damaged") || numbers != nil) {
			t.Errorf("byte %d: read %v, %v", at, numbers, err)
		}
		if at >= second && (err != nil || !strings.HasPrefix(intact.Damage, "records:2:") || len(numbers) != 1) {
			t.Errorf("byte %d: read %v, %+v, %v", at, numbers, intact, err)
		}
	}
}

func TestLastLooksBehindLongLines(t *testing.T) {
	path := filepath.Join(t.TempDir(), "records")
	long := strings.Repeat("x", 100_000)
	must(t, os.WriteFile(path, encode(t, "wanted", "wanted", long, long), 0o666))
	for text, want := range map[string]int{"wanted": 2, long: 4, "absent": 0} {
		if last, err := Last(path, func(e entry) bool { return e.Text == text }); err != nil || last.N != want {
			t.Errorf("the last is %d, want %d: %v", last.N, want, err)
		}
	}
}

func TestReadTakesAMissingFileAsEmptyAndStopsWhenTold(t *testing.T) {
	path := filepath.Join(t.TempDir(), "records")
	if numbers, intact, err := read(t, path, nil); numbers != nil || intact != (Extent{}) || err != nil {
		t.Errorf("a missing file gives %v, %+v, %v", numbers, intact, err)
	}
	must(t, os.WriteFile(path, encode(t, "a", "b"), 0o666))
	refusal := errors.New("refused")
	if _, err := Read(t.Context(), path, func(entry, []byte, int) error { return refusal }); !errors.Is(err, refusal) {
		t.Errorf("a refusal gives %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Read(ctx, path, func(entry, []byte, int) error { cancel(); return nil })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gives %v", err)
	}
}
