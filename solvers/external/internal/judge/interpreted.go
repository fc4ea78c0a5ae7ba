package judge

import (
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
)

// pythonVersion fails on an interpreter too old for the driver, which "python" may well be.
const pythonVersion = `import sys; print(sys.version); sys.exit(0 if sys.version_info >= (3, 7) else "Python 3.7 or later is needed")`

func runPython(tool toolchain, dir string, _ int64) child.Command {
	return child.Command{Args: []string{tool.path, "-B", filepath.Join(dir, "driver.py")}}
}

var (
	exportKeyword = regexp.MustCompile(`(?m)(^|[;}])[ \t]*export\s+(default\s+)?(function\s+\w|class\s+\w|(const|let|var)\s)`)
	exportWords   = regexp.MustCompile(`export\s+(default\s+)?`)
	exportList    = regexp.MustCompile(`(?m)^[ \t]*export\s*\{[^}]*\}`)
	exportDefault = regexp.MustCompile(`(?m)(^|[;}])([ \t]*)export[ \t]+default\b`)
)

// adaptJavaScript makes a module into a script, whose functions the driver can reach whether they
// are exported or not.
func adaptJavaScript(source string) string {
	source = exportKeyword.ReplaceAllStringFunc(source, func(declaration string) string {
		return exportWords.ReplaceAllStringFunc(declaration, blank)
	})
	source = exportList.ReplaceAllStringFunc(source, blank)
	return exportDefault.ReplaceAllString(source, "${1}${2}module.exports=")
}

func runJavaScript(tool toolchain, dir string, memory int64) child.Command {
	return child.Command{Args: []string{tool.path, filepath.Join(dir, "driver.cjs"), strconv.FormatInt(heapMiB(memory), 10)}}
}
