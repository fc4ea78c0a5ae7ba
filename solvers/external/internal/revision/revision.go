// Package revision takes a solution's files out of a git repository, as they were at a commit. It runs the
// user's git with an index and a work tree of its own, so the user's are never touched.
package revision

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/judge"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

// A Version is a solution as of one commit.
type Version struct {
	Hash, Short, Subject string
	// Entry lies in a copy of its files. Flags are the user's, with the paths in them moved there.
	Entry string
	Flags []string
	// Err says why its files could not be listed, as when it includes one that is missing.
	Err error
	// Skip is how many versions of other branches are listed between this one and the one that it changed.
	Skip int
}

// IsRange reports whether a revision is of the form A..B.
func IsRange(revision string) bool { return strings.Contains(revision, "..") }

// Versions returns a solution as of one commit, or as of each commit of a range that changed any of its files.
func Versions(ctx context.Context, path, revision string, options judge.Options) ([]Version, error) {
	if revision == "" {
		return nil, errors.New("there is no revision after the @")
	}
	h := history{path: path, options: options, states: map[string]state{}}
	if err := h.open(ctx); err != nil {
		return nil, err
	}
	// Parents come before their children. A single commit is given none, so that it counts whatever it changed.
	listing := []string{"rev-list", "--format=%H%x00%h%x00%s%x00%P", "--topo-order", "--reverse"}
	if !IsRange(revision) {
		listing = []string{"rev-list", "--format=%H%x00%h%x00%s%x00", "--no-walk"}
	}
	log, err := h.git(ctx, append(listing, "--end-of-options", revision, "--")...)
	last := ""
	for line := range strings.SplitSeq(log, "\n") {
		if fields := strings.Split(line, "\x00"); len(fields) == 4 && err == nil {
			parent, _, _ := strings.Cut(fields[3], " ")
			last = fields[0]
			err = h.visit(ctx, Version{Hash: fields[0], Short: fields[1], Subject: fields[2]}, parent)
		}
	}
	switch {
	case err != nil || h.versions != nil:
		return h.versions, err
	case last == "":
		return nil, fmt.Errorf("%s holds no commit", revision)
	case h.states[last].files == nil:
		return nil, fmt.Errorf("there is no file %s in %s", filepath.ToSlash(h.entry), revision)
	}
	return nil, fmt.Errorf("no commit in %s changed any of its files", revision)
}

// A history gathers the versions of one solution, commit by commit.
type history struct {
	// path is the entry file as the user names it, and entry its path in the repository.
	path, entry string
	options     judge.Options
	gitDir      string
	top         string // of the user's work tree
	// scratch holds the private index, the private work tree, and a folder of copied files for each version.
	scratch, workTree string

	states   map[string]state // by commit
	versions []Version
}

// A state is the solution's files at one commit. It has none if the entry file is missing.
type state struct {
	files  []string // relative to the root
	digest [sha256.Size]byte
	err    error
	// version counts the versions up to the one that has these files. It is 0 before the range.
	version int
}

// open finds the repository that holds the entry file, which may be gone by now, and makes a work tree for it.
func (h *history) open(ctx context.Context) error {
	dir, below := filepath.Dir(h.path), filepath.Base(h.path)
	for !paths.Exists(dir) && dir != filepath.Dir(dir) {
		dir, below = filepath.Dir(dir), filepath.Join(filepath.Base(dir), below)
	}
	words := []string{"-C", dir, "rev-parse", "--absolute-git-dir", "--show-toplevel", "--show-prefix"}
	output, err := run(exec.CommandContext(ctx, "git", words...))
	if err != nil {
		return err
	}
	lines := strings.Split(output, "\n")
	h.gitDir, h.top, h.entry = lines[0], lines[1], filepath.Join(lines[2], below)
	scratch, err := child.MkdirTemp()
	if err != nil {
		return err
	}
	h.scratch = paths.Real(scratch) // Compilers list real paths.
	h.workTree = filepath.Join(h.scratch, "tree")
	return os.Mkdir(h.workTree, 0o700)
}

