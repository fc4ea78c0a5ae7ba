package suite

import (
	"cmp"
	"path/filepath"
	"slices"
	"time"

	"github.com/keymaze/keymaze/gen/corpus"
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
