//go:build unix

package external_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external"
	"github.com/keymaze/keymaze/solvers/puzzle"
)

const (
	ownVault = "#####\n#...#\n#.@.#\n#...#\n#####\n"
	ownSplit = "#####\n#@#@#\n#####\n#@#@#\n#####\n"
	example  = "#####\n#a.@#\n#####\n"
)

// The test vault has 7 rows, of which one has a start when it is whole, and two when it is split.
var testVault = grid("#######", "#a....#", "#.....#", "#..@..#", "#.....#", "#.....#", "#######")

func splitVault(t *testing.T) puzzle.Puzzle {
	split, err := testVault.Split()
	if err != nil {
		t.Fatal(err)
	}
	return split
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want || err != nil {
		t.Errorf("%s holds %.80q (error %v), want %q", path, got, err, want)
	}
}

// enterProject makes the files, and goes to the folder year/day among them.
func enterProject(t *testing.T, files map[string]string) string {
	t.Helper()
	files["year/day/README"] = ""
	dir := writeTree(t, files)
	t.Chdir(filepath.Join(dir, "year/day"))
	return dir
}

func aocInstance(t *testing.T, command string, inputFiles ...string) solvers.Solver {
	t.Helper()
	entries, err := external.Options{InputFiles: inputFiles}.Resolve(t.Context(), "aoc:"+command)
	if err != nil {
		t.Fatal(err)
	}
	return instance(t, entries[0], 0)
}

func TestAoCInputArrivesEveryWay(t *testing.T) {
	dir := enterProject(t, map[string]string{
		"year/day/18.txt": strings.ReplaceAll("\ufeff"+ownVault, "\n", "\r\n"), "year/day/input2.txt": ownSplit,
		"year/day/test1.txt": example, "year/day/named.txt": example, "year/day/src/main/resources/day18": ownVault,
		"year/input.txt": ownVault, "inputs/2019/18.in": ownVault, "year/day/linked.txt": "->../input.txt",
		"year/day/count": "#!/bin/sh\ngrep -c '' \"$(dirname \"$0\")/18.txt\"",
	})
	for command, want := range map[string]int{
		"grep -c #": 7, "grep -c @": 1, "grep -c # {}": 7, "sh -c 'echo map; grep -c @ <{} >&2'": 1, "./count": 7,
		"grep -c # named.txt": 7, "grep -c # " + dir + "/year/day/18.txt": 7, dir + "/year/day/count": 7,
	} {
		wantAnswer(t, aocInstance(t, command), splitVault(t), want)
	}
	for file, want := range map[string][2]int{ // The rows, and those with a start.
		"input.txt": {7, 1}, "18.txt": {7, 1}, "input2.txt": {7, 2}, "test1.txt": {3, 1}, "linked.txt": {7, 1},
		"src/main/resources/day18": {7, 1}, "../input.txt": {7, 1}, "../../inputs/2019/18.in": {7, 1},
	} {
		solver := aocInstance(t, fmt.Sprintf(`sh -c 'grep -c "#" %s; grep -c @ %[1]s'`, file))
		wantAnswer(t, solver, testVault, want[0])
		wantAnswer(t, solver, splitVault(t), want[1])
	}
	wantAnswer(t, aocInstance(t, "grep -c # ../new/vault", "../new/vault"), testVault, 7)
}

// A program may split its input at "\r\n", or count on there being no empty line at the end.
func TestAoCFilesKeepTheirLineEnds(t *testing.T) {
	enterProject(t, map[string]string{
		"year/day/unix": ownVault, "year/day/windows": strings.ReplaceAll(ownVault, "\n", "\r\n"),
		"year/day/trimmed": strings.TrimSpace(ownVault),
	})
	for file, bytes := range map[string]int{"unix": 7 * 8, "windows": 7 * 9, "trimmed": 7*8 - 1} {
		wantAnswer(t, aocInstance(t, "sh -c 'wc -c <"+file+"'"), testVault, bytes)
	}
}

func TestAoCHasAllOfNodesPackages(t *testing.T) {
	files := map[string]string{"node_modules/.cache/log": "mine", "node_modules/.bin/count": "#!/bin/sh\nls $1 | wc -l"}
	for i := range 600 {
		files[fmt.Sprintf("node_modules/large/%d.js", i)] = ""
	}
	dir := enterProject(t, files)
	wantAnswer(t, aocInstance(t, "../../node_modules/.bin/count ../../node_modules/large"), testVault, 600)
	wantAnswer(t, aocInstance(t, `sh -ec 'cd ../../node_modules; mkdir .cache; echo >.cache/log; .bin/count large'`),
		testVault, 600)
	wantFile(t, dir+"/node_modules/.cache/log", "mine")
}

