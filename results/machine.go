package results

import (
	"cmp"
	"fmt"
	"runtime"
)

// ThisMachine describes the machine that the program runs on, but for its clock. Memory is what
// the process may use, which a container or a batch job can make less than what is installed.
func ThisMachine() Machine {
	cpu, memory := hardware()
	return Machine{OS: runtime.GOOS, Arch: runtime.GOARCH, CPU: cpu, Cores: runtime.NumCPU(), Memory: memory}
}

// String describes the machine in a line.
func (m Machine) String() string {
	return fmt.Sprintf("%s, %d-core %s/%s", cmp.Or(m.CPU, "unknown processor"), m.Cores, m.OS, m.Arch)
}

// sameAs leaves out the clock and the memory, which vary from run to run on one machine.
func (m Machine) sameAs(other Machine) bool { return m.String() == other.String() }
