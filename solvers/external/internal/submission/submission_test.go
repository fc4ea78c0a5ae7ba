package submission

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/keymaze/keymaze/solvers/external/internal/judge"
)

const (
	python = "def shortestPathAllKeys(grid):\n    return 1\n"
	cpp    = "int shortestPathAllKeys(vector<string>& grid) {\n  return 1;\n}\n"
	caller = "from solution import *\nassert shortestPathAllKeys(['@a']) == 1\n"
)

type tree map[string]string

func zipOf(t testing.TB, files tree, edit func(*zip.FileHeader)) string {
	t.Helper()
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name, NonUTF8: true}
		if edit != nil {
			edit(header)
		}
		member, err := w.CreateHeader(header)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = member.Write([]byte(files[name])) // Close reports a failure.
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func save(t testing.TB, name, content string) string {
	t.Helper()
	return filepath.Join(folderOf(t, tree{name: content}), name)
}

func folderOf(t testing.TB, files tree) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "download")
	if err := judge.WriteFiles(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func read(t testing.TB, path string, options Options) []Author {
	t.Helper()
	options.Scratch = t.TempDir()
	authors, err := Read(t.Context(), path, options)
	if err != nil {
		t.Fatal(err)
	}
	return authors
}

// rows describes each author as "group/name#id: chosen file", with "!" before a file that is no solution.
func rows(authors []Author) (all []string) {
	for _, a := range authors {
		row := strings.TrimPrefix(a.Group+"/"+strings.TrimSuffix(a.Name+"#"+a.ID, "#")+":", "/")
		if len(a.Candidates) > 0 {
			row += " " + strings.Repeat("!", count(a.Candidates[0].Err != nil)) + a.Candidates[0].Name
		}
		all = append(all, row)
	}
	return all
}

func TestDownloadsAreTheSameAsFoldersAndZips(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		files   tree
		groupBy string
		want    []string
	}{
		"canvas": {files: tree{
			"lovelaceada_11_501_solution.py": "x = 1", "lovelaceada_11_502_solution-1.py": python,
			"lovelaceada_11_503_util.py": "", "lovelaceada_12_504_report.pdf": "", "index.html": "",
			"bo_LATE_13_505_keys.cpp.txt": cpp, "_14_506_a.py": python, "cy_15_text.html": "",
			"di_16_507_hw.zip": zipOf(t, tree{"hw/src/keys.py": python, "hw/test_keys.py": caller}, nil),
		}, want: []string{
			"14#14: a.py", "bo#13: keys.cpp.txt", "cy#15:", "di#16: hw.zip/hw/src/keys.py",
			"lovelaceada#11: solution.py", "lovelaceada#12:",
		}},
		"moodle": {files: tree{
			"Zoe\u0308 A_1_assignsubmission_file_/a.py": python, "Zoë A_1_assignsubmission_onlinetext_/x.html": "",
			"王 小明_2_assignsubmission_file/解.cpp": cpp, "Bo B_3_assignsubmission_file_b.py": python,
			"__MACOSX/Zoë A_1_assignsubmission_file_/._a.py": "", ".DS_Store": "",
			"Cy C_4_assignsubmission_file/.DS_Store": "", ". Di_5_assignsubmission_file/d.py": python,
		}, want: []string{". Di#5: d.py", "Bo B#3: b.py", "Cy C#4:", "Zoë A#1: a.py", "王 小明#2: 解.cpp"}},
		"plain": {files: tree{
			"ada.py": python, "ada (1).py": python, "ada.pdf": "", "ada.py.bak": "", "bo.tar.gz": "",
			"bo.pdf": "", "README.md": "```py\n" + python,
			"cy/helper.py": "", "cy/main.py": caller, "cy/keys.py": python, "cy/keys_test.py": python,
			"cy/keys.py~": "", "di/helper.py": "", "ed.zip": "not a zip",
			"flo.md":      "Here:\n```c++\n" + cpp + "```",
			"gus/typo.py": "def shortestPathAllKeys grid:",
		}, want: []string{
			"ada: ada (1).py", "bo:", "cy: keys.py", "di: !helper.py", "ed: !ed.zip", "flo: flo.md", "gus: typo.py",
		}},
		"wrapped": {
			files: tree{"a/ll/ada/a.py": python, "a/ll/bo/b.py": python, "grades.csv": ""},
			want:  []string{"ada: a.py", "bo: b.py"},
		},
		"one author": {
			files: tree{"ada/src/a.py": python, "ada/tests/b.py": caller}, want: []string{"ada: src/a.py"},
		},
		"groups": {
			files: tree{"x/ada/a.py": python, "x/bo.py": python, "y/ada.py": python}, groupBy: ByFolder,
			want: []string{"x/ada: a.py", "x/bo: bo.py", "y/ada: ada.py"},
		},
	} {
		options := Options{GroupBy: c.groupBy}
		unpacked := read(t, folderOf(t, c.files), options)
		packed := read(t, save(t, "download.zip", zipOf(t, c.files, nil)), options)
		if !slices.Equal(rows(unpacked), c.want) || !slices.Equal(rows(packed), c.want) {
			t.Fatalf("%s: got %q and from a zip %q, want %q", name, rows(unpacked), rows(packed), c.want)
		}
		for i, author := range packed {
			if author.Candidates != nil && author.Candidates[0].Digest != unpacked[i].Candidates[0].Digest {
				t.Errorf("%s: the digest of %s differs in a zip", name, author.Name)
			}
		}
	}
}

