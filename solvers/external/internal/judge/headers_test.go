package judge

import (
	"flag"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestWhichSolutionsGetAQuickBuild(t *testing.T) {
	for source, want := range map[string]bool{
		"#include <bits/stdc++.h>\n#include <vector>\n// Time complexity\nauto row = \"###.#\";": true,
		"#pragma once\n#include \"mine.h\"\n#define int long long":                               true,

		`char quote = '"'; double x = norm(2); char other = '"';`: false,
		`auto s = R"(" /*)"; int x; /* */`:                        false,
		"#define JOIN(a, b) a##b":                                 false,
		"auto z = 2i;":                                            false,
		"timeval now; gettimeofday(&now, 0);":                     false,
		"int no\\\nrm;":                                           false,
		"#include <ext/pb_ds/assoc_container.hpp>":                false,
		"#include <regex>":                                        false,
		"#include NAME":                                           false,
		"#pragma GCC optimize(\"O3\")":                            false,
	} {
		p := &Program{source: source, language: cpp, toolchain: &toolchain{version: "g++ (GCC) 14.1.0"}}
		if got := cppBuilds(p); (got[0] == quickBuild) != want || got[len(got)-1] != fullBuild {
			t.Errorf("%q gets the builds %q", source, got)
		}
	}
}

var update = flag.Bool("update", false, "add the names that this g++ has to _drivers/rare_names.txt")

// A name that only the full build declares could mean something else in the quick one. For a new version of
// GCC, put it on the PATH and run: CI=true go test -run TestRareNames -update
func TestRareNames(t *testing.T) {
	onlyInCI(t)
	t.Parallel()
	compiler, err := findToolchain(t.Context(), cpp)
	if err != nil || !triedGCC().MatchString(compiler.version) {
		t.Skip("only GCC has a quick build")
	}
	compile := func(source string, flags ...string) string {
		command := exec.Command(compiler.path, append(flags, "-std=gnu++2b", "-O2", "-x", "c++", "-")...)
		command.Stdin = strings.NewReader("#include <bits/stdc++.h>\n" + source)
		printed, _ := command.CombinedOutput() // The errors are what is wanted.
		return string(printed)
	}
	words := regexp.MustCompile(`\b[a-zA-Z]\w*`).FindAllString(compile("", "-E", "-P"), -1)
	slices.Sort(words)
	keywords := strings.Fields("namespace enum operator template typename decltype")
	words = slices.DeleteFunc(slices.Compact(words), func(word string) bool { return slices.Contains(keywords, word) })

	// Each line from the second on compiles only if its word is declared.
	forms := []string{"using ::%s;", "using std::%s;", "using namespace std::%s;"}
	var probes strings.Builder
	for i := range len(words) * len(forms) {
		fmt.Fprintf(&probes, "namespace probe%d { "+forms[i%len(forms)]+" }\n", i, words[i/len(forms)])
	}
	const quick = "-isystem_drivers/native/quick"
	fullErrors := errorLines(compile(probes.String(), "-fsyntax-only"))
	quickErrors := errorLines(compile(probes.String(), "-fsyntax-only", quick))
	var names []string
	for line := range quickErrors {
		if !fullErrors[line] {
			names = append(names, words[(line-2)/len(forms)])
		}
	}
	quickMacros := compile("", "-E", "-dM", quick)
	definition := regexp.MustCompile(`#define ([a-zA-Z]\w*)\W`)
	for _, macro := range definition.FindAllStringSubmatch(compile("", "-E", "-dM"), -1) {
		if !strings.Contains(quickMacros, macro[0]) {
			names = append(names, macro[1])
		}
	}
	if printed := compile("", "-fsyntax-only", quick); printed != "" || !slices.Contains(names, "regex") {
		t.Fatalf("the quick header does not compile, or the probes do not tell it from the full one:\n%s", printed)
	}

	if *update {
		names = append(names, strings.Fields(rareNames)...)
		slices.Sort(names)
		write(t, "_drivers", tree{"rare_names.txt": strings.Join(slices.Compact(names), "\n") + "\n"})
	} else if missed := slices.DeleteFunc(names, needsFullBuild); len(missed) > 0 {
		t.Errorf("rare_names.txt lacks %q", missed)
	}
}

func errorLines(printed string) map[int]bool {
	lines := map[int]bool{}
	for _, match := range regexp.MustCompile(`<stdin>:(\d+):\d+: error`).FindAllStringSubmatch(printed, -1) {
		line, _ := strconv.Atoi(match[1])
		lines[line] = true
	}
	return lines
}
