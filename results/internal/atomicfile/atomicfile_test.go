package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestFailedWriteLeavesTheOldFile(t *testing.T) {
	path, failure := filepath.Join(t.TempDir(), "file"), errors.New("failure")
	if err := writeText(path, "old"); err != nil {
		t.Fatal(err)
	}
	err := Write(path, func(w io.Writer) error {
		fmt.Fprint(w, strings.Repeat("new", 1<<16))
		return failure
	})
	data, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	if !errors.Is(err, failure) || string(data) != "old" || len(entries) != 1 {
		t.Errorf("got %v, %d bytes in the file and %d files", err, len(data), len(entries))
	}
}

func TestErrorNamesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "file")
	if err := writeText(path, ""); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("error = %v, want one that names %s", err, path)
	}
}

func TestOnlyOldLeftoversAreRemoved(t *testing.T) {
	dir, longAgo := t.TempDir(), time.Now().Add(-time.Hour)
	files := map[string]time.Time{tempPrefix + "old": longAgo, tempPrefix + "new": time.Now(), "notes": longAgo}
	for name, written := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.WriteFile(path, nil, 0o666), os.Chtimes(path, written, written)); err != nil {
			t.Fatal(err)
		}
	}
	RemoveLeftovers(dir)
	for name := range files {
		if _, err := os.Stat(filepath.Join(dir, name)); (err != nil) != (name == tempPrefix+"old") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func writeText(path, text string) error {
	return Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}
