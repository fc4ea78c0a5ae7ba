package judge

import (
	"context"
	_ "embed"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

// Half the time of a C++ build goes to parts of GCC's bits/stdc++.h that solutions hardly use. A quick build
// leaves them out. It is tried only for a solution that has none of their names, so that it means the same
// either way, and if it fails for any reason, the full build decides.
const quickBuild, fullBuild = "quick", "full"

var (
	//go:embed _drivers/native/quick/bits/stdc++.h
	quickHeader string
	// rareNames has a line for each name that only those parts declare.
	//go:embed _drivers/rare_names.txt
	rareNames string

	// unusual matches what could hide such a name, or reach those parts without one. A pragma changes the
	// templates after it, so none may have been compiled before.
	unusual = lazy.Regexp(`##|%:|\w\\\s*\n\w|R"|include\s*[^\s"<]|[\d.]i[fl]?\b|` +
		`\b(ranges|chrono|pmr|literals|[io]?fstream)\b|pragma\W+(GCC|STDC|omp|pack)|_Pragma|_GLIBCXX|__cpp_lib`)
	systemInclude = lazy.Regexp(`include\s*<([^>]*)>`)
	// triedGCC matches the versions of GCC whose names are in that list.
	triedGCC = lazy.Regexp(`\A.*\) 1[2-5]\.`)
	// headerFirst matches a program that includes the standard headers before anything but comments.
	headerFirst = lazy.Regexp(`\A(\s|//.*|/\*([^*]|\*+[^*/])*\*+/)*#\s*include\s*<bits/stdc\+\+\.h>`)
)

// startsWithHeaders reports whether bits/stdc++.h is the first thing that the compiler reads.
func (p *Program) startsWithHeaders() bool {
	return !p.options.Whole || headerFirst().MatchString(p.source)
}

func (p *Program) hasUsualSettings() bool {
	return len(p.options.Flags) == 0 && len(p.variables()) == 0
}

func cppBuilds(p *Program) []string {
	usual := triedGCC().MatchString(p.toolchain.version) && p.hasUsualSettings() && p.startsWithHeaders()
	if usual && !needsFullBuild(p.code()) {
		return []string{quickBuild, fullBuild}
	}
	return []string{fullBuild}
}

func needsFullBuild(code string) bool {
	for _, include := range systemInclude().FindAllStringSubmatch(code, -1) {
		if name := include[1]; name != "bits/stdc++.h" && !strings.Contains(quickHeader, "<"+name+">") {
			return true
		}
	}
	rare := strings.Fields(rareNames)
	isRare := func(name string) bool {
		_, found := slices.BinarySearch(rare, name)
		return found
	}
	return unusual().MatchString(code) || slices.ContainsFunc(identifier().FindAllString(code, -1), isRare)
}

// quickFlags also ask for gold, which reads the C++ library in a third of the usual linker's time.
func quickFlags(compiler *toolchain) []string {
	flags := []string{"-DKEYMAZE_QUICK", "-isystem", driverFolder + "/quick"}
	if runtime.GOARCH == "amd64" && compiler.prefix() == "/usr" && paths.Exists("/usr/bin/ld.gold") {
		flags = append(flags, "-fuse-ld=gold")
	}
	return flags
}

// plainFlag matches a flag that names no file and cannot change which headers are found.
var plainFlag = lazy.Regexp(`^-([OmfgDUWl]|std=|pthread$|pedantic)[^/]*$`)

// usePrebuilt makes a C or C++ build use the driver and the standard headers as they were compiled
// once for all solutions. If those cannot be made, the build compiles them itself.
func (p *Program) usePrebuilt(ctx context.Context, command *child.Command) {
	if slices.ContainsFunc(p.options.Flags, func(flag string) bool { return !plainFlag().MatchString(flag) }) {
		return
	}
	flags := slices.Concat(nativeFlags(ctx, p), p.options.Flags, []string{"-c", "-x"})
	driver := slices.Concat(flags, []string{p.dialect(), p.support(), "-o", "driver.o"})
	if dir := p.prebuild(ctx, "driver", driver); dir != "" {
		i := slices.Index(command.Args, p.support())
		command.Args[i-1], command.Args[i] = "none", filepath.Join(dir, "driver.o")
		command.Sandbox = command.Sandbox.With(dir)
	}
	header := slices.Concat(flags, []string{"c++-header", precompiled + ".h", "-o", precompiled + "/bits/stdc++.h.gch"})
	if !p.headerPays(header) {
		return
	}
	// GCC takes the compiled header only where that cannot change what the program means.
	if dir := p.prebuild(ctx, "header", header); dir != "" {
		command.Args = append(command.Args, "-I", filepath.Join(dir, precompiled))
		command.Sandbox = command.Sandbox.With(dir)
	}
}

const precompiled = driverFolder + "/precompiled"

// HeaderCost is how many builds take as long as precompiling the standard headers.
const HeaderCost = 3

// headerWants counts the builds of this process that could use each precompiled header.
var headerWants sync.Map

// headerPays reports whether to use a precompiled header. One is made for many files, or in the second
// run that could use it.
func (p *Program) headerPays(args []string) bool {
	isGCC := strings.Contains(p.toolchain.version, "Free Software Foundation")
	if !p.isCPP() || !isGCC || len(p.variables()) > 0 || !p.startsWithHeaders() {
		return false
	}
	mark := p.cacheName("wanted", args)
	earlier := new(atomic.Int64)
	if lookUp(mark) != "" {
		earlier.Store(HeaderCost)
	}
	wants, _ := headerWants.LoadOrStore(mark, earlier)
	_, _ = cached(mark, nil, nil) // It is only a hint for the next run.
	return wants.(*atomic.Int64).Add(1) > HeaderCost || p.options.Many && p.variant == quickBuild
}

// prebuild returns the folder in which a command has run on those of the driver's files that are the same for
// every solution, or "" if it fails.
func (p *Program) prebuild(ctx context.Context, kind string, args []string) string {
	files := maps.Clone(p.files)
	maps.DeleteFunc(files, func(name, _ string) bool {
		return !strings.HasPrefix(name, driverFolder) || strings.Contains(name, "/"+driverFolder)
	})
	dir, _ := cached(p.cacheName(kind, args, files), files, func(dir string) error {
		command := child.Command{Args: args, Dir: dir, Sandbox: &child.Sandbox{Write: []string{dir}}}
		// Writing a precompiled header is mostly cache misses, of which huge pages save some.
		command.Env = []string{"GLIBC_TUNABLES=glibc.malloc.hugetlb=1"}
		_, err := runTool(ctx, p, command)
		return err
	})
	return dir
}
