package kernel

// Sweep sets each word of dst to the OR of four words of src, ANDed with its mask. The four are the
// neighbours of a cell when a grid's checkerboard colours are stored apart: for dst[i], they are
// src[i] above, src[i+gap] and src[i+gap+1] beside, and src[i+2*gap+1] below.
func Sweep(dst, mask, src []uint64, gap int) {
	mask, src = mask[:len(dst)], src[:len(dst)+2*gap+1]
	done := 0
	if useAVX2 && len(dst) >= 8 {
		done = len(dst) &^ 7
		sweepAVX2(&dst[0], &mask[0], &src[0], gap, done)
	}
	sweepGo(dst[done:], mask[done:], src[done:], gap)
}

func sweepGo(dst, mask, src []uint64, gap int) {
	n := len(dst)
	mask = mask[:n]
	above, left, right, below := src[:n], src[gap:][:n], src[gap+1:][:n], src[2*gap+1:][:n]
	for i := range dst {
		dst[i] = (above[i] | left[i] | right[i] | below[i]) & mask[i]
	}
}
