package solver

// Every arm64 CPU has NEON.
func fastest() *kernelSet { return &neonKernels }
