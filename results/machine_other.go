//go:build !linux && !darwin && !windows

package results

func hardware() (cpu string, memory int64) { return "", 0 }
