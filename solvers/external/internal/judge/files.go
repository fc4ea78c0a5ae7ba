package judge

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

// The build folder holds a copy of the solution's files, so that a build depends on nothing that was
// not hashed, and serves for the same files wherever they lie.
const (
	ownFolder    = "keymaze_files"
	driverFolder = "keymaze_driver"
	entryName    = "keymaze_solution"
	mostOwnBytes = 64 << 20
)

// Files returns the absolute paths of the files that a solution's build reads: the entry, its own, and then the rest.
func Files(ctx context.Context, s Solution, options Options) ([]string, error) {
	attempts, err := plan(ctx, s, options)
	if err != nil {
		return nil, err
	}
	p := slices.MaxFunc(attempts, func(a, b *Program) int { return len(a.own) - len(b.own) })
	if p.language.packages && len(attempts) > 1 { // Only building shows which of the sets is right.
		built, _ := buildFirst(ctx, attempts)
		p = cmp.Or(built, p)
	}
	return append(p.Files(), p.outside...), context.Cause(ctx)
}

// Files returns the absolute paths of the solution's own files, the entry first.
func (p *Program) Files() []string {
	files := []string{p.place}
	for _, name := range slices.Sorted(maps.Keys(p.own)) {
		if file := filepath.Join(p.folder(), name); file != p.place {
			files = append(files, file)
		}
	}
	return files
}

// readInputs reads the files of a build that starts from the entry and some others. The toolchain lists
// them by absolute paths or from the entry's folder.
func (p *Program) readInputs(ctx context.Context, others []string) (err error) {
	listed := others
	if p.language.list != nil {
		if listed, err = p.language.list(ctx, p, others); err != nil {
			return err
		}
	}
	p.own, p.depth, p.outside = map[string]string{}, 0, p.flagFiles()
	var size int64
	for _, name := range listed {
		file := name
		if !filepath.IsAbs(name) {
			file = filepath.Join(p.folder(), name)
		}
		info, err := os.Stat(file)
		switch {
		case err != nil || !info.Mode().IsRegular():
			continue
		case file == p.place && p.language != python: // A module may import a Python entry by its name.
			continue
		case info.Size() > mostOwnBytes-size:
			return fmt.Errorf("its files hold more than %d MiB", mostOwnBytes>>20)
		case filepath.IsAbs(name):
			p.outside = append(p.outside, file)
			continue
		case !p.owns(file):
			continue // The compiler will say that it is missing.
		}
		content, err := p.read(file)
		if err != nil {
			return err
		}
		size += info.Size()
		p.depth = max(p.depth, strings.Count(filepath.ToSlash(filepath.Clean(name)), "../"))
		name, _ = filepath.Rel(p.folder(), file)
		p.own[filepath.ToSlash(name)] = content
	}
	return nil
}

func (p *Program) read(file string) (string, error) {
	if content, ok := p.options.Replace[file]; ok {
		return content, nil
	}
	raw, err := os.ReadFile(file)
	if err != nil || !isCode(file) {
		return string(raw), err
	}
	return Decode(raw), nil
}

// flagFiles returns the files that the user's flags name, with the libraries and classes in the
// folders that they name.
func (p *Program) flagFiles() (files []string) {
	for _, named := range slices.Concat(flagPaths(p.options.Flags), filepath.SplitList(os.Getenv("LIBRARY_PATH"))) {
		files = append(files, named)
		for _, flag := range p.options.Flags {
			if name, ok := strings.CutPrefix(flag, "-l"); ok {
				files = append(files, filepath.Join(named, "lib"+name+".a"), filepath.Join(named, "lib"+name+".so"))
			}
		}
		if p.language.packages {
			files = append(files, findBelow(named, func(path string) bool { return filepath.Ext(path) == ".class" })...)
		}
	}
	return slices.DeleteFunc(files, func(path string) bool { return !paths.IsFile(path) })
}

// home returns the folder of the entry's copy, within the build folder.
func (p *Program) home() string {
	names := strings.Split(filepath.ToSlash(p.folder()), "/")
	return path.Join(ownFolder, path.Join(names[max(1, len(names)-p.depth):]...))
}

