package judge

import (
	_ "embed"
	"runtime"
	"slices"
	"strings"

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