func TestAoCNeverWritesTheUsersFiles(t *testing.T) {
	files := map[string]string{
		"year/day/input.txt": ownVault, "year/day/memo": "mine", "year/day/sub/notes": "mine", "year/log": "mine",
		"year/day/file-link": "->../log", "year/day/folder-link": "->../../store", "store/data": "mine",
	}
	dir := enterProject(t, files)
	// The link that it leaves in place of its input must not lead the next puzzle to the user's.
	solver := aocInstance(t, `sh -ec 'grep -c "#" input.txt
		for f in memo sub/notes ../log file-link folder-link/data "$PWD/new"; do echo spoilt >"$f"; done
		rm README || true; ln -sf `+dir+`/year/day/input.txt input.txt'`)
	wantAnswer(t, solver, testVault, 7)
	wantAnswer(t, solver, testVault, 7)
	for name, content := range files {
		if !strings.HasPrefix(content, "->") {
			wantFile(t, filepath.Join(dir, name), content)
		}
	}
	if _, err := os.Stat("new"); err == nil {
		t.Error("a new file reached the user's folder")
	}
}

func TestAoCCopiesLittleOfALargeFolder(t *testing.T) {
	files := map[string]string{
		"year/day/src/a/b/c/answer": "5", "year/day/z.py": "", "year/day/huge": "", "year/day/loop": "->.",
		"year/day/target/CACHEDIR.TAG": "", "year/day/target/release/day18": "", "year/day/target/release/deps/x": "",
	}
	for i := range 600 {
		files[fmt.Sprintf("year/day/%d.dat", i)] = ""
	}
	enterProject(t, files)
	if err := os.Truncate("huge", 1<<30); err != nil {
		t.Fatal(err)
	}
	wantAnswer(t, aocInstance(t, `sh -ec 'cat z.py target/release/day18 src/a/b/c/answer
		for f in huge loop 99.dat target/release/deps; do test ! -e $f; done'`), testVault, 5)
	wantFailure(t, aocInstance(t, "sh -c 'cat huge'"), testVault, "crash", "lacks some files")
}

func TestAoCWorkersHaveFoldersOfTheirOwn(t *testing.T) {
	enterProject(t, map[string]string{})
	entry := resolve(t, "aoc:sh -c 'echo >>runs; wc -l <runs'")
	t.Run("at once", func(t *testing.T) {
		first, second := instance(t, entry, 0), instance(t, entry, 0)
		wantAnswer(t, first, testVault, 1)
		wantAnswer(t, second, testVault, 1)
	})
	wantAnswer(t, instance(t, entry, 0), testVault, 2) // What a program has built is kept for the next.
}

func TestAoCFailuresSayWhatToDo(t *testing.T) {
	enterProject(t, map[string]string{})
	wantFailure(t, aocInstance(t, `printf '3\n4\n5\n'`), testVault, "malformed", "ambiguous", "Part 1: N", "\n3\n4\n5")
	wantFailure(t, aocInstance(t, "echo Part 1: 3"), splitVault(t), "malformed", "none to part 2")
	wantFailure(t, aocInstance(t, "sh -c 'echo warning at line 3 >&2'"), testVault, "malformed", "no answer")
	wantFailure(t, aocInstance(t, "echo usage: day18 FILE"), testVault, "malformed", "put {} there")
	if _, err := aocInstance(t, "echo 1").Solve(t.Context(), grid("@a@")); !errors.Is(err, solvers.ErrUnsupported) {
		t.Errorf("two robots gave %v", err)
	}
	for complaint, want := range map[string]string{
		"FileNotFoundError: [Errno 2] No such file or directory: '$PWD/../in/18.txt'": "../in/18.txt",
		"Error: ENOENT: no such file or directory, open 'my input'":                   "'my input'",
		"panic: open data/18: no such file or directory":                              "data/18",
		"java.io.FileNotFoundException: day18.in (No such file or directory)":         "day18.in",
		"Err value: Os { code: 2, kind: NotFound, message: No such file or":           "NAME",
	} {
		rewrite(t, "fail.sh", `echo "`+complaint+`" >&2; exit 1`)
		wantFailure(t, aocInstance(t, "sh fail.sh"), testVault, "crash", "add: --input-file "+want)
	}
}

func TestAoCFingerprintCoversModules(t *testing.T) {
	enterProject(t, map[string]string{
		"year/day/input.txt": ownVault, "year/day/lib/search.py": "1", "year/day/run": "",
	})
	before := resolve(t, "aoc:sh run input.txt")
	rewrite(t, "lib/search.py", "2")
	if after := resolve(t, "aoc:sh run input.txt"); after.Fingerprint == before.Fingerprint || after.Name != "run" {
		t.Errorf("the fingerprint is unchanged, or the name is %q", after.Name)
	}
}

func TestAoCInputThatIsBundledIn(t *testing.T) {
	enterProject(t, map[string]string{
		"year/day/input.txt": ownVault,
		"year/day/day18.ts":  `import text from "./input.txt"; console.log(text.trim().split("\n").length)`,
	})
	wantAnswer(t, instance(t, resolve(t, "aoc:day18.ts"), 0), testVault, 7)
}

func TestAoCFileThatNeedsItsProject(t *testing.T) {
	t.Parallel()
	_, err := tryResolve(t, "aoc:"+writeFile(t, "day18.c", "int search(void);\nint main() { return search(); }"))
	wantError(t, err, "does not compile", "search", "give the command that runs it")
}
