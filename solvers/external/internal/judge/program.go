// Package judge turns a solution, as it would be submitted to the judge, into a program.
//
// The program is the solution and a driver. The driver prints a reply of [Ready]. Then for each
// puzzle it reads a line "ROWS COLUMNS" and the rows, and replies "ANSWER NANOSECONDS". A reply is a
// line of standard output that starts with [ReplyMark], with a line break before it. All else there
// is the solution's own printing. A driver whose solution fails says why on standard error and exits.
package judge

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
)

// The words of the drivers' protocol.
const (
	ReplyMark = "\x1ekeymaze "
	Ready     = "ready"
)

// A Program is a solution that is ready to run.
type Program struct {
	// Digest identifies the content of the solution's file.
	Digest string

	path      string
	language  *language
	toolchain toolchain
	dir       string
}

// Build builds the solution in the file at path, or finds it in the cache.
func Build(ctx context.Context, path string) (*Program, error) {
	p := &Program{path: path, language: languageOf(path)}
	if p.language == nil {
		return nil, fmt.Errorf("%s: a solution's file name ends in one of %s; run any other program with exec:COMMAND or pipe:COMMAND",
			path, strings.Join(extensions(), " "))
	}
	source, err := p.read()
	if err != nil {
		return nil, err
	}
	if p.toolchain, err = findToolchain(ctx, p.language); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	files, err := p.language.files(source, p.toolchain)
	if err != nil {
		return nil, err
	}
	var compile child.Command
	if p.language.compile != nil {
		compile = p.language.compile(p.toolchain)
	}
	// Printing a map sorts it.
	key := sha256.Sum256(fmt.Appendf(nil, "%s/%s %q %q %q", runtime.GOOS, runtime.GOARCH, p.toolchain, compile.Args, files))
	p.dir, err = cached(fmt.Sprintf("%s-%x", p.language.driver, key[:16]), func(dir string) error {
		if err := writeFiles(dir, files); err != nil || compile.Args == nil {
			return err
		}
		return p.compile(ctx, compile, dir)
	})
	if err != nil {
		return nil, err
	}
	return p, nil
}

// Language names the language of the solution.
func (p *Program) Language() string { return p.language.name }

// Command returns the command that runs the program within memory bytes.
func (p *Program) Command(memory int64) child.Command {
	return p.language.run(p.toolchain, p.dir, memory)
}

// Restore rewrites what the program printed, so that it speaks of the user's file and not its copy.
func (p *Program) Restore(output string) string { return p.restore(output, p.dir) }

func (p *Program) restore(output, dir string) string {
	output = strings.ReplaceAll(output, dir+string(filepath.Separator), "")
	copyName := regexp.MustCompile(`((solution|\.)[/\\])?` + regexp.QuoteMeta(filepath.Base(p.language.copy)))
	return copyName.ReplaceAllLiteralString(output, p.path)
}

// read returns the solution in UTF-8, whatever an editor saved it as.
func (p *Program) read() (string, error) {
	raw, err := os.ReadFile(p.path)
	if err != nil {
		return "", err
	}
	p.Digest = fmt.Sprintf("%x", sha256.Sum256(raw))
	source, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return "", fmt.Errorf("%s: %w", p.path, err)
	}
	if !bytes.Contains(source, []byte(p.language.function)) {
		return "", fmt.Errorf("%s: no %s in it; run a whole program with exec:COMMAND or pipe:COMMAND", p.path, p.language.function)
	}
	return strings.ToValidUTF8(string(source), "?"), nil // Such as a comment in GBK.
}

func (p *Program) compile(ctx context.Context, command child.Command, dir string) error {
	// A compiler that is killed cannot remove its temporary files, so they go where we do.
	scratch := filepath.Join(dir, "tmp")
	if err := os.Mkdir(scratch, 0o700); err != nil {
		return err
	}
	command.Dir = dir
	command.Env = append(command.Env, "TMPDIR="+scratch, "TMP="+scratch)
	output, err := child.Run(ctx, command)
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		return fmt.Errorf("%s does not compile (%s: %w):\n%s",
			p.path, filepath.Base(p.toolchain.path), err, firstLines(p.restore(output, dir)))
	}
	return os.RemoveAll(scratch)
}

// firstLines keeps a screenful, since later errors mostly follow from the first.
func firstLines(output string) string {
	const most = 30
	lines := strings.Split(strings.TrimRight(output, "\r\n"), "\n")
	if len(lines) > most {
		lines = append(lines[:most], "...")
	}
	return strings.Join(lines, "\n")
}

func writeFiles(dir string, files map[string]string) error {
	for name, content := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}
