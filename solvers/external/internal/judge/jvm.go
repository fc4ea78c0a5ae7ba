package judge

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
	"github.com/keymaze/keymaze/solvers/external/internal/lazy"
	"github.com/keymaze/keymaze/solvers/external/internal/paths"
)

// jvmVersion asks only the virtual machine, since starting kotlinc for its version takes seconds.
var jvmVersion = []string{"-J" + noPerfData, "-J-version"}

var jvmVariables = []string{"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS", "_JAVA_OPTIONS"}

var java = &language{
	name: "Java", extensions: []string{".java"}, function: "shortestPathAllKeys",
	signatures: []string{"int shortestPathAllKeys(String[] grid), in any class, static or not"},
	tools:      []string{"javac"}, version: jvmVersion,
	variables: jvmVariables, driver: "java", packages: true,
	locate: locateJVM, prepare: prepareJava, run: runJava,
}

var kotlin = &language{
	name: "Kotlin", extensions: []string{".kt"}, function: "shortestPathAllKeys",
	signatures: []string{"fun shortestPathAllKeys(grid: Array<String>): Int, by itself or in any class or object"},
	tools:      []string{"kotlinc"}, version: jvmVersion,
	variables: jvmVariables, driver: "kotlin", packages: true,
	locate: locateKotlin, prepare: prepareKotlin, run: runKotlin,
}

const (
	// noPerfData stops a virtual machine from making a temporary file, which a killed one leaves behind.
	noPerfData = "-XX:-UsePerfData"
	// quickStart suits a compiler, which ends before the better optimiser could pay.
	quickStart = "-XX:TieredStopAtLevel=1"

	javaImports = "import java.util.*; import java.util.function.*; import java.util.stream.*; " +
		"import java.math.*; import java.io.*; import javafx.util.*; "
	kotlinImports = "import java.util.*; import java.math.*; import kotlin.math.*; "
)

var (
	jvmHome        = lazy.Regexp(`(?m)^ +(java|kotlin)\.home = (.+?)\r?$`)
	javaPackage    = lazy.Regexp(`(?m)^[ \t]*package\s+[\pL\pN_$.]+\s*;`)
	javaPublicType = lazy.Regexp(`\bpublic\s+((final|abstract|sealed)\s+)*(class|interface|enum|record)\s`)
	kotlinHeader   = lazy.Regexp(`(?m)^[ \t]*(package[ \t]+[^\s;]+;?|@file:\w+(\([^)]*\))?)`)
	// kotlinDeque matches what Kotlin's ArrayDeque has and Java's lacks.
	kotlinDeque = lazy.Regexp(`\.remove(First|Last)OrNull\b`)
)

func locateJVM(ctx context.Context, t *toolchain) {
	output := t.ask(ctx, "-J"+noPerfData, "-J-XshowSettings:properties", "-J-version")
	name := filepath.Base(t.path)
	for _, match := range jvmHome().FindAllStringSubmatch(output, -1) {
		t.addRoot(match[2], "bin/"+name)
		if match[1] == "java" {
			t.addProgram(filepath.Join(match[2], "bin", "java"))
			t.env = append(t.env, "JAVA_HOME="+match[2])
		}
	}
}

// locateKotlin also reads the version from the compiler's jar, and asks kotlinc only if that is elsewhere.
func locateKotlin(ctx context.Context, t *toolchain) {
	locateJVM(ctx, t)
	if jar, err := zip.OpenReader(filepath.Join(t.prefix(), "lib", "kotlin-compiler.jar")); err == nil {
		defer func() { _ = jar.Close() }() // It was only read.
		if version, err := fs.ReadFile(jar, "META-INF/compiler.version"); err == nil {
			t.release = fmt.Sprintf("kotlinc %s on %s", bytes.TrimSpace(version), t.release)
			t.version = t.release
			return
		}
	}
	t.version, _ = query(ctx, t.path, "-J"+noPerfData, "-J"+quickStart, "-version") // Building will say more.
	t.release = cmp.Or(releaseIn(t.version), filepath.Base(t.path))
}

