package suite

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/keymaze/keymaze/gen/corpus"
	"github.com/keymaze/keymaze/results"
)

// The folders of a package's submissions.
const (
	accepted     = "accepted"
	wrongAnswer  = "wrong_answer"
	tooSlow      = "time_limit_exceeded"
	runTimeError = "run_time_error"
	rejected     = "rejected"
	// borderline is no folder. It stands for a time so near the limit that a checker may put it on either side.
	borderline = "borderline"
)

// A band holds the times that are neither safely within the limit nor safely past it.
type band struct{ from, to time.Duration }

// folderFor returns the folder that one result calls for.
func (b band) folderFor(r result) string {
	switch {
	case r.time >= b.to:
		return tooSlow
	case r.time > b.from || r.verdict == results.Timeout:
		return borderline
	case r.verdict == results.Wrong || r.verdict == results.Malformed:
		return wrongAnswer
	case r.verdict.Failed():
		return runTimeError
	}
	return accepted
}

// faults returns the folders that the program's results call for, other than accepted, in the order of the tests.
func (t *trial) faults(b band) (faults []string) {
	for _, r := range slices.Concat(t.onSamples, t.onTests) {
		if folder := b.folderFor(r); folder != accepted && !slices.Contains(faults, folder) {
			faults = append(faults, folder)
		}
	}
	return faults
}

// folder returns the folder for which the format of 2025-09 has the program meet every requirement, on every test.
func (t *trial) folder(limit time.Duration) string {
	faults := t.faults(band{limit / passFactor, limit * 3 / 2})
	certain := slices.DeleteFunc(slices.Clone(faults), func(folder string) bool { return folder == borderline })
	switch {
	case len(faults) == 0:
		return accepted
	case t.right() && len(certain) == 0:
		return borderline
	case t.right() && len(certain) == 1, len(faults) == 1 && len(certain) == 1:
		return certain[0]
	}
	return rejected
}

// legacyFolder goes by the first test that fails, as that format's checker does. The checker works out a limit
// of its own, and the folder must be right under both.
func (t *trial) legacyFolder(limit, checkers time.Duration) string {
	faults := t.faults(band{min(limit, checkers), max(limit, checkers) * tooSlowFactor})
	switch {
	case len(faults) == 0, !t.failed && t.slowest() <= limit:
		return accepted
	case len(faults) > 1 && faults[0] == borderline && faults[1] == tooSlow:
		return tooSlow
	}
	return faults[0]
}

// file sets the folder of each program, or says why it is left out, and collects the sources.
func (s *Suite) file(programs []*trial, format corpus.Format) {
	var slowestAccepted time.Duration
	for _, t := range programs {
		if !t.failed && t.slowest() <= s.TimeLimit {
			slowestAccepted = max(slowestAccepted, t.slowest())
		}
	}
	s.Submissions = map[string][]byte{}
	taken := map[string]bool{"keymaze_bfs": true} // Every package has that one.
	for _, t := range programs {
		folder := t.folder(s.TimeLimit)
		if format == corpus.KattisLegacy {
			folder = t.legacyFolder(s.TimeLimit, limitFor(slowestAccepted, format))
		}
		files, err := submission(uniqueName(t.Name, taken), t.Program)
		switch {
		case t.stoppedWithin(s.TimeLimit): // The report says so.
		case t.failed && folder == accepted:
			t.leftOut = "it is wrong, but passes every test"
		case t.Flags != "":
			t.leftOut = "it was built with " + t.Flags + ", which a checker will not use"
		case err != nil:
			t.leftOut = err.Error()
		case folder == borderline:
			t.leftOut = fmt.Sprintf("it takes %v, which is too near the time limit for a checker to be sure. "+
				"Give another --time-limit, or a longer --timeout", brief(t.slowest()))
		default:
			t.filed = folder
			for name, source := range files {
				s.Submissions[path.Join(folder, name)] = source
			}
		}
	}
}

// legalName replaces what the formats allow in no file's name.
func legalName(name string) string {
	return regexp.MustCompile(`^[.-]|[^\w.-]`).ReplaceAllString(name, "_")
}

// uniqueName returns a legal name that differs from those taken by more than its case, and takes it.
func uniqueName(name string, taken map[string]bool) string {
	const maxLength = 100
	stem := legalName(name)
	stem = stem[:min(len(stem), maxLength)]
	name = stem
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprint(stem, "-", n)
	}
	taken[strings.ToLower(name)] = true
	return name
}
