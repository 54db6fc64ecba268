package solver

import "github.com/heftsim/heft/physics/internal/cpu"

func fastest() *kernelSet {
	if cpu.HasAVX2 {
		return &avx2Kernels
	}
	return &portableKernels
}
