package command

import (
	"slices"
	"testing"

	"github.com/kballard/go-shellquote"
)

func TestWindowsPathsKeepTheirBackslashes(t *testing.T) {
	got, err := shellquote.Split(escapeBackslashes(`C:\bin\a.exe 'C:\my files\b' "C:\it's\c\" \\host\d`))
	want := []string{`C:\bin\a.exe`, `C:\my files\b`, `C:\it's\c\`, `\\host\d`}
	if !slices.Equal(got, want) || err != nil {
		t.Errorf("got %q and error %v, want %q", got, err, want)
	}
}
