package judge

import (
	"path/filepath"
	"runtime"

	"github.com/keymaze/keymaze/solvers/external/internal/child"
)

// executable returns the name of a compiled program in its build folder.
func executable() string {
	if runtime.GOOS == "windows" {
		return "solver.exe"
	}
	return "solver"
}

func runNative(_ toolchain, dir string, _ int64) child.Command {
	return child.Command{Args: []string{filepath.Join(dir, executable())}}
}

func compileCPP(tool toolchain) child.Command {
	// Compilers from before 2020 know C++20 only as 2a. The include folder comes last, so its
	// bits/stdc++.h serves only where the library has none.
	args := []string{tool.path, "-std=gnu++2a", "-O2", "-w", "-idirafter", "include", "-o", executable(), "driver.cpp"}
	switch runtime.GOOS { // Elsewhere the driver can widen its own stack.
	case "darwin":
		args = append(args, "-Wl,-stack_size,0x10000000")
	case "windows":
		args = append(args, "-Wl,--stack,0x10000000")
	}
	return child.Command{Args: args}
}

// adaptRust adds the judge's names by a glob, which yields to whatever the solution declares or
// imports itself, and a way in that works even if its method is private.
func adaptRust(source string) string {
	return source + `
#[allow(unused_imports)]
use crate::judge::*;
pub fn keymaze_solve(grid: Vec<String>) -> i32 { Solution::shortest_path_all_keys(grid) }
`
}

func compileRust(tool toolchain) child.Command {
	return child.Command{Args: []string{
		tool.path, "--edition=2021", "-Copt-level=3", "--cap-lints=allow", "-o", executable(), "driver.rs",
	}}
}
