package judge

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
)

const javaImports = "import java.util.*; import java.util.function.*; import java.util.stream.*; " +
	"import java.math.*; import java.io.*; import javafx.util.*; "

var (
	javaPackage    = regexp.MustCompile(`(?m)^[ \t]*package\s+[\pL\pN_$.]+\s*;`)
	javaPublicType = regexp.MustCompile(`\bpublic\s+((final|abstract|sealed)\s+)*(class|interface|enum|record)\s`)
)

// adaptJava adds the judge's imports, and frees the file from the folder and the name that a package
// clause and a public class would tie it to.
func adaptJava(source string) string {
	source = javaPackage.ReplaceAllStringFunc(source, blank)
	return javaImports + javaPublicType.ReplaceAllStringFunc(source, func(declaration string) string {
		return strings.Replace(declaration, "public", blank("public"), 1)
	})
}

// noPerfData stops a virtual machine from making a temporary file, which a killed one leaves behind.
const noPerfData = "-XX:-UsePerfData"

// compileJava leaves javac to find the judge's Pair on the class path, since a few JDKs have their own.
func compileJava(tool toolchain) child.Command {
	return child.Command{Args: []string{
		tool.path, "-J" + noPerfData, "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn", "-cp", ".", "-d", ".",
		"keymaze_solution.java", "keymaze/Driver.java",
	}}
}

func runJava(tool toolchain, dir string, memory int64) child.Command {
	return child.Command{Args: []string{
		javaBeside(tool.path), noPerfData, "-XX:+UseSerialGC", fmt.Sprintf("-Xmx%dm", heapMiB(memory)),
		"-cp", dir, "keymaze.Driver", dir,
	}}
}

// javaBeside prefers the compiler's own virtual machine, since the one on the PATH may be older.
func javaBeside(javac string) string {
	if javac, err := filepath.EvalSymlinks(javac); err == nil {
		if java, err := exec.LookPath(filepath.Join(filepath.Dir(javac), "java")); err == nil {
			return java
		}
	}
	return "java"
}
