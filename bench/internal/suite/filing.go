package suite

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/keymaze/keymaze/gen/corpus"
	"github.com/keymaze/keymaze/results"
)

const (
	// A time is safely within a limit if it is under by passFactor, and safely past it if over by tooSlowFactor.
	passFactor, tooSlowFactor = 2, 2
	// legacyFactor takes the place of passFactor in the checker of the legacy format.
	legacyFactor = 5
)

// limitFor returns the limit that a format's checker wants for the slowest time that is to pass. It is
// at least a second, since a shorter one is at the mercy of the machine.
func limitFor(slowest time.Duration, format corpus.Format) time.Duration {
	limit := passFactor * slowest
	if format == corpus.KattisLegacy {
		limit = legacyFactor * slowest
	}
	return max((limit + time.Second - 1).Truncate(time.Second), time.Second)
}

// timeLimit puts the limit in the widest gap between the times of the right solvers, but passes the fastest
// in each language. If no gap is wide enough, all pass that did not time out.
func timeLimit(trials []*trial, format corpus.Format) time.Duration {
	var times []time.Duration
	var passing, mustPass time.Duration
	languages := map[string]bool{}
	bySlowest := func(a, b *trial) int { return cmp.Compare(a.slowest(), b.slowest()) }
	for _, t := range slices.SortedFunc(slices.Values(trials), bySlowest) {
		if !t.right() {
			continue
		}
		times = append(times, t.slowest())
		if !t.failed {
			passing = t.slowest()
		}
		if !t.failed && !languages[t.language()] {
			mustPass, languages[t.language()] = t.slowest(), true
		}
	}
	limit, widest := limitFor(passing, format), float64(tooSlowFactor)
	for i := 1; i < len(times) && times[i-1] <= passing; i++ {
		candidate := limitFor(times[i-1], format)
		if gap := float64(times[i]) / float64(candidate); times[i-1] >= mustPass && gap >= widest {
			limit, widest = candidate, gap
		}
	}
	return limit
}

// language returns the extension of the solver's file, or "" for all that run as native code.
func (t *trial) language() string {
	extension := filepath.Ext(t.Value)
	if t.Program != nil {
		extension = filepath.Ext(t.Program[0])
	}
	if slices.Contains([]string{".c", ".cc", ".cpp", ".cxx", ".go", ".rs"}, extension) {
		return ""
	}
	return extension
}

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

// forbidden matches what the formats allow in no file's name.
var forbidden = regexp.MustCompile(`^[.-]|[^\w.-]`)

// uniqueName returns a legal name that differs from those taken by more than its case, and takes it.
func uniqueName(name string, taken map[string]bool) string {
	const maxLength = 100
	stem := forbidden.ReplaceAllString(name, "_")
	stem = stem[:min(len(stem), maxLength)]
	name = stem
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprint(stem, "-", n)
	}
	taken[strings.ToLower(name)] = true
	return name
}
