//go:build !amd64

package solver

func fastest() *kernelSet { return &portableKernels }
