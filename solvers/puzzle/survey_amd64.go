//go:build !purego

package puzzle

import "golang.org/x/sys/cpu"

// survey is [surveyGo], which takes a quarter as long as solving the puzzle does.
func survey(cells string) (starts int, valid bool) {
	if len(cells) < 32 || !cpu.X86.HasAVX2 {
		return surveyGo(cells)
	}
	return surveyAVX2(cells)
}

// surveyAVX2 needs 32 cells or more.
//
//go:noescape
func surveyAVX2(cells string) (starts int, valid bool)
