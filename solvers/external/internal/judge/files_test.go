package judge

import (
	_ "embed"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// In each of these the entry reaches the number 41 through another file, and unread is of no use to it.
var chains = []struct {
	entry, judged, whole string
	others               tree
	unread               string
}{
	{
		"a.c", `#include "inc/a b.h"` + "\nint shortestPathAllKeys(char** g, int n) { return N; }",
		"#include <stdio.h>\n#include \"inc/a b.h\"\nint main() { printf(\"%d\", N); }",
		tree{"inc/a b.h": "#define NAME \"config.h\"\n#include NAME", "config.h": "#define N 41"}, "other.h",
	},
	{
		"a.cpp", `#include "a.hpp"` + "\nstruct Solution { int shortestPathAllKeys(vector<string>&) { return n; } };",
		"#include <cstdio>\n#include \"a.hpp\"\nint main() { std::printf(\"%d\", n); }",
		tree{"a.hpp": `#include "lib/b.hpp"`, "lib/b.hpp": "const int n = 41;"}, "other.cpp",
	},
	{
		"a.py", "import lib.a\ndef shortestPathAllKeys(g): return lib.a.n()", "from lib import a\nprint(a.n())",
		tree{
			"lib/a.py": "def n():\n from . import b\n return b.heapq.N", "heapq.py": "N = 41",
			"lib/b.py": "import importlib\nheapq = importlib.import_module('heapq')",
		}, "other.py",
	},
	{
		"a.js", `const { n } = require("./lib/a"); const shortestPathAllKeys = () => n`,
		`console.log(require("./lib/a").n)`,
		tree{"lib/a.js": `exports.n = require("../n.json")`, "n.json": "41"}, "other.js",
	},
	{
		"a.ts", `import { n } from "./lib/a"; function shortestPathAllKeys() { return n }`,
		`import { n } from "./lib/a"; console.log(n)`,
		tree{"lib/a.ts": `export * from "./b"`, "lib/b.ts": "export const n: number = 41"}, "other.ts",
	},
	{
		"a.rs", "mod util;\nimpl Solution { fn shortest_path_all_keys(_: Vec<String>) -> i32 { crate::util::n() } }",
		"mod util;\nfn main() { println!(\"{}\", util::n()) }",
		tree{
			"util.rs":       "mod inner;\npub fn n() -> i32 { crate::util::inner::N }",
			"util/inner.rs": `pub const N: i32 = include!("../n.in");`, "n.in": "41",
		}, "other.rs",
	},
	{
		"a.go", "package a\nfunc shortestPathAllKeys([]string) int { return n() }",
		"package a\nimport \"fmt\"\nfunc main() { fmt.Println(n()) }",
		tree{
			"go.mod": "module example.com/m\n\ngo 1.99\n",
			"b.go":   "package a\nimport \"example.com/m/internal/c\"\nfunc n() int { return c.N() }",
			"internal/c/c.go": "package c\nimport (_ \"embed\"; \"strconv\")\n//go:embed n.txt\nvar s string\n" +
				"func N() int { n, _ := strconv.Atoi(s); return n }",
			"internal/c/n.txt": "41",
		}, "a_test.go",
	},
	{
		"A.java", "package p;\npublic class A { int shortestPathAllKeys(String[] g) { return B.n(List.of()); } }",
		"package p;\npublic class A { public static void main(String[] a) { System.out.println(B.n(null)); } }",
		tree{
			"B.java":   "package p;\nclass B { static int n(Object o) { return q.C.N; } }",
			"q/C.java": "package q;\npublic class C { public static int N = 41; }",
		}, "ATest.java",
	},
	{
		"A.kt", "package p\nclass Solution { fun shortestPathAllKeys(g: Array<String>) = max(n(), 0) }",
		"package p\nfun main() = println(n())",
		tree{"B.kt": "package p\nfun n() = q.N", "q/C.kt": "package q\nval N = 41"}, "ATest.kt",
	},
	{
		"A.cs", "class Solution { int ShortestPathAllKeys(string[] g) => B.N; }", "Console.WriteLine(B.N);",
		tree{
			"B.cs":   "class B { public static int N = Thread.N; }",
			"q/C.cs": "class Thread { public const int N = 41; }",
		}, "ATests.cs",
	},
}

func TestEditOfAnIndirectFile(t *testing.T) {
	t.Parallel()
	for _, c := range chains {
		for form, source := range map[string]string{"judged": c.judged, "whole": c.whole} {
			t.Run(c.entry+" "+form, func(t *testing.T) {
				skipSlow(t, c.entry)
				t.Parallel()
				options, files := Options{Whole: form == "whole"}, maps.Clone(c.others)
				files[c.entry] = source
				for name := range files {
					if options.Whole {
						files[name] = strings.Replace(files[name], "package a", "package main", 1)
					}
				}
				dir := plant(t, files)
				first := mustBuild(t, Solution{Entry: filepath.Join(dir, c.entry), Folder: dir}, options)
				wantAnswer(t, first, "41")
				if got := first.Files(); len(got) != len(files) || got[0] != filepath.Join(dir, c.entry) {
					t.Errorf("its files are %q", got)
				}

				files[c.unread] = "this is no code"
				moved := plant(t, files)
				s := Solution{Entry: filepath.Join(moved, c.entry), Folder: moved}
				if same := mustBuild(t, s, options); same.identity() != first.identity() || same.dir != first.dir {
					t.Error("a copy in another place, beside a file that it does not read, is another solution")
				}

				for name := range files {
					files[name] = strings.Replace(files[name], "41", "42", 1)
				}
				write(t, dir, files)
				edited := mustBuild(t, Solution{Entry: filepath.Join(dir, c.entry)}, options)
				wantAnswer(t, edited, "42")
				if edited.identity() == first.identity() || edited.Fingerprint() != first.Fingerprint() {
					t.Error("the edit must change the identity, and not the fingerprint")
				}
			})
		}
	}
}

const returnsN = "\nint shortestPathAllKeys(char** g, int n) { return N; }"

func TestNewFileThatShadowsAnother(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		entry         string
		files, shadow tree
	}{
		{"a.c", tree{"a.c": `#include "inc/a.h"` + returnsN, "inc/a.h": `#include "n.h"`, "n.h": "#define N 1"},
			tree{"inc/n.h": "#define N 2"}},
		{"a.py", tree{"a.py": "import errno, stat, cmd\nshortestPathAllKeys = lambda g: getattr(cmd, 'N', 1)"},
			tree{"cmd/__init__.py": "N = 2"}},
	} {
		dir := plant(t, c.files)
		s := Solution{Entry: filepath.Join(dir, c.entry)}
		before := mustBuild(t, s, Options{})
		wantAnswer(t, before, "1")
		write(t, dir, c.shadow)
		after := mustBuild(t, s, Options{})
		wantAnswer(t, after, "2")
		if before.identity() == after.identity() {
			t.Errorf("%s has kept its identity", c.entry)
		}
	}
}

