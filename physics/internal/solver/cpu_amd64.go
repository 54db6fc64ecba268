package solver

import "github.com/heftsim/heft/physics/internal/cpu"

var avx2 = kernels{
	prepare: [2]contactKernel{prepareAVX2, prepareAnchoredAVX2},
	push:    [2]contactKernel{pushAVX2, pushAnchoredAVX2},
	relax:   [2]contactKernel{relaxAVX2, relaxAnchoredAVX2},
	finish:  [2]contactKernel{finishAVX2, finishAVX2},
	advance: advanceAVX2, repeat: repeatAVX2,
}

func fastest() *kernels {
	if cpu.HasAVX2 {
		return &avx2
	}
	return &portable
}
