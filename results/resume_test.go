package results_test

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/keymaze/keymaze/gen"
	"github.com/keymaze/keymaze/results"
	"github.com/keymaze/keymaze/results/internal/fakerun"
)

const records = "records.jsonl"

func TestResumeAfterACutAnywhere(t *testing.T) {
	for _, rounds := range []int{0, 3} {
		plan := fakerun.New(200, "a", "b")
		plan.Rounds, plan.Verdict = rounds, fakerun.FailOn(1, results.Wrong, 5, 70, 199)
		dir := plan.Record(t)
		want, whole := load(t, dir), read(t, dir, records)
		firstLine := strings.Index(whole, "\n") + 1
		for _, size := range []int{
			0, 1, firstLine - 1, firstLine, firstLine + 1, len(whole) / 2, len(whole) - 70, len(whole) - 1,
		} {
			write(t, dir, records, whole[:size])
			cut := load(t, dir)
			puzzles, complete, err := results.Progress(dir)
			wantEqual(t, "progress", []any{puzzles, complete, cut.Complete, err}, []any{cut.Puzzles, false, false, nil})
			plan.RecordIn(t, results.Store{Dir: dir, Resume: true})
			wantSameWork(t, load(t, dir), want)
		}
	}
}

func TestResumeWithoutRecords(t *testing.T) {
	plan := fakerun.New(100, "a")
	dir := plan.Record(t)
	must(t, os.Remove(filepath.Join(dir, records)))
	wantEqual(t, "puzzles", plan.RecordIn(t, results.Store{Dir: dir, Resume: true}).Puzzles, 100)
}

func TestResumeOfACompleteRunChangesNothing(t *testing.T) {
	for _, reason := range []string{results.CorpusDone, results.TimeUp} {
		plan := fakerun.New(100, "a")
		plan.After[0].End.Reason = reason
		dir := plan.Record(t)
		before := read(t, dir, "run.json") + read(t, dir, records)
		plan.Machine.CPU = "Slide rule"
		plan.RecordIn(t, results.Store{Dir: dir, Resume: true})
		wantEqual(t, "folder", read(t, dir, "run.json")+read(t, dir, records), before)
	}
}

func TestDamagedLastRecordIsReportedAndDoneAgain(t *testing.T) {
	plan := fakerun.New(200, "a", "b")
	dir := plan.Record(t)
	want, lines := load(t, dir), strings.SplitAfter(read(t, dir, records), "\n")
	write(t, dir, records, lines[0]+lines[1][:50]+"\x00\x00"+lines[1][52:])
	wantWarning(t, load(t, dir).Warnings, "records.jsonl:2")
	plan.RecordIn(t, results.Store{Dir: dir, Resume: true})
	wantSameWork(t, load(t, dir), want)
}

func TestDamageInTheMiddleIsAnError(t *testing.T) {
	plan := fakerun.New(200, "a", "b")
	dir := plan.Record(t)
	lines := strings.SplitAfter(read(t, dir, records), "\n")
	edited := strings.Replace(lines[1], `"ok":64`, `"ok":65`, 1)
	for phrase, damaged := range map[string][]string{
		":2: damaged record":                 slices.Concat(lines[:1], []string{edited}, lines[2:]),
		":3: damaged record":                 slices.Concat(lines[:2], []string{"\n"}, lines[2:]),
		":2: a range begins at puzzle 128":   slices.Concat(lines[:1], lines[2:]),
		":3: a range begins at puzzle 64":    slices.Concat(lines[:2], lines[1:]),
		":4: the run ends after 200 puzzles": slices.Concat(lines[:3], lines[4:]),
	} {
		write(t, dir, records, strings.Join(damaged, ""))
		_, err := results.Load(t.Context(), dir, nil)
		wantError(t, err, records+phrase)
		_, err = results.Begin(t.Context(), plan.Run, results.Store{Dir: dir, Resume: true})
		wantError(t, err, records+phrase)
		wantEqual(t, "records after the refusal", read(t, dir, records), strings.Join(damaged, ""))
	}
}

func TestWindowsLineEndsAreNoDamage(t *testing.T) {
	dir := fakerun.New(100, "a").Record(t)
	want := load(t, dir)
	write(t, dir, records, strings.ReplaceAll(read(t, dir, records), "\n", "\r\n"))
	wantEqual(t, "summary", load(t, dir), want)
}

func TestResumeNamesWhatDiffers(t *testing.T) {
	dir := fakerun.New(100, "a", "b").Record(t)
	for phrase, change := range map[string]func(*results.Run){
		"the seed is 2, not 1": func(r *results.Run) { r.Corpus.Seed = 2 },
		"holds other puzzles":  func(r *results.Run) { r.Corpus.Identity = "edited" },
		`the corpus is "x.txt"`: func(r *results.Run) {
			r.Corpus.Identity, r.Corpus.Description = "x", "x.txt"
		},
		"count of puzzles is 5, not 100": func(r *results.Run) { r.Corpus.Count = 5 },
		"generator version":              func(r *results.Run) { r.Corpus.Generator = 2 },
		"the sweep is keys=[1 2]": func(r *results.Run) {
			r.Corpus.Sweep = gen.Sweep{Parameter: "keys", Values: []float64{1, 2}}
		},
		"solver b has changed":              func(r *results.Run) { r.Solvers[1].Fingerprint = "2" },
		"c was added; solver b was removed": func(r *results.Run) { r.Solvers[1].Name = "c" },
		"the mode is verify":                func(r *results.Run) { r.Rounds = 0 },
		"rounds is 3":                       func(r *results.Run) { r.Rounds = 3 },
		"time limit is 2s":                  func(r *results.Run) { r.Timeout *= 2 },
		"the shard is 1/2":                  func(r *results.Run) { r.Shard = results.Shard{Index: 1, Count: 2} },
		"has no identity":                   func(r *results.Run) { r.Corpus.Identity = "" },
	} {
		run := fakerun.New(100, "a", "b").Run
		change(&run)
		_, err := results.Begin(t.Context(), run, results.Store{Dir: dir, Resume: true})
		wantError(t, err, phrase)
	}
}

