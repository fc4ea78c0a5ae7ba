package judge

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
)

var csharp = &language{
	name: "C#", extensions: []string{".cs"}, function: "ShortestPathAllKeys",
	signatures: []string{"int ShortestPathAllKeys(string[] grid), in any class, static or not"},
	tools:      []string{"dotnet"}, version: []string{"--list-sdks"}, driver: "csharp", packages: true,
	locate: locateDotnet, prepare: prepareCSharp, run: runCSharp,
}

// sdkLine matches a line of dotnet --list-sdks, such as "10.0.401 [/usr/lib/dotnet/sdk]".
var sdkLine = lazy.Regexp(`^((\d+\.\d+)\S*) \[(.+)\]$`)

func locateDotnet(_ context.Context, t *toolchain) {
	if sdk := sdkLine().FindStringSubmatch(lastLine(t.version)); sdk != nil {
		t.release = ".NET SDK " + sdk[1]
		t.addRoot(filepath.Dir(sdk[3]), "dotnet")
	}
	t.env = append(t.env, "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1")
}

const runtimeConfig = `{"runtimeOptions": {
	"framework": {"name": "Microsoft.NETCore.App", "version": "%s.0"},
	"configProperties": {"System.Globalization.Invariant": true, "System.GC.Concurrent": false}
}}`

// noDiagnostics stops the runtime from making temporary files, which a killed one leaves behind.
const noDiagnostics = "DOTNET_EnableDiagnostics=0"

// prepareCSharp uses the newest SDK's compiler alone, since dotnet build takes several times as long.
func prepareCSharp(_ context.Context, p *Program) error {
	var sdk, release string // They stay empty if dotnet has only a runtime.
	if match := sdkLine().FindStringSubmatch(lastLine(p.toolchain.version)); match != nil {
		sdk, release = filepath.Join(match[3], match[1]), match[2]
	}
	packs, _ := filepath.Glob(filepath.Join(sdk, "../../packs/Microsoft.NETCore.App.Ref/*/ref", "net"+release))
	if len(packs) == 0 {
		return fmt.Errorf("%w for C#: %s has no SDK; install the .NET SDK, version 6 or later",
			ErrNoToolchain, p.toolchain.path)
	}
	libraries, _ := filepath.Glob(filepath.Join(packs[0], "*.dll"))
	for _, library := range libraries {
		p.files["references.rsp"] += `-reference:"` + library + "\"\n"
	}
	p.files["solver.runtimeconfig.json"] = fmt.Sprintf(runtimeConfig, release)

	settings := []string{
		filepath.Join(sdk, "Roslyn", "bincore", "csc.dll"), "-nologo", "-noconfig", "-warn:0",
		"-optimize", "-unsafe", "-debug:embedded", "-out:solver.dll", "@references.rsp",
	}
	if !p.options.Bare {
		settings = append(settings, "-define:ONLINE_JUDGE", driverFolder+"/Usings.cs")
	}
	p.compileAll(settings, "-main:Keymaze.Driver", driverFolder+"/Driver.cs")
	p.compiler.Env = []string{noDiagnostics}
	return nil
}

func runCSharp(p *Program, heap int64) child.Command {
	return child.Command{
		Args: []string{p.toolchain.path, p.built("solver.dll")},
		Env:  []string{noDiagnostics, fmt.Sprintf("DOTNET_GCHeapHardLimit=%x", heap<<20)},
	}
}