// visit adds a commit to the versions if the solution differs from that of its first parent, which may be "".
func (h *history) visit(ctx context.Context, v Version, parent string) (err error) {
	before, known := h.states[parent]
	if parent != "" {
		if !known {
			if before, _, err = h.read(ctx, parent, nil); err != nil {
				return err
			}
		}
		// Listing files can take a compiler seconds, and most commits are about something else.
		if touched, err := h.touches(ctx, parent, v.Hash, before.files); err != nil || !touched && before.err == nil {
			h.states[v.Hash] = before
			return err
		}
	}
	now, contents, err := h.read(ctx, v.Hash, before.files)
	now.version = before.version
	if err == nil && now.files != nil && now.digest != before.digest {
		root := filepath.Join(h.scratch, v.Hash)
		err = judge.WriteFiles(root, contents)
		v.Entry, v.Flags = filepath.Join(root, h.entry), h.flagsIn(root)
		v.Err, v.Skip = now.err, len(h.versions)-before.version
		h.versions = append(h.versions, v)
		now.version = len(h.versions)
	}
	h.states[v.Hash] = now
	return err
}

// touches reports whether a commit changed one of some files, or added any, which may shadow one.
func (h *history) touches(ctx context.Context, parent, hash string, files []string) (bool, error) {
	output, err := h.git(ctx, "diff-tree", "-r", "-z", "--no-renames", "--name-status", parent, hash)
	for fields := strings.Split(output, "\x00"); len(fields) > 1; fields = fields[2:] {
		if fields[0] == "A" || slices.Contains(files, filepath.FromSlash(fields[1])) {
			return true, nil
		}
	}
	return false, err
}

// read checks a commit out, and returns its state and the contents of its files. Where those cannot be listed,
// it takes the likely ones.
func (h *history) read(ctx context.Context, hash string, likely []string) (s state, _ map[string]string, _ error) {
	// Git writes only the files that differ.
	if _, err := h.git(ctx, "read-tree", "--reset", "-u", "--no-recurse-submodules", hash); err != nil {
		return s, nil, err
	}
	entry, options := filepath.Join(h.workTree, h.entry), h.options
	if _, err := os.Stat(entry); errors.Is(err, os.ErrNotExist) {
		return s, nil, nil
	}
	options.Flags = h.flagsIn(h.workTree)
	listed, err := judge.Files(ctx, judge.Solution{Entry: entry, Shown: h.path}, options)
	if s.err = err; err != nil {
		for _, file := range likely {
			listed = append(listed, filepath.Join(h.workTree, file))
		}
	}
	contents := map[string]string{}
	for _, path := range append(listed, entry) {
		if inside, err := filepath.Rel(h.workTree, path); err == nil && filepath.IsLocal(inside) {
			if data, err := os.ReadFile(path); err == nil {
				contents[inside] = string(data)
			}
		}
	}
	s.files = slices.Collect(maps.Keys(contents))
	s.digest = sha256.Sum256(fmt.Appendf(nil, "%q", contents)) // Printing a map sorts it.
	return s, contents, context.Cause(ctx)
}

// flagsIn makes flags that name tracked paths of the user's work tree name those below another root. The commit
// must be checked out.
func (h *history) flagsIn(root string) (moved []string) {
	for _, flag := range h.options.Flags {
		at := max(strings.IndexByte(flag, filepath.Separator), 0)
		path, _ := filepath.EvalSymlinks(flag[at:]) // What is no path stays as it is.
		inside, _ := filepath.Rel(h.top, path)
		if filepath.IsLocal(inside) && paths.Exists(filepath.Join(h.workTree, inside)) {
			flag = flag[:at] + filepath.Join(root, inside)
		}
		moved = append(moved, flag)
	}
	return moved
}

func (h *history) git(ctx context.Context, words ...string) (string, error) {
	// These settings would make git write to the repository, run its hooks or leave files out.
	options := []string{
		"-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", "-c", "core.sparseCheckout=false",
		"-c", "core.hooksPath=" + os.DevNull, "--git-dir", h.gitDir, "--work-tree", h.workTree,
	}
	command := exec.CommandContext(ctx, "git", append(options, words...)...)
	command.Dir = h.workTree
	command.Env = append(os.Environ(), "GIT_INDEX_FILE="+filepath.Join(h.scratch, "index"))
	return run(command)
}

// run returns a command's output, or its complaint as an error.
func run(command *exec.Cmd) (string, error) {
	var complaint strings.Builder
	command.Stderr = &complaint
	output, err := command.Output()
	if err != nil {
		reason := strings.TrimPrefix(strings.TrimSpace(complaint.String()), "fatal: ")
		return "", fmt.Errorf("git: %s", cmp.Or(reason, err.Error()))
	}
	return string(output), nil
}
