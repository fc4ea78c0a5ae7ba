package child

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"
	"golang.org/x/sys/unix"

	"github.com/keymaze/keymaze/solvers"
)

const (
	actFlag = "act"
	// patience is for what should happen at once, on a machine that may be busy. An actor ends by
	// itself after that long, and takes a bounded amount of everything, in case a guard is broken.
	patience = 30 * time.Second
)

func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == actFlag {
		time.AfterFunc(patience, func() { os.Exit(9) })
		if err := roles[os.Args[2]](os.Args[3]); err != nil {
			log.Fatal(err)
		}
		return
	}
	goleak.VerifyTestMain(m, goleak.Cleanup(func(status int) {
		_ = RemoveTemp()
		os.Exit(status)
	}))
}

// roles are what the test binary can do as a child, each to one target.
var roles = map[string]func(target string) error{
	"read":     func(path string) error { return second(os.ReadFile(path)) },
	"list":     func(path string) error { return second(os.ReadDir(path)) },
	"write":    func(path string) error { return os.WriteFile(path, []byte("spoilt"), 0o600) },
	"remove":   os.Remove,
	"truncate": func(path string) error { return os.Truncate(path, 0) },
	"empty":    func(path string) error { return second(os.OpenFile(path, os.O_RDONLY|os.O_TRUNC, 0)) },
	"link":     func(path string) error { return os.Link(path, filepath.Join(os.TempDir(), "link")) },
	"run":      func(path string) error { return exec.Command(path).Run() },
	"chmod":    func(path string) error { return os.Chmod(path, 0o500) },
	"touch":    func(path string) error { return os.Chtimes(path, time.Unix(1, 0), time.Unix(1, 0)) },

	"tcp":      func(address string) error { return second(net.Dial("tcp", address)) },
	"udp":      func(address string) error { return second(net.Dial("udp", address)) },
	"unix":     func(address string) error { return second(net.Dial("unix", address)) },
	"datagram": sendFromPair,
	"streams":  func(string) error { return second(unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)) },

	"signal": func(pid string) error { return unix.Kill(number(pid), 0) },
	"limit": func(pid string) error {
		return unix.Prlimit(number(pid), unix.RLIMIT_CORE, &unix.Rlimit{}, nil)
	},
	"signal any thread": anyThread(func(thread int) error { return unix.Kill(thread, 0) }),
	"read any thread": anyThread(func(thread int) error {
		return second(os.ReadFile(fmt.Sprintf("/proc/%d/environ", thread)))
	}),
	"signal own child": func(string) error {
		sleeper := exec.Command("sleep", "30")
		if err := sleeper.Start(); err != nil {
			return err
		}
		return sleeper.Process.Kill()
	},

	"host": func(confined string) error {
		sandbox := map[string]*Sandbox{"true": {}}[confined]
		output, _ := Run(context.Background(), script(sandbox, "cat <&3"))
		return second(fmt.Print(output))
	},
	"short host": func(text string) error {
		var machine unix.Sysinfo_t
		err := unix.Sysinfo(&machine)
		limit := uint64(machine.Procs) + maxThreads/2
		if err = errors.Join(err, unix.Setrlimit(unix.RLIMIT_NPROC, &unix.Rlimit{Cur: limit, Max: limit})); err != nil {
			return err
		}
		_, err = Run(context.Background(), script(&Sandbox{}, text))
		return second(fmt.Print(errors.Is(err, solvers.ErrMachine)))
	},
	"daemon": func(string) error {
		daemon := exec.Command("sleep", "30")
		daemon.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		if err := daemon.Start(); err != nil {
			return err
		}
		return second(fmt.Print(daemon.Process.Pid))
	},
	"memory": staying(func() error {
		hoard = bytes.Repeat([]byte{1}, 2*testLimit)
		return nil
	}),
	"nameless file": staying(func() error {
		fd, err := unix.Open(".", unix.O_TMPFILE|unix.O_WRONLY, 0o600)
		block := make([]byte, 1<<20)
		for range 4*testLimit>>20 + 1 {
			err = errors.Join(err, second(unix.Write(fd, block)))
		}
		return err
	}),
	"threads": staying(func() error {
		for range maxThreads {
			go func() {
				runtime.LockOSThread()
				time.Sleep(patience)
			}()
		}
		return nil
	}),
}

var hoard []byte

func second[T any](_ T, err error) error { return err }

func number(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil || n <= 0 {
		log.Fatalf("%q is no process", text)
	}
	return n
}

func staying(do func() error) func(string) error {
	return func(string) error {
		if err := do(); err != nil {
			return err
		}
		return second(io.ReadAll(os.Stdin))
	}
}

// anyThread succeeds if do does on some thread of a process.
func anyThread(do func(thread int) error) func(string) error {
	return func(pid string) error {
		err := errors.New("it has no threads")
		for _, thread := range numbersIn("/proc/" + pid + "/task") {
			if err = do(thread); err == nil {
				break
			}
		}
		return err
	}
}

func sendFromPair(address string) error {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	return unix.Sendto(pair[0], []byte("hello"), 0, &unix.SockaddrUnix{Name: address})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// actor returns the command that makes the test binary play a role.
func actor(sandbox *Sandbox, role, target string) Command {
	self := must(os.Executable())
	return Command{Args: []string{self, actFlag, role, target}, Sandbox: sandbox, Read: []string{self}}
}

func script(sandbox *Sandbox, text string) Command {
	return Command{Args: []string{shell, "-c", text}, Sandbox: sandbox}
}

func needJail(t testing.TB) {
	if err := Unable(); err != nil {
		t.Skip(err)
	}
}

const testLimit = 32 << 20

func launcher(t testing.TB, command Command, limit int64) *Launcher {
	command.Memory = limit
	l := NewLauncher(command)
	t.Cleanup(func() {
		if err := l.Close(); err != nil {
			t.Error(err)
		}
	})
	return l
}

func start(t testing.TB, l *Launcher, brief bool) *Process {
	t.Helper()
	process, err := l.start(brief)
	if err != nil {
		t.Fatal(err)
	}
	return process
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience / 2); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
