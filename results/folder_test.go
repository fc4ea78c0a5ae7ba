package results

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
)

func TestLockGoesOnOnlyWhereThereAreNoLocks(t *testing.T) {
	defer func(original func(*flock.Flock) (bool, error)) { tryLock = original }(tryLock)
	for errno, goesOn := range map[syscall.Errno]bool{syscall.ENOSYS: true, syscall.ENOLCK: true, syscall.EIO: false} {
		tryLock = func(*flock.Flock) (bool, error) { return false, &os.PathError{Op: "flock", Err: errno} }
		if lock, err := lockFolder(t.TempDir()); (err == nil) != goesOn || goesOn && lock.Locked() {
			t.Errorf("%v: got %v, %v", errno, lock, err)
		}
	}
}

func TestLockFileIsOpenedForWriting(t *testing.T) {
	dir := t.TempDir()
	lock, err := lockFolder(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = lock.Unlock() }()
	links, _ := filepath.Glob("/proc/self/fd/*")
	for _, link := range links {
		if target, _ := os.Readlink(link); target == filepath.Join(dir, lockFile) {
			if info, err := os.Lstat(link); err != nil || info.Mode()&0o200 == 0 {
				t.Errorf("the lock is open as %v: %v", info, err)
			}
			return
		}
	}
	t.Skip("/proc does not show how files are open")
}
