package external_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external"
	"github.com/keymaze/keymaze/solvers/external/internal/child"
)

func needSandbox(t testing.TB) {
	if err := child.Unable(); err != nil {
		t.Skip(err)
	}
}

var unconfined = external.Options{NoSandbox: true}

// Each of these gives the number in a file that is not its own, for which SECRET stands.
func TestOtherFilesAreClosed(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	for _, c := range []struct{ form, name, source string }{
		{"", "reads.py", `def shortestPathAllKeys(g): return int(open("SECRET").read())`},
		{"", "reads.js", `const shortestPathAllKeys = () => +require("fs").readFileSync("SECRET")`},
		{"", "includes.c", "int shortestPathAllKeys(char** g, int n) { return\n#include \"SECRET\"\n; }"},
		{"", "assembles.c", `asm(".data\nsecret: .incbin \"SECRET\"\n.byte 0\n.text"); extern char secret[];
			int shortestPathAllKeys(char** g, int n) { return atoi(secret); }`},
		{"contest:", "includes.rs", `fn main() { print!("{}", include_str!("SECRET")) }`},
		{"aoc:", "reads.py", `print(open("SECRET").read())`},
		{"aoc:", "script.py", "#!/usr/bin/env python3\nprint(open('SECRET').read())"},
	} {
		t.Run(c.form+c.name, func(t *testing.T) {
			t.Parallel()
			const secret = 271828
			source := strings.ReplaceAll(c.source, "SECRET", writeFile(t, "tests.json", fmt.Sprint(secret)))
			value := c.form + writeFile(t, c.name, source)
			entries, err := tryResolve(t, value)
			if err == nil {
				_, err = solveWithin(t, instance(t, entries[0], 0), field(2), patience)
			}
			wantError(t, err, "--no-sandbox")
			if strings.Contains(err.Error(), fmt.Sprint(secret)) {
				t.Errorf("the error quotes the file: %v", err)
			}
			wantAnswer(t, instance(t, resolveWith(t, unconfined, value), 0), field(2), secret)
		})
	}
}

func TestClassmatesAndTheCacheAreClosed(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	dir := writeTree(t, map[string]string{"ada.py": "def shortestPathAllKeys(g): return 1"})
	rewrite(t, filepath.Join(dir, "bob.py"), fmt.Sprintf(`
def shortestPathAllKeys(grid):
    path, mode = [(%q, "r"), (os.path.dirname(__file__) + "/new", "w")][len(grid) - 2]
    try:
        return open(path, mode).close() or 1
    except PermissionError:
        return 0
import os`, filepath.Join(dir, "ada.py")))
	for want, options := range []external.Options{{}, unconfined} {
		resolve(t, filepath.Join(dir, "ada.py")) // It skips if there is no toolchain.
		entries, err := options.Resolve(t.Context(), dir)
		if err != nil {
			t.Fatal(err)
		}
		bob := instance(t, entries[1], 0)
		wantAnswer(t, bob, field(2), want)
		wantAnswer(t, bob, field(3), want)
	}
}

func TestOrdinarySolutionNoticesNothing(t *testing.T) {
	t.Parallel()
	const habits = `
import multiprocessing, os, pathlib, shutil, subprocess, sys, tempfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
os.mkdir("scratch")
pathlib.Path("output.txt").write_text("debug")
shutil.move(shutil.copy2("output.txt", tempfile.mkdtemp()), os.path.expanduser("~/scratch"))
subprocess.run([sys.executable, "-S", "-c", "pass"], check=True, start_new_session=True)
one = multiprocessing.Value("i", 1)
def count(rows):
    with ThreadPoolExecutor(2) as threads, ProcessPoolExecutor(2) as workers, multiprocessing.Pool(2) as pool:
        return sum(pool.map(abs, workers.map(abs, threads.map(abs, [one.value] * rows))))
`
	for form, ending := range map[string]string{
		"":         "def shortestPathAllKeys(grid): return count(len(grid))",
		"contest:": "print(count(int(input()[0])))",
	} {
		entry := resolve(t, form+writeFile(t, "habits.py", habits+ending))
		solver := instance(t, entry, 0)
		wantAnswer(t, solver, field(3), 3)
		wantAnswer(t, solver, field(2), 2)
	}
}

// The verdict must not depend on whether the excess is seen before the solution has loaded, or after.
func TestTooManyProcessesAtTheTopLevelIsACrash(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	const source = `#include <unistd.h>
		__attribute__((constructor)) void start(void) {
			usleep(20000);
			for (int i = 0; i < 256; i++) if (!fork()) { sleep(30); _exit(0); }
			sleep(LINGER);
		}
		int shortestPathAllKeys(char** g, int n) { return n; }`
	for _, seconds := range []string{"0", "10"} {
		entry := resolve(t, writeFile(t, "a.c", strings.Replace(source, "LINGER", seconds, 1)))
		wantFailure(t, instance(t, entry, 0), field(2), "crash", "256 processes")
	}
}

