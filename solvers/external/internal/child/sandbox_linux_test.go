package child

import (
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/keymaze/keymaze/solvers"
)

func newFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "secret")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func newProcess(t *testing.T) string {
	sleeper := exec.CommandContext(t.Context(), "sleep", "30")
	if err := sleeper.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = sleeper.Wait() })
	return strconv.Itoa(sleeper.Process.Pid)
}

func newSocket(network string) func(*testing.T) string {
	return func(t *testing.T) string {
		address := "127.0.0.1:0"
		if strings.HasPrefix(network, "unix") {
			address = filepath.Join(must(MkdirTemp()), "socket") // A test's own folder has too long a name.
		}
		if network == "udp" || network == "unixgram" {
			socket := must(net.ListenPacket(network, address))
			t.Cleanup(func() { _ = socket.Close() })
			return socket.LocalAddr().String()
		}
		socket := must(net.Listen(network, address))
		t.Cleanup(func() { _ = socket.Close() })
		return socket.Addr().String()
	}
}

func TestRefusals(t *testing.T) {
	needJail(t)
	for _, c := range []struct {
		role   string
		target func(*testing.T) string
	}{
		{"read", newFile}, {"write", newFile}, {"remove", newFile}, {"truncate", newFile}, {"empty", newFile},
		{"link", newFile}, {"run", newFile},
		{"list", (*testing.T).TempDir},
		{"write", func(t *testing.T) string { return filepath.Join(t.TempDir(), "new") }},
		{"tcp", newSocket("tcp")}, {"udp", newSocket("udp")},
		{"unix", newSocket("unix")}, {"datagram", newSocket("unixgram")},
		{"signal", newProcess}, {"limit", newProcess}, {"read any thread", newProcess},
		{"signal any thread", func(*testing.T) string { return strconv.Itoa(os.Getpid()) }},
	} {
		t.Run(c.role, func(t *testing.T) {
			if strings.HasPrefix(c.role, "signal") && !strings.Contains(Enforced(), "signals") {
				t.Skip("this kernel cannot confine signals")
			}
			target := c.target(t)
			output, err := Run(t.Context(), actor(&Sandbox{}, c.role, target))
			if err == nil || c.role != "link" && !strings.Contains(output, "--no-sandbox") {
				t.Errorf("in a sandbox: got error %v and output %q, want a refusal", err, output)
			}
			if output, err := Run(t.Context(), actor(nil, c.role, target)); err != nil {
				t.Errorf("without a sandbox: %v\n%s", err, output)
			}
		})
	}
}

// The control is that of TestRefusals, since this process stays closed once it has confined another.
func TestOwnEnvironmentIsClosed(t *testing.T) {
	needJail(t)
	output, err := Run(t.Context(), actor(&Sandbox{}, "read any thread", strconv.Itoa(os.Getpid())))
	if err == nil || !strings.Contains(output, "permission denied") {
		t.Errorf("got error %v and output %q, want a refusal", err, output)
	}
}

func TestInheritedFilesAreClosed(t *testing.T) {
	needJail(t)
	for _, confined := range []bool{true, false} {
		file := must(os.Open(newFile(t)))
		host := exec.Command(must(os.Executable()), actFlag, "host", strconv.FormatBool(confined))
		host.ExtraFiles = []*os.File{file}
		output, err := host.Output()
		closeAll(file)
		if err != nil || strings.Contains(string(output), "#!") == confined {
			t.Errorf("confined: %t; got error %v and output %q", confined, err, output)
		}
	}
}

func TestReadableFilesCannotBeChanged(t *testing.T) {
	needJail(t)
	describe := func(path string) string {
		info := must(os.Stat(path))
		return fmt.Sprint(info.Mode(), info.Size(), info.ModTime())
	}
	for _, role := range []string{"write", "empty", "chmod", "touch"} {
		path := newFile(t)
		before := describe(path)
		_, _ = Run(t.Context(), actor(&Sandbox{Read: []string{filepath.Dir(path)}}, role, path))
		if after := describe(path); after != before {
			t.Errorf("%s in a sandbox turned %s into %s", role, before, after)
		}
		if _, err := Run(t.Context(), actor(nil, role, path)); err != nil || describe(path) == before {
			t.Errorf("%s without a sandbox changed nothing, with error %v", role, err)
		}
	}
}

func TestWhatIsAllowed(t *testing.T) {
	file, dir := newFile(t), t.TempDir()
	sandbox := &Sandbox{Read: []string{file, filepath.Join(dir, "missing")}}
	for _, command := range []Command{
		actor(sandbox, "read", file), actor(sandbox, "run", file), actor(sandbox, "write", filepath.Join(dir, "new")),
		actor(sandbox, "streams", ""), actor(sandbox, "signal own child", ""),
		actor(sandbox, "read", "/proc/self/status"),
		script(sandbox, `set -e; mkdir a b; echo 1 >a/x; mv a/x b; cp -p b/x y; touch y; chmod 600 y; : >/dev/null`),
	} {
		command.Write = []string{dir}
		if output, err := Run(t.Context(), command); err != nil {
			t.Errorf("%q: %v\n%s", command.Args[1:], err, output)
		}
	}
}

func TestShortEnvironment(t *testing.T) {
	t.Setenv("MOCK_TOKEN", "secret")
	const show = `echo "$MOCK_TOKEN,$GIVEN"; [ "$HOME" -ef . ] && [ "$TMPDIR" -ef . ] && echo private; true`
	for sandbox, want := range map[*Sandbox]string{{Env: []string{"GIVEN=1"}}: ",1\nprivate\n", nil: "secret,\n"} {
		if got, err := Run(t.Context(), script(sandbox, show)); got != want || err != nil {
			t.Errorf("in %v: got %q and error %v, want %q", sandbox, got, err, want)
		}
	}
}