func TestOwnership(t *testing.T) {
	t.Parallel()
	dir := plant(t, tree{
		"n.h": "#define N 7", "n.txt": "#define N 7", "n.js": "module.exports = 7", "heapq.py": "raise SystemExit",
		"top.c": `#include "n.h"` + returnsN, "ada/up.c": `#include "../n.h"` + returnsN,
		"ada/data.c": `#include "../n.txt"` + returnsN, "ada/link.c": `#include "out.h"` + returnsN,
		"top.js":    `const n = require("./n"), shortestPathAllKeys = () => n`,
		"ada/up.js": `const n = require("../n"), shortestPathAllKeys = () => n`,
		"top.py":    "import heapq\ndef shortestPathAllKeys(g): return heapq.heappop([7])",
	})
	if err := os.Symlink("../n.h", filepath.Join(dir, "ada", "out.h")); err != nil {
		t.Skip(err)
	}
	at := func(name string) string { return filepath.Join(dir, name) }
	for _, c := range []struct {
		what    string
		s       Solution
		refusal string
	}{
		{"a header beside a named file", Solution{Entry: at("top.c")}, ""},
		{"a header above a named file", Solution{Entry: at("ada/up.c")}, ""},
		{"a module above a named file", Solution{Entry: at("ada/up.js")}, ""},
		{"a classmate's heapq.py", Solution{Entry: at("top.py"), Alone: true}, ""},
		{"data above a named file", Solution{Entry: at("ada/data.c")}, "../n.txt"},
		{"a classmate's header", Solution{Entry: at("top.c"), Alone: true}, "n.h"},
		{"a classmate's module", Solution{Entry: at("top.js"), Alone: true}, "./n, which is not among its files"},
		{"a header above a subfolder", Solution{Entry: at("ada/up.c"), Folder: at("ada")}, "../n.h"},
		{"a module above a subfolder", Solution{Entry: at("ada/up.js"), Folder: at("ada")}, "not among its files"},
		{"a link out of a subfolder", Solution{Entry: at("ada/link.c"), Folder: at("ada")}, "out.h"},
	} {
		t.Run(c.what, func(t *testing.T) {
			t.Parallel()
			if c.refusal == "" {
				wantAnswer(t, mustBuild(t, c.s, Options{}), "7")
			} else {
				wantWords(t, failure(t, c.s, Options{}), c.refusal)
			}
		})
	}
}

func TestIsShadowed(t *testing.T) {
	dir := plant(t, tree{"a.py": "import sys, heapq", "b.py": "import sys # of heapq.py", "heapq.py": ""})
	for name, want := range map[string]bool{"a.py": true, "b.py": false} {
		if got := (Solution{Entry: filepath.Join(dir, name), Alone: true}).IsShadowed(); got != want {
			t.Errorf("for %s it is %t", name, got)
		}
	}
}

func TestModuleThatImportsTheEntry(t *testing.T) {
	t.Parallel()
	dir := plant(t, tree{"a.py": "N = 7\nif __name__ == '__main__': import b", "b.py": "import a\nprint(a.N)"})
	wantAnswer(t, mustBuild(t, Solution{Entry: filepath.Join(dir, "a.py")}, Options{Whole: true}), "7")
}

