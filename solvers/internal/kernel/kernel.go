// Package kernel holds the inner loops of the solvers, and all of their assembly.
//
// Each kernel is defined by its twin in plain Go, which runs unless the processor has AVX2. The
// purego build tag leaves the assembly out.
package kernel

// Path names the kernels in use: "avx2" or "purego".
func Path() string {
	if useAVX2 {
		return "avx2"
	}
	return "purego"
}
