// Package sanitizer says how C and C++ are built and run with the address and undefined-behaviour
// sanitizers, and reads their reports.
package sanitizer

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
)

// Option is the compiler's option that asks for them.
const Option = "-fsanitize=address,undefined"

// Flags end the program at the first report, and give it line numbers. The last two turn on the
// assertions of GCC's library and of clang's.
var Flags = []string{
	Option, "-fno-sanitize-recover=all", "-Og", "-g1", "-fno-omit-frame-pointer",
	"-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
}

// Env returns a program's environment. A terse report has no line numbers, and is ten times as quick.
func Env(terse bool) []string {
	// Leaks are forgiven, as on the judge, and the usual quarantine would hold hundreds of MiB. A failed
	// assertion aborts, and only the sanitizer's handler finds the solution's line for it.
	const address = "detect_leaks=0:quarantine_size_mb=16:handle_abort=1:handle_sigill=1:"
	common := "color=never"
	if terse {
		common += ":symbolize=0"
	}
	return []string{"ASAN_OPTIONS=" + address + common, "UBSAN_OPTIONS=print_stacktrace=1:" + common}
}

// Reported returns err with the gist of the report that came with it, for [ReportIn].
func Reported(err error, gist string) error { return reportedError{err, gist} }

type reportedError struct {
	error
	gist string
}

func (e reportedError) Unwrap() error { return e.error }

// ReportIn returns the report that comes with an error, under a heading, or "".
func ReportIn(err error) string {
	reported, ok := errors.AsType[reportedError](err)
	if !ok {
		return ""
	}
	return "a build with sanitizers, such as the judge uses, reports:\n" + reported.gist
}

// IsStackOverflow reports whether a report says that the stack ran out.
func IsStackOverflow(report string) bool {
	return strings.Contains(report, "Sanitizer: stack-overflow")
}

const maxFrames = 6

var (
	// reportStart matches the first line of a report by a sanitizer or by the C++ library's assertions.
	// A stack overflow's is so long that only its frames and summary may be left.
	reportStart = lazy.Regexp(`(?m)^.*/include/.*[Aa]ssertion .* failed|^.*:\d+:\d+: runtime error: |` +
		`\w+Sanitizer:DEADLYSIGNAL|={65}$|==\d+==ERROR: \w+Sanitizer|\A(.*\n)? +#\d+ 0x`)
	reportEnd = lazy.Regexp(`(?m)^SUMMARY: \w+Sanitizer|ERROR: \w+Sanitizer|:\d+:\d+: runtime error: `)

	// reportCauses each match a cause in their groups. The first that matches is the most exact.
	reportCauses = []func() *regexp.Regexp{
		lazy.Regexp(`(?m)^.*/include/.*?(?:(\w+)<[^<>]*>)?(::(?:operator\W\W|\w+))\(.*(: Assertion .* failed)`),
		lazy.Regexp(`(?m)^.*/include/.*([Aa]ssertion .* failed.*)`),
		lazy.Regexp(`:\d+:\d+: (runtime error: .*)`),
		lazy.Regexp(`SUMMARY: (\w+Sanitizer: [\w-]+)`),
		lazy.Regexp(`ERROR: (\w+Sanitizer: [\w-]+)`),
	}
	reportAccess = lazy.Regexp(`(?m)^((?:READ|WRITE) of size \d+) at `)
	reportPlace  = lazy.Regexp(`is located (\d+ bytes .*?(?:-byte region|global variable '.*?'))`)
	reportFrame  = lazy.Regexp(`^ +#\d+ 0x\w+ in (.+?) (/.+?|\S+?):(\d+)(?::\d+)?$`)
	foreignFile  = lazy.Regexp(
		`/include/|libsanitizer/|compiler-rt/|libstdc\+\+|^(\.\.?/)?(sysdeps|csu|nptl|stdlib|assert|string|libio)/|` +
			`keymaze_driver/\w`)
	undefinedAt = lazy.Regexp(`(?m)^(.*:\d+):\d+: runtime error: `)
)

// Cut splits output into what the program printed and the gist of the sanitizer's report that
// ends it, if one does: the cause, and the innermost places in the user's own code.
func Cut(output string) (printed, gist string) {
	start := reportStart().FindStringIndex(output)
	if start == nil || !reportEnd().MatchString(output[start[0]:]) {
		return output, ""
	}
	printed, report := output[:start[0]], output[start[0]:]
	var lines []string
	for _, pattern := range reportCauses {
		if match := pattern().FindStringSubmatch(report); match != nil {
			lines = append(lines, strings.TrimLeft(strings.Join(match[1:], ""), ":"))
			break
		}
	}
	if access := reportAccess().FindStringSubmatch(report); access != nil {
		if place := reportPlace().FindStringSubmatch(report); place != nil {
			access[1] += ", " + place[1]
		}
		lines = append(lines, access[1])
	}
	return printed, strings.Join(append(lines, ownFrames(report)...), "\n")
}

// ownFrames returns the user's part of a report's first stack, with recursion shown once.
func ownFrames(report string) []string {
	var frames []string
	stack, _, _ := strings.Cut(report, " is located ") // Where the memory came from follows.
	for line := range strings.SplitSeq(stack, "\n") {
		match := reportFrame().FindStringSubmatch(line)
		if match != nil && !foreignFile().MatchString(match[2]) {
			function, _, _ := strings.Cut(match[1], "(")
			frames = append(frames, match[2]+":"+match[3]+": in "+function)
		}
	}
	// The undefined-behaviour sanitizer names a line even when it was not asked for the stack.
	if at := undefinedAt().FindStringSubmatch(report); at != nil && frames == nil {
		return []string{at[1]}
	}
	frames = slices.Compact(frames)
	return frames[:min(len(frames), maxFrames)]
}