// entryCopy returns the path of the entry's copy, within the build folder.
func (p *Program) entryCopy() string { return path.Join(p.home(), entryName+p.language.extensions[0]) }

// ownCopies returns the paths of the copies in the solution's language, the entry first.
func (p *Program) ownCopies() []string {
	copies := []string{p.entryCopy()}
	for _, name := range slices.Sorted(maps.Keys(p.own)) {
		if languageOf(name) == p.language {
			copies = append(copies, path.Join(p.home(), name))
		}
	}
	return copies
}

// identity is a hash of the solution's files, the flags, the toolchain's version and the variables
// that change a build. It does not depend on where the files lie, or on the version of keymaze.
func (p *Program) identity() string {
	// The toolchain's version stands for its own headers, which differ slightly between a cluster's nodes.
	system := []string{"/usr", "/Library", "/Applications", "/nix/store", p.toolchain.prefix()}
	users := slices.DeleteFunc(slices.Clone(p.outside), func(file string) bool {
		return slices.ContainsFunc(system, func(root string) bool { return paths.Within(root, file) }) &&
			!paths.Within("/usr/src", file) && !paths.Within("/usr/local", file)
	})
	// Printing a map sorts it.
	summary := fmt.Appendf(nil, "%s %q %q %q %q",
		p.Fingerprint(), p.own, hashFiles(users), p.toolchain.release, p.variables())
	return fmt.Sprintf("%x", sha256.Sum256(summary))
}

func hashFiles(files []string) (hashes []string) {
	for _, path := range files {
		content, _ := os.ReadFile(path) // What cannot be read cannot change the build.
		hashes = append(hashes, fmt.Sprintf("%x", sha256.Sum256(content)))
	}
	return hashes
}

// variables returns the settings of the environment that change a build in the solution's language.
func (p *Program) variables() (settings []string) {
	for _, name := range p.language.variables {
		if value := os.Getenv(name); value != "" {
			settings = append(settings, name+"="+value)
		}
	}
	return settings
}

// makeWord matches a path in a rule for make.
var (
	makeWord    = lazy.Regexp(`(?:\\[ #]|\S)+`)
	makeEscapes = strings.NewReplacer(`\ `, " ", `\#`, "#", "$$", "$")
)

// askForFiles runs a tool in the entry's folder, and returns the paths in the rule for make that it
// writes. That goes to a file, whose path completes the last argument.
func (p *Program) askForFiles(ctx context.Context, args ...string) ([]string, error) {
	dir, err := child.MkdirTemp()
	if err != nil {
		return nil, machineFault(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	output := filepath.Join(dir, "files.d")
	args[len(args)-1] += output
	// Nothing that the tool says is shown, and the build gets only those of the files that the solution owns.
	root := cmp.Or(p.solution.Folder, filepath.VolumeName(p.place)+string(filepath.Separator))
	if p.solution.Alone {
		root = p.place
	}
	_, err = runTool(ctx, p, child.Command{Args: args, Dir: p.folder(), Read: []string{root}, Write: []string{dir}})
	if ctx.Err() != nil || errors.Is(err, solvers.ErrMachine) {
		return nil, err
	}
	var listed []string
	rule, err := os.ReadFile(output)
	for _, word := range makeWord().FindAllString(string(rule), -1) {
		listed = append(listed, makeEscapes.Replace(word))
	}
	if err != nil || p.isUTF16 {
		// The tool could not read some file. Given all of them, decoded, it builds or says why not.
		listed = append(listed, p.sourcesNear(isCode)...)
	}
	return listed, nil
}

// localEntry returns the entry's name in a form that no tool takes for a flag.
func (p *Program) localEntry() string { return "./" + filepath.Base(p.place) }

// WriteFiles writes some files below a folder, by their paths with slashes.
func WriteFiles(dir string, files map[string]string) error {
	for name, content := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return machineFault(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			return machineFault(err)
		}
	}
	return nil
}