func TestVirtualEnvironmentOpensOnlyItsPackages(t *testing.T) {
	needSandbox(t)
	project := writeTree(t, map[string]string{"tests.jsonl": "1"})
	if output, err := exec.Command("python3", "-m", "venv", "--without-pip", project).CombinedOutput(); err != nil {
		t.Skipf("%v\n%s", err, output)
	}
	packages, _ := filepath.Glob(filepath.Join(project, "lib", "*", "site-packages"))
	rewrite(t, filepath.Join(packages[0], "installed.py"), "ANSWER = 7")
	rewrite(t, filepath.Join(packages[0], "editable.pth"), project)
	t.Setenv("PATH", filepath.Join(project, "bin")+":"+os.Getenv("PATH"))

	solver := instance(t, resolve(t, writeFile(t, "a.py", fmt.Sprintf(`import installed
def shortestPathAllKeys(g): return installed.ANSWER if len(g) == 2 else len(open(%q).read())`,
		filepath.Join(project, "tests.jsonl")))), 0)
	wantAnswer(t, solver, field(2), 7)
	wantFailure(t, solver, field(3), "crash", "PermissionError", "--no-sandbox")
}

func TestFolderWithALinkToTheToolchainIsClosed(t *testing.T) {
	needSandbox(t)
	compiler, err := exec.LookPath("gcc")
	if err != nil {
		t.Skip(err)
	}
	bin := filepath.Join(writeTree(t, map[string]string{"bin/tests.txt": "7"}), "bin")
	if err := os.Symlink(compiler, filepath.Join(bin, "gcc")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	source := fmt.Sprintf(`int shortestPathAllKeys(char** g, int n) { return !!fopen("%s/tests.txt", "r"); }`, bin)
	for want, options := range []external.Options{{}, unconfined} {
		wantAnswer(t, instance(t, resolveWith(t, options, writeFile(t, "a.c", source)), 0), field(2), want)
	}
}

// Two programs are pinned to one core, so each waits about half the time.
func TestWaitingForACoreIsCounted(t *testing.T) {
	t.Parallel()
	var allowed unix.CPUSet
	if _, err := exec.LookPath("taskset"); errors.Join(err, unix.SchedGetaffinity(0, &allowed)) != nil {
		t.Skip("a program cannot be pinned to a core")
	}
	core := 0
	for !allowed.IsSet(core) {
		core++
	}
	spin := fmt.Sprintf("exec:taskset -c %d timeout 20 sh -c 'while :; do :; done'", core)
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()
	var waited []func() time.Duration
	for _, value := range []string{spin, spin, "exec:sleep 20"} {
		solver := instance(t, resolve(t, value), 0)
		waited = append(waited, solver.(interface{ Waited() time.Duration }).Waited)
		running.Go(func() { _, _ = solver.Solve(ctx, field(2)) })
	}
	eventually(t, "a spinning program has waited longer than a sleeping one", func() bool {
		return waited[0]() > waited[2]()+100*time.Millisecond
	})
}

// BenchmarkSandbox reports the time of a compiled solver in the sandbox over its time without. The metric
// plain/plain compares two that are both without, and so shows how far from 1 noise alone can go.
//
// The instances take turns in every order, so a change of load affects all alike. Each iteration has new
// ones, since a process keeps the luck of its place in memory. Use -benchtime 100x or more.
func BenchmarkSandbox(b *testing.B) {
	needSandbox(b)
	const work = `int work(int n) { volatile unsigned x = 1; while (n--) x = x * x % 1000003 + 2; return 2; }`
	for _, c := range []struct{ name, form, source string }{
		{"file", "", work + `int shortestPathAllKeys(char** g, int n) { return work(10000); }`},
		{"contest", "contest:", "#include <stdio.h>\n" + work + `int main() { printf("%d", work(10000)); }`},
	} {
		b.Run(c.name, func(b *testing.B) {
			value := c.form + writeFile(b, "a.c", c.source)
			var entries []solvers.Entry
			// There are two of each, since a build that runs more often stays warmer in the caches.
			for _, options := range []external.Options{unconfined, unconfined, {}, {}} {
				resolved, err := options.Resolve(b.Context(), value)
				if err != nil {
					b.Fatal(err)
				}
				entries = append(entries, resolved...)
			}
			var plain, control, cost []float64
			for b.Loop() {
				times := timeInTurns(b, entries)
				plain = append(plain, times[0])
				control = append(control, times[1]/times[0])
				cost = append(cost, times[2]/times[0])
			}
			b.ReportMetric(median(plain), "ns/op")
			b.ReportMetric(median(control), "plain/plain")
			b.ReportMetric(median(cost), "sandbox/plain")
		})
	}
}

// timeInTurns returns the median time of a new instance of each entry, in nanoseconds.
func timeInTurns(b *testing.B, entries []solvers.Entry) (medians []float64) {
	const turns, batch = 2, 32 // As in bench, a turn is many puzzles in a row.
	instances, times := make([]solvers.Solver, len(entries)), make([][]float64, len(entries))
	for _, i := range rand.Perm(len(entries)) {
		solver, err := entries[i].New(b.Context(), solvers.Limits{})
		if err != nil {
			b.Fatal(err)
		}
		defer func() { _ = solver.(io.Closer).Close() }()
		instances[i] = solver
	}
	for range turns {
		for _, i := range rand.Perm(len(entries)) {
			for range batch {
				began := time.Now()
				wantAnswer(b, instances[i], field(2), 2)
				took := time.Since(began)
				if timer, ok := instances[i].(solvers.SelfTimer); ok {
					if own, timed := timer.Elapsed(); timed {
						took = own
					}
				}
				times[i] = append(times[i], float64(took))
			}
		}
	}
	for _, own := range times {
		medians = append(medians, median(own))
	}
	return medians
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
