package judge

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

// Options say how to build a solution. The zero value builds it as the judge does.
type Options struct {
	// Whole says that it is a whole program, which needs no driver.
	Whole bool
	// Bare builds a whole program as the checker of a problem package does: with no ONLINE_JUDGE, no
	// supplied imports, and Rust's edition 2021.
	Bare bool
	// Flags follow the usual ones of the compiler, or else of the interpreter.
	Flags []string
	// Sanitize adds the sanitizers, in a language that has them.
	Sanitize bool
	// NoSandbox leaves the compiler and the program unconfined.
	NoSandbox bool
	// Replace holds content to build with in place of some of [Program.Files], by path.
	Replace map[string]string
	// Many says that over [HeaderCost] C++ files are to be built, so a precompiled header pays at once.
	Many bool
}

// Build builds a solution, or finds it in the cache. It is safe for concurrent use.
func Build(ctx context.Context, s Solution, options Options) (*Program, error) {
	attempts, err := plan(ctx, s, options)
	if err != nil {
		return nil, err
	}
	return buildFirst(ctx, attempts)
}

// plan returns the ways to build a solution, in the order in which to try them.
func plan(ctx context.Context, s Solution, options Options) ([]*Program, error) {
	raw, err := os.ReadFile(s.Entry)
	if err != nil {
		return nil, err
	}
	p := &Program{solution: s, options: options, path: cmp.Or(s.Shown, s.Entry), language: languageOf(s.Entry)}
	var attempts []*Program
	if err = p.open(ctx, raw); err == nil {
		attempts, err = p.attempts(ctx)
	}
	switch {
	case attempts != nil: // A fault in further files matters only if it needs them, and then the compiler says so.
		return attempts, nil
	case errors.Is(err, ErrCompile): // That one names the file itself.
		return nil, err
	}
	return nil, fmt.Errorf("%s: %w", p.path, err)
}

// open takes in the entry file, and finds its toolchain.
func (p *Program) open(ctx context.Context, raw []byte) (err error) {
	if p.language == nil {
		var known []string
		for _, l := range languages {
			known = append(known, l.extensions...)
		}
		return fmt.Errorf("a solution's file name ends in one of %s; "+
			"run any other program with exec:COMMAND or pipe:COMMAND", strings.Join(known, " "))
	}
	p.options.Sanitize = p.options.Sanitize && p.language.sanitizers
	p.digest = fmt.Sprintf("%x", sha256.Sum256(raw))
	p.place = filepath.Join(paths.Real(filepath.Dir(p.solution.Entry)), filepath.Base(p.solution.Entry))
	if p.solution.Folder != "" {
		p.solution.Folder = paths.Real(p.solution.Folder)
	}
	p.source = Decode(raw)
	p.isUTF16 = bytes.HasPrefix(raw, []byte("\xff\xfe")) || bytes.HasPrefix(raw, []byte("\xfe\xff"))
	p.function = p.language.function
	if !p.options.Whole {
		if p.function, err = findFunction(p.source, p.function); err != nil {
			return err
		}
	}
	p.toolchain, err = findToolchain(ctx, p.language)
	if err == nil && !p.options.NoSandbox {
		p.sandbox = p.confine()
	}
	return err
}

// attempts returns a program for each set of files, in each of the language's variants, up to the first error.
// If it comes to one that is in the cache, it returns only that.
func (p *Program) attempts(ctx context.Context) (attempts []*Program, err error) {
	for others := range p.otherFileSets {
		if err := p.readInputs(ctx, others); err != nil {
			return attempts, err
		}
		variants := []string{""}
		if p.language.variants != nil {
			variants = p.language.variants(p)
		}
		for _, p.variant = range variants {
			if err := p.prepare(ctx); err != nil {
				return attempts, err
			}
			if lookUp(p.key) != "" {
				return []*Program{p}, nil
			}
			attempts = append(attempts, new(*p))
		}
	}
	return attempts, nil
}

// prepare sets the content of the build folder, and its key. The key covers that of the attempt
// before, so a later attempt is in the cache only if the earlier ones have failed.
func (p *Program) prepare(ctx context.Context) error {
	p.files = p.driverFiles()
	for name, content := range p.own {
		p.files[path.Join(p.home(), name)] = content
	}
	p.files[p.entryCopy()] = p.source
	p.compiler = child.Command{}
	err := p.language.prepare(ctx, p)
	p.key = p.cacheName(p.language.driver, p.key, p.compiler.Args, p.files, hashFiles(p.outside))
	return err
}

// cacheName returns a name that changes with the parts, the toolchain and the kind of machine.
func (p *Program) cacheName(kind string, parts ...any) string {
	machine := runtime.GOOS + "/" + runtime.GOARCH
	if slices.ContainsFunc(p.options.Flags, func(flag string) bool { return strings.HasSuffix(flag, "=native") }) {
		machine, _ = os.Hostname() // The nodes that share a cache may differ in their processors.
	}
	// An unconfined compiler can read more, so what it builds must not serve a confined run.
	confined := p.sandbox != nil
	parts = append(parts, machine, p.toolchain.path, p.toolchain.version, p.variables())
	key := sha256.Sum256(fmt.Appendf(nil, "%t %q", confined, parts))
	return fmt.Sprintf("%s-%x", kind, key[:16])
}

// clash matches the errors that come of building files together that do not belong together.
var clash = lazy.Regexp(`(?i)redeclar|duplicate class|already (contains|defines)|conflicting overloads|` +
	`more than one entry point|only one compilation unit`)

// buildFirst returns the first of the attempts that compiles, or else the error that says most.
func buildFirst(ctx context.Context, attempts []*Program) (*Program, error) {
	var best *compileError
	for _, p := range attempts {
		var err error
		p.dir, err = cached(p.key, p.files, func(dir string) error { return p.compile(ctx, dir) })
		if err == nil {
			return p, nil
		}
		failure, ok := errors.AsType[*compileError](err)
		if !ok {
			return nil, err
		}
		if best == nil || failure.replaces(best) {
			best = failure
		}
	}
	return nil, best
}

// replaces reports whether an error says more than that of an earlier attempt. It does if the earlier error
// has been mended, and this one does not come of the attempt itself.
func (e *compileError) replaces(earlier *compileError) bool {
	mended := !strings.Contains(e.output, earlier.cause)
	switch {
	case e.files < earlier.files:
		return clash().MatchString(earlier.output)
	case e.files > earlier.files:
		return mended && !clash().MatchString(e.output)
	}
	return mended && !strings.HasPrefix(e.cause, refusal)
}
