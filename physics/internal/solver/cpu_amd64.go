package solver

var avx2 = kernels{
	prepare: [2]contactKernel{prepareAVX2, prepareAnchoredAVX2},
	push:    [2]contactKernel{pushAVX2, pushAnchoredAVX2},
	relax:   [2]contactKernel{relaxAVX2, relaxAnchoredAVX2},
	finish:  [2]contactKernel{finishAVX2, finishAVX2},
	advance: advanceAVX2, repeat: repeatAVX2,
}

// The CPU is asked once: in a virtual machine each question traps, and costs more than a small step.
var canUseAVX2 = hasAVX2()

func fastest() *kernels {
	if canUseAVX2 {
		return &avx2
	}
	return &portable
}

// hasAVX2 reports whether the CPU has it and the system saves its registers.
func hasAVX2() bool
