package suite

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxSource is the formats' usual limit on a submission, in bytes.
const maxSource = 128 << 10

// submission returns the files of a program, by their paths in a package, or says why no checker would run it
// as it was run here. Its entry file comes first.
func submission(name string, program []string) (map[string][]byte, error) {
	entry := program[0]
	source, err := readText(entry)
	if err != nil {
		return nil, err
	}
	extension := strings.ToLower(filepath.Ext(entry))
	name = strings.TrimSuffix(name, extension)
	file := name + extension
	switch extension {
	case ".mjs", ".cjs", ".mts", ".cts":
		return nil, fmt.Errorf("the format has no language with files that end in %s", extension)
	case ".java":
		class, err := mainClass(source)
		if err != nil {
			return nil, err
		}
		file = path.Join(name, class+extension)
	case ".kt":
		if regexp.MustCompile(`(?m)^\s*(package\s|@file:JvmName)`).MatchString(source) {
			return nil, errors.New("a checker runs MainKt, so it can have no package and no @JvmName")
		}
		file = path.Join(name, "Main.kt")
	}
	if len(program) > 1 {
		file = path.Join(name, "main"+extension)
	}
	files, size := map[string][]byte{file: []byte(source)}, len(source)
	for _, helper := range program[1:] {
		base := filepath.Base(helper)
		isHeader := slices.Contains([]string{".h", ".hh", ".hpp"}, filepath.Ext(base))
		if !isHeader || filepath.Dir(helper) != filepath.Dir(entry) || legalName(base) != base {
			return nil, fmt.Errorf("it needs %s, and only headers beside a program are copied with it", base)
		}
		if source, err = readText(helper); err != nil {
			return nil, err
		}
		files[path.Join(name, base)] = []byte(source)
		size += len(source)
	}
	if size > maxSource {
		return nil, fmt.Errorf("its source is over the format's limit of %d KiB", maxSource>>10)
	}
	return files, nil
}

// readText returns a file as the formats require it: in UTF-8 with no byte-order mark, and LF after every line.
func readText(path string) (string, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(raw))
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "?"), "\r\n", "\n")
	return strings.TrimSuffix(text, "\n") + "\n", err
}

// mainClass returns the class after which a Java file must be named: a checker runs the class of that name,
// and javac allows no other to be public.
func mainClass(source string) (string, error) {
	prose := regexp.MustCompile(`(?s:/\*.*?\*/|""".*?""")|//.*|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'`)
	// outline matches a brace, a package clause, a main method, or a type with its modifiers and name.
	outline := regexp.MustCompile(`[{}]|\bpackage\s|\bvoid\s+main\s*\(|` +
		`\b(public\s+)?(?:(?:final|abstract|sealed|strictfp)\s+)*(?:class|interface|enum|record)\s+([\pL\pN_$]+)`)
	var current, main, public string
	depth := 0
	for _, match := range outline.FindAllStringSubmatch(prose.ReplaceAllString(source, " "), -1) {
		switch word, isPublic, class := match[0], match[1] != "", match[2]; {
		case word == "{":
			depth++
		case word == "}":
			depth--
		case strings.HasPrefix(word, "package"):
			return "", errors.New("a checker does not find a class that is in a package")
		case class != "" && depth == 0:
			current = class
			if isPublic {
				public = class
			}
		case class == "" && depth == 1 && main != "Main":
			main = current
		}
	}
	switch {
	case main == "" || legalName(main) != main:
		return "", errors.New("main must be in a top-level class whose name has only ASCII letters and digits")
	case public != "" && public != main:
		return "", fmt.Errorf("no file can be named after its public class %s and its main class %s", public, main)
	}
	return main, nil
}