func TestCanvasFilesComeTogetherUnderTheirOwnNames(t *testing.T) {
	t.Parallel()
	ada := read(t, folderOf(t, tree{
		"ada_LATE_1_10_keys.py": python + "# old", "ada_LATE_1_11_util.py": "old",
		"ada_LATE_1_12_keys-1.py": python, "ada_LATE_1_13_util-1.py": "new", "bo_2_14_util.py": "bo's",
	}), Options{})[0]
	chosen := ada.Candidates[0]
	util, _ := os.ReadFile(filepath.Join(chosen.Folder, "util.py"))
	if entry, _ := os.ReadFile(chosen.Entry); string(entry) != python || string(util) != "new" {
		t.Errorf("the entry is %q, and its helper %q", entry, util)
	}
	want := "Late. Of 2 candidates, ada_LATE_1_12_keys-1.py was taken over ada_LATE_1_10_keys.py, " +
		"because it was sent last."
	if got := strings.Join(ada.Notes, " "); got != want {
		t.Errorf("the notes are %q", got)
	}
}

func TestChoice(t *testing.T) {
	t.Parallel()
	for _, names := range [][2]string{
		{"z.py", "a_old.py"}, {"a_v10.py", "a_v2.py"}, {"z.py", "a.py.txt"}, {"solution.py", "a.py"},
		{"z.py", "a/b.py"}, {"a.py", "b.py"},
	} {
		ada := Author{Candidates: []Candidate{{Name: names[1], Path: names[1]}, {Name: names[0], Path: names[0]}}}
		ada.choose()
		if ada.Candidates[0].Name != names[0] || len(ada.Notes) != 1 {
			t.Errorf("of %q it took %s, and says %q", names, ada.Candidates[0].Name, ada.Notes)
		}
	}
}

func TestAFileThatAnotherImportsIsNoCandidate(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip(err)
	}
	ada := read(t, folderOf(t, tree{"ada/a.py": "", "ada/b.py": "import a"}), Options{Whole: true})[0]
	if len(ada.Candidates) != 1 || ada.Candidates[0].Name != "b.py" {
		t.Errorf("the candidates are %+v", ada.Candidates)
	}
}

func TestASolutionsHeaderIsNotLeftOut(t *testing.T) {
	t.Parallel()
	var left []string
	options := Options{LeftOut: func(path string) { left = append(left, filepath.Base(path)) }}
	read(t, folderOf(t, tree{"ada/a.cpp": cpp, "ada/a.h": "", "ada/a.pdf": "", "bo/b.h": cpp}), options)
	if want := []string{"a.pdf", "b.h"}; !slices.Equal(left, want) {
		t.Errorf("got %q, want %q", left, want)
	}
}

