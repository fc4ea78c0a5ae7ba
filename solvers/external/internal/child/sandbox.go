package child

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/keymaze/keymaze/solvers"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

// A Sandbox says what a program may reach, beside the system's libraries and a private folder, which
// is its home and temporary folder and is empty whenever a process starts. It has no network, cannot
// touch other processes, and sees only a short environment. Where the system is [Unable] to enforce
// that, it still gets the private folder and the short environment.
type Sandbox struct {
	// Read holds the files and folders that it may read and run. Missing ones are left out.
	Read []string
	// Env is added to the short environment.
	Env []string
}

// Installation returns the folders in which software is installed under a prefix. The prefix itself
// may also hold a user's work, as /usr/src and a project with a virtual environment do.
func Installation(prefix string) []string {
	var folders []string
	for _, name := range []string{"bin", "sbin", "lib", "lib32", "lib64", "libexec", "include"} {
		folders = append(folders, filepath.Join(prefix, name))
	}
	return folders
}

// systemPaths returns what every program may read.
func systemPaths() []string {
	settings, _ := filepath.Glob("/etc/java*") // The pattern is well formed.
	return slices.Concat(Installation("/"), Installation("/usr"), Installation("/usr/local"), settings, []string{
		"/usr/share", "/nix/store", "/gnu/store",
		"/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d", "/etc/localtime", "/etc/timezone", "/etc/passwd",
		"/etc/nsswitch.conf", "/etc/os-release", "/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf",
		"/etc/crypto-policies", "/dev/zero", "/dev/random", "/dev/urandom",
		// Runtimes read their own stacks and limits here, and a rule cannot name a process yet to start.
		"/proc", "/sys/devices/system/cpu", "/sys/devices/system/node", "/sys/fs/cgroup", "/sys/kernel/mm",
	})
}

// An enclosure is a sandbox that is ready for one process after another. Its zero value is none.
type enclosure struct {
	private  string
	made     time.Time
	shortEnv []string
	jail     *jail // nil where the system cannot confine
}

// prepare sets up the sandbox, or empties its private folder if that is done already.
func (l *Launcher) prepare() (err error) {
	switch {
	case l.Sandbox == nil:
	case l.private == "":
		err = l.enclose()
	default:
		err = l.empty()
	}
	if err != nil {
		return fmt.Errorf("%w: setting up its sandbox: %w", solvers.ErrMachine, err)
	}
	return nil
}

func (l *Launcher) enclose() (err error) {
	l.private, err = MkdirTemp()
	if err != nil {
		return err
	}
	read := slices.Concat(systemPaths(), l.Sandbox.Read, l.Read)
	l.shortEnv = slices.Concat(shortEnvironment(l.private, read), l.Sandbox.Env)
	l.made = time.Now().Add(-time.Second) // The times of files are coarse.
	if Unable() == nil {
		l.jail, err = newJail(read, slices.Concat(l.Write, []string{l.private}))
	}
	if err != nil {
		return errors.Join(err, l.remove())
	}
	return nil
}

func shortEnvironment(private string, read []string) []string {
	path := filepath.SplitList(os.Getenv("PATH"))
	if Unable() == nil {
		// A search of the PATH would stop at a program that cannot be run, such as a version manager's shim.
		path = slices.DeleteFunc(path, func(dir string) bool {
			isOpen := func(path string) bool { return paths.Within(path, dir) || filepath.Dir(path) == dir }
			return !slices.ContainsFunc(read, isOpen)
		})
		for _, dir := range []string{"/usr/bin", "/bin"} { // The PATH may have had only links to them.
			if !slices.Contains(path, dir) {
				path = append(path, dir)
			}
		}
	}
	env := []string{"PATH=" + strings.Join(path, string(filepath.ListSeparator)), "LANG=C.UTF-8"}
	for _, name := range []string{"HOME", "USERPROFILE", "TMPDIR", "TMP", "TEMP"} {
		env = append(env, name+"="+private)
	}
	// The compilers of macOS and Windows find their parts by these.
	for _, name := range []string{"SDKROOT", "DEVELOPER_DIR", "PATHEXT", "ProgramData", "ProgramFiles(x86)"} {
		if value := os.Getenv(name); value != "" {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// written returns the size of the new files in the private folder and around the program's current one.
// It stops counting past the memory limit.
func (l *Launcher) written() (total int64) {
	const block = 4096 // What even an empty file is taken to cost.
	elsewhere := func(dir string) bool { return !paths.Within(dir, cmp.Or(l.Dir, l.private)) }
	for _, dir := range append(slices.DeleteFunc(slices.Clone(l.Write), elsewhere), l.private) {
		walk(dir, func(info fs.FileInfo) bool {
			if info.ModTime().After(l.made) {
				total += min(max(info.Size(), block), l.Memory+1)
			}
			return total <= l.Memory
		})
	}
	return total
}

// empty removes what a process left in the private folder. The folder itself must stay, since the
// right to write goes with it and not with its name.
func (e *enclosure) empty() error {
	entries, err := os.ReadDir(e.private)
	for _, entry := range entries {
		err = errors.Join(err, removeAll(filepath.Join(e.private, entry.Name())))
	}
	return err
}

func (e *enclosure) remove() error {
	defer func() { *e = enclosure{} }()
	if e.jail != nil {
		e.jail.close()
	}
	return removeAll(e.private)
}