func TestResumeOnAnotherMachineMixesTheTimes(t *testing.T) {
	plan := fakerun.New(200, "a", "b")
	dir := plan.Record(t)
	write(t, dir, records, strings.SplitAfter(read(t, dir, records), "\n")[0])
	plan.Machine.CPU, plan.Workers = "Slide rule", 7
	plan.RecordIn(t, results.Store{Dir: dir, Resume: true})
	wantWarning(t, load(t, dir).Warnings, "mixed from 2 different machines")
}

func TestFullDiskStopsTheRecordsAndResumeMendsThem(t *testing.T) {
	plan, dir := fakerun.New(300, "a", "b"), t.TempDir()
	recorder, err := results.Begin(t.Context(), plan.Run, results.Store{Dir: dir})
	must(t, err)
	must(t, recorder.Add(results.Record{Range: plan.Range(0)}))
	recorder.LimitDisk(100)
	for _, err := range []error{
		recorder.Add(results.Record{Range: plan.Range(64)}), recorder.Add(results.Record{Range: plan.Range(128)}),
		recorder.Add(plan.After[0]), recorder.Close(),
	} {
		if !errors.Is(err, results.ErrDiskFull) {
			t.Errorf("error = %v, want that the disk is full", err)
		}
	}
	wantEqual(t, "puzzles saved", load(t, dir).Puzzles, 64)
	plan.RecordIn(t, results.Store{Dir: dir, Resume: true})
	wantSameWork(t, load(t, dir), load(t, plan.Record(t)))
}

func TestNewerFormatIsRefused(t *testing.T) {
	plan := fakerun.New(10, "a")
	dir := plan.Record(t)
	write(t, dir, "run.json", `{"format": 2, "solvers": "of another type"}`)
	_, loadErr := results.Load(t.Context(), dir, nil)
	_, resumeErr := results.Begin(t.Context(), plan.Run, results.Store{Dir: dir, Resume: true})
	_, compareErr := results.Compare(t.Context(), dir, dir, results.CompareOptions{})
	for _, err := range []error{loadErr, resumeErr, compareErr, results.Merge(t.Context(), t.TempDir(), dir)} {
		wantError(t, err, "format 2 is newer", "use a newer keymaze")
	}
}

func TestReadingRecordsStopsWithTheContext(t *testing.T) {
	plan := timed(1, 1)
	dir, shard, out := plan.Record(t), shardOf(plan, 1, 1), filepath.Join(t.TempDir(), "merged")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, loadErr := results.Load(ctx, dir, nil)
	_, resumeErr := results.Begin(ctx, plan.Run, results.Store{Dir: dir, Resume: true})
	_, compareErr := results.Compare(ctx, dir, dir, results.CompareOptions{})
	for i, err := range []error{loadErr, resumeErr, compareErr, results.Merge(ctx, out, shard.Record(t))} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("call %d: got %v", i, err)
		}
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("the merge left its folder behind")
	}
}

func TestUnknownMembersAreIgnoredAnywhere(t *testing.T) {
	plan := fakerun.New(100, "a", "b")
	plan.Verdict = fakerun.FailOn(1, results.Wrong, 5)
	dir := plan.Record(t)
	want := load(t, dir)
	const unknown = `"later":{"timings":[1,"x"],"crc":"0"}`
	seal := func(body string) string {
		sum := crc32.Checksum([]byte(body), crc32.MakeTable(crc32.Castagnoli))
		return fmt.Sprintf(`%s,"crc":"%08x","after":1}`+"\n", body, sum)
	}
	extended := seal("{" + unknown)
	for line := range strings.Lines(read(t, dir, records)) {
		body, _, _ := strings.Cut(line, `,"crc"`)
		body = regexp.MustCompile(`"(range|end|first|answer_sum|solver|names|answers|rounds_ns|reason)":`).
			ReplaceAllString(body, unknown+",$0")
		body = strings.ReplaceAll(body, "]]}", "]],"+unknown+"}")
		body = strings.ReplaceAll(body, "}]}}", "}],"+unknown+"},"+unknown+"}")
		extended += seal(body + "," + unknown)
	}
	write(t, dir, records, extended)
	wantEqual(t, "summary", load(t, dir), want)
	puzzles, complete, err := results.Progress(dir)
	wantEqual(t, "progress", []any{puzzles, complete, err}, []any{int64(100), true, nil})
}

func TestRecorderHasTheFiguresOfTheFolder(t *testing.T) {
	plan := fakerun.New(640, "a", "b")
	dir := plan.Record(t)
	want := load(t, dir)
	write(t, dir, records, strings.SplitAfter(read(t, dir, records), "\n")[0])
	got := plan.RecordIn(t, results.Store{Dir: dir, Resume: true})
	wantEqual(t, "ranks", ranks(got), []int{1, 2})
	wantEqual(t, "summary", got, want)
}

func TestResumedIsTheStoredRunOnlyWhenResuming(t *testing.T) {
	dir := fakerun.New(10, "a").Record(t)
	run, resumed := results.Store{Dir: dir, Resume: true}.Resumed()
	wantEqual(t, "resumed, and its count", []any{resumed, run.Corpus.Count}, []any{true, int64(10)})
	for _, store := range []results.Store{{Dir: dir}, {Dir: t.TempDir(), Resume: true}} {
		_, resumed := store.Resumed()
		wantEqual(t, "resumed", resumed, false)
	}
}
