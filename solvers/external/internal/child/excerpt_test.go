package child

import (
	"strings"
	"testing"

	"github.com/keymaze/keymaze/solvers/external/internal/sanitizer"
)

func TestCauseOfCrashIsKept(t *testing.T) {
	const frame = "    #7 0x55d5 in walk(std::vector<int>&, int) /home/a b/mine.cpp:12:9\n"
	for name, c := range map[string]struct{ output, want string }{
		"a report with its legend": {
			"debug" + strings.Repeat("=", 65) + "\n==1==ERROR: AddressSanitizer: heap-use-after-free on address 0x6\n" +
				"READ of size 4 at 0x6 thread T0\n" +
				"    #0 0x4 in size() /usr/include/c++/12/bits/stl_vector.h:9\n" + frame +
				"\n0x6 is located 8 bytes inside of 16-byte region [0x1,0x2)\nfreed by thread T0 here:\n" +
				"    #0 0x5 in other() /home/a b/mine.cpp:3\n" +
				"\nSUMMARY: AddressSanitizer: heap-use-after-free mine.cpp:12\n" +
				"Shadow byte legend:\n" + strings.Repeat("  Freed heap region: fd\n", 20),
			"debug\nAddressSanitizer: heap-use-after-free\nREAD of size 4, 8 bytes inside of 16-byte region\n" +
				"/home/a b/mine.cpp:12: in walk",
		},
		"a report that lost its start": {
			"mine.cpp:12\n" + strings.Repeat(frame, 200) + "\nSUMMARY: AddressSanitizer: stack-overflow mine.cpp:12\n",
			"AddressSanitizer: stack-overflow\n/home/a b/mine.cpp:12: in walk",
		},
		"a report with no stack": {
			"mine.c:4:7: runtime error: division by zero\n", "runtime error: division by zero\nmine.c:4",
		},
		"a rule of the user's own": {
			strings.Repeat("=", 65) + "\nlast", strings.Repeat("=", 65) + "\nlast",
		},
		"a long trace after its cause": {
			"TypeError: no row\n" + strings.Repeat("    at walk (a.js:3:1)\n", 30) + "\nNode.js v20\n",
			"TypeError: no row\n" + strings.Repeat("    at walk (a.js:3:1)\n", mostFrames) + "Node.js v20",
		},
	} {
		printed, gist := sanitizer.Cut(c.output)
		if got := NewLauncher(Command{}).Excerpt(printed + "\n" + gist); got != c.want {
			t.Errorf("of %s is left:\n%s\nwant:\n%s", name, got, c.want)
		}
	}
}
