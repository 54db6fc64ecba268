//go:build !amd64 && !arm64

package solver

func fastest() *kernelSet { return &portableKernels }
