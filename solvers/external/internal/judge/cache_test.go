package judge

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func nameOf(n int) string { return fmt.Sprintf("test-%032x", n) }

func fillMiB(dir string) error { return WriteFiles(dir, tree{"data": strings.Repeat("x", 1<<20)}) }

func TestCacheDropsWhatWasUsedLongestAgo(t *testing.T) {
	root := plant(t, tree{"notes/mine.txt": "", draftPrefix + "1/data": ""})
	t.Setenv(cacheVariable, root)
	t.Setenv(sizeVariable, "5MiB")
	room.Store(0) // As in a new run.
	age := func(name string, hours int) {
		then := time.Now().Add(-time.Duration(hours) * time.Hour)
		if err := os.Chtimes(filepath.Join(root, name), then, then); err != nil {
			t.Fatal(err)
		}
	}
	for n := 1; n <= 6; n++ { // Earlier runs have left these, the oldest first.
		write(t, root, tree{nameOf(n) + "/" + seal: "", nameOf(n) + "/data": strings.Repeat("x", 1<<20-8<<10)})
		age(nameOf(n), 100-n)
	}
	age("notes", 1000)
	age(draftPrefix+"1", 48)

	anotherRun := lockOf(root, nameOf(1))
	if err := anotherRun.RLock(); err != nil {
		t.Skip(err)
	}
	defer func() { _ = anotherRun.Close() }()
	if lookUp(nameOf(2)) == "" {
		t.Fatal("a build is not found")
	}
	if _, err := cached(nameOf(7), nil, fillMiB); err != nil {
		t.Fatal(err)
	}

	entries, _ := os.ReadDir(root)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	if want := []string{lockFolder, "notes", nameOf(1), nameOf(2), nameOf(6), nameOf(7)}; !slices.Equal(got, want) {
		t.Errorf("the cache holds %q, want %q", got, want)
	}
}

func TestOneProcessBuildsNothingTwice(t *testing.T) {
	t.Parallel()
	var builds atomic.Int32
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			_, err := cached(nameOf(100), nil, func(dir string) error {
				builds.Add(1)
				return fillMiB(dir)
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if builds.Load() != 1 {
		t.Errorf("there were %d builds", builds.Load())
	}
}

func TestBadCacheSize(t *testing.T) {
	t.Setenv(sizeVariable, "plenty")
	if _, err := cached(nameOf(101), nil, fillMiB); err == nil || !strings.Contains(err.Error(), sizeVariable) {
		t.Errorf("the error is %v", err)
	}
}
