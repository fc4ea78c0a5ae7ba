package results

import (
	"fmt"
	"slices"
)

// A Verdict is how one solver did on one puzzle.
type Verdict uint8

// The verdicts.
const (
	OK Verdict = iota
	Wrong
	Timeout
	Memory
	Crash
	Malformed
	Unsupported
)

var verdictNames = []string{"ok", "wrong", "timeout", "memory", "crash", "malformed", "unsupported"}

// Failed reports whether v counts against a solver. Declining a puzzle does not.
func (v Verdict) Failed() bool { return v != OK && v != Unsupported }

// Answered reports whether the solver gave an answer, right or wrong.
func (v Verdict) Answered() bool { return v == OK || v == Wrong }

func (v Verdict) String() string {
	if int(v) >= len(verdictNames) {
		return fmt.Sprintf("Verdict(%d)", uint8(v))
	}
	return verdictNames[v]
}

// MarshalText returns the verdict's name.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads a verdict's name.
func (v *Verdict) UnmarshalText(text []byte) error {
	i := slices.Index(verdictNames, string(text))
	if i < 0 {
		return fmt.Errorf("unknown verdict %q", text)
	}
	*v = Verdict(i)
	return nil
}
