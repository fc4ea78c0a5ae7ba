//go:build linux || darwin

package corpus

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

const twoGrids = "@.\naA\n\n@\n"

func modeOf(t *testing.T, path string) fs.FileMode {
	t.Helper()
	info, err := os.Lstat(path)
	must(t, err)
	return info.Mode()
}

func TestLinksAreFollowed(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "old"), nil, 0o600))
	for _, target := range []string{"old", "new"} {
		link := filepath.Join(dir, "to-"+target)
		must(t, os.Symlink(target, link))
		must(t, begin(t, link, Text, twoCases(t)).Close())
		if modeOf(t, link).Type() != fs.ModeSymlink || content(t, filepath.Join(dir, target)) != twoGrids {
			t.Errorf("the link to %s was not followed", target)
		}
	}
	if mode := modeOf(t, filepath.Join(dir, "old")); mode != 0o600 {
		t.Errorf("a private file became %v", mode)
	}
}

func TestANamedPipeIsWrittenInPlace(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(path, 0o600))
	end, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must(t, err)
	must(t, begin(t, path, Text, twoCases(t)).Close())
	got, err := io.ReadAll(end)
	must(t, end.Close())
	if err != nil || string(got) != twoGrids || modeOf(t, path).Type() != fs.ModeNamedPipe {
		t.Errorf("got %q, %v, from a %v", got, err, modeOf(t, path))
	}
}

func TestStandardOutputIsAppendedTo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	log, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	must(t, err)
	stdout := os.Stdout
	os.Stdout = log
	defer func() { os.Stdout = stdout }()
	for range 2 {
		must(t, begin(t, path, Text, twoCases(t)).Close())
	}
	must(t, log.Close())
	if got := content(t, path); got != twoGrids+twoGrids {
		t.Errorf("got %q", got)
	}
}

func TestARegularFileNeverWaits(t *testing.T) {
	path := filepath.Join(t.TempDir(), "c")
	must(t, os.WriteFile(path, []byte(twoGrids), 0o600))
	file, err := os.Open(path)
	must(t, err)
	if !NewReader(file, path).Buffered() {
		t.Error("Buffered is false")
	}
	must(t, file.Close())
}