func TestPythonModuleWithAComputedName(t *testing.T) {
	t.Parallel()
	for _, load := range []string{
		"__import__('importlib').import_module('lib.' + chr(110)).N",
		"__import__('runpy').run_path(__file__.rpartition('keymaze_solution')[0] + 'lib/%s.py' % 'n')['N']",
	} {
		dir := plant(t, tree{"a.py": "def shortestPathAllKeys(g): return " + load, "lib/n.py": "N = 1"})
		s := Solution{Entry: filepath.Join(dir, "a.py")}
		before := mustBuild(t, s, Options{})
		wantAnswer(t, before, "1")
		write(t, dir, tree{"lib/n.py": "N = 2"})
		after := mustBuild(t, s, Options{})
		wantAnswer(t, after, "2")
		if before.identity() == after.identity() {
			t.Errorf("%s has kept its identity", load)
		}
	}
}

func TestFilesInUTF16(t *testing.T) {
	t.Parallel()
	files := tree{"a.c": `#include "n.h"` + returnsN, "n.h": "#define N 7\r\n"}
	for name, content := range files {
		files[name], _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
	}
	wantAnswer(t, mustBuild(t, Solution{Entry: filepath.Join(plant(t, files), "a.c")}, Options{}), "7")
}

func TestHeadersThatFlagsAndVariablesName(t *testing.T) {
	library, other := plant(t, tree{"n.h": "#define N 1"}), plant(t, tree{"n.h": "#define N 3"})
	s := Solution{Entry: filepath.Join(plant(t, tree{"a.c": "#include <n.h>" + returnsN}), "a.c"), Alone: true}
	identities := map[string]bool{}
	check := func(options Options, want string) {
		p := mustBuild(t, s, options)
		wantAnswer(t, p, want)
		identities[p.identity()] = true
	}
	check(Options{Flags: []string{"-isystem", library}}, "1")
	write(t, library, tree{"n.h": "#define N 2"})
	check(Options{Flags: []string{"-isystem", library}}, "2")
	t.Setenv("CPATH", other)
	check(Options{}, "3")
	if len(identities) != 3 {
		t.Errorf("three builds have %d identities", len(identities))
	}
}

// Files that solve the same problem, or another, lie beside one that is named.
func TestStrangersInAPackage(t *testing.T) {
	skipSlow(t, "a.go")
	t.Parallel()
	const solution = "package a\nfunc shortestPathAllKeys([]string) int { return n }\n"
	dir := plant(t, tree{
		"whole.go": solution + "const n = 1", "part.go": solution, "n.go": "package a\nconst n = 2",
		"typo.go": solution + "const n = oops",
	})
	lacking := plant(t, tree{"a.go": solution + "const n = 1", "b.go": "package a\nimport _ \"" + gods + "/v2/utils\""})
	wantAnswer(t, mustBuild(t, Solution{Entry: filepath.Join(lacking, "a.go")}, Options{}), "1")
	for _, folder := range []string{"", dir} {
		at := func(name string) Solution { return Solution{Entry: filepath.Join(dir, name), Folder: folder} }
		wantAnswer(t, mustBuild(t, at("whole.go"), Options{}), "1")
		wantAnswer(t, mustBuild(t, at("part.go"), Options{}), "2")
		first, _, _ := strings.Cut(failure(t, at("typo.go"), Options{}), "\n")
		wantWords(t, first, "typo.go:3:11: undefined: oops")
		files, err := Files(t.Context(), at("part.go"), Options{})
		if want := []string{at("part.go").Entry, at("n.go").Entry}; !slices.Equal(files, want) || err != nil {
			t.Errorf("Files() = %q, %v, want %q", files, err, want)
		}
	}
}

func TestGoIgnoresTheToolchainOfTheCurrentFolder(t *testing.T) {
	skipSlow(t, "a.go")
	t.Setenv("GOTOOLCHAIN", "auto")
	t.Setenv("GOPROXY", "off")
	t.Chdir(plant(t, tree{
		"go.mod": "module m\n\ngo 1.99.0\n", "a.go": "func shortestPathAllKeys([]string) int { return 5 }",
	}))
	wantAnswer(t, mustBuild(t, Solution{Entry: "a.go"}, Options{}), "5")
}

func TestFoldersWhoseNamesAreNotUTF8(t *testing.T) {
	dir := plant(t, tree{"n.h": "#define N oops"})
	if err := WriteFiles(dir, tree{"caf\xe9/a.c": `#include "../n.h"` + returnsN}); err != nil {
		t.Skip(err)
	}
	t.Setenv(cacheVariable, filepath.Join(dir, "cach\xe9"))
	s := Solution{Entry: filepath.Join(dir, "caf\xe9", "a.c"), Shown: "mine/a.c"}
	wantWords(t, failure(t, s, Options{}), "'oops' undeclared", "mine/a.c:2")
}
