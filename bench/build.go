package bench

import (
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/solvers"
)

// The Makefile sets these through the linker. Other builds take them from the Go tool.
var version, commit string

// ThisBuild identifies the running copy of keymaze.
func ThisBuild() results.Build {
	build := results.Build{Version: "devel", Commit: "unknown", Go: runtime.Version(), Vector: solvers.VectorPath()}
	if info, ok := debug.ReadBuildInfo(); ok {
		stamp(&build, info)
	}
	if version != "" {
		build.Version = version
	}
	if commit != "" {
		build.Commit = commit
	}
	return build
}

func stamp(build *results.Build, info *debug.BuildInfo) {
	const path, hashLength = "github.com/keymaze/keymaze", 12
	for _, module := range append([]*debug.Module{&info.Main}, info.Deps...) {
		if module.Path != path || !strings.HasPrefix(module.Version, "v") {
			continue
		}
		build.Version = module.Version
		// A pseudo-version ends with its commit.
		if parts := strings.Split(module.Version, "-"); len(parts) >= 3 && len(parts[len(parts)-1]) == hashLength {
			build.Commit = parts[len(parts)-1]
		}
	}
	for _, setting := range info.Settings {
		if info.Main.Path == path && setting.Key == "vcs.revision" {
			build.Commit = setting.Value[:min(len(setting.Value), hashLength)]
		}
	}
}
