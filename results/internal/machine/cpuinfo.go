//go:build !darwin && !windows

package machine

import (
	"cmp"
	"os"
	"regexp"
	"strings"
)

// CPU names the processor, on a system that has the /proc of Linux.
func CPU() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	field := func(name string) string {
		_, value, _ := strings.Cut(string(regexp.MustCompile(`(?m)^`+name+`\s*:.*`).Find(info)), ":")
		return strings.TrimSpace(value)
	}
	name := cmp.Or(field("model name"), field("Model"))
	if part := field("CPU part"); name == "" && part != "" { // arm64 gives only numbers
		return "implementer " + field("CPU implementer") + " part " + part
	}
	return name
}