// prepareJava frees the entry from the name that a public class would tie it to, and adds the judge's imports.
func prepareJava(_ context.Context, p *Program) error {
	source := javaPublicType().ReplaceAllStringFunc(p.source, func(declaration string) string {
		return strings.Replace(declaration, "public", blank("public"), 1)
	})
	imports := javaImports
	if p.options.Whole {
		imports = ""
	}
	p.files[p.entryCopy()] = p.withImports(source, javaPackage(), imports)
	// The judge's Pair is found on the class path, since a few JDKs have their own.
	p.compileAll([]string{
		"-J" + noPerfData, "-J" + quickStart, "-J-XX:+UseSerialGC", "-encoding", "UTF-8", "-nowarn",
		"-proc:none", "-cp", driverFolder, "-d", "classes",
	}, driverFolder+"/keymaze/Driver.java")
	return nil
}

// withImports adds imports after a file's header. A file by itself loses the header, whose package
// may be one that the virtual machine refuses, such as java.hard.
func (p *Program) withImports(source string, header *regexp.Regexp, imports string) string {
	places := header.FindAllStringIndex(source, -1)
	if len(p.own) == 0 || places == nil {
		return imports + header.ReplaceAllStringFunc(source, blank)
	}
	end := places[len(places)-1][1]
	return strings.TrimSuffix(source[:end], ";") + "; " + imports + source[end:]
}

func runJava(p *Program, heap int64) child.Command {
	classes := p.built("classes")
	if p.options.Whole {
		return runJVM(p, heap, "-Xss64m", "-cp", classes, mainClass(classes))
	}
	return runJVM(p, heap, slices.Concat([]string{"-cp", classes, "keymaze.Driver"}, entryClasses(classes, ""))...)
}

// entryClasses returns the classes below dir that come from the entry file and have a given constant.
func entryClasses(dir, constant string) (names []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, _ fs.DirEntry, _ error) error {
		content, _ := os.ReadFile(filepath.Join(dir, path)) // The virtual machine will say what is missing.
		if bytes.Contains(content, []byte(entryName+".java")) && bytes.Contains(content, []byte(constant)) {
			names = append(names, strings.ReplaceAll(strings.TrimSuffix(path, ".class"), "/", "."))
		}
		return nil
	})
	return names
}

// mainClass returns a class of the entry file that has the name main among its constants, preferably Main.
func mainClass(dir string) string {
	// An inner class names the method that it is declared in.
	names := slices.DeleteFunc(entryClasses(dir, "\x01\x00\x04main"), func(name string) bool {
		return strings.Contains(name, "$")
	})
	if len(names) == 0 || slices.Contains(names, "Main") {
		return "Main"
	}
	return names[len(names)-1]
}

// prepareKotlin adds the judge's imports. It makes a jar, which names its main class by itself if there is only one.
func prepareKotlin(_ context.Context, p *Program) error {
	imports := kotlinImports
	if kotlinDeque().MatchString(p.source) && !strings.Contains(p.source, ".ArrayDeque") {
		imports += "import kotlin.collections.ArrayDeque; "
	}
	if !p.options.Whole {
		p.files[p.entryCopy()] = p.withImports(p.source, kotlinHeader(), imports)
	}
	p.compileAll([]string{
		"-J" + noPerfData, "-J" + quickStart, "-nowarn", "-include-runtime", "-no-reflect", "-d", "solver.jar",
	}, driverFolder+"/Driver.kt")
	return nil
}

func runKotlin(p *Program, heap int64) child.Command {
	jar := p.built("solver.jar")
	if p.options.Whole {
		return runJVM(p, heap, "-Xss64m", "-jar", jar)
	}
	return runJVM(p, heap, "-cp", jar, "keymaze.Driver")
}

// runJVM prefers the compiler's own virtual machine, since the one on the PATH may be older.
func runJVM(p *Program, heap int64, args ...string) child.Command {
	beside, _ := exec.LookPath(filepath.Join(filepath.Dir(paths.Resolved(p.toolchain.path)), "java"))
	machine := []string{cmp.Or(beside, "java"), noPerfData, "-XX:+UseSerialGC", fmt.Sprintf("-Xmx%dm", heap)}
	return child.Command{Args: append(machine, args...)}
}
