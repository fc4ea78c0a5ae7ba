// Package submission reads what a class or a model handed in: a folder, a zip or a file of samples.
// It says who the authors are, and puts their solutions where they can be built.
package submission

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/keymaze/keymaze/solvers/external/internal/judge"
)

// ByFolder is the value of [Options.GroupBy] that makes the first level of folders the groups.
const ByFolder = "folder"

// ungrouped is the group of an author who is in none.
const ungrouped = "ungrouped"

// Options say how to read submissions.
type Options struct {
	// Scratch is an empty folder for what is unpacked or converted. It must outlive the solutions.
	Scratch string
	// Whole says that solutions are whole programs.
	Whole bool
	// Language is that of code that does not state its own, such as "python".
	Language string
	// GroupBy is [ByFolder], or the member that holds a sample's group.
	GroupBy string
	// LeftOut, if set, is told of each file that is neither litter nor code.
	LeftOut func(path string)
}

// An Author is a student, or one sample.
type Author struct {
	// ID is the course system's, or the sample's own. It may be empty, as may Group.
	Name, ID, Group string
	// Candidates are the author's solutions, the preferred one first. Others names the files that
	// hold no code.
	Candidates []Candidate
	Others     []string
	// Notes are sentences for the teacher.
	Notes []string
}

// A Candidate is one solution of an author's.
type Candidate struct {
	judge.Solution
	// Path is where it lies within the download, with slashes. For a sample it is "line-" and its number.
	Path string
	// Name is what its author calls the entry file.
	Name string
	// Copied says that it was unpacked, renamed or converted, so that no path of the user's names it.
	Copied bool
	// Digest is equal for candidates whose files have the same names and content.
	Digest string
	// Err says that it is damaged, or is code that holds no solution.
	Err error

	sent int
}

type reader struct {
	Options
	ctx      context.Context
	download string
	// extension is that of Options.Language.
	extension string
	// unpacked counts what all archives have held so far, and paths what has been put in Scratch.
	unpacked load
	paths    int
}

// Holds reports whether a path names a folder, a zip or a file of samples.
func Holds(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || isZip(path) || IsSamples(path))
}

// IsDocument reports whether a path names a file from which code has to be taken out.
func IsDocument(path string) bool { return kindOf(path) != notCode && kindOf(path) != sourceFile }

// Read returns the authors of a folder, a zip, a file of samples or a single file. Trouble with one
// author's files is no error here: it is in a candidate's Err, or in the author's Notes.
func Read(ctx context.Context, path string, options Options) ([]Author, error) {
	r := &reader{Options: options, ctx: ctx, download: path, extension: extensionOf(options.Language)}
	if options.Language != "" && r.extension == "" {
		return nil, fmt.Errorf("--language: %w", unknownLanguage(options.Language))
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.IsDir() && IsSamples(path):
		return r.readSamples()
	case r.GroupBy != "" && r.GroupBy != ByFolder:
		return nil, fmt.Errorf("--group-by %s is for a file of samples; %s can be grouped by %s",
			r.GroupBy, path, ByFolder)
	}
	var files []file
	switch {
	case info.IsDir():
		files, err = r.listFolder(file{disk: path}, nil)
	case isZip(path):
		files, err = r.unzip(file{disk: path}, 0)
	default:
		r.download = filepath.Dir(path)
		name := asText(filepath.Base(path))
		author, err := r.readAuthor([]filing{{file: file{path: name, disk: path}, name: name, alone: true}})
		return []Author{author}, err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r.readAuthors(files)
}

// newPath returns an unused path in the scratch folder.
func (r *reader) newPath() string {
	r.paths++
	return filepath.Join(r.Scratch, strconv.Itoa(r.paths))
}

// shown returns what messages call a file of the download.
func (r *reader) shown(path string) string { return filepath.Join(r.download, path) }

func hasExtension(name, extension string) bool {
	return strings.EqualFold(filepath.Ext(name), extension)
}
