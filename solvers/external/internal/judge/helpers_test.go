package judge

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "keymaze-test-")
	if err = errors.Join(err, os.Setenv(cacheVariable, cache)); err != nil {
		log.Fatal(err)
	}
	status := m.Run()
	_ = errors.Join(os.RemoveAll(cache), child.RemoveTemp())
	os.Exit(status)
}

// A tree is some files, by their paths.
type tree = map[string]string

func plant(t *testing.T, files tree) string {
	t.Helper()
	dir := paths.Resolved(t.TempDir())
	write(t, dir, files)
	return dir
}

func write(t *testing.T, dir string, files tree) {
	t.Helper()
	if err := WriteFiles(dir, files); err != nil {
		t.Fatal(err)
	}
}

// onlyInCI keeps a test out of make test.
func onlyInCI(t *testing.T) {
	t.Helper()
	if os.Getenv("CI") != "true" {
		t.Skip("it is slow; set CI=true")
	}
}

// skipSlow does so for the languages that take seconds to compile.
func skipSlow(t *testing.T, name string) {
	t.Helper()
	if IsCompiled(name) && filepath.Ext(name) != ".c" {
		onlyInCI(t)
	}
}

// tryBuild skips the test if a toolchain is missing, except in CI, which must have them all.
func tryBuild(t *testing.T, s Solution, options Options) (*Program, error) {
	t.Helper()
	p, err := Build(t.Context(), s, options)
	if errors.Is(err, ErrNoToolchain) && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	return p, err
}

func mustBuild(t *testing.T, s Solution, options Options) *Program {
	t.Helper()
	p, err := tryBuild(t, s, options)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// output returns all that a program prints for a puzzle of three rows.
func output(t *testing.T, p *Program) string {
	t.Helper()
	command := p.Command(1 << 30)
	command.Merge = true
	launcher := child.NewLauncher(command)
	defer func() { _ = launcher.Close() }()
	var printed strings.Builder
	if process, err := launcher.RunOnce(t.Context(), []byte("3 2\n@.\n..\n.a\n"), &printed); process == nil {
		t.Fatal(err)
	}
	return command.Restore(printed.String())
}

func wantAnswer(t *testing.T, p *Program, want string) {
	t.Helper()
	printed := output(t, p)
	got := lastLine(printed)
	if reply, ok := strings.CutPrefix(got, ReplyMark); ok {
		got, _, _ = strings.Cut(reply, " ")
	}
	if got != want {
		t.Errorf("the answer is not %s in:\n%s", want, printed)
	}
}

// failure returns the error of a build, or else what its program prints.
func failure(t *testing.T, s Solution, options Options) string {
	t.Helper()
	p, err := tryBuild(t, s, options)
	if err != nil {
		return err.Error()
	}
	return output(t, p)
}

func wantWords(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("there is no %q in:\n%s", word, text)
		}
	}
	if strings.Contains(text, "keymaze_") {
		t.Errorf("a driver or a copy is named in:\n%s", text)
	}
}
