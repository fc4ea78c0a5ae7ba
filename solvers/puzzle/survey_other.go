//go:build !amd64 || purego

package puzzle

func survey(cells string) (starts int, valid bool) { return surveyGo(cells) }