func TestPrivateFolderStartsEmptyAndGoes(t *testing.T) {
	const litter = `umask 477 && mkdir unlistable && echo >unlistable/file && printf %s "$HOME"`
	l := launcher(t, script(&Sandbox{}, litter), testLimit)
	var dir string
	for range 2 {
		process := start(t, l, false)
		dir = string(must(io.ReadAll(process)))
		if state := process.Wait(); !state.Success() {
			t.Fatalf("%v\n%s", state, &process.Stderr)
		}
		process.Close()
	}
	if err := l.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(dir); dir == "" || !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the folder %q is left, with error %v", dir, err)
	}
}

func TestUnconfinedToolLeavesNoTemporaryFile(t *testing.T) {
	path, err := Run(t.Context(), script(nil, `: >"${TMPDIR:?}/half.o" && printf %s "$TMPDIR/half.o"`))
	if _, gone := os.Stat(path); err != nil || !errors.Is(gone, os.ErrNotExist) {
		t.Errorf("%q is left, with error %v", path, err)
	}
}

func TestDaemonEndsWithItsProgram(t *testing.T) {
	needJail(t)
	l := launcher(t, actor(&Sandbox{}, "daemon", ""), math.MaxInt64)
	pid := number(string(must(io.ReadAll(start(t, l, true)))))
	eventually(t, "the daemon is gone", func() bool {
		stat := string(readProc(pid, "stat"))
		return stat == "" || strings.Contains(stat, ") Z ")
	})
}

func TestRunaways(t *testing.T) {
	forks := fmt.Sprintf(`for i in $(seq %d); do sleep 30 & done; wait`, maxProcesses)
	for _, c := range []struct {
		command Command
		limit   int64
		want    string
	}{
		{actor(&Sandbox{}, "memory", ""), testLimit, "it used more than 32 MiB"},
		{script(&Sandbox{}, "truncate -s 33M large; sleep 30"), testLimit, "32 MiB of scratch files"},
		{script(&Sandbox{}, "sleep 0.02; truncate -s 17M last"), 16 << 20, "16 MiB of scratch files"},
		{script(&Sandbox{}, "for i in $(seq 2100); do : >$i; done; sleep 30"), 8 << 20, "8.0 MiB of scratch files"},
		{actor(&Sandbox{}, "nameless file", ""), 4 * testLimit, "128 MiB of scratch files"},
		{script(&Sandbox{}, forks), math.MaxInt64, "256 processes"},
		{actor(&Sandbox{}, "threads", ""), math.MaxInt64, "2048 threads"},
	} {
		t.Run(c.want, func(t *testing.T) {
			process := start(t, launcher(t, c.command, c.limit), false)
			process.idle() // Work between puzzles counts too.
			process.Wait()
			err := process.stopped("")
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Fatalf("got %v\n%s", err, &process.Stderr)
			}
			if errors.Is(err, solvers.ErrMemory) != strings.Contains(c.want, "MiB") {
				t.Errorf("%v has the wrong verdict", err)
			}
		})
	}
}

func TestLateProgramFailsWithTheGivenError(t *testing.T) {
	late := errors.New("late")
	process := start(t, launcher(t, script(&Sandbox{}, "sleep 30"), testLimit), false)
	process.KillAfter(20*time.Millisecond, late)
	if err := process.whyEnded(t.Context()); !errors.Is(err, late) {
		t.Errorf("got %v", err)
	}
}

func TestReplyLiftsTheDeadline(t *testing.T) {
	process := start(t, launcher(t, script(&Sandbox{}, "echo; exec sleep 30"), testLimit), false)
	process.KillAfter(patience, errors.New("late"))
	err := process.Ask(t.Context(), nil, func() error { return second(process.Read(make([]byte, 1))) }, process.Kill)
	if err != nil || process.late != nil {
		t.Errorf("got error %v, with the deadline %v left", err, process.late)
	}
}

func TestOnlyTheMachinesFaultsAreCalledSo(t *testing.T) {
	unreadable := Command{Args: []string{filepath.Join(t.TempDir(), "missing")}}
	if _, err := Run(t.Context(), unreadable); err == nil || errors.Is(err, solvers.ErrMachine) {
		t.Errorf("a user's missing command gave %v", err)
	}
	unreadable.Sandbox = &Sandbox{}
	if _, err := Run(t.Context(), unreadable); !errors.Is(err, solvers.ErrMachine) {
		t.Errorf("a missing build gave %v", err)
	}
	_, err := Run(t.Context(), script(&Sandbox{}, "echo No space left on device; exit 1"))
	if err == nil || errors.Is(err, solvers.ErrMachine) {
		t.Errorf("a false claim of a full disk gave %v", err)
	}
}

func TestFailureToForkIsTheMachines(t *testing.T) {
	const fails = "echo gcc: vfork: Resource temporarily unavailable; exit 1"
	for text, want := range map[string]string{fails: "true", "exit 1": "false"} {
		if got, err := Run(t.Context(), actor(nil, "short host", text)); got != want || err != nil {
			t.Errorf("%q, under a low limit on processes: got %q and error %v, want %s", text, got, err, want)
		}
	}
	if _, err := Run(t.Context(), script(&Sandbox{}, fails)); errors.Is(err, solvers.ErrMachine) && !shortOfTasks() {
		t.Errorf("a false claim of a failure to fork gave %v", err)
	}
}