func TestNamesThatAreNotUTF8(t *testing.T) {
	t.Parallel()
	packed := zipOf(t, tree{"Zo\x89\\a.py": python, "\xcd\xf5.py": python}, func(h *zip.FileHeader) {
		if h.Name == "\xcd\xf5.py" {
			h.Extra = []byte("\x75\x70\x0b\x00\x01sum.王.py")
		}
	})
	want := []string{"Zoë: a.py", "王: 王.py"}
	if got := rows(read(t, save(t, "a.zip", packed), Options{})); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAZipStaysInItsPlace(t *testing.T) {
	t.Parallel()
	top := t.TempDir()
	scratch := filepath.Join(top, "a", "b")
	if err := os.MkdirAll(scratch, 0o700); err != nil {
		t.Fatal(err)
	}
	files := tree{
		"../up.py": python, `..\..\back.py`: python, filepath.ToSlash(top) + "/abs.py": python,
		"bo/link": top, "bo/link/through.py": python, "ada.py": python,
	}
	packed := zipOf(t, files, func(h *zip.FileHeader) {
		if h.Name == "bo/link" {
			h.SetMode(fs.ModeSymlink)
		}
	})
	authors, err := Read(t.Context(), save(t, "a.zip", packed), Options{Scratch: scratch})
	got := rows(authors)
	if err != nil || !slices.Contains(got, "ada: ada.py") || !slices.Contains(got, "up: !up.py") {
		t.Errorf("got %q and error %v", got, err)
	}
	_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() && (!strings.HasPrefix(path, scratch) || !entry.Type().IsRegular()) {
			t.Errorf("%s was written", path)
		}
		return nil
	})
}

func TestEachFileOfAZipStaysItsAuthors(t *testing.T) {
	t.Parallel()
	authors := read(t, save(t, "a.zip", zipOf(t, tree{
		"ada/z.py": python, "bo/../ada/solution.py": python, "cy/../../c.py": python,
		"di.zip": zipOf(t, tree{"../d.py": python}, nil),
		"ed/":    "", "ed/src/": "", "ed/src/e.py": python, // Only the slash says that these are folders.
		"flo/a.py": python, "flo (1).zip": "PK",
	}, nil)), Options{})
	want := []string{"ada: z.py", "bo: !ada/solution.py", "cy: !c.py", "di: d.py", "ed: src/e.py", "flo: a.py"}
	if got := rows(authors); !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	if notes := authors[5].Notes; !strings.Contains(notes[0], "flo (1).zip was not read: it is damaged") {
		t.Errorf("the notes are %q", notes)
	}
}

