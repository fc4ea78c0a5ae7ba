package judge

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/gofrs/flock"

	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

const (
	cacheVariable = "KEYMAZE_CACHE"
	draftPrefix   = "keymaze-draft-"
	// seal is a file in each finished folder. Nothing reads it, so a cleaner of old files, as
	// clusters and temporary folders have, takes it no later than the others.
	seal = "complete"

	sizeVariable = "KEYMAZE_CACHE_SIZE"
	defaultSize  = "2GiB"
	// leastUse is what the smallest build counts as, which bounds their number and so the time to list them.
	leastUse   = 256 << 10
	lockFolder = "locks"
	// A draft this old was left by a process that was killed while building.
	draftLifetime = 24 * time.Hour
	// Where there are no locks, a build is taken to be in use for this long.
	longestRun = 7 * 24 * time.Hour
)

// lockOf returns the lock that guards a build. Builds share 256 locks, so that a run of thousands of
// solutions does not run out of file descriptors.
func lockOf(root, name string) *flock.Flock {
	_ = os.MkdirAll(filepath.Join(root, lockFolder), 0o755) // If that fails, so does locking.
	return flock.New(filepath.Join(root, lockFolder, name[len(name)-2:]), flock.SetFlag(os.O_CREATE|os.O_RDWR))
}

// held has the locks that this process holds until it ends, by path.
var held sync.Map

// lookUp returns the cache's folder of that name, or "" if there is none. No process drops it while this one runs.
func lookUp(name string) string {
	root, err := cacheRoot()
	if err != nil {
		return ""
	}
	lock := lockOf(root, name)
	shared, _ := held.LoadOrStore(lock.Path(), lock)
	_ = shared.(*flock.Flock).RLock() // Without locks, the time of use protects it.
	dir, now := filepath.Join(root, name), time.Now()
	_ = os.Chtimes(dir, now, now) // A cache that cannot be changed drops nothing.
	if !sealed(dir) {
		return ""
	}
	return dir
}

// filling holds a *sync.Mutex for each name, so that this process builds nothing twice.
var filling sync.Map

// room is how many more bytes this process may add before it trims the cache. So its first build trims it too.
var room atomic.Int64

// cached returns the cache's folder of that name. If there is none, it makes one with some files in it, which
// finish may add to.
//
// A folder is filled under another name and then renamed, so it is whole or absent. Processes that
// race each build their own and the first wins, which needs no locks: network file systems often
// have none.
func cached(name string, files map[string]string, finish func(dir string) error) (string, error) {
	mutex, _ := filling.LoadOrStore(name, new(sync.Mutex))
	mutex.(*sync.Mutex).Lock()
	defer mutex.(*sync.Mutex).Unlock()
	if dir := lookUp(name); dir != "" {
		return dir, nil
	}
	size := cmp.Or(os.Getenv(sizeVariable), defaultSize)
	limit, err := humanize.ParseBytes(size)
	if err != nil {
		return "", machineFault(fmt.Errorf("%s is %q, which is not a size such as %s", sizeVariable, size, defaultSize))
	}
	root, err := cacheRoot()
	var draft string
	if err == nil {
		draft, err = newDraft(root)
	}
	if err != nil {
		const advice = "nowhere to build: set " + cacheVariable + " to a folder that you can write to"
		return "", machineFault(fmt.Errorf("%s\n%w", advice, err))
	}
	defer func() { _ = os.RemoveAll(draft) }()
	if err = WriteFiles(draft, files); err == nil && finish != nil {
		err = finish(draft)
	}
	if err != nil {
		return "", err
	}
	dir := filepath.Join(root, name)
	if paths.Exists(dir) && !sealed(dir) {
		_ = os.RemoveAll(dir) // If that fails, so does the rename.
	}
	if err = os.WriteFile(filepath.Join(draft, seal), nil, 0o644); err == nil {
		err = os.Rename(draft, dir)
	}
	if err != nil && !sealed(dir) {
		return "", machineFault(err)
	}
	tenth := int64(min(limit, 1<<62) / 10)
	if room.Add(-diskUse(dir)) < 0 && room.Swap(tenth) < 0 { // Of builds that end together, only one trims.
		trim(root, 9*tenth)
	}
	return dir, nil
}

func cacheRoot() (string, error) {
	if root := os.Getenv(cacheVariable); root != "" {
		return filepath.Abs(root)
	}
	if dir, err := os.UserCacheDir(); err == nil && writable(filepath.Join(dir, "keymaze")) {
		return filepath.Abs(filepath.Join(dir, "keymaze"))
	}
	// This name can be guessed and what the folder holds gets run, so it must be the user's alone.
	root := filepath.Join(os.TempDir(), fmt.Sprintf("keymaze-cache-%d", os.Getuid()))
	if err := os.MkdirAll(root, 0o700); err != nil {
		return "", err
	}
	if info, err := os.Lstat(root); err != nil || !info.IsDir() || !private(info) {
		return "", fmt.Errorf("%s is not a folder of yours alone", root)
	}
	return filepath.Abs(root)
}

func writable(dir string) bool {
	draft, err := newDraft(dir)
	return err == nil && os.Remove(draft) == nil
}

func newDraft(root string) (string, error) {
	if err := os.MkdirAll(root, 0o755); err != nil {
		return "", err
	}
	return os.MkdirTemp(root, draftPrefix)
}

func sealed(dir string) bool { return paths.Exists(filepath.Join(dir, seal)) }

// buildName matches the folders that may be dropped. The user may keep other things beside them.
var buildName = lazy.Regexp(`^[a-z]+-[0-9a-f]{32}$`)

// trim drops the builds that were used longest ago until the cache is no larger than size.
func trim(root string, size int64) {
	var total int64
	var builds []fs.FileInfo
	sizes := map[string]int64{}
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		info, err := entry.Info()
		switch path := filepath.Join(root, entry.Name()); {
		case err != nil:
		case strings.HasPrefix(info.Name(), draftPrefix) && time.Since(info.ModTime()) > draftLifetime:
			_ = os.RemoveAll(path)
		case buildName().MatchString(info.Name()):
			builds = append(builds, info)
			sizes[info.Name()] = diskUse(path)
			total += sizes[info.Name()]
		}
	}
	slices.SortFunc(builds, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, build := range builds {
		if total > size && drop(root, build) {
			total -= sizes[build.Name()]
		}
	}
}

// drop removes a build, unless some run is using it.
func drop(root string, build fs.FileInfo) bool {
	lock := lockOf(root, build.Name())
	if _, ours := held.Load(lock.Path()); ours {
		return false
	}
	defer func() { _ = lock.Close() }()
	locked, err := lock.TryLock()
	if !locked && (err == nil || time.Since(build.ModTime()) < longestRun) {
		return false
	}
	dir := filepath.Join(root, build.Name())
	_ = os.Remove(filepath.Join(dir, seal)) // First, so that what an interruption leaves is not used.
	return os.RemoveAll(dir) == nil
}

func diskUse(dir string) (total int64) {
	_ = filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil { // Another process may have dropped it.
			total += info.Size()
		}
		return nil
	})
	return max(total, leastUse)
}
