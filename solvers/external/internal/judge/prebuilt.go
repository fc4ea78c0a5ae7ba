package judge

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
)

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
		command.Read = append(command.Read, dir)
	}
	header := slices.Concat(flags, []string{"c++-header", precompiled + ".h", "-o", precompiled + "/bits/stdc++.h.gch"})
	if !p.headerPays(header) {
		return
	}
	// GCC takes the compiled header only where that cannot change what the program means.
	if dir := p.prebuild(ctx, "header", header); dir != "" {
		command.Args = append(command.Args, "-I", filepath.Join(dir, precompiled))
		command.Read = append(command.Read, dir)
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
		command := child.Command{Args: args, Dir: dir, Write: []string{dir}}
		// Writing a precompiled header is mostly cache misses, of which huge pages save some.
		command.Env = []string{"GLIBC_TUNABLES=glibc.malloc.hugetlb=1"}
		_, err := runTool(ctx, p, command)
		return err
	})
	return dir
}