// claiming returns a zip of empty members that each claim a size.
func claiming(t *testing.T, members int, size uint64) string {
	t.Helper()
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for i := range members {
		_, _ = w.CreateRaw(&zip.FileHeader{Name: fmt.Sprint(i, ".py"), UncompressedSize64: size})
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func TestLimits(t *testing.T) {
	t.Parallel()
	for says, packed := range map[string]string{
		"limit of 50,000 files": claiming(t, 50_001, 0), "limit of 2.0 GiB": claiming(t, 2, 1<<63), "damaged": "PK",
	} {
		_, err := Read(t.Context(), save(t, "a.zip", packed), Options{Scratch: t.TempDir()})
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got error %v, want %q", err, says)
		}
	}
	nested := zipOf(t, tree{"a.py": python}, nil)
	for range maxNesting - 1 {
		nested = zipOf(t, tree{"a.zip": nested}, nil)
	}
	for says, packed := range map[string]string{
		"limit of 5,000 files": claiming(t, 5001, 0), "limit of 256 MiB": claiming(t, 1, 1<<30),
		"limit of 16 MiB": claiming(t, 1, 17<<20), "nested": nested, "damaged": claiming(t, 1, 5),
	} {
		authors := read(t, save(t, "a.zip", zipOf(t, tree{"ada.py": python, "bo.zip": packed}, nil)), Options{})
		err := authors[1].Candidates[0].Err
		if authors[0].Candidates[0].Err != nil || !IsDamage(err) || !strings.Contains(err.Error(), says) {
			t.Errorf("got %q and error %v, want %q", rows(authors), err, says)
		}
	}
}

func TestReplies(t *testing.T) {
	t.Parallel()
	fence := func(tag, source string) string { return "```" + tag + "\n" + source + "```\n" }
	documented := python + "    '''\n" + fence("", "@a\n") + "'''\n"
	for _, c := range []struct {
		reply, language, flag string
		whole                 bool
		want                  code
		says                  string
	}{
		{reply: python, language: "Python3", flag: "go", want: code{python, ".py"}},
		{reply: documented, flag: "py", want: code{documented, ".py"}},
		{reply: "So:\n" + fence("text", "@a\n") + fence("C++17", cpp) + "Use:\n" + fence("py", caller), flag: "go",
			want: code{cpp, ".cpp"}},
		{reply: fence("py", python+"#1\n") + "Better:\n" + fence("py", python), want: code{python, ".py"}},
		{reply: fence("py", python) + fence("cpp", cpp), language: "python", want: code{python, ".py"}},
		{reply: "<think>\nhm\n</think>\n" + fence("", python), flag: "python", want: code{python, ".py"}},
		{reply: "1. Code:\n   ```py\n   def shortestPathAllKeys(grid):\n       return 1\n", want: code{python, ".py"}},
		{reply: "The function shortestPathAllKeys(grid) needs a search.", flag: "js", says: "no shortestPathAllKeys"},
		{reply: fence("", python), want: code{python, ".py"}},
		{reply: "Here: ```c++\n" + strings.TrimSpace(cpp) + "```\nDone.", want: code{cpp, ".cpp"}},
		{reply: fence("py", python+"#1\n") + "```py\n" + python, want: code{python, ".py"}},
		{reply: fence("cpp", cpp) + "```cpp\n" + strings.TrimSuffix(cpp, "}\n"), want: code{cpp, ".cpp"}},
		{reply: fence("py", python) + fence("py", "def shortestPathAllKeys(g): ...\n"), want: code{python, ".py"}},
		{reply: fence("py", "x = input() # first\n") + fence("py", "input()\n") + fence("sh", "python3 a.py\n"),
			flag: "py", whole: true, want: code{"input()\n", ".py"}},
		{reply: cpp, says: "give --language"},
		{reply: fence("ruby", "def shortest_path_all_keys(grid)\n  1\nend\n"), says: `"ruby" is no known language`},
	} {
		r := reader{Options: Options{Whole: c.whole}, extension: extensionOf(c.flag)}
		got, err := r.fromReply(c.reply, c.language)
		if got != c.want || !strings.Contains(fmt.Sprint(err), cmp.Or(c.says, "<nil>")) {
			t.Errorf("%q gave %q and error %v", c.reply, got, err)
		}
	}
}

func TestNotebook(t *testing.T) {
	t.Parallel()
	got, err := new(reader).fromNotebook(`{"cells": [
		{"cell_type": "markdown", "source": "Prose"},
		{"cell_type": "code", "source": ["!pip list\n", "if x:\n", "  %time f()\n", "y = (5\n", "% 3)"]},
		{"cell_type": "code", "source": "oops", "outputs": [{"output_type": "error"}]},
		{"cell_type": "code", "source": "%%bash\nls"},
		{"cell_type": "code", "source": "z = 1"}]}`)
	if want := (code{"pass\nif x:\n  pass\ny = (5\n% 3)\n\nz = 1\n\n", ".py"}); got != want || err != nil {
		t.Errorf("got %q and error %v", got, err)
	}
}

func TestSamples(t *testing.T) {
	t.Parallel()
	line := func(members map[string]any) string {
		encoded, _ := json.Marshal(members)
		return string(encoded) + "\r\n"
	}
	content := line(map[string]any{"model": "a", "task_id": 864, "completion": python}) + "\r\n{\"cut\r\n" +
		line(map[string]any{"model": "b", "response": "```python\n" + python + "```", "code": nil}) +
		`{"solution": "Sorry.", "logprob": -Infinity}`
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
	for _, saved := range []string{content, "\uFEFF" + content, utf16} {
		authors := read(t, save(t, "samples.jsonl", saved), Options{Language: "python"})
		want := []string{
			"a/line-1#864: solution.py", "line-3: !line-3", "b/line-4: solution.py", "ungrouped/line-5: !line-5",
		}
		if got := rows(authors); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
		if authors[0].Candidates[0].Entry != authors[2].Candidates[0].Entry {
			t.Error("identical samples have two files")
		}
	}
}
